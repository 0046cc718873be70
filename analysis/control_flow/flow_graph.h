// The control-flow graph of a function, with its blocks and its regions in one picture.
//
//   %a = ...                        stretch 0 is the first two ops, and has edges to 1 and 2
//   %r = scf.for ... {
//     scf.yield %x                  stretch 1 has edges to 1 and 2
//   }
//   return %r                       stretch 2
//
// A node is a *stretch*: ops that always run one after the other, as in a basic block. An op with
// regions ends a stretch, because control enters those regions before it goes on. The graph of a
// function is built, in linear time, when one of its ops is first asked about. It does not follow
// calls, or enter an op that is isolated from above. Changing the function invalidates it.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "ir/containers/id_map.h"
#include "ir/interfaces/control_flow.h"
#include "ir/operation.h"

namespace minir {

struct FlowEdge;

struct Stretch {
  uint32_t number = 0;  ///< In the order of the text.
  Block* block = nullptr;
  Operation* first = nullptr;  ///< Null if it has no ops.
  Operation* last = nullptr;
  std::vector<const FlowEdge*> in;
  std::vector<const FlowEdge*> out;
};

struct FlowEdge {
  const Stretch* from = nullptr;
  const Stretch* to = nullptr;
  /// The branch; or the op whose region is entered or left.
  Operation* op = nullptr;
  std::optional<unsigned> successor;  ///< Of a branch.
  BranchPoint fromRegion;             ///< Otherwise, the edge in the op's region graph.
  BranchPoint toRegion;
  /// The block arguments or results that get their values on this edge.
  ValueRange defined;
  /// Those of them that are handed an operand unchanged, and those operands.
  ValueRange inputs;
  ValueRange operands;

  /// What one of `defined` is set to. Null if the op makes it itself, as an induction variable.
  Value* sourceOf(const Value* value) const;
  /// False if constant operands rule the edge out.
  bool isFeasible() const;
};

/// The successor that a constant condition picks, if `branch` has one.
std::optional<unsigned> chosenSuccessor(Operation& branch);

class FlowGraph {
 public:
  /// Unless it `entersRegions`, each region has a graph of its own, whose stretches are its blocks.
  /// Then only a change to branches invalidates the edges.
  explicit FlowGraph(bool entersRegions = true) : entersRegions_(entersRegions) {}

  /// The first stretch of a block.
  const Stretch& startOf(const Block& block);
  const Stretch& stretchOf(const Operation& op);

 private:
  bool enters(const Operation& op) const;
  Stretch& addStretch(Block& block);
  void addEdge(Stretch& from, Stretch& to, FlowEdge edge);
  /// Returns the stretches at whose end control leaves the region.
  std::vector<Stretch*> addRegion(const Region& region);
  Stretch& addRegionsOf(Operation& op, Stretch& before);
  void addBranches(Stretch& from);

  bool entersRegions_;
  std::deque<Stretch> stretches_;
  std::deque<FlowEdge> edges_;
  BlockMap<Stretch*> starts_;
  OpMap<Stretch*> stretchOfOp_;  // Only if it enters regions.
};

}  // namespace minir
