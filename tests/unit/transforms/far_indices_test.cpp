// Short loops at the ends of the range of `index`. These use `run`, which is stricter than
// `--check` about the terms of an affine sum.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/test_module.h"

namespace minir {
namespace {

std::string openLoops(const std::vector<std::string>& loops) {
  return fmt::format("affine.for {} {{", joined(loops, " {\naffine.for "));
}

/// A perfect nest of loops with these headers, which adds up the squares of its `%i`.
std::string nestThatSums(const std::vector<std::string>& loops) {
  return fmt::format(R"(
    func.func @f(%n: index, %a: index) -> index {{
      %smallest = arith.constant -9223372036854775808 : index
      %small = arith.constant -9223372036854775799 : index
      %sums = memref.alloca() : memref<index>
      affine.store %n, %sums[] : memref<index>
      {}
        %so_far = affine.load %sums[] : memref<index>
        %square = arith.muli %i, %i : index
        %next = arith.addi %so_far, %square : index
        affine.store %next, %sums[] : memref<index>
      {}
      %sum = affine.load %sums[] : memref<index>
      return %sum : index
    }})",
                     openLoops(loops), std::string(loops.size(), '}'));
}

/// The same nest, with iterations that are independent: each marks an element of its own.
std::string nestThatMarks(const std::vector<std::string>& loops) {
  return fmt::format(R"(
    func.func @f(%n: index, %a: index) -> memref<8x8x8xindex> {{
      %applied = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%a]
      %marks = memref.alloc() : memref<8x8x8xindex>
      linalg.fill ins(%n : index) outs(%marks : memref<8x8x8xindex>)
      {}
        affine.store %i, %marks[%i, %j, {}] : memref<8x8x8xindex>
      {}
      return %marks : memref<8x8x8xindex>
    }})",
                     openLoops(loops), loops.size() > 2 ? "%k" : "0",
                     std::string(loops.size(), '}'));
}

void checkRunsAlike(const std::string& program, const std::string& step, int64_t n, int64_t a) {
  INFO(program, step, ", n = ", n, ", a = ", a);
  CommandResult changed = runCommand({"opt", "-", "-e", step}, program);
  REQUIRE_MESSAGE(changed.status == 0, changed.err);
  auto run = [&](const std::string& text) {
    return runCommand({"run", "-", "--max-steps", "100000", "--arg", fmt::format("n={}", n),
                       "--arg", fmt::format("a={}", a)},
                      text);
  };
  CommandResult before = run(program), after = run(changed.out);
  REQUIRE_MESSAGE(before.status == 0, before.err);
  CHECK_MESSAGE(after.out == before.out, after.err);
}

}  // namespace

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

TEST_CASE("a loop from the smallest index, as a constant, is unrolled and normalized") {
  for (std::string step : {"unroll %i 4", "unroll %i 3", "normalize %i", "jam %i 2"})
    for (std::string range :
         {"-9223372036854775808 to %n", "%smallest to %n step 3", "%smallest to %small",
          "affine_map<()[s0] -> (s0 + -9223372036854775808)>()[%a] to %n"})
      for (int64_t n : {INT64_MIN, INT64_MIN + 5, INT64_MIN + 29})
        checkRunsAlike(nestThatSums({"%i = " + range}), step, n, 2);
}

TEST_CASE("a trip count that an outer loop's far constants would overflow is refused") {
  std::string program = nestThatSums({"%d = 9223372036854775804 to 9223372036854775807",
                                      "%i = affine_map<(d0) -> (d0)>(%d) to -5 step 3"});
  for (std::string step : {"unroll %i 4", "normalize %i", "jam %i 2", "peel %i last 2"}) {
    CommandResult result = runCommand({"opt", "-", "-e", step}, program);
    CHECK_MESSAGE(result.err.find("so large that new bounds may wrap") != std::string::npos, step);
  }
}

TEST_CASE("an inner bound that overflows is not looked at while an outer loop is empty") {
  for (std::string bound : {"affine_map<()[s0] -> (s0 + 3)>()[%a]", "%applied"})
    for (std::string step : {"permute %j,%i", "wavefront %i,%j", "tile %i,%j 2,2", "coalesce %i,%j",
                             "skew %j %i 1", "jam %i 2"}) {
      std::string program = nestThatMarks({"%i = 0 to %n", "%j = 0 to " + bound});
      checkRunsAlike(program, step, 0, INT64_MAX);
      checkRunsAlike(program, step, 3, 2);
    }
}

TEST_CASE("the test that an outer loop runs does not overflow, though an inner bound is like it") {
  std::string program =
      nestThatMarks({"%i = 0 to %n", "%j = 0 to affine_map<()[s0] -> (s0 - 1)>()[%n]"});
  for (std::string step : {"permute %j,%i", "wavefront %i,%j", "coalesce %i,%j"})
    for (int64_t n : {INT64_MIN, int64_t{4}}) checkRunsAlike(program, step, n, 0);
}

TEST_CASE("an inner bound does not overflow while a loop is empty whose own bounds vary") {
  std::string program = nestThatMarks({"%i = 0 to %n", "%j = 0 to affine_map<(d0) -> (d0)>(%i)",
                                       "%k = 0 to affine_map<()[s0] -> (s0 - 3)>()[%a]"});
  for (std::string step : {"permute %k,%i,%j", "wavefront %i,%j,%k", "tile %i,%j,%k 2,2,2"}) {
    checkRunsAlike(program, step, 1, INT64_MIN);
    checkRunsAlike(program, step, 4, 7);
  }
}

TEST_CASE("an inner bound does not overflow in tiles that start before an empty loop") {
  std::string program = nestThatMarks({"%i = max affine_map<()[s0] -> (0, s0)>()[%n] to 4",
                                       "%j = 0 to affine_map<()[s0] -> (s0 - 3)>()[%a]"});
  checkRunsAlike(program, "tile %i,%j %n,%n", 5, INT64_MIN);
  checkRunsAlike(program, "tile %i,%j %n,%n", 2, 7);
}

TEST_CASE("a wavefront over an empty outer loop has no waves, however long the inner one") {
  for (std::string bound : {"%a", "1000000000000000"})
    checkRunsAlike(nestThatMarks({"%i = 0 to %n", "%j = 0 to " + bound}), "wavefront %i,%j", 0,
                   INT64_MAX);
}

TEST_CASE("fusion interchanges no loops of which one may be empty while the other overflows") {
  auto fuses = [](std::string_view outerEnd, std::string_view innerEnd) {
    std::string program = fmt::format(R"(
      func.func @f(%n: index, %a: index, %T: memref<8xindex>) {{
        affine.for %p = 0 to {1} {{
          affine.store %p, %T[%p] : memref<8xindex>
        }}
        affine.for %r = 0 to {0} {{
          affine.for %i = 0 to {1} {{
            %old = affine.load %T[%i] : memref<8xindex>
            %new = arith.addi %old, %r : index
            affine.store %new, %T[%i] : memref<8xindex>
          }}
        }}
        return
      }})",
                                      outerEnd, innerEnd);
    return runCommand({"opt", "-e", "fuse %p %r"}, program).status == 0;
  };
  constexpr std::string_view kAtRisk = "affine_map<()[s] -> (s + 3)>()[%a]";
  CHECK(fuses("%n", "%a"));
  CHECK(fuses("5", kAtRisk));
  CHECK(!fuses("%n", kAtRisk));
}

TEST_CASE("no temporary is expanded along a loop that may start at the smallest index") {
  auto expand = [](std::string_view start) {
    std::string program = fmt::format(R"(
      func.func @f(%far: index, %narrow: i32, %A: memref<index>) {{
        %near = arith.index_cast %narrow : i32 to index
        %T = memref.alloca() : memref<index>
        affine.for %i = {0} to affine_map<()[s] -> (s + 8)>()[{0}] {{
          affine.store %i, %T[] : memref<index>
          %x = affine.load %T[] : memref<index>
          affine.store %x, %A[] : memref<index>
        }}
        return
      }})",
                                      start);
    return runCommand({"opt", "-e", "privatize %T %i expand"}, program);
  };
  CHECK(expand("%near").status == 0);
  CHECK(expand("%far").err.find("may start at the smallest index") != std::string::npos);
}

}  // namespace minir
