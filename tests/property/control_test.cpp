#include <doctest/doctest.h>

#include "tests/property/control_programs.h"
#include "tests/property/property.h"

namespace minir {

TEST_CASE("control: each clean-up keeps the results of calls and branches") {
  for (const char* pass : {"--canonicalize", "--sccp", "--inline", "--inline=default-pipeline="})
    checkKeepsResults(controlProgram, {pass}, /*leastChangedPercent=*/60, /*quickCount=*/20);
  checkKeepsResults(controlProgram, {"--cse"}, 50, 20);
  checkKeepsResults(controlProgram, {"--symbol-dce"}, 10, 20);
}

TEST_CASE("control: any sequence of them keeps results") {
  auto choose = [](const RandomProgram&, Random& random) {
    std::vector<Flags> runs{{"-e", "inline %called"}, {}};
    for (int count = 0; count < 4; ++count)
      runs.back().push_back(random.pick(
          {"--canonicalize", "--sccp", "--cse", "--symbol-dce", "--inline=default-pipeline=",
           "--inline", "--loop-invariant-code-motion", "--affine-loop-unroll=unroll-factor=2"}));
    return runs;
  };
  checkKeepsResults(controlProgram, choose, /*leastChangedPercent=*/90, /*quickCount=*/30);
}

TEST_CASE("control: constants are propagated and calls inlined in the other programs too") {
  for (Generator generator : {affineProgram, tensorProgram, bufferProgram})
    checkKeepsResults(generator, {"--sccp", "--inline", "--cse"}, 90, /*quickCount=*/10);
}

}  // namespace minir
