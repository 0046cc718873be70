// Which functions call which. Only those with a body count; any other is known by its calls alone.
#pragma once

#include <vector>

#include "analysis/memory/unset_values.h"
#include "ir/containers/id_map.h"
#include "ir/symbol_table.h"

namespace minir {

/// Each answer is worked out when it is first asked for, and then kept.
class CallGraph {
 public:
  /// The function that `op` calls, if it is a call and that has a body that fits; otherwise null.
  Operation* calleeOf(Operation& op);
  /// The callee of each call in `function`.
  Span<Operation*> calleesOf(Operation& function);
  /// Whether calls lead from the function back to itself.
  bool isRecursive(Operation& function);
  SymbolTables& symbols() { return symbols_; }
  /// What the calls say about the integers that they pass.
  UnsetValues& unsetValues() { return unsetValues_; }

 private:
  SymbolTables symbols_;
  OpMap<std::vector<Operation*>> callees_;
  OpMap<bool> isRecursive_;
  UnsetValues unsetValues_{*this};
};

/// The functions to look at again, while facts spread along calls. It is a stack without repeats.
class PendingFunctions {
 public:
  void add(Operation* function) {
    if (isPending_.insert(function)) stack_.push_back(function);
  }
  /// Null once there are none.
  Operation* take();

 private:
  std::vector<Operation*> stack_;
  OpSet isPending_;
};

}  // namespace minir
