#include "analysis/memory/call_graph.h"

#include "analysis/control_flow/components.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"

namespace minir {

Operation* CallGraph::calleeOf(Operation& op) {
  const CallLike* call = op.as<CallLike>();
  Operation* callee = call ? symbols_.lookup(op, call->callee(op)) : nullptr;
  if (!callee || !callee->is<FunctionLike>() || callee->region().empty()) return nullptr;
  bool fits = callee->region().arguments().size() == call->arguments(op).size() &&
              callee->as<FunctionLike>()->functionType(*callee).results().size() == op.numResults();
  return fits ? callee : nullptr;
}

Span<Operation*> CallGraph::calleesOf(Operation& function) {
  if (callees_.insert(&function).second)
    walk(function, [&](Operation& op) {
      if (Operation* callee = calleeOf(op)) callees_[&function].push_back(callee);
    });
  return callees_[&function];
}

bool CallGraph::isRecursive(Operation& function) {
  auto appendUndecided = [&](Operation* caller, std::vector<Operation*>& to) {
    for (Operation* callee : calleesOf(*caller))
      if (!isRecursive_.contains(callee)) to.push_back(callee);
  };
  if (!isRecursive_.contains(&function))
    forEachComponent<Operation>({&function}, appendUndecided, [&](Span<Operation*> component) {
      for (Operation* member : component)
        isRecursive_[member] = component.size() > 1 || contains(calleesOf(*member), member);
    });
  return isRecursive_[&function];
}

Operation* PendingFunctions::take() {
  if (stack_.empty()) return nullptr;
  Operation* function = stack_.back();
  stack_.pop_back();
  isPending_.erase(function);
  return function;
}

}  // namespace minir
