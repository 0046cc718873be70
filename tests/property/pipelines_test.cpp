// Everything together: random programs of each kind, through random sequences of all passes and
// steps.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <utility>

#include "ir/diagnostic.h"
#include "ir/module_parts.h"
#include "tests/property/control_programs.h"
#include "tests/property/kernel_programs.h"
#include "tests/property/linalg_programs.h"
#include "tests/property/memory_programs.h"
#include "tests/property/op_programs.h"
#include "tests/property/property.h"
#include "tests/property/vector_programs.h"

namespace minir {
namespace {

/// Six processors run the loop of %share in turn, and write the same. So the result stays as it is
/// if each runs only its own share.
constexpr std::string_view kMainWithProcessors = R"(
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant 2 : index
  %columns = arith.constant 3 : index
  %end = arith.constant 30 : index
  %k31 = arith.constant 31 : i64
  %start = func.call @first() : () -> i64
  %cells = memref.alloc() : memref<30xi64>
  affine.for %cell = 0 to 30 {
    affine.store %start, %cells[%cell] : memref<30xi64>
  }
  scf.for %row = %c0 to %rows step %c1 {
    scf.for %column = %c0 to %columns step %c1 {
      scf.for %share = %c1 to %end step %rows {
        %number = arith.index_cast %share : index to i64
        memref.store %number, %cells[%share] : memref<30xi64>
      }
    }
  }
  %hash = affine.for %cell = 0 to 30 iter_args(%sum = %start) -> (i64) {
    %term = affine.load %cells[%cell] : memref<30xi64>
    %scaled = arith.muli %sum, %k31 : i64
    %next = arith.addi %scaled, %term : i64
    affine.yield %next : i64
  }
  return %hash : i64
}
)";

RandomProgram programOfAnyKind(uint64_t seed) {
  Generator generator = seed % 5 == 3   ? tensorProgram
                        : seed % 5 == 4 ? bufferProgram
                                        : affineProgram;
  if (seed % 11 == 5) generator = seed % 2 == 0 ? vectorProgram : forallProgram;
  if (seed % 13 == 6) generator = controlProgram;
  if (seed % 13 == 9) generator = linalgProgram;
  if (seed % 13 == 2) generator = seed % 3 == 0 ? transferProgram : sweepProgram;
  if (seed % 13 == 11) generator = kernelProgram;
  if (seed % 17 == 4) generator = seed % 3 == 0 ? scalarProgram : viewProgram;
  RandomProgram program = generator(seed);
  if (seed % 7 == 0) {
    program.text.replace(program.text.find("@main"), 5, "@first");
    program.text += kMainWithProcessors;
  }
  return program;
}

/// Small values, so that the small random programs are affected.
std::string anyValueOf(const Option& option, Random& random) {
  switch (option.type) {
    case OptionType::Integer:
      return std::to_string(std::max<int64_t>(option.least, random.between(1, 4)));
    case OptionType::IntegerList: return random.pick({"2,3", "4,1,2"});
    case OptionType::Number: return random.pick({"0", "2.5"});
    case OptionType::Choice: return std::string(random.pick(option.choices));
    default: return random.pick({"true", "false"});
  }
}

std::string anyPassFlag(const Pass& pass, Random& random) {
  if (pass.name == "affine-loop-permute")
    return fmt::format("--{}=permutation-map={}", pass.name,
                       random.pick({"1,0", "1,2,0", "2,1,0"}));
  std::string flag = fmt::format("--{}=", pass.name);
  if (pass.name == "affine-loop-schedule") return flag + smallMachine(random);
  for (const Option& option : pass.options) {
    bool onlyAnalyses = contains(
        std::vector{"test-analysis-only", "print-conflicts", "dump-alias-sets", "test-convergence"},
        option.name);
    // The judge compiles for one kind of memory.
    if (option.name.ends_with("-space"))
      flag += fmt::format("{}=0 ", option.name);
    else if (option.name == "bufferize-function-boundaries")
      flag += fmt::format("{} ", option.name);
    else if (option.name == "virtual-vector-size")
      flag += fmt::format("{}={} ", option.name, random.pick({"2", "4", "2,3"}));
    else if (option.name == "buffer-alignment")
      flag += "buffer-alignment=16 ";
    else if (!onlyAnalyses && random.chance(35))
      flag += fmt::format("{}={} ", option.name, anyValueOf(option, random));
  }
  return flag;
}

std::string anyStepOf(const RandomProgram& program, Random& random) {
  std::vector<std::string> nest = random.pick(program.nests);
  std::string other = random.pick(program.nests).front();
  std::string buffer = random.pick(program.buffers);
  size_t depth = random.between(0, static_cast<int>(nest.size()) - 1);
  int number = random.between(2, 4);
  if (random.chance(10)) return shiftStep(program, nest[depth], random);
  // Only the programs about buffers have allocas whose sizes follow loops. Few pairs of a buffer
  // and a nest fit, so the step is drawn more often there, and for all loops of the nest.
  if (buffer.starts_with("%buffer") && random.chance(30))
    return fmt::format("independent {} {}", buffer, joined(nest, ","));
  if (random.chance(20))
    return splittingStep(nest[depth], nest[std::min(depth + 1, nest.size() - 1)], random);
  const char* form =
      random.pick({"unroll {0} {2}", "unroll {0} full", "promote {0}", "normalize {0}",
                   "jam {0} {2}", "tile {0} {2}", "parallelize {0}", "copy {0}", "copy {0} {4}",
                   "copy {0} dma", "fuse {3} {5}", "fuse {5} {3} 1", "raise {0}",
                   "independent {4} {0}", "hoist {4}", "to-stack {4}"});
  if (random.chance(10))
    form =
        random.pick({"vectorize {0} {2}", "vectorize {0} {2} masked", "vectorize {0} {2} ordered"});
  if (depth + 1 < nest.size() && random.chance(60))
    form = random.pick({"tile {0},{1} {2},3", "tile {0},{1} 2,{2} separate", "tile {0},{1} %n,%m",
                        "permute {1},{0}", "skew {1} {0} 1", "coalesce {0},{1}",
                        "copy {1} dma; pipeline {0}"});
  if (random.chance(15))
    form = random.pick({"fuse {5} {3} shift", "fuse {3} {5} shift guarded", "privatize {4} {0}",
                        "privatize {4} {0} expand", "pack {4} {0}"});
  return fmt::format(fmt::runtime(form), nest[depth], nest[std::min(depth + 1, nest.size() - 1)],
                     number, other, buffer, nest.front());
}

std::vector<Flags> anyPipeline(const RandomProgram& program, Random& random) {
  const std::vector<Pass>& passes = testRegistry().passes;
  std::vector<Flags> runs;
  bool hasNames = !program.nests.empty() && !program.buffers.empty();
  if (program.text.find("tensor<") != std::string::npos) {
    const Pass& bufferize = *std::ranges::find(passes, "one-shot-bufferize", &Pass::name);
    runs.push_back({random.pick({"--cse", "--canonicalize", "--loop-invariant-code-motion",
                                 "--linalg-fuse-elementwise-ops", "--eliminate-empty-tensors"})});
    runs.push_back({anyPassFlag(bufferize, random), "--convert-linalg-to-affine-loops"});
  }
  for (int count = random.between(2, 5); count > 0; --count) {
    if (hasNames && random.chance(35)) {
      runs.push_back({"-e", anyStepOf(program, random)});
      continue;
    }
    // Neighbouring passes share a run, and so see each other's IR as it is in memory.
    if (runs.empty() || runs.back().front() == "-e") runs.push_back({"--remarks=all"});
    const Pass& pass = passes[random.between(0, static_cast<int>(passes.size()) - 1)];
    runs.back().push_back(anyPassFlag(pass, random));
  }
  if (program.text.find("%called") != std::string::npos)
    runs.insert(runs.begin(), {"-e", "inline %called"});
  // Only once, since a share of each share would leave iterations out.
  if (program.text.find("%share") != std::string::npos)
    runs.insert(runs.begin() + random.between(0, static_cast<int>(runs.size())),
                {"-e",
                 random.pick({"distribute %share %column %columns",
                              "distribute %share %row,%column %rows,%columns"}),
                 "-f", "main"});
  return runs;
}

/// Random programs in a row, each with names of its own for its symbols.
std::string manyPrograms(uint64_t firstSeed, size_t leastLines) {
  std::string text;
  for (uint64_t seed = firstSeed; linesOf(text).size() < leastLines; ++seed) {
    std::string program = programOfAnyKind(seed).text;
    // Aliases would clash. A transfer that nothing waits for, or a constant, makes the model of
    // memory wary of the whole module.
    auto has = [&](std::string_view text) { return program.find(text) != std::string::npos; };
    if (program.starts_with('#') || has("\n#") || has("dma_start") || has("constant @")) continue;
    for (char c : program) text += c == '@' ? fmt::format("@p{}_", seed) : std::string(1, c);
  }
  return text;
}

}  // namespace

TEST_CASE("random pipelines of all passes and steps keep results") {
  checkKeepsResults(programOfAnyKind, anyPipeline, /*leastChangedPercent=*/70, /*quickCount=*/100);
}

TEST_CASE("threads on the parts of a module do what a pass does to the whole") {
  Registry wholeOnly = builtinRegistry();
  std::vector<const Pass*> passes;
  for (Pass& pass : wholeOnly.passes)
    if (std::exchange(pass.staysInFunctions, false)) passes.push_back(&pass);
  for (uint64_t seed : seeds(2)) {
    CAPTURE(seed);
    std::string text = manyPrograms(seed * 100, 7'000);
    TestModule module(text);
    REQUIRE(ModuleParts(module.root()).all().size() > 4);
    Random random(seed);
    Flags words = {"opt", "--remarks=all"};
    for (int count = 0; count < 3; ++count)
      words.push_back(anyPassFlag(*random.pick(passes), random));
    CAPTURE(joined(words, " "));
    CommandResult inParts = runCommand(words, text), whole = runCommand(words, text, wholeOnly);
    CHECK(inParts.status == whole.status);
    CHECK((inParts.out == whole.out));
    // A pass that goes over the program twice has its remarks in another order.
    auto said = [](const CommandResult& result) {
      std::vector<std::string_view> lines = linesOf(result.err);
      std::ranges::sort(lines);
      return lines;
    };
    CHECK((said(inParts) == said(whole)));
    words.emplace_back("--mlir-disable-threading");
    CHECK((runCommand(words, text).err == inParts.err));
  }
}

TEST_CASE("random pipelines draw every pass, and every step in a form that is carried out") {
  std::set<std::string> missing;
  for (const Pass& pass : testRegistry().passes) missing.insert(fmt::format("--{}", pass.name));
  for (const Step& step : testRegistry().steps) missing.emplace(step.name);
  for (uint64_t seed = 0; seed < 5000 && !missing.empty(); ++seed) {
    RandomProgram program = programOfAnyKind(seed);
    Random random(~seed);
    for (Flags flags : anyPipeline(program, random)) {
      if (flags.front() != "-e") {
        for (const std::string& flag : flags) missing.erase(flag.substr(0, flag.find('=')));
        continue;
      }
      auto steps =
          mapToVector(split(flags[1], ";"), [](auto step) { return shellWords(step).front(); });
      flags.insert(flags.begin(), {"opt", "-"});
      for (const std::string& step : steps)
        if (missing.contains(step) && runCommand(flags, program.text).status == 0)
          missing.erase(step);
    }
  }
  CHECK_MESSAGE(missing.empty(), "never drawn, or always refused: ", joined(missing));
}

}  // namespace minir
