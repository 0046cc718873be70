// What the built-in ops know about their indices and dimensions. As everywhere in the analyses,
// arithmetic on indices is taken not to wrap around.
#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/bounds/bounds_system.h"
#include "analysis/control_flow/value_flow.h"
#include "ir/dialects/affine_index.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/forall.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/memref_views.h"
#include "ir/dialects/scf.h"
#include "ir/dialects/tensor.h"
#include "ir/dialects/tensor_shapes.h"
#include "ir/interfaces/loop_like.h"

namespace minir {
namespace {

/// `range.lower * scale <= expr <= range.upper * scale`
void requireWithin(const LinearExpr& expr, Interval range, const LinearExpr& scale,
                   Polyhedron& set) {
  if (range.lower) set.addLessEqual(scale * *range.lower, expr);
  if (range.upper) set.addLessEqual(expr, scale * *range.upper);
}

/// The divisions of `arith` round in different ways, and the unsigned ones take a negative dividend
/// for a huge one.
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

void constrainArithmetic(Operation& op, Quantity quantity, const LinearExpr& self,
                         BoundsSystem& bounds) {
  if (quantity.dim) return;
  AffineSystem& system = bounds.system;
  LinearExpr lhs = bounds.of(op.operand(0));
  LinearExpr rhs = bounds.of(op.operand(1));
  Opcode opcode = *opcodeOf(&op);
  if (opcode == Opcode::AddI) return system.set.addEqual(self, lhs + rhs);
  if (opcode == Opcode::SubI) return system.set.addEqual(self, lhs - rhs);
  if (opcode != Opcode::MulI)
    return system.set.addEqual(self, bounds.extremum({lhs, rhs}, opcode == Opcode::MaxSI));

  if (lhs.asConstant()) std::swap(lhs, rhs);
  // A larger factor is there to wrap around, as in a hash.
  if (std::optional<int64_t> factor = rhs.asConstant(); factor && std::in_range<int32_t>(*factor))
    system.set.addEqual(self, lhs * *factor);
}

void constrainSelect(Operation& op, Quantity quantity, const LinearExpr& self,
                     BoundsSystem& bounds) {
  bounds.requireOneOf(
      self, {bounds.of(quantity.in(op.operand(1))), bounds.of(quantity.in(op.operand(2)))});
}

void constrainBranchResult(Operation&, Quantity quantity, const LinearExpr& self,
                           BoundsSystem& bounds) {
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
  ReshapeHandle collapse{{&op}};
  Reassociation groups = collapse.groups();
  LinearExpr size = 1;
  for (unsigned dim : groups[*quantity.dim])
    size = bounds.system.binary(NodeKind::Mul, size, bounds.of({collapse.source(), dim}));
  bounds.system.set.addEqual(self, size);
}

/// A loop counts from `lower` to below all of `uppers`.
struct CountedRange {
  LinearExpr lower;
  std::vector<LinearExpr> uppers;
  int64_t step = 0;  ///< 0 if it is not a constant.
};

std::optional<CountedRange> countedRangeOf(Operation& op, unsigned variable, BoundsSystem& bounds) {
  auto ofMaps = [&](const AppliedMap& lower, const AppliedMap& upper, int64_t step) {
    return CountedRange{bounds.extremum(bounds.of(lower), /*isMax=*/true), bounds.of(upper), step};
  };
  if (auto loop = op.as<AffineForOp>())
    return ofMaps(loop.lowerBound(), loop.upperBound(), loop.step());
  if (auto loop = op.as<AffineParallelOp>())
    return ofMaps(loop.lowerBound(variable), loop.upperBound(variable), loop.step(variable));
  const LoopLike& loop = *op.as<LoopLike>();
  std::optional<LoopRange> range = loop.range(op, variable);
  if (!range || !loop.inductionVariables(op)[variable]->type().isIndex()) return std::nullopt;
  return CountedRange{bounds.of(range->lower),
                      {bounds.of(range->upper)},
                      std::max<int64_t>(range->step.constant().value_or(0), 0)};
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

  Interval growth = bounds.rangeAt(*yield.owner(), next, quantity.in(carried[position]), carried);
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
    if (!loop.isParallel(op))
      constrainCarried(op, value->index() - numVariables, quantity, self, bounds);
  } else if (std::optional<CountedRange> range = countedRangeOf(op, value->index(), bounds)) {
    bounds.assume(range->lower, self);
    for (const LinearExpr& upper : range->uppers) bounds.assume(self + 1, upper);
    if (range->step > 1) bounds.assume(bounds.system.set.mod(self - range->lower, range->step), 0);
  }
}

struct BoundsModel final : ValueBounds {
  using Function = void (*)(Operation&, Quantity, const LinearExpr&, BoundsSystem&);
  explicit BoundsModel(Function function) : function(function) {}
  Function function;

  void constrain(Operation& op, Quantity quantity, const LinearExpr& self,
                 BoundsSystem& bounds) const override {
    function(op, quantity, self, bounds);
  }
};

}  // namespace

void registerValueBounds(OpRegistry& registry) {
  registry.declare<ValueBounds>();
  auto attach = [&](BoundsModel::Function function, std::initializer_list<std::string_view> names) {
    for (std::string_view name : names) registry.attach<ValueBounds, BoundsModel>(name, function);
  };
  using enum Opcode;
  for (Opcode opcode : {AddI, SubI, MulI, MinSI, MaxSI})
    attach(constrainArithmetic, {opName(opcode)});
  for (Opcode opcode : {DivSI, DivUI, CeilDivSI, CeilDivUI, FloorDivSI, RemSI, RemUI})
    attach(constrainDivision, {opName(opcode)});
  attach(constrainSelect, {opName(Select)});
  attach(constrainAffineMap, {AffineApplyOp::kName, AffineMinOp::kName, AffineMaxOp::kName});
  attach(constrainLoop, {ForOp::kName, ParallelOp::kName, ForallOp::kName, AffineForOp::kName,
                         AffineParallelOp::kName});
  attach(constrainBranchResult,
         {IfOp::kName, IndexSwitchOp::kName, AffineIfOp::kName, AllocaScopeOp::kName});
  attach(constrainDimQuery, {MemRefDimOp::kName, TensorDimOp::kName});
  attach(constrainBitCount, {opName(Ctlz), opName(Cttz), opName(CtPop)});
  attach(constrainIndexArithmetic, {LinearizeIndexOp::kName, DelinearizeIndexOp::kName});
  attach(constrainStridedMetadata, {ExtractStridedMetadataOp::kName});
  attach(constrainTransposition, {MemRefTransposeOp::kName});
  attach(constrainPad, {PadOp::kName});
  attach(constrainConcat, {ConcatOp::kName});
  attach(constrainCollapse, {MemRefCollapseShapeOp::kName, TensorCollapseShapeOp::kName});
}

}  // namespace minir
