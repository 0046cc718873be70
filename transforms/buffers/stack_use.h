// How much stack a program takes, and so how much a transform may add. An alloca is released only
// when its function returns, so it counts once for each time that it runs, and the frames along a
// chain of calls add up:
//
//   func.func @main() {                                   frame
//     %a = memref.alloca() : memref<4096xi8>              4,096
//     func.call @work()
//   func.func @work() {
//     affine.for %i = 0 to 100 {
//       %b = memref.alloca() : memref<64xi8>              6,400        10,496 in all
//
// What the deepest chain through a function leaves of the budget is shared equally among the
// functions on the longest chain through it. So no chain can pass the budget, in whatever order
// the functions are transformed.
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/control_flow/block_cycles.h"
#include "analysis/memory/call_graph.h"
#include "ir/containers/id_map.h"

namespace minir {

/// Of the usual 8 MiB, the rest is left to return addresses, spills and the run-time library.
constexpr int64_t kStackBudget = int64_t{7} << 20;
/// What may be added to a chain of calls whose use of stack has no known bound.
constexpr int64_t kStackBesideUnbounded = int64_t{1} << 20;

/// How often `op` may run before the allocation scope around it ends; nothing if that has no bound.
std::optional<int64_t> mostRunsInScope(Operation& op, BlockCycles& cycles);

/// A snapshot of the module, which is taken at the first question.
class StackUse {
 public:
  explicit StackUse(CallGraph& calls) : calls_(calls) {}

  /// The bytes that the frame of `function` may gain; nothing if it may be recursive.
  std::optional<int64_t> roomIn(Operation& function);

 private:
  /// The worst of the chains of calls that lead to a function, or from it.
  struct Chain {
    int64_t bytes = 0;
    /// Those on it that allocate at all, and so may want a share.
    int64_t numFunctions = 0;
    bool isUnbounded = false;

    Chain operator+(const Chain& other) const;
    void takeWorseOf(const Chain& other);
  };
  struct Function {
    Chain own, callers, callees;
    bool mayBeRecursive = false;
  };

  Chain frameOf(Operation& function);
  void surveyModule(Operation& top);

  CallGraph& calls_;
  BlockCycles cycles_;
  OpMap<Function> functions_;
};

}  // namespace minir
