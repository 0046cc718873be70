#include "analysis/control_flow/region_graph.h"

#include <cassert>

#include "ir/containers/hash_map.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"

namespace minir {
namespace {

bool runsRegionsOnce(const Operation& op) {
  return op.is<FunctionLike>() || op.has(Trait::SymbolTable);
}

bool liesOnRegionCycle(Region& region, RegionEdges edges) {
  return isRegionReachable(region, region, edges);
}

Region* innermostRepetitiveRegion(Region* region) {
  for (; region && region->parentOp(); region = region->parentRegion()) {
    if (isRepetitiveRegion(*region)) return region;
    if (region->parentOp()->has(Trait::IsolatedFromAbove)) break;
  }
  return nullptr;
}

/// The regions around an op, innermost first.
std::vector<Region*> regionsAround(const Operation& op) {
  std::vector<Region*> regions;
  for (Region* region = op.parentRegion(); region; region = region->parentRegion())
    regions.push_back(region);
  return regions;
}

}  // namespace

std::vector<BranchPoint> regionSuccessors(Operation& op, BranchPoint from, RegionEdges edges) {
  if (const RegionBranch* branch = op.as<RegionBranch>())
    return toVector(edges == RegionEdges::All ? branch->successors(op, from)
                                              : branch->feasibleSuccessors(op, from));
  // The op does not say. So any region may follow any other, unless it is a function or a module.
  std::vector<BranchPoint> successors;
  if (from.isParent() || !runsRegionsOnce(op))
    for (Region& region : op.regions())
      if (!region.empty()) successors.push_back(BranchPoint::of(region));
  if (successors.empty() || !runsRegionsOnce(op)) successors.push_back(BranchPoint::parent());
  return successors;
}

bool traverseRegionGraph(Operation& op, BranchPoint begin, FunctionRef<bool(Region&)> stop,
                         RegionEdges edges) {
  HashMap<const Region*, bool> offered;
  std::vector<BranchPoint> pending = regionSuccessors(op, begin, edges);
  while (!pending.empty()) {
    BranchPoint point = pending.back();
    pending.pop_back();
    if (point.isParent() || !offered.insert(point.region).second) continue;
    if (stop(*point.region)) return true;
    append(pending, regionSuccessors(op, point, edges));
  }
  return false;
}

bool isRegionReachable(Region& from, Region& to, RegionEdges edges) {
  assert(from.parentOp() == to.parentOp());
  auto isTarget = [&](Region& region) { return &region == &to; };
  return traverseRegionGraph(*from.parentOp(), BranchPoint::of(from), isTarget, edges);
}

bool isRepetitiveRegion(Region& region, RegionEdges edges) {
  // It has to be on a cycle, and that cycle has to be reachable from the op's entry.
  auto isTarget = [&](Region& other) { return &other == &region; };
  return liesOnRegionCycle(region, edges) &&
         traverseRegionGraph(*region.parentOp(), BranchPoint::parent(), isTarget, edges);
}

bool hasLoop(Operation& op, RegionEdges edges) {
  // A region that the search meets twice need not be in a loop: both arms of a conditional may lead
  // to it. It is in a loop only if there is a path from it back to itself.
  auto repeats = [&](Region& region) { return liesOnRegionCycle(region, edges); };
  return op.numRegions() > 0 && traverseRegionGraph(op, BranchPoint::parent(), repeats, edges);
}

bool isLoop(Operation& op) { return op.is<LoopLike>() || hasLoop(op); }

bool insideMutuallyExclusiveRegions(const Operation& a, const Operation& b) {
  std::vector<Region*> aroundA = regionsAround(a);
  std::vector<Region*> aroundB = regionsAround(b);
  // Drop the regions that hold both. The two that are then outermost are where their paths part.
  while (!aroundA.empty() && !aroundB.empty() && aroundA.back() == aroundB.back()) {
    aroundA.pop_back();
    aroundB.pop_back();
  }
  if (aroundA.empty() || aroundB.empty()) return false;
  Region& first = *aroundA.back();
  Region& second = *aroundB.back();
  return first.parentOp() == second.parentOp() && !isRegionReachable(first, second) &&
         !isRegionReachable(second, first);
}

Region* getEnclosingRepetitiveRegion(const Operation& op) {
  return innermostRepetitiveRegion(op.parentRegion());
}

Region* getEnclosingRepetitiveRegion(const Value* value) {
  return innermostRepetitiveRegion(value->parentRegion());
}

}  // namespace minir
