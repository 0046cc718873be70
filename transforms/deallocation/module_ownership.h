// Ownership across calls. A function borrows its arguments, and its caller owns the new buffers
// that it returns. No signature changes, and nothing is copied:
//
//   func.func @pick(%c, %m) {                the result is new, or else the second argument
//     %new = memref.alloc()
//     return (select %c, %new, %m)
//   }
//   %r = call @pick(%c, %a)                  so %r owns a buffer if its address is not that of %a
//
// Callees are planned before their callers. Functions that call each other start from empty
// summaries, which grow until they hold. A function with no body is taken to keep to the same
// rules: each result is new, or one of its arguments, or an earlier result.
#pragma once

#include <memory>
#include <vector>

#include "analysis/memory/memory_model.h"
#include "transforms/deallocation/ownership.h"

namespace minir {

struct FunctionOwnership {
  BoundarySummary summary;
  std::unique_ptr<BufferGraph> graph;
  OwnershipPlan plan;
};

class ModuleOwnership {
 public:
  /// Plans the functions in `root` that have a body, and all that they call.
  ModuleOwnership(Operation& root, MemoryModel& memory);

  /// Those in `root`, in the order of the text.
  const std::vector<Operation*>& functions() const { return functions_; }
  FunctionOwnership& of(Operation& function) { return planned_[&function]; }

 private:
  const BoundarySummary& summaryOf(Operation& call);
  /// Returns whether the summary has grown.
  bool plan(Operation& function);
  void addOrigin(const BufferNode& node, BoundarySummary::Result& result);

  MemoryModel& memory_;
  std::vector<Operation*> functions_;
  OpMap<FunctionOwnership> planned_;
  OpMap<BoundarySummary> externalCalls_;
};

}  // namespace minir
