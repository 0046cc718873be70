// How much stack the transforms may take where the program did not ask for it.
//
// Stack is released only when an allocation scope ends, so what counts is the sum over a scope. In
// a recursive function it is taken again at every depth, so there the budget is nothing.
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/memory/call_summary.h"
#include "ir/containers/id_map.h"
#include "ir/refusal.h"

namespace minir {

/// An eighth of the usual 8 MiB.
constexpr int64_t kMostAddedStackBytes = int64_t{1} << 20;

class StackBudget {
 public:
  /// For each scope.
  int64_t limit = kMostAddedStackBytes;

  /// Whether the scope around the allocation can take so many more bytes.
  std::optional<Refusal> checkHasRoom(Operation& allocation, int64_t bytes);
  void take(Operation& allocation, int64_t bytes) { takenAround(allocation) += bytes; }

 private:
  int64_t& takenAround(Operation& allocation);
  bool isRecursive(Operation& function);

  OpMap<int64_t> taken_;  // By scope.
  CallSummaries calls_;
  OpMap<bool> isRecursive_;
};

}  // namespace minir
