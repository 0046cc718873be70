// Shifted fusion, privatization and packing; and the older transforms of buffers on programs that
// leave them no slack. A `llvm.noalias` that a call breaks shows as a trap.
#include <doctest/doctest.h>

#include "tests/property/memory_programs.h"
#include "tests/property/property.h"

namespace minir {
namespace {

/// One of `forms`, with {0} and {1} for the loops of a nest, {2} for a buffer, and {3} for the
/// outer loop of the next nest.
Flags stepOfForm(std::initializer_list<const char*> forms, const RandomProgram& program,
                 Random& random) {
  std::vector<std::string> nest = {"%none"}, next = nest;
  if (!program.nests.empty()) {
    int last = static_cast<int>(program.nests.size()) - 1;
    int which = random.between(0, std::max(last - 1, 0));
    nest = program.nests[which];
    next = program.nests[std::min(which + 1, last)];
  }
  std::string buffer = random.pick(program.buffers);
  return {"-e", fmt::format(fmt::runtime(random.pick(forms)), nest.front(), nest.back(), buffer,
                            next.front())};
}

}  // namespace

TEST_CASE("fusion with a shift keeps results") {
  auto choose = [](const RandomProgram& program, Random& random) {
    auto forms = {"fuse {0} {3} shift", "fuse {0} {3} 1 shift", "fuse {0} {3} shift guarded"};
    return std::vector{stepOfForm(forms, program, random), stepOfForm(forms, program, random)};
  };
  checkKeepsResults(sweepProgram, choose, /*leastChangedPercent=*/50);
}

TEST_CASE("privatization keeps results, asked for or not") {
  auto choose = [](const RandomProgram& program, Random& random) {
    auto forms = {"privatize {2} {0}", "privatize %t {1}", "privatize %t {1} expand",
                  "privatize %row {0}", "privatize {2} {0} expand"};
    std::vector<Flags> runs;
    for (int count = random.between(0, 3); count > 0; --count)
      runs.push_back(stepOfForm(forms, program, random));
    runs.push_back(
        {random.pick({"--affine-parallelize", "--affine-loop-tile=tile-size=3",
                      "--affine-loop-permute=permutation-map=1,0", "--affine-loop-fusion"})});
    return runs;
  };
  checkKeepsResults(sweepProgram, choose, /*leastChangedPercent=*/50);
}

TEST_CASE("packing keeps results") {
  auto choose = [](const RandomProgram& program, Random& random) {
    std::string loaded = program.text.substr(0, program.text.find(" = affine.load %"));
    loaded = loaded.substr(loaded.rfind('%'));
    return std::vector<Flags>{
        {"-e", fmt::format("pack {} {}", loaded, program.nests.front().front())},
        stepOfForm({"pack %B {0}", "pack %C {1}"}, program, random)};
  };
  checkKeepsResults(sweepProgram, choose, /*leastChangedPercent=*/50, /*quickCount=*/30);
}

TEST_CASE("transforms keep results around transfers that share a tag") {
  auto choose = [](const RandomProgram& program, Random& random) {
    return std::vector<Flags>{
        {"--affine-pipeline-data-transfer"},
        stepOfForm({"fuse {0} {3}", "fuse {0} %last", "fuse {0} {3} shift", "copy {0}"}, program,
                   random),
        {random.pick({"--affine-loop-fusion", "--affine-loop-fusion", "--affine-scalrep"})}};
  };
  checkKeepsResults(transferProgram, choose, /*leastChangedPercent=*/50, /*quickCount=*/100);
}

TEST_CASE("transforms add no work that traps or overflows the stack") {
  auto choose = [](const RandomProgram& program, Random& random) -> std::vector<Flags> {
    if (program.buffers.front() == "%A")
      return {stepOfForm({"copy {0}", "copy {0} dma", "copy {1} dma", "pack {2} {0}",
                          "fuse {0} {3}", "fuse {0} {3} shift", "fuse {0} {3} shift guarded"},
                         program, random)};
    std::vector<Flags> runs = {{"--memref-make-loop-independent", "--memref-alloc-to-alloca"}};
    if (random.chance(60)) runs.push_back(stepOfForm({"hoist {2}"}, program, random));
    return runs;
  };
  checkKeepsResults(brinkProgram, choose, /*leastChangedPercent=*/35, /*quickCount=*/100);
}

}  // namespace minir
