#include "transforms/buffers/independent.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/bounds/value_bounds.h"
#include "analysis/loops/index_range.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/arith.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "transforms/buffers/independent_place.h"
#include "transforms/buffers/new_layout.h"
#include "transforms/buffers/placement.h"
#include "transforms/support/commit.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

/// A constant bound is preferred to a tighter one, such as `min(8, %n)`, up to this size of buffer.
constexpr int64_t kMostRoundedUpBytes = int64_t{64} << 10;

struct IndependentPlan {
  AllocaOp alloca;
  std::vector<WidenedDim> widened = {};
  MemRefType type = {};  ///< Of the new alloca.
  Slice slice = {};      ///< The part of it that stands for the old one.
  WidenedPlace place = {};
};

/// The outermost loop around the alloca that one of `values` is an argument of; or the alloca.
Operation* outermostOwnerAround(AllocaOp alloca, ValueRange values) {
  Operation* outermost = alloca.op;
  for (Operation* op = alloca->parentOp();
       op && op->isKnown() && !op->has(Trait::IsolatedFromAbove); op = op->parentOp())
    if (std::ranges::any_of(values, [&](Value* value) {
          return value->isBlockArgument() && value->parentBlock()->parentOp() == op;
        }))
      outermost = op;
  return outermost;
}

/// Finds an upper bound for one size. It looks first for a bound that can be computed before the
/// loops, since only then can the alloca be hoisted.
std::optional<WidenedDim> widenDim(AllocaOp alloca, unsigned dim, Value* size, ValueRange values) {
  for (Operation* before : {outermostOwnerAround(alloca, values), alloca.op})
    if (std::optional<Bound> bound = computeIndependentBound(BoundType::Upper, size, values,
                                                             {.at = alloca.op, .outside = before}))
      return WidenedDim{dim, std::move(*bound), before};
  return std::nullopt;
}

MemRefType widenedType(const IndependentPlan& plan) {
  MemRefType type = plan.alloca.type();
  std::vector<int64_t> tight = toVector(type.shape()), roundedUp = tight;
  for (const WidenedDim& widened : plan.widened) {
    std::optional<int64_t> most = computeConstantBound(
        BoundType::Upper, plan.slice.sizes[widened.dim], {.at = plan.alloca.op});
    // No subview can start in a dimension whose static size is 0.
    if (most) roundedUp[widened.dim] = std::max<int64_t>(*most, 1);
    if (widened.bound.operands.empty()) tight[widened.dim] = roundedUp[widened.dim];
  }
  auto rounded = type.withShape(roundedUp).as<MemRefType>();
  std::optional<int64_t> bytes = bufferBytes(rounded);
  return bytes && *bytes <= kMostRoundedUpBytes ? rounded : type.withShape(tight).as<MemRefType>();
}

/// A size that stays dynamic counts as 1, and an element of unknown size as one byte.
bool isTooLargeForStack(MemRefType type) {
  CheckedInt bytes = bufferBytes(type.withShape({}).as<MemRefType>()).value_or(1);
  for (int64_t size : type.shape()) bytes = bytes * std::max<int64_t>(size, 1);
  return bytes.orMax() > kMostAddedStackBytes;
}

/// The values in one result of a bound that may be so far from 0 that the result overflows.
std::vector<Value*> overflowingTerms(const WidenedDim& widened, AffineExpr result) {
  std::vector<Value*> operands =
      mapToVector(widened.bound.operands, [](Quantity term) { return term.value; });
  IndexRanges ranges(*widened.before);
  ranges.assumeEnds(*widened.before);
  for (Quantity term : widened.bound.operands)
    if (term.dim) std::ranges::replace(operands, term.value, nullptr);
  std::vector<Value*> far;
  forEachVariable(result, [&](AffineExpr variable) {
    Value* term = operands[variable.position()];
    if (term && result.isBinary() && ranges.of(term).most > kFarIndex && !contains(far, term))
      far.push_back(term);
  });
  return far;
}

/// A bound with one result is the size of some iteration, so it cannot overflow. In a minimum such
/// as `min(%limit + 1, %n)`, a result that is not the smallest can. One huge term in it can be
/// clamped; two cannot, since they might have cancelled each other.
bool mayOverflowUnseen(const WidenedDim& widened) {
  Span<AffineExpr> results = widened.bound.map.results();
  return results.size() > 1 && std::ranges::any_of(results, [&](AffineExpr result) {
           return overflowingTerms(widened, result).size() > 1;
         });
}

OrRefusal<IndependentPlan> planIndependent(AllocaOp alloca, ValueRange values,
                                           Placement& placement) {
  bool force = placement.context.force;
  Value* buffer = alloca->result();
  MemRefType type = alloca.type();
  IndependentPlan plan{.alloca = alloca};
  plan.slice.offsets.resize(type.rank(), 0);
  plan.slice.strides.resize(type.rank(), 1);
  for (unsigned dim = 0; dim < type.rank(); ++dim) {
    plan.slice.sizes.push_back(*knownSize(buffer, dim));
    Value* size = plan.slice.sizes.back().value;
    if (!size || !isDerivedFrom(size, values)) continue;
    std::optional<WidenedDim> widened = widenDim(alloca, dim, size, values);
    if (!widened)
      return unknown(alloca.loc(), "dimension {} of {} has no upper bound without {}", dim,
                     buffer->label(),
                     joined(mapToVector(values, [](Value* value) { return value->label(); })))
          .note(size->loc(), "its size, {}, is defined here", size->label());
    plan.widened.push_back(std::move(*widened));
  }
  if (plan.widened.empty()) return plan;
  if (contains(type.shape(), 0))
    return unprofitable(alloca.loc(), "{} has no elements", buffer->label());
  if (type.layout())
    return unsupported(alloca.loc(), "{} has a layout of its own", buffer->label());

  plan.type = widenedType(plan);
  if (!force && isTooLargeForStack(plan.type))
    return unprofitable(alloca.loc(), "{} would become `{}`, over the limit of {} bytes of stack",
                        buffer->label(), plan.type, kMostAddedStackBytes);
  for (const WidenedDim& widened : plan.widened)
    if (!force && plan.type.isDynamicDim(widened.dim) && mayOverflowUnseen(widened))
      return unknown(alloca.loc(), "the bound of dimension {} of {}, {}, may overflow", widened.dim,
                     buffer->label(), widened.bound.str());
  OrRefusal<WidenedPlace> place = placeWidenedAlloca(alloca, plan.type, plan.widened, placement);
  if (!place) return place.failure();
  plan.place = std::move(*place);
  return plan;
}

/// Builds one size of the new alloca. The bound holds only if the loop runs, and may otherwise be
/// negative, so it is raised to 0.
Value* buildSize(const WidenedDim& widened, Location loc) {
  Builder builder = Builder::before(*widened.before);
  builder.setLoc(loc);
  Bound bound = widened.bound;
  for (AffineExpr result : widened.bound.map.results())
    for (Value* far :
         bound.map.numResults() > 1 ? overflowingTerms(widened, result) : std::vector<Value*>())
      if (auto term = std::ranges::find(bound.operands, Quantity(far));
          term != bound.operands.end())
        *term = createClamp(builder, far, {0, INT64_MAX});
  Value* size = materializeComputedBound(builder, bound);
  if (computeConstantBound(BoundType::Lower, size, {.at = widened.before}) >= 0) return size;
  return createBinary(builder, Opcode::MaxSI, size, indexConstant(builder, 0));
}

Value* buildWidenedAlloca(const IndependentPlan& plan) {
  AllocaOp old = plan.alloca;
  std::vector<Value*> sizes;
  for (unsigned dim = 0; dim < plan.type.rank(); ++dim) {
    if (!plan.type.isDynamicDim(dim)) continue;
    auto widened = std::ranges::find(plan.widened, dim, &WidenedDim::dim);
    sizes.push_back(widened == plan.widened.end() ? plan.slice.sizes[dim].value
                                                  : buildSize(*widened, old.loc()));
  }
  Builder builder = Builder::before(*plan.place.before);
  builder.setLoc(old.loc());
  if (Value* isNeeded = createAllRun(builder, plan.place.mustRun))
    for (Value*& size : sizes)
      size = createSelect(builder, isNeeded, size, indexConstant(builder, 0));
  AllocaOp whole = AllocaOp::create(builder, plan.type, sizes, {}, old.alignment());
  builder.setPlaceBefore(*old);
  whole->setAttrs(old->attrs());
  whole->result()->setName(old->result()->name());
  Value* part = SubViewOp::create(builder, inferSubViewType(plan.type, plan.slice), whole->result(),
                                  plan.slice)
                    ->result();
  part->deriveName(old->result(), "part");
  return part;
}

OrRefusal<Value*> widenAlloca(AllocaOp alloca, ValueRange values, Placement& placement) {
  PassContext& context = placement.context;
  OrRefusal<IndependentPlan> plan =
      tryPlan(context, [&] { return planIndependent(alloca, values, placement); });
  if (!plan) return plan.failure();
  if (plan->widened.empty()) return alloca->result();
  // No stride depends on the size of the outermost dimension.
  OrRefusal<LayoutPlan> layout =
      planNewLayout(alloca->result(), inferSubViewType(plan->type, plan->slice),
                    /*movesElements=*/plan->widened.back().dim > 0, context.memory().callGraph());
  if (!layout && !context.force) return layout.failure();

  Value* part = buildWidenedAlloca(*plan);
  Rewriter rewriter = Builder::before(*alloca);
  if (!layout)
    for (MemRefType type : {withAnyLayout(alloca.type()), alloca.type()})
      part = MemRefCastOp::create(rewriter, type, part)->result();
  alloca->result()->replaceAllUsesWith(part);
  rewriter.erase(*alloca);
  if (layout) applyNewLayout(*layout);
  return part;
}

std::optional<Refusal> widenForLoops(AllocaOp alloca, Span<Operation*> loops,
                                     Placement& placement) {
  std::vector<Value*> values;
  for (Operation* loop : loops)
    for (Region& region : loop->regions()) append(values, region.arguments());
  if (std::ranges::none_of(alloca.dynamicSizes(),
                           [&](Value* size) { return isDerivedFrom(size, values); }))
    return unprofitable(alloca.loc(), "the size of {} follows {}", alloca->result()->label(),
                        loops.empty() ? "no loop" : "none of these loops");
  OrRefusal<Value*> part = widenAlloca(alloca, values, placement);
  return part ? std::nullopt : std::optional(part.failure());
}

std::vector<Operation*> innermostLoopsAround(Operation& op, int64_t count) {
  std::vector<Operation*> loops;
  for (Operation* parent = op.parentOp();
       parent && !parent->has(Trait::IsolatedFromAbove) && std::ssize(loops) < count;
       parent = parent->parentOp())
    if (parent->is<LoopLike>()) loops.push_back(parent);
  return loops;
}

}  // namespace

Value* materializeComputedBound(Builder& builder, const Bound& bound) {
  MapBuilder maps(builder.context());
  std::vector<AffineExpr> inputs = mapToVector(bound.operands, [&](Quantity term) {
    Value* value = term.value;
    if (term.dim) value = materialize(builder, getMixedSize(builder, value, *term.dim));
    return isValidSymbol(value) ? maps.symbol(value) : maps.dim(value);
  });
  AppliedMap applied = maps.build(mapToVector(
      bound.map.results(), [&](AffineExpr result) { return substitute(result, inputs); }));

  // `affine.min` and `affine.max` take any index, such as the variable of an `scf.for`, but an
  // `affine.apply` does not.
  bool isAffine = std::ranges::all_of(applied.dims(), [](Value* dim) { return isValidDim(dim); });
  if (isAffine || (applied.map.numResults() == 1 && !applied.map.result(0).isBinary()))
    return bound.isMax ? createMax(builder, applied) : createMin(builder, applied);
  return bound.isMax ? AffineMaxOp::create(builder, applied)->result()
                     : AffineMinOp::create(builder, applied)->result();
}

OrRefusal<Value*> buildIndependentOp(AllocaOp alloca, ValueRange values) {
  PassContext context;
  Placement placement(context);
  OrRefusal<IndependentPlan> plan = planIndependent(alloca, values, placement);
  if (!plan) return plan.failure();
  return plan->widened.empty() ? alloca->result() : buildWidenedAlloca(*plan);
}

OrRefusal<Value*> replaceWithIndependentOp(AllocaOp alloca, ValueRange values, bool force) {
  PassContext context{.force = force, .remarks = Remarks(RemarkLevel::None)};
  Placement placement(context);
  OrRefusal<Value*> part = Refusal();
  commit(*alloca, [&] { part = widenAlloca(alloca, values, placement); });
  return part;
}

std::optional<Refusal> makeLoopIndependent(AllocaOp alloca, Span<Operation*> loops, bool force) {
  PassContext context{.force = force, .remarks = Remarks(RemarkLevel::None)};
  Placement placement(context);
  std::optional<Refusal> refusal;
  commit(*alloca, [&] { refusal = widenForLoops(alloca, loops, placement); });
  return refusal;
}

void makeAllocasLoopIndependent(Operation& root, int64_t numLoops, PassContext& context) {
  Placement placement(context);
  commit(root, [&] {
    for (AllocaOp alloca : collect<AllocaOp>(root)) {
      Location loc = alloca.loc();
      if (std::optional<Refusal> refusal =
              widenForLoops(alloca, innermostLoopsAround(*alloca, numLoops), placement))
        reportLeftInPlace("make independent", *refusal, context.remarks);
      else
        context.remarks.done(loc, "gave the alloca the greatest size that it can have");
    }
  });
}

}  // namespace minir
