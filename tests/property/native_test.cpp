// Compiled C against the interpreter. Many random programs share one file, since starting a
// compiler costs more than a program does. Any warning, and any report of UBSan, is a failure.
#include <doctest/doctest.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "tests/property/control_programs.h"
#include "tests/property/linalg_programs.h"
#include "tests/property/op_programs.h"
#include "tests/property/property.h"
#include "tests/property/vector_programs.h"
#include "tests/support/compilers.h"

namespace minir {
namespace {

constexpr size_t kProgramsInAFile = 50;

/// As it was generated, or after passes that bring in other ops: vectors, parallel loops, DMAs.
std::string programToCompile(uint64_t seed) {
  constexpr Generator kGenerators[] = {affineProgram, scalarProgram,  tensorProgram, affineProgram,
                                       scalarProgram, bufferProgram,  viewProgram,   vectorProgram,
                                       forallProgram, controlProgram, linalgProgram};
  Generator generator = kGenerators[seed % std::size(kGenerators)];
  std::string text = generator(seed).text;
  Random random(~seed);
  if (generator == scalarProgram || random.chance(30)) return text;
  Flags flags = {"opt", "-"};
  for (int count = random.between(1, 2); count > 0; --count)
    flags.emplace_back(
        random.pick({"--affine-loop-tile=tile-size=3", "--affine-parallelize=parallel-reductions",
                     "--affine-super-vectorize=virtual-vector-size=4",
                     "--affine-super-vectorize=virtual-vector-size=3",
                     "--affine-data-copy-generate=generate-dma", "--lower-affine",
                     "--memref-alloc-to-alloca", "--canonicalize"}));
  flags.emplace_back("--renumber");  // Values without names are written differently.
  CommandResult transformed = runCommand(flags, text);
  REQUIRE_MESSAGE(transformed.status == 0, transformed.err, text);
  return transformed.out;
}

void compareWithInterpreter(Span<uint64_t> seeds) {
  std::vector<std::string> texts;
  std::string all;
  for (uint64_t seed : seeds) {
    // Aliases cannot stand in a nested module.
    std::string text = runCommand({"opt", "-", "--mlir-print-local-scope"},
                                  texts.emplace_back(programToCompile(seed)))
                           .out;
    all += text;
  }
  TestModule module(all);
  std::vector<Operation*> mains;
  walk(module.root(), [&](Operation& op) {
    if (symbolName(op) && symbolName(op).value() == "main") mains.push_back(&op);
  });
  REQUIRE(mains.size() == seeds.size());

  execution::Interpreter interpreter;
  auto expected = mapToVector(mains, [&](Operation* main) { return interpreter.run(*main); });
  for (native::Compiler compiler : strictCompilers()) {
    // Code that never runs may have a constant subscript out of bounds.
    compiler.flags.emplace_back("-Wno-array-bounds");
    std::string errors;
    native::NativeExecutor executor({.compiler = compiler,
                                     .threads = 2,
                                     .entries = mains,
                                     .printError = [&](std::string_view text) { errors += text; }});
    for (size_t index = 0; index < mains.size(); ++index) {
      execution::Execution run = runOrExplain(executor, *mains[index], {});
      REQUIRE_FALSE(expected[index].stop);
      bool agrees = !run.stop && run.results[0].bits == expected[index].results[0].bits;
      CHECK_MESSAGE(agrees, compiler.command[0], ", seed ", seeds[index], ": ",
                    run.stop ? run.stop->diagnostic.message : "another value", "\n",
                    std::exchange(errors, ""), texts[index]);
    }
  }
}

}  // namespace

TEST_CASE("native: random programs give the interpreter's value under gcc and clang") {
  std::vector<uint64_t> all = seeds(/*quickCount=*/22);
  for (size_t first = 0; first < all.size(); first += kProgramsInAFile)
    compareWithInterpreter(
        Span<uint64_t>(all).slice(first, std::min(kProgramsInAFile, all.size() - first)));
}

}  // namespace minir
