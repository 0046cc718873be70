#include "ir/affine_expr.h"

#include <doctest/doctest.h>

#include <array>
#include <cstdint>
#include <random>
#include <string>

#include "ir/affine_map.h"
#include "ir/checked.h"
#include "tests/support/test_module.h"

using namespace minir;

namespace {

/// An expression, and its value at `kSampleDims` and `kSampleSymbols` by plain arithmetic.
struct SampledExpr {
  AffineExpr expr;
  int64_t value = 0;
};
constexpr std::array<int64_t, 2> kSampleDims = {-7, 10};
constexpr std::array<int64_t, 2> kSampleSymbols = {3, 4};

SampledExpr randomSampledExpr(Context& context, std::mt19937& random, int depth) {
  unsigned position = random() % 2;
  SampledExpr symbol = {affineSymbol(context, position), kSampleSymbols[position]};
  int64_t number = static_cast<int64_t>(random() % 13) - 6;
  if (depth == 0) {
    if (random() % 2 == 0) return {affineDim(context, position), kSampleDims[position]};
    return random() % 2 == 0 ? symbol : SampledExpr{affineConstant(context, number), number};
  }
  SampledExpr a = randomSampledExpr(context, random, depth - 1);
  SampledExpr b = randomSampledExpr(context, random, static_cast<int>(random() % depth));
  int64_t positive = static_cast<int64_t>(random() % 6) + 1;
  SampledExpr by =
      random() % 5 == 0 ? symbol : SampledExpr{affineConstant(context, positive), positive};
  switch (random() % 9) {
    case 0: return {floorDiv(a.expr, by.expr), floorDiv(a.value, by.value)};
    case 1: return {ceilDiv(a.expr, by.expr), ceilDiv(a.value, by.value)};
    case 2: return {floorMod(a.expr, by.expr), floorMod(a.value, by.value)};
    case 3: return {by.expr * a.expr, by.value * a.value};
    case 4: return {a.expr * number, a.value * number};
    case 5: return {a.expr - floorDiv(a.expr, by.expr) * by.expr, floorMod(a.value, by.value)};
    case 6: return {a.expr - b.expr, a.value - b.value};
    default: return {a.expr + b.expr, a.value + b.value};
  }
}

std::string opWithMapOf(const std::string& results) {
  return "%x = \"test.op\"() {map = affine_map<(d0, d1)[s0, s1] -> (" + results + ")>} : () -> i1";
}

AffineExpr firstResultIn(const TestModule& module) {
  return module.definer("%x").attr("map").as<AffineMap>().result(0);
}

std::string normalFormOf(const std::string& text) {
  TestModule module(opWithMapOf(text));
  return simplifyAffineExpr(firstResultIn(module)).str();
}

}  // namespace

TEST_CASE("building, simplifying and printing an affine expression keep its value") {
  TestModule module("");
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    auto [expr, value] = randomSampledExpr(module.context(), random, 1 + trial % 6);
    INFO(expr.str());
    REQUIRE(evaluate(expr, kSampleDims, kSampleSymbols) == value);
    REQUIRE(evaluate(simplifyAffineExpr(expr), kSampleDims, kSampleSymbols) == value);
    REQUIRE((expr.isConstant() || value % largestKnownDivisor(expr) == 0));
    TestModule reread(opWithMapOf(expr.str()));
    REQUIRE(evaluate(firstResultIn(reread), kSampleDims, kSampleSymbols) == value);
  }
}

TEST_CASE("the normal form collects like terms and takes multiples out of divisions") {
  CHECK(normalFormOf("(d0 + s0 + 4) - d0 - s0") == "4");
  CHECK(normalFormOf("s0 + d1 floordiv 2 + d1 + d0 + d1") == "d0 + d1 * 2 + s0 + d1 floordiv 2");
  CHECK(normalFormOf("(d0 * 2 + d1 + d0 * 2 + 8) floordiv 4") == "d0 + d1 floordiv 4 + 2");
  CHECK(normalFormOf("(d0 * 2 + d1 * 6) ceildiv 4") == "(d0 + d1 * 3) ceildiv 2");
  CHECK(normalFormOf("((d0 - (d0 + 3)) floordiv 5) mod 5") == "4");
  CHECK(normalFormOf("(d0 floordiv 8) * 8 + d1 + d0 mod 8") == "d0 + d1");
  CHECK(normalFormOf("d0 mod s0 + d0 * s0 + d0") == "d0 + d0 mod s0 + d0 * s0");
}

TEST_CASE("affine constants are not folded where that would overflow") {
  TestModule module("");
  AffineExpr largest = affineConstant(module.context(), INT64_MAX);
  CHECK((largest + 1).str() == "9223372036854775807 + 1");
  CHECK(simplifyAffineExpr(largest * 2) == largest * 2);
  CHECK_FALSE(evaluate(largest + 1, {}));

  AffineExpr least = affineConstant(module.context(), INT64_MIN);
  CHECK_FALSE(floorDiv(least, -1).isConstant());
  CHECK(firstResultIn(TestModule(opWithMapOf(least.str()))).value() == INT64_MIN);
}

TEST_CASE("an expression with 2^100 leaves in shared parts is handled by its nodes") {
  TestModule module("");
  AffineExpr expr = affineDim(module.context(), 0);
  int64_t value = 1000;
  for (int level = 0; level < 100; ++level) {
    expr = floorDiv(expr, 2) + ceilDiv(expr, 3) + 5;
    value = floorDiv(value, 2) + ceilDiv(value, 3) + 5;
  }
  CHECK(evaluate(expr, {1000}) == value);
  CHECK(evaluate(simplifyAffineExpr(expr), {1000}) == value);
  CHECK(substitute(expr, {affineConstant(module.context(), 1000)}).value() == value);
  int visits = 0;
  forEachVariable(expr, [&](AffineExpr) { ++visits; });
  CHECK((visits > 0 && visits < 1000));
}
