#include "ir/affine_expr.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "ir/affine_fold.h"
#include "ir/checked.h"
#include "ir/context.h"
#include "ir/interner.h"

namespace minir {
namespace {

/// The numbers of a binary node: facts worked out once, so that asking for one walks nothing.
enum ExprFact : uint8_t { kIsSymbolicFact, kIsPureFact, kDivisorFact, kSizeFact };

/// Divisions are not taken into larger sums, whose shared parts could take exponential time.
constexpr int64_t kLargestDistributedSum = 10'000;

bool isPositiveConstant(AffineExpr expr) { return expr.isConstant() && expr.value() > 0; }

int64_t divisorOfBinary(NodeKind kind, AffineExpr lhs, AffineExpr rhs) {
  int64_t left = largestKnownDivisor(lhs);
  int64_t right = largestKnownDivisor(rhs);
  if (kind == NodeKind::Add || kind == NodeKind::Mod) return std::gcd(left, right);
  if (kind == NodeKind::Mul)
    return (CheckedInt(left) * right).get().value_or(std::max(left, right));
  bool isExact = rhs.isConstant() && right != 0 && left % rhs.value() == 0;
  return isExact ? left / right : 1;
}

AffineExpr unsimplifiedBinary(NodeKind kind, AffineExpr lhs, AffineExpr rhs) {
  bool isPure = isPureAffine(lhs) && isPureAffine(rhs) &&
                (kind == NodeKind::Add ||
                 (kind == NodeKind::Mul ? rhs.isConstant() : isPositiveConstant(rhs)));
  return AffineExpr(lhs.context().intern(
      {.kind = kind,
       .numbers = {int64_t{isSymbolic(lhs) && isSymbolic(rhs)}, int64_t{isPure},
                   std::max<int64_t>(divisorOfBinary(kind, lhs, rhs), 1),
                   (CheckedInt(writtenSize(lhs)) + writtenSize(rhs) + 1).orMax()},
       .exprs = {lhs, rhs}}));
}

/// Whether `expr` is `something <kind> constant`.
bool hasConstantRhs(AffineExpr expr, NodeKind kind) {
  return expr.kind() == kind && expr.rhs().isConstant();
}

/// Sums and products put dimensions first, then symbols, then constants.
bool belongsAfter(AffineExpr a, AffineExpr b) {
  if (b.isConstant()) return false;
  if (a.isConstant() || (isSymbolic(a) && !isSymbolic(b))) return true;
  return !a.isBinary() && a.kind() == b.kind() && a.position() > b.position();
}

/// `x * 3` as x and 3; anything else as itself and 1.
std::pair<AffineExpr, int64_t> splitCoefficient(AffineExpr expr) {
  if (hasConstantRhs(expr, NodeKind::Mul)) return {expr.lhs(), expr.rhs().value()};
  return {expr, 1};
}

/// `x - (x floordiv q) * q` is `x mod q`. Null if `a + b` is not of that form.
AffineExpr sumAsRemainder(AffineExpr a, AffineExpr b) {
  auto [term, coefficient] = splitCoefficient(b);
  auto isQuotient = [&](AffineExpr expr) {
    return expr.kind() == NodeKind::FloorDiv && expr.lhs() == a;
  };
  if (isQuotient(term) && isPositiveConstant(term.rhs()) && coefficient == -term.rhs().value())
    return floorMod(a, term.rhs());
  if (coefficient == -1 && term.kind() == NodeKind::Mul && isQuotient(term.lhs()) &&
      term.lhs().rhs() == term.rhs())
    return floorMod(a, term.rhs());
  return {};
}

/// Nothing on overflow or division by zero, or for a modulus that is not positive.
std::optional<int64_t> computeBinary(NodeKind kind, int64_t a, int64_t b) {
  if (kind == NodeKind::Add) return (CheckedInt(a) + b).get();
  if (kind == NodeKind::Mul) return (CheckedInt(a) * b).get();
  if (kind == NodeKind::Mod) return b > 0 ? std::optional(floorMod(a, b)) : std::nullopt;
  if (b == 0 || (a == INT64_MIN && b == -1)) return std::nullopt;
  return kind == NodeKind::FloorDiv ? floorDiv(a, b) : ceilDiv(a, b);
}

/// Null unless both are constants, and the result is one.
AffineExpr foldedConstants(NodeKind kind, AffineExpr a, AffineExpr b) {
  if (!a.isConstant() || !b.isConstant()) return {};
  std::optional<int64_t> value = computeBinary(kind, a.value(), b.value());
  return value ? affineConstant(a.context(), *value) : AffineExpr();
}

// Each of the next five returns null if it has no simpler form to offer.

/// For a sum or product: `(x + 1) + 2` is `x + 3`, and `(x + 1) + y` is `(x + y) + 1`.
AffineExpr withConstantLast(NodeKind kind, AffineExpr a, AffineExpr b) {
  if (!hasConstantRhs(a, kind)) return {};
  if (!b.isConstant()) return affineBinary(kind, affineBinary(kind, a.lhs(), b), a.rhs());
  AffineExpr constant = foldedConstants(kind, a.rhs(), b);
  return constant ? affineBinary(kind, a.lhs(), constant) : AffineExpr();
}

AffineExpr simplifiedSum(AffineExpr a, AffineExpr b) {
  if (b.isConstant()) return b.value() == 0 ? a : withConstantLast(NodeKind::Add, a, b);
  auto [first, firstCoefficient] = splitCoefficient(a);
  auto [second, secondCoefficient] = splitCoefficient(b);
  if (first == second)
    if (std::optional<int64_t> sum = (CheckedInt(firstCoefficient) + secondCoefficient).get())
      return first * *sum;
  if (AffineExpr sum = withConstantLast(NodeKind::Add, a, b)) return sum;
  if (AffineExpr remainder = sumAsRemainder(a, b)) return remainder;

  // A multiple of a quotient is also tried on the last term alone: `y + x - (x floordiv 4) * 4`.
  if (a.kind() != NodeKind::Add || b.kind() != NodeKind::Mul ||
      b.lhs().kind() != NodeKind::FloorDiv)
    return {};
  AffineExpr tail = belongsAfter(a.rhs(), b) ? b + a.rhs() : simplifiedSum(a.rhs(), b);
  return tail ? a.lhs() + tail : AffineExpr();
}

AffineExpr simplifiedProduct(AffineExpr a, AffineExpr b) {
  if (b.isConstant() && b.value() == 1) return a;
  if (b.isConstant() && b.value() == 0) return b;
  return withConstantLast(NodeKind::Mul, a, b);
}

bool isKnownMultiple(AffineExpr expr, int64_t divisor) {
  return largestKnownDivisor(expr) % divisor == 0;
}

bool isSumWithMultiple(AffineExpr expr, int64_t divisor) {
  return expr.kind() == NodeKind::Add && writtenSize(expr) <= kLargestDistributedSum &&
         (isKnownMultiple(expr.lhs(), divisor) || isKnownMultiple(expr.rhs(), divisor));
}

AffineExpr simplifiedQuotient(NodeKind kind, AffineExpr a, AffineExpr b) {
  if (!b.isConstant() || b.value() == 0) return {};
  if (b.value() == 1) return a;
  if (hasConstantRhs(a, NodeKind::Mul) && isKnownMultiple(a.rhs(), b.value()))
    if (AffineExpr factor = foldedConstants(kind, a.rhs(), b)) return a.lhs() * factor;
  if (kind == NodeKind::FloorDiv && isSumWithMultiple(a, b.value()))
    return floorDiv(a.lhs(), b) + floorDiv(a.rhs(), b);
  return {};
}

AffineExpr simplifiedRemainder(AffineExpr a, AffineExpr b) {
  if (!isPositiveConstant(b)) return {};
  if (isKnownMultiple(a, b.value())) return affineConstant(a.context(), 0);
  if (isSumWithMultiple(a, b.value()))
    return floorMod(isKnownMultiple(a.lhs(), b.value()) ? a.rhs() : a.lhs(), b);
  if (a.kind() == NodeKind::Mod && isPositiveConstant(a.rhs()) &&
      isKnownMultiple(a.rhs(), b.value()))
    return floorMod(a.lhs(), b);
  return {};
}

AffineExpr simplifiedBinary(NodeKind kind, AffineExpr a, AffineExpr b) {
  if (AffineExpr constant = foldedConstants(kind, a, b)) return constant;
  if (kind == NodeKind::Add) return simplifiedSum(a, b);
  if (kind == NodeKind::Mul) return simplifiedProduct(a, b);
  return kind == NodeKind::Mod ? simplifiedRemainder(a, b) : simplifiedQuotient(kind, a, b);
}

AffineExpr affineLeaf(Context& context, NodeKind kind, int64_t number) {
  return AffineExpr(context.interner().leaf(kind, number));
}

}  // namespace

AffineExpr affineConstant(Context& context, int64_t value) {
  return affineLeaf(context, NodeKind::Constant, value);
}
AffineExpr affineDim(Context& context, unsigned position) {
  return affineLeaf(context, NodeKind::Dim, position);
}
AffineExpr affineSymbol(Context& context, unsigned position) {
  return affineLeaf(context, NodeKind::Symbol, position);
}

AffineExpr affineBinary(NodeKind kind, AffineExpr lhs, AffineExpr rhs) {
  bool commutes = kind == NodeKind::Add || kind == NodeKind::Mul;
  if (commutes && belongsAfter(lhs, rhs)) std::swap(lhs, rhs);
  AffineExpr simplified = simplifiedBinary(kind, lhs, rhs);
  return simplified ? simplified : unsimplifiedBinary(kind, lhs, rhs);
}

AffineExpr operator+(AffineExpr a, AffineExpr b) { return affineBinary(NodeKind::Add, a, b); }
AffineExpr operator+(AffineExpr a, int64_t b) {
  return b == 0 ? a : a + affineConstant(a.context(), b);
}
AffineExpr operator-(AffineExpr a, AffineExpr b) {
  return b.isConstant() && b.value() == 0 ? a : a + -b;
}
AffineExpr operator-(AffineExpr a, int64_t b) { return a - affineConstant(a.context(), b); }
AffineExpr operator-(AffineExpr a) { return a * -1; }
AffineExpr operator*(AffineExpr a, AffineExpr b) { return affineBinary(NodeKind::Mul, a, b); }
AffineExpr operator*(AffineExpr a, int64_t b) {
  return b == 1 ? a : a * affineConstant(a.context(), b);
}
AffineExpr floorMod(AffineExpr a, AffineExpr b) { return affineBinary(NodeKind::Mod, a, b); }
AffineExpr floorMod(AffineExpr a, int64_t b) { return floorMod(a, affineConstant(a.context(), b)); }
AffineExpr floorDiv(AffineExpr a, AffineExpr b) { return affineBinary(NodeKind::FloorDiv, a, b); }
AffineExpr floorDiv(AffineExpr a, int64_t b) { return floorDiv(a, affineConstant(a.context(), b)); }
AffineExpr ceilDiv(AffineExpr a, AffineExpr b) { return affineBinary(NodeKind::CeilDiv, a, b); }
AffineExpr ceilDiv(AffineExpr a, int64_t b) { return ceilDiv(a, affineConstant(a.context(), b)); }

bool isPureAffine(AffineExpr expr) {
  return !expr.isBinary() || expr.numberParts()[kIsPureFact] != 0;
}

bool isSymbolic(AffineExpr expr) {
  return expr.isBinary() ? expr.numberParts()[kIsSymbolicFact] != 0 : expr.kind() != NodeKind::Dim;
}

int64_t largestKnownDivisor(AffineExpr expr) {
  if (expr.isBinary()) return expr.numberParts()[kDivisorFact];
  if (!expr.isConstant()) return 1;
  return std::abs(expr.value() == INT64_MIN ? INT64_MIN / 2 : expr.value());
}

int64_t writtenSize(AffineExpr expr) { return expr.isBinary() ? expr.numberParts()[kSizeFact] : 1; }

void forEachVariable(AffineExpr expr, FunctionRef<void(AffineExpr)> visit) {
  auto visitLeaf = [&](AffineExpr leaf) {
    if (!leaf.isConstant()) visit(leaf);
    return true;
  };
  foldAffineExpr(expr, visitLeaf, [](AffineExpr, bool, bool) { return true; });
}

AffineExpr replaceVariables(AffineExpr expr, FunctionRef<AffineExpr(AffineExpr)> replacement) {
  return foldAffineExpr(
      expr, [&](AffineExpr leaf) { return leaf.isConstant() ? leaf : replacement(leaf); },
      [](AffineExpr old, AffineExpr lhs, AffineExpr rhs) {
        return lhs == old.lhs() && rhs == old.rhs() ? old : affineBinary(old.kind(), lhs, rhs);
      });
}

AffineExpr substitute(AffineExpr expr, Span<AffineExpr> dims, Span<AffineExpr> symbols) {
  return replaceVariables(expr, [&](AffineExpr variable) {
    Span<AffineExpr> list = variable.kind() == NodeKind::Dim ? dims : symbols;
    return variable.position() < list.size() ? list[variable.position()] : variable;
  });
}

std::optional<int64_t> evaluate(AffineExpr expr, Span<int64_t> dims, Span<int64_t> symbols) {
  using Number = std::optional<int64_t>;
  auto valueOfLeaf = [&](AffineExpr leaf) -> Number {
    if (leaf.isConstant()) return leaf.value();
    return (leaf.kind() == NodeKind::Dim ? dims : symbols)[leaf.position()];
  };
  return foldAffineExpr(expr, valueOfLeaf, [](AffineExpr binary, Number lhs, Number rhs) -> Number {
    if (!lhs || !rhs || (binary.kind() >= NodeKind::Mod && *rhs <= 0)) return std::nullopt;
    return computeBinary(binary.kind(), *lhs, *rhs);
  });
}

}  // namespace minir
