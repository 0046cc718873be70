#include "analysis/loops/index_range.h"
#include "analysis/loops/exact_subscripts.h"

#include <doctest/doctest.h>

#include "tests/support/test_module.h"

namespace minir {
namespace {

constexpr std::string_view kRangedFunction = R"(
  func.func @f(%A: memref<?xf32>, %count: i32, %any: index, %other: index, %x: f32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %n = arith.index_cast %count : i32 to index
    %outside = arith.subi %any, %c1 : index
    scf.for %i = %c0 to %n step %c1 {
      %next = arith.addi %i, %c1 : index
      %far = arith.addi %i, %any : index
      %farther = arith.addi %far, %other : index
      %promised = arith.addi %i, %any overflow<nsw> : index
      %load = memref.load %A[%far] : memref<?xf32>
    }
    scf.for %j = %c0 to %any step %c1 {
      %inside = arith.subi %any, %c1 : index
    }
    return
  })";

TEST_CASE("a loop's variable lies between the ranges of its bounds") {
  TestModule module(kRangedFunction);
  IndexRange range = IndexRanges().of(module.value("%next"));
  CHECK(range.least == 1);
  CHECK(range.most == INT32_MAX);
  CHECK(IndexRanges().of(module.value("%j")).most == kMostTrips);
}

TEST_CASE("arithmetic may wrap unless ranges, the loops around it or `nsw` say otherwise") {
  TestModule module(kRangedFunction);
  auto mayWrap = [&](std::string_view name) {
    return IndexRanges(module.definer(name)).mayWrap(module.definer(name));
  };
  CHECK(!mayWrap("%next"));
  CHECK(mayWrap("%far"));
  CHECK(!mayWrap("%promised"));
  CHECK(mayWrap("%outside"));
  CHECK(!mayWrap("%inside"));
}

TEST_CASE("a subscript in bounds has not wrapped, unless two far numbers may cancel") {
  TestModule module(kRangedFunction);
  auto isExactAsSubscript = [&](std::string_view name) {
    return contains(findExactInSubscript(module.value(name), module.definer("%load"),
                                         [](Value*) { return false; }),
                    &module.definer(name));
  };
  CHECK(isExactAsSubscript("%far"));
  CHECK(!isExactAsSubscript("%farther"));
}

}  // namespace
}  // namespace minir
