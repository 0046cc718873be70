// The region graph of an op is a small control-flow graph. Its nodes are the op's regions, its
// entry and its exit, and an edge says that control may go straight from one to the other.
//
//   scf.if:   entry -> then -> exit        scf.while:   entry -> before -> exit
//             entry -> else -> exit                              before <-> after
//
// Questions about structured control flow are then questions about paths. A region on a cycle is a
// loop body, and two regions with no path between them are the arms of a conditional.
//
// An op gives its edges by implementing `RegionBranch`. The body of a function or module runs once.
// For any other op the safe answer is that every edge exists: its regions may run in any order and
// any number of times.
#pragma once

#include <vector>

#include "ir/containers/function_ref.h"
#include "ir/interfaces/control_flow.h"
#include "ir/operation.h"

namespace minir {

enum class RegionEdges {
  All,       ///< Every edge that the op has for some values of its operands.
  Feasible,  ///< Without those that constant operands rule out.
};

/// Where control may go next from a region, or from the op's entry. It works for any op.
std::vector<BranchPoint> regionSuccessors(Operation& op, BranchPoint from,
                                          RegionEdges edges = RegionEdges::All);

/// A depth-first search from `begin`. It calls `stop` once on each region that it reaches, and
/// returns true as soon as `stop` does. `begin` itself is reached only if a cycle leads back to it.
/// The search does not continue past the op's exit.
bool traverseRegionGraph(Operation& op, BranchPoint begin, FunctionRef<bool(Region&)> stop,
                         RegionEdges edges = RegionEdges::All);

/// Whether `to` may run after `from`, within one execution of the op that has both.
bool isRegionReachable(Region& from, Region& to, RegionEdges edges = RegionEdges::All);
/// Whether the region may run more than once in one execution of its op.
bool isRepetitiveRegion(Region& region, RegionEdges edges = RegionEdges::All);
/// Whether a cycle of regions can be reached from the op's entry.
bool hasLoop(Operation& op, RegionEdges edges = RegionEdges::All);
/// Whether the op is `LoopLike`, or has a cycle of regions.
bool isLoop(Operation& op);

/// Whether at most one of the two ops runs in one execution of the innermost op around both, as
/// with the `then` and `else` of an `scf.if`. A loop around that op may still run both, in
/// different iterations.
bool insideMutuallyExclusiveRegions(const Operation& a, const Operation& b);

/// The innermost repetitive region around an op, or around a value's definition; or null. The
/// search ends at an op that is isolated from above. See block_cycles.h for loops of branches.
Region* getEnclosingRepetitiveRegion(const Operation& op);
Region* getEnclosingRepetitiveRegion(const Value* value);

}  // namespace minir
