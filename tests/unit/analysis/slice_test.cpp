#include "analysis/slice.h"

#include <doctest/doctest.h>

#include "analysis/reduction.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

/// Each op by the name of its results, or else by its own.
std::string sliceText(const std::vector<Operation*>& ops) {
  auto name = [](Operation* op) {
    return op->numResults() > 0 ? op->result()->name().text() : op->name();
  };
  return joined(mapToVector(ops, name), " ");
}

constexpr std::string_view kTwoCarried = R"(
  func.func @f(%n: index) -> (i32, i32) {
    %c1 = arith.constant 1 : index
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %captured = arith.constant 3 : i32
    %r:2 = scf.for %i = %c1 to %n step %c1 iter_args(%a = %one, %b = %two) -> (i32, i32) {
      %x = arith.addi %a, %captured : i32
      %y = arith.muli %b, %b : i32
      scf.yield %x, %y : i32, i32
    }
    %first = arith.addi %r#0, %r#0 : i32
    %second = arith.addi %r#1, %r#1 : i32
    return %first, %second : i32, i32
  })";

TEST_CASE("a slice follows one carried value through a loop, and not its neighbour") {
  TestModule module(kTwoCarried);
  CHECK(sliceText(getBackwardSlice(module.value("%first"))) == "c1 one captured r x scf.yield");
  CHECK(sliceText(getForwardSlice(module.value("%two"))) == "r y scf.yield second func.return");
  CHECK(sliceText(getForwardSlice(module.value("%captured"))) == "r x scf.yield first func.return");
  CHECK(getSlice(module.definer("%one")).size() == 11);
}

TEST_CASE("the direct rule follows only operands and users") {
  TestModule module(kTwoCarried);
  SliceOptions direct{.rule = SliceRule::Direct};
  CHECK(sliceText(getBackwardSlice(module.value("%first"), direct)) == "c1 one two r");
  CHECK(sliceText(getForwardSlice(module.value("%captured"), direct)) == "x scf.yield");
}

TEST_CASE("the root is in a slice only on request, even where a loop leads back to it") {
  TestModule module(kTwoCarried);
  CHECK(sliceText(getBackwardSlice(module.definer("%y"))) == "c1 two r scf.yield");
  CHECK(sliceText(getBackwardSlice(module.definer("%y"), {.inclusive = true})) ==
        "c1 two r y scf.yield");
}

TEST_CASE("a filter stops the walk, in each direction of a closure on its own") {
  TestModule module(kTwoCarried);
  SliceOptions noLoop{.filter = [](Operation& op) { return op.numRegions() == 0; }};
  SliceOptions nothing{.filter = [](Operation&) { return false; }};
  CHECK(getBackwardSlice(module.value("%first"), noLoop).empty());
  CHECK(sliceText(getSlice(module.definer("%first"), nothing, {})) == "first func.return");
  CHECK(sliceText(getSlice(module.definer("%first"), noLoop, noLoop)) ==
        "first second func.return");
}

TEST_CASE("the result of a while loop depends on its condition and on both regions") {
  TestModule module(R"(
    %start = arith.constant 0 : i32
    %limit = arith.constant 9 : i32
    %r = scf.while (%a = %start) : (i32) -> i32 {
      %more = arith.cmpi slt, %a, %limit : i32
      scf.condition(%more) %a : i32
    } do {
    ^bb0(%b: i32):
      %next = arith.addi %b, %b : i32
      scf.yield %next : i32
    }
    %after = arith.addi %r, %r : i32)");
  CHECK(sliceText(getBackwardSlice(module.value("%after"))) ==
        "start limit r more scf.condition next scf.yield");
  CHECK(sliceText(getForwardSlice(module.value("%limit"))) ==
        "r more scf.condition next scf.yield after");
}

TEST_CASE("a slice crosses branches, and is sorted by dominance and not by the text") {
  TestModule module(R"(
    func.func @f(%x: i32) -> i32 {
      cf.br ^early
    ^late(%a: i32):
      %z = arith.addi %a, %y : i32
      return %z : i32
    ^early:
      %y = arith.addi %x, %x : i32
      cf.br ^late(%y : i32)
    })");
  CHECK(sliceText(getBackwardSlice(module.value("%a"))) == "y cf.br");
  CHECK(sliceText(getForwardSlice(module.value("%x"))) == "y cf.br z func.return");
}

TEST_CASE("an unknown op depends on all that it captures") {
  TestModule module(R"(
    %x = arith.constant 1 : i32
    %r = "test.region"() ({ "test.use"(%x) : (i32) -> ()  "test.end"() : () -> () }) : () -> i32
    %y = arith.addi %r, %r : i32)");
  CHECK(sliceText(getBackwardSlice(module.value("%y"))) == "x r");
  CHECK(sliceText(getForwardSlice(module.value("%x"))) == "r test.use y");
}

TEST_CASE("in a graph region, slices end on cycles and definitions are sorted first") {
  TestModule module(R"(
    "test.graph"() ({
      %last = "test.op"(%a) : (i32) -> i32
      %a = "test.op"(%b) : (i32) -> i32
      %b = "test.op"(%a, %first) : (i32, i32) -> i32
      %first = "test.op"() : () -> i32
    }) : () -> ())");
  CHECK(sliceText(getBackwardSlice(module.value("%last"))) == "first a b");
  CHECK(sliceText(topologicalSort(
            {&module.definer("%a"), &module.definer("%last"), &module.definer("%a")})) == "a last");
}

TEST_CASE("a chain of 20,000 diamonds is sliced without recursion or repetition") {
  constexpr size_t kDiamonds = 20000;
  std::string text = "%v0 = arith.constant 1 : i32\n";
  for (size_t i = 0; i < kDiamonds; ++i)
    text += fmt::format(
        "%l{0} = arith.addi %v{0}, %v{0} : i32\n%r{0} = arith.muli %v{0}, %v{0} : i32\n"
        "%v{1} = arith.xori %l{0}, %r{0} : i32\n",
        i, i + 1);
  TestModule module(text);
  Value* last = module.root().region().front().back()->result();
  CHECK(getBackwardSlice(last).size() == 3 * kDiamonds);
  CHECK(getForwardSlice(module.value("%v0")).size() == 3 * kDiamonds);
  CHECK(getSlice(last).size() == 3 * kDiamonds + 1);
}

TEST_CASE("a reduction names its combiners, and the operand of each that is carried") {
  TestModule module(R"(
    func.func @f(%x: i32, %y: i32) {
      %r = affine.for %i = 0 to 8 iter_args(%acc = %x) -> i32 {
        %p = arith.muli %x, %acc : i32
        %q = arith.muli %p, %y : i32
        affine.yield %q : i32
      }
      return
    })");
  OrRefusal<Reduction> reduction = matchReduction(carriedValuesOf(module.loop("%i")), 0);
  REQUIRE(reduction.ok());
  CHECK(reduction->reduced == module.value("%x"));
  REQUIRE(reduction->combiners.size() == 2);
  CHECK(reduction->combiners[0].carriedOperand == 1);
  CHECK(reduction->combiners[1].carriedOperand == 0);
  CHECK(reduction->kind == ReductionKind::MulI);
  CHECK(reduction->mayReorder);
  CHECK(reduction->identity.str() == "1 : i32");
}

}  // namespace
}  // namespace minir
