// `minir show loops`
//
//   line 2  depth 0  affine.for %i    8 trips             starts the perfect band %i, %j
//   line 3  depth 1    affine.for %j  max(0, %n - %i) trips
#include <optional>
#include <utility>

#include "analysis/control_flow/block_cycles.h"
#include "analysis/control_flow/region_graph.h"
#include "analysis/loops/loop_nest.h"
#include "analysis/loops/trip_count.h"
#include "ir/affine_expr.h"
#include "ir/interfaces/loop_like.h"
#include "tools/show/topic.h"

namespace minir {
namespace {

std::string describeTripCount(Operation& op) {
  if (op.is<LoopLike>())
    if (std::optional<uint64_t> trips = getConstantTripCount(op))
      return fmt::format("{} {}", *trips, *trips == 1 ? "trip" : "trips");
  AffineForOp loop = op.as<AffineForOp>();
  if (!loop) return "trip count unknown";

  AppliedMap trips = getTripCountMap(loop);
  auto counts = mapToVector(trips.map.results(), [&](AffineExpr count) {
    std::string text;
    appendAffineExpr(text, count, [&](AffineExpr variable) {
      bool isDim = variable.kind() == NodeKind::Dim;
      text += (isDim ? trips.dims() : trips.symbols())[variable.position()]->label();
    });
    return text;
  });
  std::string least = counts.size() == 1 ? counts.front() : fmt::format("min({})", joined(counts));
  return fmt::format("max(0, {}) trips", least);
}

class LoopTable {
 public:
  void add(const Region& region, unsigned depth) {
    for (Block& block : region.blocks()) {
      const Block* cycle = cycles_.cycleOf(&block);
      if (cycle && listedCycles_.insert(cycle))
        addRow(*block.front(), depth, "cycle of branches at " + labelOf(block),
               "trip count unknown");
      for (Operation& op : block.ops()) add(op, cycle ? depth + 1 : depth);
    }
  }
  std::string text() const { return table_.render(2); }

 private:
  void add(Operation& op, unsigned depth) {
    // An op that does not state its region graph is only assumed to repeat.
    if (op.is<LoopLike>() || (op.is<RegionBranch>() && hasLoop(op)))
      addRow(op, depth++, labelOf(op), describeTripCount(op),
             describeBand<AffineForOp>(op) + describeBand<ForOp>(op));
    for (Region& region : op.regions()) add(region, depth);
  }

  void addRow(const Operation& at, unsigned depth, std::string_view label, std::string trips,
              std::string band = {}) {
    table_.addRow({lineOf(at), fmt::format("depth {}", depth),
                   fmt::format("{:{}}{}", "", 2 * depth, label), std::move(trips),
                   std::move(band)});
  }

  template <class Loop>
  std::string describeBand(Operation& op) {
    if (!op.is<Loop>() || inBands_.contains(&op)) return "";
    std::vector<Value*> variables;
    for (Loop loop : getPerfectlyNestedLoops(op.as<Loop>())) {
      inBands_.insert(loop.op);
      variables.push_back(loop->region().arguments().front());
    }
    return variables.size() > 1 ? "starts the perfect band " + labelsOf(variables) : "";
  }

  Table table_;
  BlockCycles cycles_;
  BlockSet listedCycles_;
  OpSet inBands_;
};

}  // namespace

std::string describeLoops(Operation& function, ModuleFacts&) {
  LoopTable loops;
  loops.add(function.region(), 0);
  return loops.text();
}

}  // namespace minir
