#include "transforms/buffers/to_stack.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "ir/dialects/arith.h"
#include "transforms/buffers/hoist_plan.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

struct StackPlan {
  AllocOp alloc;
  Operation* before = nullptr;  ///< The alloca's place.
  std::vector<Operation*> deallocs;
};

class StackPlanner {
 public:
  StackPlanner(const StackOptions& options, PassContext& context)
      : options_(options), context_(context), placement_(context) {
    placement_.stackLimit = std::max(kMostAddedStackBytes, options.maxBytes.value_or(0));
  }

  OrRefusal<StackPlan> plan(Operation& op) {
    Value* buffer = op.result();
    if (livesOnStack(op))
      return unprofitable(op.loc(), "{} is on the stack already", buffer->label());
    if (!op.is<AllocOp>()) return unsupported(op.loc(), "`{}` has no form on the stack", op.name());
    Operation* scope = op.enclosing(Trait::AllocationScope);
    Operation* isolated = op.enclosing(Trait::IsolatedFromAbove);
    if (!scope || (isolated && !isolated->contains(scope)))
      return unsupported(op.loc(), "no function or scope around {} would release it",
                         buffer->label());

    OrRefusal<int64_t> bytes = checkSize(op);
    if (!bytes) return bytes.failure();
    OrRefusal<std::vector<Operation*>> deallocs = checkDiesInScope(op, *scope);
    if (!deallocs) return deallocs.failure();
    OrRefusal<Operation*> before = takePlaceThatRunsOnce(op, *bytes);
    if (!before) return before.failure();
    return StackPlan{op.as<AllocOp>(), *before, std::move(*deallocs)};
  }

 private:
  OrRefusal<int64_t> checkSize(Operation& op) {
    if (context_.force || !options_.maxBytes) return 0;
    Value* buffer = op.result();
    MemRefType type = op.as<AllocOp>().type();
    if (!type.hasStaticShape() && type.rank() > options_.maxDynamicRank)
      return unprofitable(op.loc(), "{} has a dynamic size and rank {}; the limit is {}",
                          buffer->label(), type.rank(), options_.maxDynamicRank);
    std::optional<int64_t> bytes = mostBytesAt(op, op);
    if (!bytes) return unknown(op.loc(), "the size of {} has no known bound", buffer->label());
    if (*bytes > *options_.maxBytes)
      return unprofitable(op.loc(), "{} may take {} bytes; the limit is {}", buffer->label(),
                          *bytes, *options_.maxBytes);
    return *bytes;
  }

  /// Checks that the buffer's live range ends before `scope` does. Returns its deallocs.
  OrRefusal<std::vector<Operation*>> checkDiesInScope(Operation& op, Operation& scope) {
    Value* buffer = op.result();
    if (Operation* dealloc = findClosingDealloc(op)) return std::vector{dealloc};
    if (options_.needsClosingDealloc)
      return unsupported(op.loc(), "no dealloc of {} follows in its block", buffer->label());
    Aliases aliases = placement_.digests.aliasesOf(buffer);
    for (Value* alias : aliases.values)
      if (!scope.encloses(alias) && !context_.force)
        return illegal(op.loc(), "{} outlives the `{}` around it", buffer->label(), scope.name())
            .note(alias->loc(), "it lives on as {}", alias->label());
    return findOwnDeallocs(op, aliases, context_);
  }

  OrRefusal<Operation*> takePlaceThatRunsOnce(Operation& op, int64_t bytes) {
    if (context_.force) return &op;
    if (std::optional<Refusal> refusal = placement_.checkStackHasRoom(op, 0, op)) return *refusal;
    OrRefusal<HoistPlan> hoisting = planLeavingAllLoops(op);
    if (!hoisting) return hoisting.failure();
    // Outside the conditions that it leaves, the bound on its size may be larger.
    bytes = std::max(bytes, hoisting->speculativeBytes);
    if (options_.maxBytes && bytes > *options_.maxBytes)
      return unprofitable(op.loc(), "outside its loop, {} may take {} bytes; the limit is {}",
                          op.result()->label(), bytes, *options_.maxBytes);
    if (std::optional<Refusal> refusal = placement_.takeStack(op, bytes, *hoisting->before))
      return *refusal;
    return hoisting->before;
  }

  OrRefusal<HoistPlan> planLeavingAllLoops(Operation& op) {
    OrRefusal<HoistPlan> hoisting = planLoopHoisting(op, placement_, /*forStack=*/true);
    if (!hoisting && hoisting.failure().kind == RefusalKind::Unprofitable)
      return HoistPlan{.allocation = &op, .before = &op};
    if (hoisting && !hoisting->obstacle) return hoisting;
    Refusal refusal = std::move(hoisting ? *hoisting->obstacle : hoisting.failure());
    // Whether the stack would overflow depends on how long the loop runs.
    if (refusal.kind == RefusalKind::Illegal) refusal.kind = RefusalKind::Unknown;
    refusal.reason = fmt::format("{} would pile up on the stack in a loop that it cannot leave: {}",
                                 op.result()->label(), refusal.reason);
    return refusal;
  }

  const StackOptions& options_;
  PassContext& context_;
  Placement placement_;
};

/// A `memref.dim` of an alloc can be an affine symbol where one of an alloca cannot. So each such
/// op is replaced by the size that the alloc was given.
void forwardSizes(AllocOp alloc) {
  std::vector<Value*> casts = {alloc->result()};
  for (size_t next = 0; next < casts.size(); ++next) {
    for (Use& use : casts[next]->uses()) {
      Operation& user = *use.owner();
      if (user.is<MemRefCastOp>()) casts.push_back(user.result());
      int64_t dim = user.is<MemRefDimOp>() ? constantInteger(user.operand(1)).value_or(-1) : -1;
      if (dim < 0 || dim >= alloc.type().rank()) continue;
      Rewriter rewriter = Builder::before(user);
      Value* size = materialize(rewriter, *knownSize(alloc->result(), dim));
      if (size == user.result()) continue;  // A block that never runs may hold such a cycle.
      user.result()->replaceAllUsesWith(size);
      rewriter.erase(user);
    }
  }
}

AllocaOp applyStackPlan(const StackPlan& plan) {
  AllocOp alloc = plan.alloc;
  for (Operation* dealloc : plan.deallocs) dealloc->erase();
  forwardSizes(alloc);
  Rewriter rewriter = Builder::before(*plan.before);
  rewriter.setLoc(alloc.loc());
  AllocaOp alloca = AllocaOp::create(rewriter, alloc.type(), alloc.dynamicSizes(), alloc.symbols(),
                                     alloc.alignment());
  alloca->setAttrs(alloc->attrs());
  rewriter.replace(*alloc, alloca->results());
  return alloca;
}

}  // namespace

OrRefusal<AllocaOp> allocToAlloca(AllocOp alloc, PassContext& context,
                                  const std::function<bool(AllocOp, DeallocOp)>& filter) {
  Operation* dealloc = findClosingDealloc(*alloc);
  if (dealloc && filter && !filter(alloc, dealloc->as<DeallocOp>()))
    return unprofitable(alloc.loc(), "the filter rejects {}", alloc->result()->label());
  return moveToStack(*alloc, {.maxBytes = std::nullopt, .needsClosingDealloc = true}, context);
}

OrRefusal<AllocaOp> moveToStack(Operation& allocation, const StackOptions& options,
                                PassContext& context) {
  OrRefusal<StackPlan> plan =
      tryPlan(context, [&] { return StackPlanner(options, context).plan(allocation); });
  if (!plan) return plan.failure();
  AllocaOp alloca;
  commit(allocation, context, [&] { alloca = applyStackPlan(*plan); });
  return alloca;
}

void promoteBuffersToStack(Operation& root, const StackOptions& options, PassContext& context) {
  StackPlanner planner(options, context);
  std::vector<StackPlan> plans;
  for (Operation* allocation : allocationsUnder(root)) {
    OrRefusal<StackPlan> plan = tryPlan(context, [&] { return planner.plan(*allocation); });
    if (!plan) {
      reportLeftInPlace("move to the stack", plan.failure(), context.remarks);
      continue;
    }
    context.remarks.done(allocation->loc(), "moved to the stack");
    plans.push_back(std::move(*plan));
  }
  commit(root, context, [&] {
    for (const StackPlan& plan : plans) applyStackPlan(plan);
  });
}

}  // namespace minir
