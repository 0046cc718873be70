// Short loops at the ends of the range of `index`. These use `run`, since `--check` lets the affine
// arithmetic of a transformed program wrap.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <utility>

#include "tests/support/test_module.h"

namespace minir {

TEST_CASE("a loop whose indices are far from 0 gives the same sum after each step") {
  const std::pair<int64_t, int64_t> ranges[] = {{INT64_MIN, INT64_MIN + 7},
                                                {INT64_MAX / 2 + 1, INT64_MAX / 2 + 12},
                                                {INT64_MAX - 7, INT64_MAX},
                                                {INT64_MAX, INT64_MIN},
                                                {-5, 12}};
  for (int stride : {1, 3}) {
    std::string program = fmt::format(R"(
      func.func @f(%lo: index, %hi: index) -> index {{
        %sum = affine.for %i = %lo to %hi step {} iter_args(%so_far = %hi) -> index {{
          %square = arith.muli %i, %i : index
          %next = arith.addi %so_far, %square : index
          affine.yield %next : index
        }}
        return %sum : index
      }})",
                                      stride);
    for (std::string step : {"reverse %i", "vectorize %i 3", "vectorize %i 4 masked", "unroll %i 3",
                             "peel %i first 2", "peel %i last 2", "split %i 3"}) {
      CommandResult changed = runCommand({"opt", "-", "-e", step}, program);
      REQUIRE(changed.status == 0);
      for (auto [lower, upper] : ranges) {
        std::string lo = fmt::format("lo={}", lower), hi = fmt::format("hi={}", upper);
        INFO(step, ", step ", stride, ", ", lo, ", ", hi);
        CommandResult before = runCommand({"run", "-", "--arg", lo, "--arg", hi}, program);
        REQUIRE(before.status == 0);
        CHECK(runCommand({"run", "-", "--arg", lo, "--arg", hi}, changed.out).out == before.out);
      }
    }
  }
}

}  // namespace minir
