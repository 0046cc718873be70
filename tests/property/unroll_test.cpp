#include <doctest/doctest.h>

#include "tests/property/property.h"

namespace minir {

TEST_CASE("the unroll pass keeps results") {
  auto choose = [](const RandomProgram&, Random& random) {
    const char* options =
        random.pick({"unroll-factor=2", "unroll-factor=3 cleanup-unroll",
                     "unroll-factor=4 unroll-num-reps=2", "unroll-factor=7 unroll-up-to-factor",
                     "unroll-factor=-1", "unroll-factor=-1 unroll-full-threshold=8"});
    return std::vector<Flags>{{fmt::format("--affine-loop-unroll={}", options)}};
  };
  checkKeepsResults(affineProgram, choose, /*leastChangedPercent=*/70);
}

TEST_CASE("unrolling any loop, affine or scf, keeps results") {
  auto choose = [](const RandomProgram& program, Random& random) {
    std::vector<Flags> runs;
    for (int count = 0; count < 2 && !program.nests.empty(); ++count) {
      std::string loop = random.pick(random.pick(program.nests));
      runs.push_back({"-e", fmt::format("unroll {} {}", loop, random.pick({"2", "3", "full"}))});
    }
    return runs;
  };
  checkKeepsResults(affineProgram, choose, /*leastChangedPercent=*/70);
  checkKeepsResults(bufferProgram, choose, /*leastChangedPercent=*/40);
}

}  // namespace minir
