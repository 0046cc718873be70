#include "transforms/locality/pipeline.h"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/dependence/memref_region.h"
#include "analysis/dependence/relation.h"
#include "analysis/loops/trip_count.h"
#include "analysis/memory/effects.h"
#include "analysis/memory/transfers.h"
#include "analysis/slice.h"
#include "ir/dialects/memref.h"
#include "ir/walk.h"
#include "transforms/locality/copy_nest.h"
#include "transforms/locality/redirect.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/loop_transforms.h"
#include "transforms/support/commit.h"
#include "transforms/support/new_work.h"

namespace minir {
namespace {

struct PipelinePlan {
  AffineForOp loop;
  std::vector<AffineDmaStartOp> starts;
  NewWork newWork;
};

std::vector<AffineDmaStartOp> incomingTransfers(AffineForOp loop) {
  std::vector<AffineDmaStartOp> starts;
  for (Operation& op : loop.body().ops())
    if (auto start = op.as<AffineDmaStartOp>())
      if (memorySpaceOf(start.source().buffer) < memorySpaceOf(start.destination().buffer))
        starts.push_back(start);
  return starts;
}

/// The two buffers that are doubled for a transfer.
std::vector<Value*> targetAndTag(AffineDmaStartOp start) {
  return {start.destination().buffer, start.tag().buffer};
}

/// The ops of the body that compute the operands of `start`, other than its target and tag.
std::vector<Operation*> operandSliceOf(AffineDmaStartOp start) {
  std::vector<Value*> doubled = targetAndTag(start);
  auto isNeeded = [&](Operation& op) {
    return op.block() == start->block() &&
           !(op.numResults() == 1 && contains(doubled, op.result()));
  };
  return getBackwardSlice(*start, {.filter = isNeeded, .rule = SliceRule::WholeOps});
}

// What the shape of the loop must be. `force` skips none of this.

std::optional<Refusal> checkPipelinedLoop(AffineForOp loop, const PassContext& context) {
  if (loop->numResults() > 0) return unsupported(loop.loc(), "the loop carries values");
  if (auto trips = getConstantTripCount(loop); trips && *trips < 2 && !context.force)
    return unprofitable(loop.loc(), "the loop has no second iteration to overlap with");
  if (loop.step() > kLongestIndexDistance) return unsupported(loop.loc(), "the step is too large");
  if (auto refusal = checkFarFromLimits(loop)) return refusal;
  if (auto refusal = checkSingleExpr(*loop, loop.lowerBound(), BoundSide::Lower)) return refusal;
  return checkSingleExpr(*loop, loop.upperBound(), BoundSide::Upper);
}

std::optional<Refusal> checkCanBeDoubled(Value* buffer, AffineForOp loop, Location loc,
                                         Transfers& transfers) {
  auto refuse = [&](Location at, std::string_view why) {
    return unsupported(loc, "{} cannot be double-buffered", buffer->label()).note(at, "{}", why);
  };
  if (!buffer->definedBy<AllocOp>() && !buffer->definedBy<AllocaOp>())
    return refuse(buffer->loc(), "it is not the result of an allocation");
  AllocHandle allocation{{buffer->definingOp()}};
  if (allocation.type().layout()) return refuse(buffer->loc(), "it has a layout");
  for (Value* size : allocation.dynamicSizes())
    if (loop->encloses(size)) return refuse(size->loc(), "its size is computed in the loop");
  for (Use& use : buffer->uses()) {
    Operation& user = *use.owner();
    if (user.is<DeallocOp>()) continue;
    if (!loop->contains(&user)) return refuse(user.loc(), "it is used here, outside the loop");
    if (!isRedirectable(use)) return refuse(user.loc(), "this use is no affine access");
    if (user.is<AffineDmaStartOp>() && !transfers.waitFor(user))
      return refuse(user.loc(), "no wait for this transfer follows in its block");
  }
  return std::nullopt;
}

std::optional<Refusal> checkTransferShape(AffineDmaStartOp start, AffineForOp loop,
                                          Transfers& transfers) {
  for (Value* buffer : targetAndTag(start))
    if (auto refusal = checkCanBeDoubled(buffer, loop, start.loc(), transfers)) return refusal;
  for (Operation* op : operandSliceOf(start))
    if (!isMemoryEffectFree(*op))
      return unsupported(start.loc(), "the operands of the transfer cannot be computed early")
          .note(op->loc(), "this `{}` may touch memory", op->name());
  return std::nullopt;
}

// Legality.

bool isAccessTo(const Access& access, Value* allocated) {
  return access.buffers.size() == 1 && access.buffers.front().value() == allocated;
}

/// The start moves above the ops before it, which go on using its half of the target and the tag.
std::optional<Refusal> checkFirstUse(AffineDmaStartOp start, Span<Access> iteration,
                                     const Budget& budget) {
  auto begin = std::ranges::find(iteration, start.op, &Access::op);
  for (auto own = begin; own != iteration.end() && own->op == start.op; ++own)
    for (auto earlier = iteration.begin(); own->isWrite && earlier != begin; ++earlier)
      if (isAccessTo(*earlier, own->memref) &&
          AccessRelation(*earlier, *own).system.sample(budget).exists != Answer::No)
        return unsupported(start.loc(), "{} is in use before the transfer starts",
                           own->memref->label())
            .note(earlier->op->loc(), "it is used here");
  return std::nullopt;
}

/// With two halves, an iteration no longer sees what the one before left in the target, or in the
/// tag buffer, which may hold data too. Serving as a tag gives an element no value.
std::optional<Refusal> checkRefilled(AffineDmaStartOp start, Value* target, AffineForOp loop,
                                     Span<Access> iteration, const Budget& budget) {
  if (loop->encloses(target)) return std::nullopt;
  MemRefRegion filled(target, *loop.body().front());
  for (const Access& access : iteration) {
    if (access.base != target || waitsForTransfers(*access.op)) continue;
    auto transfer = access.op->as<AffineDmaStartOp>();
    if (access.isWrite && access.op->block() == &loop.body() &&
        !(transfer && transfer.tag().buffer == target))
      filled.add(access);
    if (access.isWrite) continue;
    MemRefRegion read(target, *loop.body().front());
    read.add(access);
    if (!filled.covers(read, budget))
      return unknown(start.loc(), "{} may keep values from one iteration to the next",
                     target->label())
          .note(access.op->loc(), "this may read more than the iteration has fetched");
  }
  return std::nullopt;
}

std::optional<Refusal> checkEarlyStart(AffineDmaStartOp start, AffineForOp loop,
                                       const Dependences& dependences) {
  std::vector<Value*> doubled = targetAndTag(start);
  auto isShared = [&](const Access& access) {
    return !isAccessTo(access, doubled[0]) && !isAccessTo(access, doubled[1]);
  };
  auto isRelevant = [&](const Access& source, const Access& target) {
    return target.op == start.op && isShared(source) && isShared(target);
  };
  auto newOrder = [&](Operation& op, Domain& domain) {
    int64_t delay = &op == start.op ? 0 : loop.step();
    int64_t position = &op == start.op                                   ? 0
                       : loop.body().ancestorOf(&op)->isBefore(start.op) ? -1
                                                                         : 1;
    return std::vector<LinearExpr>{domain.loopVariable(0) + delay, position};
  };
  std::optional<Conflict> conflict = dependences.findReversedInMemory(newOrder, isRelevant);
  return conflict ? std::optional(conflict->toRefusal(start.loc())) : std::nullopt;
}

/// Each transfer is judged as if it alone moved. Those that move keep their order among themselves.
OrRefusal<PipelinePlan> planPipeline(AffineForOp loop, PassContext& context) {
  std::vector<AffineDmaStartOp> starts = incomingTransfers(loop);
  if (starts.empty())
    return unprofitable(loop.loc(), "the body starts no `affine.dma_start` to a faster memory");
  if (std::optional<Refusal> refusal = checkPipelinedLoop(loop, context)) return *refusal;

  Dependences dependences(context.memory(), *loop);
  std::vector<Access> iteration =
      collectAccesses(context.memory(), *loop.body().front(), loop.yield());
  PipelinePlan plan{.loop = loop};
  std::vector<Refusal> refusals;
  for (AffineDmaStartOp start : starts) {
    std::optional<Refusal> refusal =
        checkTransferShape(start, loop, context.memory().transfers(loop->context()));
    if (!refusal && !context.force) refusal = checkFirstUse(start, iteration, dependences.budget);
    if (!refusal && !context.force) refusal = checkEarlyStart(start, loop, dependences);
    for (Value* buffer : targetAndTag(start))
      if (!refusal && !context.force)
        refusal = checkRefilled(start, buffer, loop, iteration, dependences.budget);
    if (dependences.budget.isSpent()) return unknown(loop.loc(), "{}", Budget::kReason);
    if (refusal)
      refusals.push_back(std::move(*refusal));
    else
      plan.starts.push_back(start);
  }
  if (plan.starts.empty()) return refusals.front();
  plan.newWork.loc = loop.loc();
  for (AffineDmaStartOp start : plan.starts)
    for (Value* buffer : targetAndTag(start))
      if (AllocHandle old{{buffer->definingOp()}};
          loop->encloses(buffer) && !isCertainlyReached(*old, *loop))
        plan.newWork.buffers.push_back(
            {buffer->label(), old.type(), toVector(old.dynamicSizes()), loop.op});
  for (const Refusal& refusal : refusals) context.remarks.refused("pipeline", refusal);
  return plan;
}

// Applying.

/// Replaces `buffer` by one that lives around the loop, and whose halves the iterations alternate.
Value* doubleBuffer(Value* buffer, AffineForOp loop) {
  AllocHandle old{{buffer->definingOp()}};
  std::vector<int64_t> shape = {2};
  append(shape, old.type().shape());
  Builder before = Builder::before(*loop), after = Builder::after(*loop);
  Value* doubled = AllocOp::create(before, old.type().withShape(shape).as<MemRefType>(),
                                   old.dynamicSizes(), {}, old.alignment())
                       ->result();
  doubled->setName(buffer->name());
  DeallocOp::create(after, doubled);
  auto inOwnHalf = [&](MapBuilder& maps, std::vector<AffineExpr>& subscripts) {
    AffineExpr trip = floorDiv(maps.dim(loop.inductionVariable()), loop.step());
    subscripts.insert(subscripts.begin(), floorMod(trip, 2));
  };
  while (buffer->hasUses()) {
    Operation& user = *(*buffer->uses().begin()).owner();
    if (user.is<DeallocOp>())
      user.erase();
    else
      redirectAccesses(user, buffer, doubled, inOwnHalf);
  }
  old->erase();
  return doubled;
}

/// Gives `start` its own copy of the ops that compute its operands, to be shifted along with it.
void separateOperands(AffineDmaStartOp start, OpSet& early) {
  std::vector<Operation*> slice = operandSliceOf(start);
  Builder builder = Builder::before(*start);
  CloneMap copies;
  for (Operation* op : slice) early.insert(builder.clone(*op, copies));
  start->setOperands(copies.lookup(start->operands()));
  early.insert(start.op);
  for (size_t index = slice.size(); index-- > 0;)
    if (!slice[index]->hasUses()) slice[index]->erase();
}

void applyPipeline(const PipelinePlan& plan, Remarks& remarks) {
  ValueSet doubled;
  OpSet early;
  for (AffineDmaStartOp start : plan.starts) {
    for (size_t which : {0, 1})
      if (Value* buffer = targetAndTag(start)[which]; !doubled.contains(buffer))
        doubled.insert(doubleBuffer(buffer, plan.loop));
    remarks.done(start.loc(), "started this transfer one iteration early, into `{}`",
                 start.destination().buffer->type());
  }
  for (AffineDmaStartOp start : plan.starts) separateOperands(start, early);
  std::vector<int64_t> shifts;
  for (Operation* op = plan.loop.body().front(); op != &plan.loop.yield(); op = op->next())
    shifts.push_back(early.contains(op) ? 0 : 1);
  // The plan has settled all that the shift would test.
  PassContext settled{.force = true, .remarks = Remarks(RemarkLevel::None)};
  affineForOpBodySkew(plan.loop, shifts, settled);
}

}  // namespace

std::optional<Refusal> pipelineDataTransfer(AffineForOp loop, PassContext& context) {
  OrRefusal<PipelinePlan> plan = tryPlan(context, [&] { return planPipeline(loop, context); });
  if (!plan) return plan.failure();
  commit(*loop, context, [&] { applyPipeline(*plan, context.remarks); });
  return std::nullopt;
}

void pipelineDataTransfers(Operation& root, PassContext& context) {
  // Inner loops come first, since shifting a loop replaces all that is in it.
  std::vector<PipelinePlan> plans;
  walkPostOrder(root, [&](Operation& op) {
    auto loop = op.as<AffineForOp>();
    if (!loop || incomingTransfers(loop).empty()) return;
    OrRefusal<PipelinePlan> plan = tryPlan(context, [&] { return planPipeline(loop, context); });
    if (context.accepts("pipeline", plan)) plans.push_back(std::move(*plan));
  });
  commit(root, context, [&] {
    for (const PipelinePlan& plan : plans) applyPipeline(plan, context.remarks);
  });
}

}  // namespace minir
