// Program slices. The backward slice of a value is the set of ops that it depends on, directly or
// not. Its forward slice is the set of ops that depend on it.
//
//   %one = arith.constant 1                       the backward slice of %r#0 has %one,
//   %two = arith.constant 2                       the loop, %x and the yield, but neither
//   %r:2 = scf.for ... iter_args(%a = %one, %b = %two) {                   %two nor %y
//     %x = arith.addi %a, %a
//     %y = arith.addi %b, %b
//     scf.yield %x, %y
//   }
//
// A slice follows SSA values only: a load does not depend on the stores before it. It stays within
// one function. It takes time in proportion to its size, also where values form a cycle around a
// loop, and its ops come with definitions before uses.
#pragma once

#include <functional>
#include <vector>

#include "ir/operation.h"

namespace minir {

enum class SliceRule {
  /// Follows values into and out of regions, around loops and across branches. An op that does not
  /// implement `RegionBranch` depends on every value that its regions use from outside.
  Flow,
  /// MLIR's narrower rule: from an operand to the op that defines it, and from a result to the ops
  /// that use it. It does not follow a yield.
  Direct,
  /// An op with regions counts as one op, whose operands include the values that its regions use
  /// from outside. The search stops at block arguments. Backward, this gives the ops to copy in
  /// order to compute a value somewhere else.
  WholeOps,
};

struct SliceOptions {
  /// An op that this rejects is left out, and the walk does not go on through it.
  std::function<bool(Operation&)> filter = nullptr;
  /// Whether the slice holds its root: the op given, or the one that defines the value given.
  bool inclusive = false;
  SliceRule rule = SliceRule::Flow;
};

std::vector<Operation*> getBackwardSlice(Operation& root, const SliceOptions& options = {});
std::vector<Operation*> getBackwardSlice(Value* root, const SliceOptions& options = {});
std::vector<Operation*> getForwardSlice(Operation& root, const SliceOptions& options = {});
std::vector<Operation*> getForwardSlice(Value* root, const SliceOptions& options = {});

/// The smallest set that holds the root's op, and both slices of each op in it.
std::vector<Operation*> getSlice(Operation& root, const SliceOptions& backward = {},
                                 const SliceOptions& forward = {});
std::vector<Operation*> getSlice(Value* root, const SliceOptions& backward = {},
                                 const SliceOptions& forward = {});

/// Each op once, after those whose results it uses. They may be in different blocks and regions.
std::vector<Operation*> topologicalSort(Span<Operation*> ops);

}  // namespace minir
