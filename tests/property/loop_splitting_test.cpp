// Fission, splitting, peeling, reversal, carrying and wavefronts; and the scheduler on top of them.
#include <doctest/doctest.h>

#include <filesystem>

#include "analysis/loops/loop_nest.h"
#include "ir/diagnostic.h"
#include "tests/property/kernel_programs.h"
#include "tests/property/property.h"
#include "tools/files.h"
#include "transforms/loops/fission.h"
#include "transforms/loops/wavefront.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

RandomProgram kernelOrAffineProgram(uint64_t seed) {
  return seed % 3 == 0 ? affineProgram(seed) : kernelProgram(seed);
}

/// `form` has `{0}` for a loop, `{1}` for the next one in, and `{2}` for a small number.
void checkStepAlone(const char* form, int leastChangedPercent) {
  auto choose = [&](const RandomProgram& program, Random& random) {
    std::vector<Flags> runs;
    for (int tries = 0; tries < 3; ++tries) {
      std::vector<std::string> nest = random.pick(program.nests);
      size_t depth = random.between(0, static_cast<int>(nest.size()) - 1);
      std::string inner = nest[std::min(depth + 1, nest.size() - 1)];
      runs.push_back(
          {"-e", fmt::format(fmt::runtime(form), nest[depth], inner, random.between(1, 4))});
    }
    return runs;
  };
  CAPTURE(form);
  checkKeepsResults(kernelOrAffineProgram, choose, leastChangedPercent, /*quickCount=*/24);
}

}  // namespace

TEST_CASE("splitting steps: each keeps results, and is often carried out") {
  checkStepAlone("fission {0}", 15);
  checkStepAlone("fission {0} {1}", 10);
  checkStepAlone("split {0} {2}", 80);
  checkStepAlone("peel {0} first {2}", 70);
  checkStepAlone("peel {0} last {2}", 70);
  checkStepAlone("reverse {0}", 25);
  checkStepAlone("carry {1}", 20);
  checkStepAlone("wavefront {0},{1}", 10);
}

TEST_CASE("splitting steps: random sequences keep results") {
  auto choose = [](const RandomProgram& program, Random& random) {
    std::vector<Flags> runs;
    for (int count = random.between(2, 5); count > 0; --count) {
      std::vector<std::string> nest = random.pick(program.nests);
      size_t depth = random.between(0, static_cast<int>(nest.size()) - 1);
      std::string inner = nest[std::min(depth + 1, nest.size() - 1)];
      const char* other = random.pick({"tile {0},{1} 3,2", "permute {1},{0}", "jam {0} 2",
                                       "vectorize {1} 4", "parallelize {0}", "privatize %t {0}"});
      if (random.chance(15))
        runs.push_back({random.pick({"--affine-loop-fission", "--affine-scalrep"})});
      else if (random.chance(30) && inner != nest[depth])
        runs.push_back({"-e", fmt::format(fmt::runtime(other), nest[depth], inner)});
      else
        runs.push_back({"-e", splittingStep(nest[depth], inner, random)});
    }
    if (random.chance(20))
      runs.push_back(
          {"--lower-affine", random.pick({"--scf-for-loop-peeling=peel-front",
                                          "--scf-for-loop-peeling=skip-partial=false"})});
    return runs;
  };
  checkKeepsResults(kernelOrAffineProgram, choose, /*leastChangedPercent=*/75, /*quickCount=*/40);
}

TEST_CASE("splitting steps: a refused fission or wavefront leaves the program as it was") {
  int numRefusals = 0;
  for (uint64_t seed : seeds(24)) {
    CAPTURE(seed);
    RandomProgram program = kernelOrAffineProgram(seed);
    TestModule module(program.text);
    // Inner loops go first, so that no step erases one that is still to come.
    std::vector<AffineForOp> loops = module.all<AffineForOp>();
    for (size_t index = loops.size(); index-- > 0;)
      for (bool isWavefront : {true, false}) {
        std::string before = module.text();
        PassContext context;
        bool isRefused = false;
        // A commit writes what any plan has assumed, as that of a pipeline does.
        commit(module.root(), context, [&] {
          isRefused = (isWavefront ? runAsWavefront(getPerfectlyNestedLoops(loops[index]), context)
                                   : fissionLoop(loops[index], {}, context))
                          .has_value();
        });
        if (!isRefused) break;
        ++numRefusals;
        CHECK(module.text() == before);
      }
  }
  CHECK(numRefusals > 20);
}

TEST_CASE("scheduler: random nests keep their results") {
  auto choose = [](const RandomProgram&, Random& random) {
    return std::vector<Flags>{{"--affine-loop-schedule=" + smallMachine(random)}};
  };
  checkKeepsResults(kernelOrAffineProgram, choose, /*leastChangedPercent=*/50, /*quickCount=*/24);
}

TEST_CASE("scheduler: the saved script replays to the same text, and gives reasons") {
  std::string path = (std::filesystem::temp_directory_path() /
                      fmt::format("minir-{}.steps", static_cast<const void*>(&path)))
                         .string();
  size_t numLines = 0;
  for (uint64_t seed : seeds(12)) {
    CAPTURE(seed);
    std::string text = kernelProgram(seed).text;
    Random random(~seed);
    CommandResult scheduled = runCommand(
        {"opt", "-", "--affine-loop-schedule=" + smallMachine(random), "--save-script", path},
        text);
    REQUIRE(scheduled.status == 0);
    CHECK(runCommand({"opt", "-", "--script", path}, text).out == scheduled.out);
    std::string script = readFile(path);
    for (std::string_view line : linesOf(script)) {
      CHECK(line.find("  // ") != std::string_view::npos);
      ++numLines;
    }
  }
  std::filesystem::remove(path);
  CHECK(numLines > 20);
}

}  // namespace minir
