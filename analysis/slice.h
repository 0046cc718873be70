// Slices: the ops that feed a value, and the ops that it feeds.
//
//   %one = arith.constant 1                       the backward slice of %r#0 has %one,
//   %two = arith.constant 2                       the loop, %x and the yield, but neither
//   %r:2 = scf.for ... iter_args(%a = %one, %b = %two) {                   %two nor %y
//     %x = arith.addi %a, %a
//     %y = arith.addi %b, %b
//     scf.yield %x, %y
//   }
//
// Slices follow values, not memory, and stop at ops that are isolated from above. They end on
// cycles, take time in proportion to what they visit, and come sorted by `topologicalSort`.
#pragma once

#include <functional>
#include <vector>

#include "ir/operation.h"

namespace minir {

enum class SliceRule {
  /// Wherever values really flow: into and out of regions, around loops and across branches. An op
  /// that does not say how values flow through its regions depends on all that they capture.
  Flow,
  /// MLIR's narrower rule: only from operands to the ops that own them, and from results to users.
  Direct,
  /// An op is taken as a whole, with all that its regions capture, and a block argument ends the
  /// walk. Backward, this gives the ops to copy in order to compute a value somewhere else.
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
