// What ops know about their indices and dimensions. Loops, branches, reshapes and `arith` ops get
// their models by their interfaces, so a new one needs no line here.
//
// An affine map that overflows gives poison, so it counts as exact. An `arith` op without `nsw`
// wraps around, and counts as exact only if the ranges of its operands show that it cannot.
#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/bounds/bounds_system.h"
#include "analysis/control_flow/region_graph.h"
#include "analysis/control_flow/value_flow.h"
#include "analysis/loops/index_range.h"
#include "analysis/loops/trip_count.h"
#include "ir/checked.h"
#include "ir/dialects/affine_index.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/memref_views.h"
#include "ir/dialects/tensor.h"
#include "ir/dialects/tensor_shapes.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/loop_like.h"

namespace minir {
namespace {

/// `range.lower * scale <= expr <= range.upper * scale`
void requireWithin(const LinearExpr& expr, Interval range, const LinearExpr& scale,
                   Polyhedron& set) {
  if (range.lower) set.addLessEqual(scale * *range.lower, expr);
  if (range.upper) set.addLessEqual(expr, scale * *range.upper);
}

/// The divisions of `arith` round in different ways, and the unsigned ones take a negative
/// dividend for a huge one.
void constrainDivision(Operation& op, Quantity, const LinearExpr& self, BoundsSystem& bounds) {
  int64_t divisor = constantInteger(op.operand(1)).value_or(0);
  if (divisor <= 0) return;
  Opcode opcode = *opcodeOf(&op);
  Polyhedron& set = bounds.system.set;
  LinearExpr dividend = bounds.of(op.operand(0));
  if (opcode == Opcode::FloorDivSI) return set.addEqual(self, set.floorDiv(dividend, divisor));
  if (opcode == Opcode::CeilDivSI) return set.addEqual(self, set.ceilDiv(dividend, divisor));

  if (bounds.rangeAt(op, op.operand(0)).lower >= 0) {
    bool isRemainder = opcode == Opcode::RemSI || opcode == Opcode::RemUI;
    set.addEqual(self, isRemainder                   ? set.mod(dividend, divisor)
                       : opcode == Opcode::CeilDivUI ? set.ceilDiv(dividend, divisor)
                                                     : set.floorDiv(dividend, divisor));
  } else if (opcode == Opcode::DivSI) {
    requireWithin(dividend - self * divisor, {1 - divisor, divisor - 1}, 1, set);
  } else if (opcode == Opcode::RemSI || opcode == Opcode::RemUI) {
    requireWithin(self, {opcode == Opcode::RemSI ? 1 - divisor : 0, divisor - 1}, 1, set);
  }
}

void constrainExtremum(Operation& op, Quantity quantity, const LinearExpr& self,
                       BoundsSystem& bounds) {
  if (quantity.dim) return;
  LinearExpr lhs = bounds.of(op.operand(0));
  bounds.system.set.addEqual(
      self, bounds.extremum({lhs, bounds.of(op.operand(1))}, opcodeOf(&op) == Opcode::MaxSI));
}

/// On which sides the exact result of an op may not fit an index.
struct WrapRisk {
  bool isAbove = false, isBelow = false;
};

WrapRisk wrapRiskOf(Opcode opcode, IndexRange a, IndexRange b) {
  WrapRisk risk;
  for (int64_t x : {a.least, a.most})
    for (int64_t y : {b.least, b.most}) {
      CheckedInt exact = opcode == Opcode::AddI   ? CheckedInt(x) + y
                         : opcode == Opcode::SubI ? CheckedInt(x) - y
                                                  : CheckedInt(x) * y;
      bool isPositive = opcode == Opcode::MulI ? (x < 0) == (y < 0) : x >= 0;
      if (exact.overflowed()) (isPositive ? risk.isAbove : risk.isBelow) = true;
    }
  return risk;
}

/// What one iteration adds to a carried value. With `isNear`, its own arithmetic does not wrap.
Interval growthOfCarried(Operation& op, unsigned position, Quantity quantity, bool isNear,
                         BoundsSystem& bounds) {
  const LoopLike& loop = *op.as<LoopLike>();
  ValueRange carried = loop.carriedArguments(op);
  Use& yield = loop.yields(op)[position];
  return bounds.rangeAt(*yield.owner(), quantity.in(yield.get()), quantity.in(carried[position]),
                        carried, isNear ? carried[position] : nullptr);
}

/// The growth of a carried index that starts near 0 and changes little each time. By induction it
/// stays near, so adding to it does not wrap around. Nothing for any other value.
std::optional<Interval> growthOfCounter(Value* value, BoundsSystem& bounds) {
  Operation& op = *value->parentBlock()->parentOp();
  const LoopLike* loop = op.as<LoopLike>();
  if (!loop || op.numRegions() != 1 || !value->type().isIndex() ||
      !contains(loop->carriedArguments(op), value))
    return std::nullopt;
  unsigned position = value->index() - loop->carriedArguments(op).front()->index();
  auto isWithin = [](Interval range, int64_t limit) {
    return range.lower >= -limit && range.upper && *range.upper <= limit;
  };
  if (position >= loop->yields(op).size() ||
      !isWithin(bounds.rangeAt(op, loop->inits(op)[position].get()), kFarIndex / 2))
    return std::nullopt;
  uint64_t trips =
      std::clamp<uint64_t>(getConstantTripCount(op).value_or(kMostTrips), 1, kMostTrips);
  Interval growth = growthOfCarried(op, position, value, /*isNear=*/true, bounds);
  return isWithin(growth, kFarIndex / 2 / static_cast<int64_t>(trips)) ? std::optional(growth)
                                                                       : std::nullopt;
}

WrapRisk findWrapRisk(Operation& op, BoundsSystem& bounds) {
  if (hasFlag(op, Overflow::NoSignedWrap)) return {};
  Opcode opcode = *opcodeOf(&op);
  IndexRanges ranges(bounds.innermostPlace(op));
  for (Value* value : bounds.nearValues)
    if (value->isBlockArgument()) ranges.assume(value, {-kFarIndex, kFarIndex});
  if (!ranges.mayWrap(op)) return {};
  IndexRange operands[] = {ranges.of(op.operand(0)), ranges.of(op.operand(1))};
  // A small change that wraps around ends far from 0. So if the result is near, so is the
  // operand.
  if (opcode != Opcode::MulI && contains(bounds.nearValues, op.result()))
    for (unsigned small : {0, 1})
      if (operands[small].isWithin(kFarIndex / 64)) {
        bounds.nearValues.push_back(op.operand(1 - small));
        return {};
      }
  // Intervals alone do not follow carried values and branches.
  for (unsigned index : {0, 1}) {
    Operation* definer = op.operand(index)->definingOp();
    IndexRange& range = operands[index];
    if (!range.mayBeFar() || (definer && definer->numRegions() == 0 && !opcodeOf(definer)))
      continue;
    Interval known = growthOfCounter(op.operand(index), bounds)
                         ? Interval{-kFarIndex, kFarIndex}
                         : bounds.rangeAt(op, op.operand(index));
    range = {std::max(range.least, known.lower.value_or(INT64_MIN)),
             std::min(range.most, known.upper.value_or(INT64_MAX))};
  }
  return wrapRiskOf(opcode, operands[0], operands[1]);
}

/// A result that wraps past the largest index comes out smaller than the exact one, and one that
/// wraps past the smallest comes out larger. So one side of the equation may still hold.
void constrainArithmetic(Operation& op, Quantity quantity, const LinearExpr& self,
                         BoundsSystem& bounds) {
  if (quantity.dim) return;
  LinearExpr lhs = bounds.of(op.operand(0));
  LinearExpr rhs = bounds.of(op.operand(1));
  Opcode opcode = *opcodeOf(&op);
  if (opcode == Opcode::MulI && lhs.asConstant()) std::swap(lhs, rhs);
  // The sets would overflow on a larger factor.
  if (opcode == Opcode::MulI && !std::in_range<int32_t>(rhs.asConstant().value_or(INT64_MAX)))
    return;
  LinearExpr exact = opcode == Opcode::AddI   ? lhs + rhs
                     : opcode == Opcode::SubI ? lhs - rhs
                                              : lhs * rhs.constant();
  WrapRisk risk = findWrapRisk(op, bounds);
  Polyhedron& set = bounds.system.set;
  if (!risk.isAbove && !risk.isBelow) return set.addEqual(self, exact);
  if (!risk.isBelow) set.addLessEqual(self, exact);
  if (!risk.isAbove) set.addLessEqual(exact, self);
}

void constrainSelect(Operation& op, Quantity quantity, const LinearExpr& self,
                     BoundsSystem& bounds) {
  bounds.requireOneOf(
      self, {bounds.of(quantity.in(op.operand(1))), bounds.of(quantity.in(op.operand(2)))});
}

void constrainBranchResult(Operation&, Quantity quantity, const LinearExpr& self,
                           BoundsSystem& bounds) {
  if (quantity.value->isBlockArgument()) return;
  Inflow inflow = ValueFlow().sources(quantity.value);
  if (!inflow.isComplete) return;
  auto yielded = [&](Use* use) { return bounds.of(quantity.in(use->get())); };
  bounds.requireOneOf(self, mapToVector(inflow.operands, yielded));
}

void constrainAffineMap(Operation& op, Quantity, const LinearExpr& self, BoundsSystem& bounds) {
  std::vector<LinearExpr> results = bounds.of(AffineMapHandle{{&op}}.applied());
  if (!results.empty())
    bounds.system.set.addEqual(self, bounds.extremum(results, op.is<AffineMaxOp>()));
}

void constrainDimQuery(Operation& op, Quantity, const LinearExpr& self, BoundsSystem& bounds) {
  DimHandle query{{&op}};
  int64_t dim = constantInteger(query.index()).value_or(-1);
  bounds.assume(0, self);
  if (dim >= 0 && dim < query.source()->type().as<ShapedType>().rank())
    bounds.system.set.addEqual(self, bounds.of({query.source(), static_cast<unsigned>(dim)}));
}

void constrainIndexArithmetic(Operation& op, Quantity quantity, const LinearExpr& self,
                              BoundsSystem& bounds) {
  bounds.system.set.addEqual(self, bounds.of(*indexMapOf(op))[quantity.value->index()]);
}

void constrainStridedMetadata(Operation& op, Quantity quantity, const LinearExpr& self,
                              BoundsSystem& bounds) {
  ExtractStridedMetadataOp parts{{&op}};
  for (unsigned dim = 0; dim < parts.rank(); ++dim)
    if (parts.sizes()[dim] == quantity.value)
      bounds.system.set.addEqual(self, bounds.of({parts.source(), dim}));
}

void constrainTransposition(Operation& op, Quantity quantity, const LinearExpr& self,
                            BoundsSystem& bounds) {
  MemRefTransposeOp transpose{{&op}};
  bounds.system.set.addEqual(self,
                             bounds.of({transpose.source(), transpose.sourceDim(*quantity.dim)}));
}

/// A count of bits is at most the 64 of an index.
void constrainBitCount(Operation&, Quantity quantity, const LinearExpr& self,
                       BoundsSystem& bounds) {
  if (!quantity.dim) requireWithin(self, {0, 64}, 1, bounds.system.set);
}

void constrainPad(Operation& op, Quantity quantity, const LinearExpr& self, BoundsSystem& bounds) {
  if (!quantity.dim) return;
  PadOp pad{{&op}};
  LinearExpr size = bounds.of(quantity.in(pad.source()));
  size += bounds.of(pad.low()[*quantity.dim]);
  size += bounds.of(pad.high()[*quantity.dim]);
  bounds.system.set.addEqual(self, size);
}

void constrainConcat(Operation& op, Quantity quantity, const LinearExpr& self,
                     BoundsSystem& bounds) {
  bool isJoined = quantity.dim == op.as<ConcatOp>().dim();
  LinearExpr size = 0;
  for (Value* part : op.operands().takeFront(isJoined ? op.numOperands() : 1))
    size += bounds.of(quantity.in(part));
  bounds.system.set.addEqual(self, size);
}

void constrainCollapse(Operation& op, Quantity quantity, const LinearExpr& self,
                       BoundsSystem& bounds) {
  Reassociation groups = op.as<Reshape>()->groups(op);
  LinearExpr size = 1;
  for (unsigned dim : groups[*quantity.dim])
    size = bounds.system.binary(NodeKind::Mul, size, bounds.of({op.operand(0), dim}));
  bounds.system.set.addEqual(self, size);
}

/// A loop counts from `lower` to below all of `uppers`.
struct CountedRange {
  LinearExpr lower;
  std::vector<LinearExpr> uppers;
  int64_t step = 0;  ///< 0 if it is not a constant.
};

std::optional<CountedRange> countedRangeOf(Operation& op, unsigned variable, BoundsSystem& bounds) {
  const LoopLike& loop = *op.as<LoopLike>();
  std::optional<LoopBoundMaps> maps = loop.bounds(op, variable);
  if (!maps || !loop.inductionVariables(op)[variable]->type().isIndex()) return std::nullopt;
  return CountedRange{bounds.extremum(bounds.of(maps->lower), /*isMax=*/true),
                      bounds.of(maps->upper),
                      std::max<int64_t>(maps->step.constant().value_or(0), 0)};
}

/// How many iterations have ended before this one or, for a result, in all. The second is never
/// negative: `3 to 0` runs no times, not -3.
LinearExpr iterationsDone(Operation& op, bool isResult, BoundsSystem& bounds) {
  AffineSystem& system = bounds.system;
  LinearExpr count = LinearExpr::of(system.set.addVariable());
  system.set.addLessEqual(0, count);
  std::optional<CountedRange> range = countedRangeOf(op, 0, bounds);
  if (!range || range->step == 0) return count;
  if (isResult) {
    LinearExpr span = bounds.extremum(range->uppers, /*isMax=*/false) - range->lower;
    return bounds.extremum({0, system.set.ceilDiv(span, range->step)}, /*isMax=*/true);
  }
  LinearExpr index = bounds.of(op.as<LoopLike>()->inductionVariables(op).front());
  return system.set.floorDiv(index - range->lower, range->step);
}

/// A carried value is its init plus what the iterations add; or else its init or a yielded value.
void constrainCarried(Operation& op, unsigned position, Quantity quantity, const LinearExpr& self,
                      BoundsSystem& bounds) {
  const LoopLike& loop = *op.as<LoopLike>();
  Polyhedron& set = bounds.system.set;
  ValueRange carried = loop.carriedArguments(op);
  Use& yield = loop.yields(op)[position];
  Quantity next = quantity.in(yield.get());
  LinearExpr init = bounds.of(quantity.in(loop.inits(op)[position].get()));
  if (!op.encloses(next.value)) return bounds.requireOneOf(self, {init, bounds.of(next)});

  std::optional<Interval> counted = growthOfCounter(carried[position], bounds);
  Interval growth =
      counted ? *counted : growthOfCarried(op, position, quantity, /*isNear=*/false, bounds);
  if (growth.isEmpty() || growth.asConstant() == 0) return set.addEqual(self, init);
  if (growth.lower || growth.upper)
    requireWithin(self - init, growth,
                  iterationsDone(op, !quantity.value->isBlockArgument(), bounds), set);

  Interval yielded = bounds.rangeAt(*yield.owner(), next, 0, carried);
  if (yielded.isEmpty() || (!yielded.lower && !yielded.upper)) return;
  LinearExpr last = LinearExpr::of(set.addVariable());
  requireWithin(last, yielded, 1, set);
  bounds.requireOneOf(self, {init, last});
}

void constrainLoop(Operation& op, Quantity quantity, const LinearExpr& self, BoundsSystem& bounds) {
  const LoopLike& loop = *op.as<LoopLike>();
  Value* value = quantity.value;
  size_t numVariables = value->isBlockArgument() ? loop.inductionVariables(op).size() : 0;
  if (value->index() >= numVariables) {
    if (!loop.isParallel(op) && value->index() - numVariables < loop.yields(op).size())
      constrainCarried(op, value->index() - numVariables, quantity, self, bounds);
  } else if (std::optional<CountedRange> range = countedRangeOf(op, value->index(), bounds)) {
    bounds.assume(range->lower, self);
    for (const LinearExpr& upper : range->uppers) bounds.assume(self + 1, upper);
    if (range->step > 1) bounds.assume(bounds.system.set.mod(self - range->lower, range->step), 0);
  }
}

template <auto Function>
struct BoundsModel final : ValueBounds {
  void constrain(Operation& op, Quantity quantity, const LinearExpr& self,
                 BoundsSystem& bounds) const override {
    Function(op, quantity, self, bounds);
  }
};

/// Models have no state, so one object serves all ops.
template <auto Function>
const BoundsModel<Function> kBoundsModel;

const ValueBounds* boundsModelOfScalar(Opcode opcode) {
  switch (opcode) {
    using enum Opcode;
    case AddI:
    case SubI:
    case MulI: return &kBoundsModel<constrainArithmetic>;
    case MinSI:
    case MaxSI: return &kBoundsModel<constrainExtremum>;
    case DivSI:
    case DivUI:
    case CeilDivSI:
    case CeilDivUI:
    case FloorDivSI:
    case RemSI:
    case RemUI: return &kBoundsModel<constrainDivision>;
    case Ctlz:
    case Cttz:
    case CtPop: return &kBoundsModel<constrainBitCount>;
    case Select: return &kBoundsModel<constrainSelect>;
    default: return nullptr;
  }
}

template <auto Function, class... Handles>
void attachBoundsModel(OpRegistry& registry) {
  (registry.attach<ValueBounds, BoundsModel<Function>>(Handles::kName), ...);
}

}  // namespace

const ValueBounds* boundsModelOf(Operation& op) {
  if (const ValueBounds* own = op.as<ValueBounds>()) return own;
  if (std::optional<Opcode> opcode = opcodeOf(&op)) return boundsModelOfScalar(*opcode);
  if (const LoopLike* loop = op.as<LoopLike>())
    return op.numRegions() == 1 && !loop->inductionVariables(op).empty()
               ? &kBoundsModel<constrainLoop>
               : nullptr;
  if (op.is<RegionBranch>() && !hasLoop(op)) return &kBoundsModel<constrainBranchResult>;
  if (const Reshape* reshape = op.as<Reshape>(); reshape && !reshape->isExpanding(op))
    return &kBoundsModel<constrainCollapse>;
  return nullptr;
}

void registerValueBounds(OpRegistry& registry) {
  registry.declare<ValueBounds>();
  attachBoundsModel<constrainAffineMap, AffineApplyOp, AffineMinOp, AffineMaxOp>(registry);
  attachBoundsModel<constrainIndexArithmetic, LinearizeIndexOp, DelinearizeIndexOp>(registry);
  attachBoundsModel<constrainDimQuery, MemRefDimOp, TensorDimOp>(registry);
  attachBoundsModel<constrainStridedMetadata, ExtractStridedMetadataOp>(registry);
  attachBoundsModel<constrainTransposition, MemRefTransposeOp>(registry);
  attachBoundsModel<constrainPad, PadOp>(registry);
  attachBoundsModel<constrainConcat, ConcatOp>(registry);
}

}  // namespace minir
