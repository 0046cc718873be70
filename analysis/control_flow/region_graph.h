// The region graph of an op: which of its regions may run after its start, and after each other.
//
//   scf.if:   entry -> then -> exit        scf.while:   entry -> before -> exit
//             entry -> else -> exit                              before <-> after
//
// An op states its graph through `RegionBranch`. The body of a function or module runs once. The
// regions of any other op, known or not, may run in any order and any number of times.
#pragma once

#include <vector>

#include "ir/containers/function_ref.h"
#include "ir/interfaces/control_flow.h"
#include "ir/operation.h"

namespace minir {

enum class RegionEdges {
  All,       ///< Whatever the operands are.
  Feasible,  ///< Without those that constant operands rule out.
};

/// The edges from one point of the graph of any op.
std::vector<BranchPoint> regionSuccessors(Operation& op, BranchPoint from,
                                          RegionEdges edges = RegionEdges::All);

/// Offers `stop` each region that one or more edges lead to from `begin`, once each, and returns
/// whether it accepted one. A path ends where it leaves the op.
bool traverseRegionGraph(Operation& op, BranchPoint begin, FunctionRef<bool(Region&)> stop,
                         RegionEdges edges = RegionEdges::All);

/// Whether `to` may run after `from`, within one execution of the op that has both.
bool isRegionReachable(Region& from, Region& to, RegionEdges edges = RegionEdges::All);
/// Whether it may run more than once in one execution of its op.
bool isRepetitiveRegion(Region& region, RegionEdges edges = RegionEdges::All);
/// Whether a cycle of regions can be reached from the op's entry.
bool hasLoop(Operation& op, RegionEdges edges = RegionEdges::All);
/// Whether it is `LoopLike`, or has a cycle of regions.
bool isLoop(Operation& op);

/// Whether the innermost op around both holds them in two regions of which neither can follow the
/// other. A loop around that op may still run both, in different iterations.
bool insideMutuallyExclusiveRegions(const Operation& a, const Operation& b);

/// The innermost repetitive region around an op, or around a value's definition; or null. The
/// search ends at an op that is isolated from above. See block_cycles.h for loops of branches.
Region* getEnclosingRepetitiveRegion(const Operation& op);
Region* getEnclosingRepetitiveRegion(const Value* value);

}  // namespace minir
