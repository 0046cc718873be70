#include "transforms/loops/unroll.h"

#include <doctest/doctest.h>

#include "analysis/loops/loop_nest.h"
#include "analysis/loops/trip_count.h"
#include "ir/dialects/arith.h"
#include "tests/support/test_module.h"
#include "tests/support/user_function.h"

namespace minir {

TEST_CASE("loops are gathered by depth, and a band ends at the first extra op") {
  TestModule module(R"(
    affine.for %i = 0 to 4 {
      affine.for %j = 0 to 4 {
        "test.op"() : () -> ()
        affine.for %k = 0 to 4 {}
      }
    }
    affine.for %l = 0 to 4 {})");
  std::vector<AffineForOp> loops = module.all<AffineForOp>();
  using Loops = std::vector<AffineForOp>;
  CHECK(gatherLoops(module.root()) ==
        std::vector<Loops>{{loops[0], loops[3]}, {loops[1]}, {loops[2]}});
  CHECK(gatherInnermostLoops(module.root()) == Loops{loops[2], loops[3]});
  CHECK(getPerfectlyNestedLoops(loops[0]) == Loops{loops[0], loops[1]});
  CHECK(!isPerfectlyNested(Loops{loops[1], loops[2]}));
}

TEST_CASE("trip counts are constant wherever the distance between the bounds is") {
  TestModule module(R"(
    func.func @f(%n: index) {
      affine.for %i = 1 to %n step 3 {
        affine.for %j = affine_map<(d0) -> (d0)>(%i) to affine_map<(d0) -> (d0 + 7)>(%i) step 2 {}
        affine.for %k = affine_map<(d0) -> (d0)>(%i) to affine_map<(d0) -> (d0 - 2)>(%i) {}
      }
      affine.for %wide = -9223372036854775807 to 9223372036854775807 {}
      return
    })");
  CHECK(!getConstantTripCount(module.loop("%i")));
  CHECK(getTripCountMap(module.first<AffineForOp>()).map.result(0).str() == "(s0 - 1) ceildiv 3");
  CHECK(getConstantTripCount(module.loop("%j")) == 4U);
  CHECK(getConstantTripCount(module.loop("%k")) == 0U);
  CHECK(getConstantTripCount(module.loop("%wide")) == UINT64_MAX - 1);
}

TEST_CASE("unrolling works in a user's function, and puts its constants there") {
  TestModule module(inUserFunction("%A: memref<8xindex>", R"(
    affine.for %i = 0 to 2 {
      affine.for %j = 5 to 8 {
        affine.store %j, %A[%i] : memref<8xindex>
      }
    })"),
                    userFunctionRegistry());
  REQUIRE(!loopUnrollFull(module.loop("%j")));
  CHECK(module.count("affine.store") == 3);
  REQUIRE(module.count("arith.constant") == 3);
  for (ConstantOp constant : module.all<ConstantOp>())
    CHECK(constant->parentOp() == &module.function("kernel"));
  CHECK_NOTHROW(module.text());
}

TEST_CASE("new constants go to the region that is given") {
  TestModule module(R"(
    func.func @f() {
      affine.for %i = 0 to 2 {
        affine.for %j = 3 to 4 { "test.use"(%j) : (index) -> () }
      }
      return
    })");
  REQUIRE(!promoteIfSingleIteration(module.loop("%j"), {.topRegion = &module.loop("%i").region()}));
  CHECK(module.first<ConstantOp>()->parentOp() == &module.loop("%i"));
}

TEST_CASE("the callback sees each op of each copy with its iteration") {
  TestModule module(R"(
    func.func @f() {
      affine.for %i = 0 to 7 { "test.use"(%i) : (index) -> () }
      return
    })");
  auto mark = [](unsigned iteration, Operation& op) {
    op.setAttr("copy", IntegerAttr::get(op.context().indexType(), iteration));
  };
  Operation& loop = module.loop("%i");
  REQUIRE(!loopUnrollByFactor(loop, 3, {.onCopy = mark}));
  std::vector<int64_t> marks;
  walk(loop, [&](Operation& op) {
    if (Attr copy = op.attr("copy")) marks.push_back(copy.as<IntegerAttr>().value());
  });
  CHECK(marks == std::vector<int64_t>{0, 1, 2});
}

TEST_CASE("a loop shorter than the factor is refused, unless unrolling up to the factor") {
  TestModule module(R"(affine.for %i = 0 to 3 { "test.op"() : () -> () })");
  CHECK(planUnroll(module.loop("%i"), 4).failure().reason ==
        "the loop runs 3 times, fewer than the factor 4");
  REQUIRE(!loopUnrollUpToFactor(module.loop("%i"), 4));
  CHECK(module.count("affine.for") == 0);
  CHECK(module.count("test.op") == 3);
}

TEST_CASE("promoting an outer loop lets the loop inside it be promoted") {
  TestModule module(R"(
    func.func @f() {
      affine.for %i = 4 to 5 {
        affine.for %j = 3 to affine_map<(d0) -> (d0)>(%i) { "test.use"(%j) : (index) -> () }
      }
      return
    })");
  CHECK(promoteSingleIterationLoops(module.root()) == 2);
  CHECK(module.count("affine.for") == 0);
}

TEST_CASE("an scf.for over a narrow type keeps its result for bounds near the type's limits") {
  constexpr std::string_view kProgram = R"(
    func.func @f(%lower: i8, %upper: i8, %step: i8) -> i8 {{
      %k3 = arith.constant 3 : i8
      %r = scf.for {} %i = %lower to %upper step %step iter_args(%h = %k3) -> (i8) : i8 {{
        %x = arith.muli %h, %k3 : i8
        %y = arith.addi %x, %i : i8
        scf.yield %y : i8
      }}
      return %r : i8
    }})";
  for (const char* signedness : {"", "unsigned"}) {
    std::string before = fmt::format(fmt::runtime(kProgram), signedness);
    std::string after = runCommand({"opt", "-", "-e", "unroll %i 4"}, before).out;
    for (int lower : {-128, -100, 0, 5, 120})
      for (int upper : {-120, -1, 0, 100, 127})
        for (int step : {1, 7, 50}) {
          std::vector<std::string> run{"run", "-", fmt::format("--arg=lower={}", lower),
                                       fmt::format("--arg=upper={}", upper),
                                       fmt::format("--arg=step={}", step)};
          CommandResult expected = runCommand(run, before);
          REQUIRE(expected.status == 0);
          CHECK(runCommand(run, after).out == expected.out);
        }
  }
}

}  // namespace minir
