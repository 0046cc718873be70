#include "transforms/locality/data_copy.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "analysis/memory/effects.h"
#include "transforms/locality/staging.h"

namespace minir {
namespace {

/// Nothing if one size is not static.
std::optional<int64_t> stagedBytes(Span<StagingPlan> plans) {
  CheckedInt total;
  for (const StagingPlan& plan : plans) {
    if (!plan.sizeInBytes) return std::nullopt;
    total += *plan.sizeInBytes;
  }
  return total.get();
}

std::optional<Refusal> checkCapacity(Span<StagingPlan> plans, const AffineCopyOptions& options) {
  std::optional<int64_t> bytes = stagedBytes(plans), capacity = options.fastMemCapacityBytes;
  if (!capacity || (bytes && bytes <= capacity)) return std::nullopt;
  return unprofitable(plans.front().first->loc(), "the fast buffers need {}; the capacity is {}",
                      bytes ? counted(*bytes, "byte") : "an unknown number of bytes", *capacity);
}

/// Whether the loop of `outer` touches no more of the buffer than the ops of `inner`, in it, do.
bool isInvariantStaging(const StagingPlan& inner, const StagingPlan& outer) {
  if (inner.buffer != outer.buffer || inner.accesses != outer.accesses) return false;
  return inner.sizeInBytes && outer.sizeInBytes ? outer.sizeInBytes <= inner.sizeInBytes
                                                : outer.touched == inner.touched;
}

/// Replaces plans by those for a loop around them, where that takes no more room. Returns whether
/// it replaced any.
bool hoistInvariantStaging(std::span<StagingPlan> inner, Span<StagingPlan> outer) {
  bool isHoisted = false;
  for (const StagingPlan& around : outer)
    for (StagingPlan& plan : inner)
      if (isInvariantStaging(plan, around)) {
        plan = around;
        isHoisted = true;
      }
  return isHoisted;
}

/// What the entry points for one run of ops share: all of it fits, or nothing is staged.
OrRefusal<StagedCopies> stageIfFitting(Location loc, const StagingPlans& found,
                                       const AffineCopyOptions& options, PassContext& context) {
  if (found.plans.empty() && !found.refusals.empty()) return found.refusals.front();
  if (found.plans.empty())
    return unprofitable(loc, "there is no affine load or store to stage in memory space {}",
                        options.slowMemorySpace);
  if (!context.force)
    if (std::optional<Refusal> refusal = checkCapacity(found.plans, options)) return *refusal;
  for (const Refusal& refusal : found.refusals) context.remarks.refused("copy", refusal);
  return commitStaging(*found.plans.front().first->parentOp(), found.plans, options, context);
}

/// Chooses the depth for the pass. It only reads, so one model of memory serves all its questions.
class CopyPlacer {
 public:
  CopyPlacer(const AffineCopyOptions& options, PassContext& context)
      : options_(options), context_(context) {}

  void visitRegionsOf(Operation& op) {
    for (Region& region : op.regions())
      for (Block& block : region.blocks()) visitBlock(block);
  }

  std::vector<StagingPlan> plans;

 private:
  /// Whether `op` may stand between loads and stores that are staged together.
  static bool onlyComputes(Operation& op) {
    auto isMemRef = [](Value* result) { return result->type().is<MemRefType>(); };
    return op.numRegions() == 0 && isMemoryEffectFree(op) &&
           std::ranges::none_of(op.results(), isMemRef);
  }

  void visitBlock(Block& block) {
    Operation *first = nullptr, *last = nullptr;
    auto endRun = [&] {
      if (first) visitRun(*std::exchange(first, nullptr), *last);
    };
    for (Operation& op : block.ops()) {
      if ((op.is<AffineLoadOp>() || op.is<AffineStoreOp>()) && !isInCopyNest(op)) {
        last = &op;
        if (!first) first = &op;
      } else if (op.is<AffineForOp>() || op.is<AffineParallelOp>()) {
        endRun();
        visitLoop(op);
      } else if (!first || !onlyComputes(op)) {
        endRun();
        visitRegionsOf(op);
      }
    }
    endRun();
  }

  void visitRun(Operation& first, Operation& last) {
    StagingPlans found = planStaging(first, last, options_, context_);
    if (auto refusal = checkCapacity(found.plans, options_); refusal && !context_.force)
      return context_.remarks.refused("copy", *refusal);
    accept(std::move(found));
  }

  void visitLoop(Operation& loop) {
    StagingPlans found = planStaging(loop, loop, options_, context_);
    auto affine = loop.as<AffineForOp>();
    bool isSkipped = options_.skipNonUnitStrideLoops && affine && affine.step() != 1;
    std::optional<Refusal> tooLarge = checkCapacity(found.plans, options_);
    if (!isSkipped && !tooLarge) return accept(std::move(found));
    if (tooLarge)
      context_.remarks.done(loop.loc(), "staging inside this loop: {}", tooLarge->reason);

    size_t numEarlier = plans.size();
    visitRegionsOf(loop);
    // A buffer that is staged around the loop is live along with each of those inside.
    std::span<StagingPlan> inner = std::span(plans).subspan(numEarlier);
    if (!checkCapacity(Span<StagingPlan>(inner.data(), inner.size()), options_))
      hoistInvariantStaging(inner, found.plans);
  }

  void accept(StagingPlans found) {
    for (const Refusal& refusal : found.refusals) context_.remarks.refused("copy", refusal);
    std::ranges::move(found.plans, std::back_inserter(plans));
  }

  const AffineCopyOptions& options_;
  PassContext& context_;
};

}  // namespace

OrRefusal<StagedCopies> affineDataCopyGenerate(Operation& first, Operation& last,
                                               const AffineCopyOptions& options,
                                               PassContext& context, Value* onlyBuffer) {
  StagingPlans found = planStaging(first, last, options, context, onlyBuffer);
  for (Operation* loop = first.parentOp(); loop->is<AffineForOp>(); loop = loop->parentOp())
    if (!hoistInvariantStaging(found.plans,
                               planStaging(*loop, *loop, options, context, onlyBuffer).plans))
      break;
  return stageIfFitting(first.loc(), found, options, context);
}

OrRefusal<StagedCopies> affineDataCopyGenerate(AffineForOp loop, const AffineCopyOptions& options,
                                               PassContext& context, Value* onlyBuffer) {
  Operation* last = loop.yield().previous();
  if (!last) return stageIfFitting(loop.loc(), {}, options, context);
  return affineDataCopyGenerate(*loop.body().front(), *last, options, context, onlyBuffer);
}

OrRefusal<StagedCopies> packOperand(ValueRange bufferOrLoaded, Operation& loop,
                                    PassContext& context, Value* along) {
  AffineCopyOptions options{.packs = true, .packsAlong = along};
  Value* buffer = bufferOrLoaded.front();
  if (bufferOrLoaded.size() > 1 || !buffer->type().is<MemRefType>()) {
    for (Value* loaded : bufferOrLoaded) {
      auto load = loaded->definedBy<AffineLoadOp>();
      if (!load || !loop.contains(load.op))
        return unsupported(loaded->loc(), "{} is not the result of an `affine.load` in the loop",
                           loaded->label());
      if (!options.onlyLoads.empty() && load.buffer() != buffer)
        return unsupported(loaded->loc(), "{} is not loaded from {}", loaded->label(),
                           buffer->label());
      buffer = load.buffer();
      options.onlyLoads.push_back(load.op);
    }
  }
  options.slowMemorySpace = options.fastMemorySpace = memorySpaceOf(buffer).value_or(0);
  return affineDataCopyGenerate(loop, loop, options, context, buffer);
}

OrRefusal<StagedCopies> generateCopyForMemRegion(const MemRefRegion& region, Operation& op,
                                                 const AffineCopyOptions& options,
                                                 PassContext& context) {
  return stageIfFitting(op.loc(), planStaging(op, op, options, context, region.base(), &region),
                        options, context);
}

StagedCopies generateDataCopies(Operation& root, const AffineCopyOptions& options,
                                PassContext& context) {
  CopyPlacer placer(options, context);
  placer.visitRegionsOf(root);
  return commitStaging(root, placer.plans, options, context);
}

}  // namespace minir
