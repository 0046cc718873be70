#include "transforms/loops/expand_temporary.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/dependence/domain.h"
#include "analysis/dependence/temporaries.h"
#include "analysis/loops/index_range.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/buffer_origin.h"
#include "transforms/loops/guards.h"
#include "transforms/loops/privatize.h"
#include "transforms/loops/scalar_expansion.h"
#include "transforms/support/commit.h"
#include "transforms/support/unused_buffers.h"

namespace minir {
namespace {

/// A temporary of more bytes than this gets no run-time number of copies.
constexpr int64_t kMostBytesExpandedByTripCount = 64;

/// How many copies there are, from which index on.
struct ExpandedRange {
  AppliedMap origin;
  int64_t copies = kDynamic;
};

/// The fewest copies that will do, counted from one of the loop's lower bounds or from a constant.
std::optional<ExpandedRange> findConstantRange(AffineForOp loop) {
  Domain domain = Domain::of(*loop.body().front());
  if (domain.isTruncated || domain.loops.back().op != loop.op) return std::nullopt;
  AffineSystem& system = domain.system;
  LinearExpr index = domain.loopVariable(domain.loops.size() - 1);
  // Interval analysis sees through casts, which the domain takes for parameters.
  if (IndexRange known = IndexRanges().of(loop.inductionVariable());
      known.isWithin(kMostSpeculativeHeapBytes))
    system.set.addLessEqual(index, known.most);
  Budget budget;
  std::vector<AppliedMap> origins;
  if (std::optional<int64_t> least = system.range(index, budget).lower)
    origins.push_back(AppliedMap::constant(loop->context(), *least));
  for (AffineExpr lower : loop.lowerMap().results())
    origins.push_back({loop.lowerMap().withResults({lower}), toVector(loop.lowerOperands())});
  std::optional<ExpandedRange> best;
  for (const AppliedMap& origin : origins) {
    LinearExpr start = system.flatten(origin.map, origin.operands).front();
    std::optional<int64_t> reach = system.range(index - start, budget).upper;
    if (!reach || *reach > kMostSpeculativeHeapBytes) continue;
    int64_t copies = std::max<int64_t>(*reach, 0) / loop.step() + 1;
    if (!best || copies < best->copies) best = {origin, copies};
  }
  return best;
}

std::optional<ExpandedRange> chooseRange(AffineForOp loop, MemRefType type, MemoryModel& memory) {
  std::optional<ExpandedRange> range = findConstantRange(loop);
  std::optional<int64_t> walked =
      findWalkedSize(loop, collectAccesses(memory, *loop, *loop, Views::Keep));
  if (!walked || loop.lowerMap().numResults() > 1) return range;
  if (*walked != kDynamic && (!range || *walked < range->copies))
    return ExpandedRange{loop.lowerBound(), std::max<int64_t>(*walked, 1)};
  if (!range && bufferBytes(type).value_or(INT64_MAX) <= kMostBytesExpandedByTripCount)
    return ExpandedRange{loop.lowerBound()};
  return range;
}

void redirectToCopy(Operation& op, Value* expanded, const ExpansionPlan& plan) {
  MapBuilder maps(op.context());
  AffineExpr distance = maps.dim(plan.loop.inductionVariable()) - maps.add(plan.origin).front();
  std::vector<AffineExpr> subscripts = {floorDiv(distance, plan.loop.step())};
  bool isScalar = plan.type.rank() == 1;
  if (const AffineAccess* affine = op.as<AffineAccess>()) {
    Subscripted access = affine->access(op, 0);
    if (!isScalar) append(subscripts, maps.add({access.map, toVector(access.operands)}));
    AppliedMap element = maps.build(subscripts);
    return affine->setAccess(op, 0, expanded, element.map, element.operands);
  }
  Builder builder = Builder::before(op);
  unsigned position = op.is<StoreOp>() ? 1 : 0;
  op.replaceOperands(position, isScalar ? op.numOperands() - position : 1,
                     {expanded, createApply(builder, maps.build(subscripts))});
}

OrRefusal<ExpansionPlan> planCopies(Value* buffer, Operation& op, PassContext& context) {
  auto loop = op.as<AffineForOp>();
  if (!loop) return unsupported(op.loc(), "the loop is an `{}`, not an `affine.for`", op.name());
  if (!buffer->definedBy<AllocOp>() && !buffer->definedBy<AllocaOp>())
    return unsupported(buffer->loc(), "{} is not the result of an allocation", buffer->label());
  if (std::optional<Refusal> refusal = checkCanBePrivate(buffer, op, context)) return *refusal;
  for (Use& use : buffer->uses()) {
    Operation& user = *use.owner();
    bool isElementAccess = user.is<AffineLoadOp>() || user.is<AffineStoreOp>() ||
                           user.is<LoadOp>() || user.is<StoreOp>();
    if (op.contains(&user) && !isElementAccess && !user.is<DeallocOp>())
      return unsupported(op.loc(), "{} cannot get another dimension", buffer->label())
          .note(user.loc(), "this `{}` is no load or store", user.name());
  }
  auto type = buffer->type().as<MemRefType>();
  if (!type.hasStaticShape())
    return unsupported(buffer->loc(), "the shape of {} is not static", buffer->label());
  if (!op.encloses(buffer) && !context.force)
    if (auto refusal = checkDeadAfter(context.memory(), buffer, op)) return *refusal;
  if (op.encloses(buffer) && buffer->parentBlock() != &loop.body())
    return unsupported(buffer->loc(), "{} is allocated further inside the loop", buffer->label());
  std::optional<ExpandedRange> range = chooseRange(loop, type, context.memory());
  if (!range)
    return unknown(op.loc(), "there is no bound on the copies of {} that the loop would need",
                   buffer->label());
  // A subscript subtracts the origin, and the smallest index has no negation.
  if (IndexRanges(op).ofMin(range->origin).least == INT64_MIN)
    return unknown(op.loc(),
                   "the loop may start at the smallest index, where a subscript of the "
                   "copies would overflow");

  std::vector<int64_t> shape = {range->copies};
  // The copies of a single element are neighbours in one row, which a vector can load.
  if (type.numElements() != 1) append(shape, type.shape());
  ExpansionPlan plan{buffer,        loop, type.withShape(shape).as<MemRefType>(),
                     range->origin, &op,  {op.loc()}};
  if (range->copies == kDynamic) return plan;
  while (plan.nest->parentOp()->is<AffineForOp>()) plan.nest = plan.nest->parentOp();
  plan.newWork.buffers.push_back({"the expanded " + buffer->label(), plan.type, {}, plan.nest});
  return plan;
}

}  // namespace

OrRefusal<ExpansionPlan> planExpansion(Value* buffer, Operation& loop, PassContext& context) {
  return tryPlan(context, [&] { return planCopies(buffer, loop, context); });
}

void commitExpansion(const ExpansionPlan& plan, PassContext& context) {
  context.remarks.done(plan.loop.loc(), "expanded {} to `{}`", plan.buffer->label(),
                       Type(plan.type));
  commit(*plan.nest, context, [&] {
    Builder before = Builder::before(*plan.nest), after = Builder::after(*plan.nest);
    std::vector<Value*> sizes;
    if (plan.type.isDynamicDim(0)) sizes.push_back(computeTripCount(before, plan.loop));
    Value* expanded = AllocOp::create(before, plan.type, sizes)->result();
    expanded->deriveName(plan.buffer, "private");
    DeallocOp::create(after, expanded);
    std::vector<Operation*> users;
    for (Use& use : plan.buffer->uses())
      if (plan.loop->contains(use.owner()) && !use.owner()->is<DeallocOp>())
        users.push_back(use.owner());
    for (Operation* user : users) redirectToCopy(*user, expanded, plan);
    eraseIfOnlyFreed(plan.buffer);
  });
}

}  // namespace minir
