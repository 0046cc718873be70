#include "transforms/deallocation/deallocation.h"

#include <string>

#include "analysis/memory/transfers.h"
#include "ir/dialects/memref_views.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"
#include "transforms/deallocation/module_ownership.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// What happens at a use through which a buffer escapes, to follow "it".
std::string describeBufferEscape(Use& use) {
  Operation& op = *use.owner();
  if (const CallLike* call = op.as<CallLike>())
    return fmt::format("is passed to {}, which may keep or free it", call->callee(op));
  if (startsTransfer(op)) return "is used by a transfer that may be waited for out of sight";
  if (op.is<MemRefViewOp>())
    return "would have to be known by its address, which a `memref.view` moves";
  if (op.numResults() == 1 && op.result()->type().is<TensorType>()) return "becomes a tensor";
  for (Value* operand : op.operands())
    if (op.isKnown() && operand->type().elementTypeOrSelf() == use.get()->type() &&
        operand != use.get())
      return "is stored in memory";
  return fmt::format("is used by `{}`, which may keep it", op.name());
}

void explainLeftBuffers(FunctionOwnership& planned, Remarks& remarks) {
  auto refuse = [&](const BufferNode& node, const Refusal& refusal) {
    remarks.refused("free " + node.value->label(), refusal);
  };
  for (BufferNode& node : planned.graph->nodes()) {
    // If the program frees it, it is the program's business.
    if (!node.mayBeNew() || node.isFreed) continue;
    if (node.escape)
      refuse(node, unknown(node.value->loc(), "it {}", describeBufferEscape(*node.escape))
                       .note(node.escape->owner()->loc(), "it escapes here"));
    else if (node.returned && node.returned->mayBeForeign)
      refuse(node, unknown(node.value->loc(),
                           "the callee may also return a buffer that it does not own"));
  }
  for (const OwnershipPlan::LeftBuffer& left : planned.plan.leftToDeallocs) {
    std::string_view why = isGuardedDealloc(*left.dealloc)
                               ? "the program frees it under a condition of its own"
                               : "the program may free it while it still seems to be needed";
    refuse(*left.node, unknown(left.node->value->loc(), "{}", why)
                           .note(left.dealloc->loc(), "it is left to this"));
  }
}

/// Callers outside the module expect to own all that they get back.
void explainBorrowedResults(Operation& function, const BoundarySummary& summary, Remarks& remarks) {
  for (size_t index = 0; index < summary.results.size(); ++index) {
    const BoundarySummary::Result& result = summary.results[index];
    std::string other;
    if (!result.arguments.empty())
      other = "the argument " + function.region().arguments()[result.arguments[0]]->label();
    else if (!result.globals.empty())
      other = "the global " + Buffer::global(*result.globals[0]).label();
    else if (!result.twins.empty())
      other = fmt::format("the same buffer as result {}", result.twins[0]);
    if (other.empty()) continue;
    Refusal refusal = unsupported(function.loc(), "it may be {}", other);
    refusal.help =
        "callers in the module allow for that; one outside it must not free the result then";
    remarks.refused(fmt::format("give result {} to the caller", index), refusal);
  }
}

/// The allocations that no plan has looked at, because it is not known how the code there runs.
void explainUnseenBuffers(Operation& op, bool isSeen, Remarks& remarks) {
  const Allocation* allocation = op.as<Allocation>();
  if (allocation && !isSeen && !allocation->isOnStack(op))
    remarks.refused("free " + op.result()->label(),
                    unknown(op.loc(), "it is allocated in an unknown op, or outside any function"));
  isSeen = op.is<FunctionLike>() || (isSeen && op.isKnown() && !op.has(Trait::IsolatedFromAbove));
  for (Region& region : op.regions())
    for (Block& block : region.blocks())
      for (Operation& nested : block.ops()) explainUnseenBuffers(nested, isSeen, remarks);
}

}  // namespace

void deallocateBuffers(Operation& root, PassContext& context) {
  ModuleOwnership module(root, context.memory());
  explainUnseenBuffers(root, /*isSeen=*/false, context.remarks);
  for (Operation* function : module.functions()) {
    FunctionOwnership& planned = module.of(*function);
    explainLeftBuffers(planned, context.remarks);
    if (isPublicSymbol(*function))
      explainBorrowedResults(*function, planned.summary, context.remarks);
    if (context.remarks.wantsAll())
      for (BufferNode& node : planned.graph->nodes())
        if (planned.plan.hasFlag[node.number])
          context.remarks.done(node.value->loc(),
                               "{} gets a flag: whether it owns its buffer depends on the path",
                               node.value->label());
    commit(*function, [&] { applyOwnership(*planned.graph, planned.plan); });
  }
}

}  // namespace minir
