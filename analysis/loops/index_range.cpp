#include "analysis/loops/index_range.h"

#include <algorithm>

#include "ir/affine_fold.h"
#include "ir/checked.h"
#include "ir/constants.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/tensor.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"

namespace minir {
namespace {

/// A value that is more ops than this away from the one asked about may be anything.
constexpr unsigned kLongestRangeChain = 96;
/// Loops and conditions that are further out than this tell nothing.
constexpr unsigned kMostRangeEnclosers = 16;

bool fitsAnIndex(Type type) {
  return type.isIntegerOrIndex() && type.bitWidth() >= 1 && type.bitWidth() <= 64;
}

IndexRange rangeOfType(Type type) {
  if (!fitsAnIndex(type)) return {};
  return {INT64_MIN >> (64 - type.bitWidth()), INT64_MAX >> (64 - type.bitWidth())};
}

bool holdsAll(IndexRange outer, IndexRange inner) {
  return !inner.mayOverflow && outer.least <= inner.least && inner.most <= outer.most;
}

// Arithmetic on ranges saturates: an end that does not fit stays at the limit.

int64_t saturatedSum(int64_t a, int64_t b) {
  return (CheckedInt(a) + b).get().value_or(b > 0 ? INT64_MAX : INT64_MIN);
}

bool isOpenBelow(IndexRange range) { return range.mayOverflow && range.least == INT64_MIN; }
bool isOpenAbove(IndexRange range) { return range.mayOverflow && range.most == INT64_MAX; }

IndexRange sumOfRanges(IndexRange a, IndexRange b) {
  return {isOpenBelow(a) || isOpenBelow(b) ? INT64_MIN : saturatedSum(a.least, b.least),
          isOpenAbove(a) || isOpenAbove(b) ? INT64_MAX : saturatedSum(a.most, b.most),
          a.mayOverflow || b.mayOverflow || (CheckedInt(a.least) + b.least).overflowed() ||
              (CheckedInt(a.most) + b.most).overflowed()};
}

IndexRange productOfRanges(IndexRange a, IndexRange b) {
  IndexRange product{INT64_MAX, INT64_MIN, a.mayOverflow || b.mayOverflow};
  for (int64_t x : {a.least, a.most})
    for (int64_t y : {b.least, b.most}) {
      std::optional<int64_t> exact = (CheckedInt(x) * y).get();
      int64_t corner = exact.value_or((x < 0) == (y < 0) ? INT64_MAX : INT64_MIN);
      product = {std::min(product.least, corner), std::max(product.most, corner),
                 product.mayOverflow || !exact};
    }
  if (product.mayOverflow && product.least == -INT64_MAX) product.least = INT64_MIN;
  return product;
}

IndexRange differenceOfRanges(IndexRange a, IndexRange b) {
  return sumOfRanges(a, productOfRanges(b, {-1, -1}));
}

/// `kind` is `Mod`, `FloorDiv` or `CeilDiv`, which are defined only for a positive divisor.
IndexRange quotientOfRanges(NodeKind kind, IndexRange a, IndexRange b) {
  bool mayOverflow = a.mayOverflow || b.mayOverflow;
  int64_t smallest = std::max<int64_t>(b.least, 1), largest = std::max<int64_t>(b.most, 1);
  if (kind == NodeKind::Mod) return {0, largest - 1, mayOverflow};
  auto divide = [&](int64_t x, int64_t y) {
    return kind == NodeKind::FloorDiv ? floorDiv(x, y) : ceilDiv(x, y);
  };
  return {isOpenBelow(a) ? INT64_MIN : divide(a.least, a.least < 0 ? smallest : largest),
          isOpenAbove(a) ? INT64_MAX : divide(a.most, a.most < 0 ? largest : smallest),
          mayOverflow};
}

/// A quotient may stand still on the first trips of a loop and move later, so what stands for those
/// trips has to hold its first move too.
IndexRange withFirstMove(IndexRange quotient, IndexRange dividend) {
  if (dividend.least == dividend.most || quotient.least != quotient.most) return quotient;
  return {saturatedSum(quotient.least, -1), saturatedSum(quotient.most, 1), quotient.mayOverflow};
}

IndexRange extremumOfRanges(IndexRange a, IndexRange b, bool isMax) {
  auto pick = [&](int64_t x, int64_t y) { return isMax ? std::max(x, y) : std::min(x, y); };
  return {pick(a.least, b.least), pick(a.most, b.most), a.mayOverflow || b.mayOverflow};
}

/// The bounds of the loop whose induction variable `value` is, if it is one and they are known.
std::optional<LoopBoundMaps> boundsOfVariable(Value* value) {
  Operation* owner = value->isBlockArgument() ? value->parentBlock()->parentOp() : nullptr;
  const LoopLike* loop = owner ? owner->as<LoopLike>() : nullptr;
  if (!loop) return std::nullopt;
  ValueRange variables = loop->inductionVariables(*owner);
  for (unsigned position = 0; position < variables.size(); ++position)
    if (variables[position] == value) return loop->bounds(*owner, position);
  return std::nullopt;
}

}  // namespace

IndexRange IndexRanges::of(Value* value, unsigned depth) {
  IndexRange range = rangeOfType(value->type());
  if (!fitsAnIndex(value->type())) return range;
  if (std::optional<int64_t> constant = constantInteger(value)) return {*constant, *constant};
  if (const IndexRange* found = known_.find(value->id())) return *found;
  if (depth >= kLongestRangeChain) return range;
  IndexRange computed = range;
  if (Operation* op = value->definingOp())
    computed = ofResult(*op, depth + 1);
  else if (std::optional<LoopBoundMaps> bounds = boundsOfVariable(value))
    computed = ofInductionVariable(*bounds, depth + 1);
  // What is left of an overflow here is poison, which may count as any number.
  range = {std::clamp(computed.least, range.least, range.most),
           std::clamp(computed.most, range.least, range.most)};
  if (place_ && range.mayBeFar()) range = narrowedByPlace(value, range);
  return known_[value->id()] = range;
}

IndexRange IndexRanges::of(AffineExpr expr, const AppliedMap& applied, unsigned depth) {
  auto ofLeaf = [&](AffineExpr leaf) {
    if (leaf.isConstant()) return IndexRange{leaf.value(), leaf.value()};
    ValueRange operands = leaf.kind() == NodeKind::Dim ? applied.dims() : applied.symbols();
    // Nesting counts toward the depth too, so that the two limits do not multiply on the stack.
    return of(operands[leaf.position()], depth + expr.node()->depth / 4);
  };
  return foldAffineExpr(expr, ofLeaf, [&](AffineExpr binary, IndexRange a, IndexRange b) {
    if (binary.kind() == NodeKind::Add) return sumOfRanges(a, b);
    if (binary.kind() == NodeKind::Mul) return productOfRanges(a, b);
    IndexRange quotient = quotientOfRanges(binary.kind(), a, b);
    return mostTrips_ == kMostTrips ? quotient : withFirstMove(quotient, a);
  });
}

IndexRange IndexRanges::ofExtremum(const AppliedMap& applied, bool isMax, unsigned depth) {
  IndexRange range = isMax ? IndexRange{INT64_MIN, INT64_MIN} : IndexRange{INT64_MAX, INT64_MAX};
  for (AffineExpr result : applied.map.results())
    range = extremumOfRanges(range, of(result, applied, depth), isMax);
  return range;
}

IndexRange IndexRanges::ofResult(Operation& op, unsigned depth) {
  if (op.is<AffineApplyOp>() || op.is<AffineMinOp>() || op.is<AffineMaxOp>())
    return ofExtremum(AffineMapHandle{{&op}}.applied(), op.is<AffineMaxOp>(), depth);
  if (op.is<MemRefDimOp>() || op.is<TensorDimOp>()) return {0, INT64_MAX};
  std::optional<Opcode> opcode = opcodeOf(&op);
  if (!opcode || !fitsAnIndex(op.operand(0)->type())) return {};
  IndexRange all = rangeOfType(op.result()->type());
  if (isRingArithmetic(op)) {
    IndexRange exact = ofExactArithmetic(op, depth);
    return holdsAll(all, exact) || hasFlag(op, Overflow::NoSignedWrap) ? exact : all;
  }
  auto operand = [&](unsigned index) { return of(op.operand(index), depth); };
  IndexRange a = operand(0), b = op.numOperands() > 1 ? operand(1) : all;
  switch (*opcode) {
    case Opcode::ExtSI:
    case Opcode::TruncI:
    case Opcode::IndexCast: return holdsAll(all, a) ? a : all;
    case Opcode::ExtUI:
    case Opcode::IndexCastUI: {
      unsigned width = op.operand(0)->type().bitWidth();
      if (a.least < 0 && width < 63) a = {0, (int64_t{1} << width) - 1};
      return a.least >= 0 && holdsAll(all, a) ? a : all;
    }
    case Opcode::MinSI: return extremumOfRanges(a, b, false);
    case Opcode::MaxSI: return extremumOfRanges(a, b, true);
    case Opcode::Select:
      return {std::min(b.least, operand(2).least), std::max(b.most, operand(2).most)};
    case Opcode::AndI: return b.least >= 0 ? IndexRange{0, b.most} : all;
    case Opcode::RemUI: return b.least > 0 ? IndexRange{0, b.most - 1} : all;
    case Opcode::RemSI:
      return b.least > 0 ? IndexRange{a.least < 0 ? 1 - b.most : 0, b.most - 1} : all;
    case Opcode::DivUI:
    case Opcode::CeilDivUI:
      if (a.least < 0) return all;
      [[fallthrough]];
    case Opcode::DivSI:
    case Opcode::FloorDivSI:
    case Opcode::CeilDivSI: {
      if (b.least <= 0) return all;
      IndexRange quotient{quotientOfRanges(NodeKind::FloorDiv, a, b).least,
                          quotientOfRanges(NodeKind::CeilDiv, a, b).most};
      return mostTrips_ == kMostTrips ? quotient : withFirstMove(quotient, a);
    }
    default: return all;
  }
}

IndexRange IndexRanges::ofExactArithmetic(Operation& op, unsigned depth) {
  IndexRange a = of(op.operand(0), depth), b = of(op.operand(1), depth);
  switch (*opcodeOf(&op)) {
    case Opcode::AddI: return sumOfRanges(a, b);
    case Opcode::MulI: return productOfRanges(a, b);
    case Opcode::ShLI: return productOfRanges(a, {int64_t{1} << b.least, int64_t{1} << b.least});
    default: break;
  }
  // How far a loop has come since its start.
  if (std::optional<LoopBoundMaps> bounds = boundsOfVariable(op.operand(0));
      bounds && bounds->lower.operands == std::vector{op.operand(1)} &&
      bounds->lower.map.numResults() == 1 && !bounds->lower.map.result(0).isBinary() &&
      !bounds->lower.map.result(0).isConstant() && a.mayBeFar())
    if (int64_t travel = travelOf(*bounds, depth); travel < INT64_MAX) return {0, travel};
  return differenceOfRanges(a, b);
}

// How far the variable gets from its first value, at most.
int64_t IndexRanges::travelOf(const LoopBoundMaps& bounds, unsigned depth) {
  int64_t step = bounds.step.value ? of(bounds.step.value, depth).most : bounds.step.number;
  return (CheckedInt(std::max<int64_t>(step, 1)) * mostTrips_).orMax();
}

IndexRange IndexRanges::ofInductionVariable(const LoopBoundMaps& bounds, unsigned depth) {
  IndexRange lower = ofExtremum(bounds.lower, true, depth);
  IndexRange upper = ofExtremum(bounds.upper, false, depth);
  IndexRange range{lower.least, saturatedSum(upper.most, -1)};
  if (int64_t travel = travelOf(bounds, depth); travel < INT64_MAX) {
    range.most = std::min(range.most, saturatedSum(lower.most, travel));
    if (mostTrips_ == kMostTrips)
      range.least = std::max(range.least, saturatedSum(upper.least, -travel));
  }
  return {range.least, std::max(range.least, range.most)};
}

void IndexRanges::assume(Value* value, IndexRange range) {
  known_[value->id()] = place_ && range.mayBeFar() ? narrowedByPlace(value, range) : range;
}

bool IndexRanges::mayWrap(Operation& op) {
  Type type = op.result()->type();
  return !hasFlag(op, Overflow::NoSignedWrap) &&
         (!fitsAnIndex(type) || !holdsAll(rangeOfType(type), ofExactArithmetic(op, 0)));
}

// Supposes that the value is far on one side, and sees whether the place could then be reached.
IndexRange IndexRanges::narrowedByPlace(Value* value, IndexRange range) const {
  auto isRuledOut = [&](IndexRange side) {
    IndexRanges supposed;
    supposed.assume(value, side);
    return supposed.rulesOut(*place_, ending_);
  };
  if (range.least < -kFarIndex && range.most >= -kFarIndex && isRuledOut({range.least, -kFarIndex}))
    range.least = -kFarIndex;
  if (range.most > kFarIndex && range.least <= kFarIndex && isRuledOut({kFarIndex, range.most}))
    range.most = kFarIndex;
  return range;
}

// Whether a loop around `place` is empty or endless, a condition around it fails, or `ending` is
// endless.
bool IndexRanges::rulesOut(Operation& place, Operation* ending) {
  auto isImpossible = [&](Operation& op, bool isEntered) {
    const LoopLike* loop = op.as<LoopLike>();
    if (!loop || loop->inductionVariables(op).size() != 1) return false;
    std::optional<LoopBoundMaps> bounds = loop->bounds(op, 0);
    if (!bounds) return false;
    IndexRange lower = ofMax(bounds->lower), upper = ofMin(bounds->upper);
    return (isEntered && upper.most <= lower.least && !isOpenAbove(upper) && !isOpenBelow(lower)) ||
           differenceOfRanges(upper, lower).least > travelOf(*bounds, 0);
  };
  if (ending && isImpossible(*ending, /*isEntered=*/false)) return true;
  unsigned numEnclosers = 0;
  for (Region* region = place.parentRegion(); region && ++numEnclosers <= kMostRangeEnclosers;
       region = region->parentRegion()) {
    Operation* op = region->parentOp();
    if (!op || op->has(Trait::IsolatedFromAbove)) break;
    if (isImpossible(*op, /*isEntered=*/true)) return true;
    if (auto guard = op->as<AffineIfOp>(); guard && region->index() == 0)
      if (ofMin(guard.constraints()).most < 0) return true;
  }
  return false;
}

bool isRingArithmetic(const Operation& op) {
  std::optional<Opcode> opcode = opcodeOf(&op);
  if (!opcode || !fitsAnIndex(op.result()->type())) return false;
  if (opcode == Opcode::ShLI) {
    int64_t shift = constantInteger(op.operand(1)).value_or(-1);
    return shift >= 0 && shift + 1 < static_cast<int64_t>(op.result()->type().bitWidth());
  }
  return opcode == Opcode::AddI || opcode == Opcode::SubI || opcode == Opcode::MulI;
}

}  // namespace minir
