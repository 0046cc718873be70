#include "analysis/bounds/value_bounds.h"

#include <doctest/doctest.h>

#include "tests/support/test_module.h"
#include "transforms/buffers/independent.h"

namespace minir {
namespace {

constexpr std::string_view kBoundsProgram = R"(
  func.func @f(%n: index, %flag: i1, %A: memref<?xf32>, %sizes: memref<?xindex>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %more = arith.addi %n, %c1 : index
    %length = memref.dim %A, %c0 : memref<?xf32>
    scf.for %i = %c0 to %n step %c1 {
      %size = arith.addi %i, %c3 : index
      %loaded = memref.load %sizes[%i] : memref<?xindex>
      %sum = arith.addi %loaded, %c1 : index
      %either = scf.if %flag -> index {
        %inner = arith.addi %length, %c3 : index
        scf.yield %inner : index
      } else {
        scf.yield %i : index
      }
      %small = arith.cmpi slt, %i, %c3 : index
      scf.if %small {
        %guarded = arith.muli %i, %c3 : index
      }
    }
    %never = scf.for %k = %c3 to %c0 step %c1 iter_args(%a = %c1) -> index {
      %b = arith.addi %a, %c3 : index
      scf.yield %b : index
    }
    %taken = scf.if %flag -> index {
      %m = memref.alloca(%n) : memref<?xf32>
      %d = memref.dim %m, %c0 : memref<?xf32>
      scf.yield %d : index
    } else {
      scf.yield %n : index
    }
    %third = arith.divsi %n, %c3 : index
    return
  })";

std::string textOfBound(const std::optional<Bound>& bound) { return bound ? bound->str() : "none"; }

}  // namespace

TEST_CASE("an independent bound is lower, upper or exact, and closed or open") {
  TestModule module(kBoundsProgram);
  auto bound = [&](BoundType type, std::string_view name, bool closed = true) {
    return textOfBound(computeIndependentBound(type, module.value(name), {module.value("%i")},
                                               {.closed = closed}));
  };
  CHECK(bound(BoundType::Upper, "%size") == "%n + 2");
  CHECK(bound(BoundType::Upper, "%size", /*closed=*/false) == "%n + 3");
  CHECK(bound(BoundType::Lower, "%size") == "3");
  CHECK(bound(BoundType::Lower, "%size", /*closed=*/false) == "2");
  CHECK(bound(BoundType::Exact, "%size") == "none");
  CHECK(bound(BoundType::Exact, "%more") == "%more");
  SUBCASE("and uses nothing that is derived from the given values") {
    CHECK(bound(BoundType::Upper, "%sum") == "none");
  }
  SUBCASE("nor a value from inside a branch") {
    CHECK(bound(BoundType::Upper, "%either") == "max(%length + 3, %n - 1)");
  }
}

TEST_CASE("a bound can be had in terms of a value that only shares an ancestor") {
  TestModule module(kBoundsProgram);
  auto upper = [&](std::string_view term) {
    return textOfBound(
        computeDependentBound(BoundType::Upper, module.value("%size"), {module.value(term)}));
  };
  CHECK(upper("%more") == "%more + 1");
  CHECK(upper("%taken") == "none");  // It equals %n, but is computed later.
}

TEST_CASE("a loop that does not run returns its init") {
  TestModule module(kBoundsProgram);
  CHECK(computeConstantBound(BoundType::Exact, module.value("%never")) == 1);
  CHECK(computeConstantRange(module.value("%k")).isEmpty());
}

TEST_CASE("what holds in a branch is known there, and only there") {
  TestModule module(kBoundsProgram);
  CHECK(computeConstantRange(module.value("%guarded")) == Interval{0, 6});
  CHECK(computeConstantRange(module.value("%d")).lower == 0);
  CHECK(computeConstantRange(module.value("%taken")) == Interval{});
}

TEST_CASE("a signed division is not taken to round down") {
  TestModule module(kBoundsProgram);
  CHECK(textOfBound(computeDependentBound(BoundType::Upper, module.value("%third"),
                                          {module.value("%n")})) == "(%n + 2) floordiv 3");
}

TEST_CASE("a comparison holds always, never, or is unknown") {
  TestModule module(kBoundsProgram);
  Value *i = module.value("%i"), *n = module.value("%n");
  CHECK(compare(i, Comparison::Less, n) == Answer::Yes);
  CHECK(compare(i, Comparison::GreaterEqual, n) == Answer::No);
  CHECK(compare(n, Comparison::Equal, i) == Answer::No);
  CHECK(compare(i, Comparison::Less, 5) == Answer::Unknown);
  CHECK(compare(module.value("%taken"), Comparison::Equal, n) == Answer::Yes);
  CHECK(compare(module.value("%length"), Comparison::Equal, {module.value("%A"), 0}) ==
        Answer::Yes);
}

TEST_CASE("a bound becomes valid IR, also in terms of a dimension or an scf.for's variable") {
  TestModule module(kBoundsProgram);
  Value* either = module.value("%either");
  std::optional<Bound> bound = computeDependentBound(BoundType::Upper, either,
                                                     {module.value("%i"), {module.value("%A"), 0}});
  Builder builder = Builder::after(*either->definingOp());
  Value* built = materializeComputedBound(builder, bound.value());
  CHECK(compare(either, Comparison::LessEqual, built) == Answer::Yes);
  CHECK(module.text().find("affine.max") != std::string::npos);
}

TEST_CASE("a query looks through a few divisions, and gives up on a long chain of them") {
  std::string text = R"(func.func @f(%n: index) {
    %c2 = arith.constant 2 : index
    %most = arith.constant 4096 : index
    %v0 = arith.minsi %n, %most : index
  )";
  for (int i = 1; i <= 10; ++i)
    text += fmt::format("%v{} = arith.floordivsi %v{}, %c2 : index\n", i, i - 1);
  TestModule module(text + "return }");
  CHECK(computeConstantBound(BoundType::Upper, module.value("%v5")) == 128);
  CHECK(!computeConstantBound(BoundType::Upper, module.value("%v10")));
}

}  // namespace minir
