#include "transforms/buffers/stack_budget.h"

#include <vector>

#include "analysis/control_flow/components.h"
#include "ir/interfaces/function_like.h"

namespace minir {

std::optional<Refusal> StackBudget::checkHasRoom(Operation& allocation, int64_t bytes) {
  Value* buffer = allocation.result();
  if (Operation* function = allocation.enclosing<FunctionLike>();
      function && isRecursive(*function))
    return unknown(allocation.loc(),
                   "{} would pile up on the stack, since its function is recursive",
                   buffer->label());
  if (bytes <= limit - takenAround(allocation)) return std::nullopt;
  return unknown(allocation.loc(), "with {}, its scope would gain more than {} bytes of stack",
                 buffer->label(), limit);
}

int64_t& StackBudget::takenAround(Operation& allocation) {
  Operation* scope = &allocation;
  while (scope->parentOp() && !scope->has(Trait::AllocationScope)) scope = scope->parentOp();
  return taken_[scope];
}

bool StackBudget::isRecursive(Operation& function) {
  OpSet callsItself;
  auto appendUndecided = [&](Operation* caller, std::vector<Operation*>& to) {
    std::vector<Operation*> callees;
    calls_.appendCallees(*caller, callees);
    for (Operation* callee : callees)
      if (!isRecursive_.contains(callee)) to.push_back(callee);
    if (contains(callees, caller)) callsItself.insert(caller);
  };
  if (!isRecursive_.contains(&function))
    forEachComponent<Operation>({&function}, appendUndecided, [&](Span<Operation*> component) {
      for (Operation* member : component)
        isRecursive_[member] = component.size() > 1 || callsItself.contains(member);
    });
  return isRecursive_[&function];
}

}  // namespace minir
