// `minir show regions`
//
//   line 3  scf.for %i: has a loop
//     entry     -> region 0, exit
//     region 0  -> region 0, exit  repeats
#include "analysis/control_flow/region_graph.h"
#include "ir/walk.h"
#include "tools/show/topic.h"

namespace minir {
namespace {

std::vector<Operation*> opsWithRegions(Operation& function) {
  std::vector<Operation*> ops;
  walk(function, [&](Operation& op) {
    if (&op != &function && op.numRegions() > 0) ops.push_back(&op);
  });
  return ops;
}

/// The op's start, then each region that has a body.
std::vector<BranchPoint> edgeSources(Operation& op) {
  std::vector<BranchPoint> points = {BranchPoint::parent()};
  for (Region& region : op.regions())
    if (!region.empty()) points.push_back(BranchPoint::of(region));
  return points;
}

/// `parentName` is "entry" for a source and "exit" for a target.
std::string pointName(BranchPoint point, std::string_view parentName, std::string_view gap = " ") {
  if (point.isParent()) return std::string(parentName);
  return fmt::format("region{}{}", gap, point.region->index());
}

void forEachRegionEdge(Operation& op, BranchPoint from,
                       FunctionRef<void(BranchPoint to, bool isFeasible)> visit) {
  std::vector<BranchPoint> all = regionSuccessors(op, from);
  std::vector<BranchPoint> feasible = regionSuccessors(op, from, RegionEdges::Feasible);
  for (BranchPoint to : all) visit(to, feasible.size() == all.size() || contains(feasible, to));
}

bool pointRepeats(BranchPoint point) { return point.region && isRepetitiveRegion(*point.region); }

std::string describeRegionGraph(Operation& op) {
  Table edges;
  for (BranchPoint from : edgeSources(op)) {
    std::vector<std::string> targets;
    forEachRegionEdge(op, from, [&](BranchPoint to, bool isFeasible) {
      targets.push_back(pointName(to, "exit") + (isFeasible ? "" : " (ruled out by constants)"));
    });
    edges.addRow(
        {pointName(from, "entry"), "-> " + joined(targets), pointRepeats(from) ? "repeats" : ""});
  }
  bool loops = hasLoop(op);
  bool isAssumed = loops && !op.is<RegionBranch>();
  return fmt::format(
      "  {}  {}: {}{}\n{}", lineOf(op), labelOf(op), loops ? "has a loop" : "no loop",
      isAssumed ? " (assumed: the op does not state its edges)" : "", edges.render(4));
}

void drawRegionGraph(Operation& op, DotGraph& graph) {
  auto id = [&](BranchPoint point, std::string_view parentName) {
    return dotId(op) + pointName(point, parentName, "");
  };
  graph.beginGroup(fmt::format("{}: {}", lineOf(op), labelOf(op)));
  graph.node(id(BranchPoint::parent(), "exit"), "exit", "shape=ellipse");
  for (BranchPoint from : edgeSources(op)) {
    graph.node(id(from, "entry"),
               pointName(from, "entry") + (pointRepeats(from) ? " (repeats)" : ""),
               from.isParent() ? "shape=ellipse" : "");
    forEachRegionEdge(op, from, [&](BranchPoint to, bool isFeasible) {
      graph.edge(id(from, "entry"), id(to, "exit"), {}, isFeasible ? "" : "style=dotted");
    });
  }
  graph.endGroup();
}

}  // namespace

std::string describeRegions(Operation& function, ModuleFacts&) {
  std::string text;
  for (Operation* op : opsWithRegions(function)) text += describeRegionGraph(*op);
  return text;
}

void drawRegions(Operation& function, ModuleFacts&, DotGraph& graph) {
  for (Operation* op : opsWithRegions(function)) drawRegionGraph(*op, graph);
}

}  // namespace minir
