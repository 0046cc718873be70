// A dataflow solver: spreads facts along the edges of a `FlowGraph` until nothing changes.
//
// An analysis says three things. `State` is what it knows at one point of the program. `transfer`
// says how an op changes that, and `join` what is still known where two paths meet:
//
//   struct MayHaveStored : Dataflow<bool> {
//     void transfer(Operation& op, bool& stored) override { stored |= op.is<StoreOp>(); }
//     bool join(bool& into, const bool& other) override { return !into && (into = other); }
//   };
//
// A forward analysis starts at a function's entry and follows control. A backward one starts at the
// exits and runs against it. The solver keeps a worklist of stretches whose input has changed. It
// ends if a state can change only finitely often, and always in one direction: the states form a
// lattice of finite height, and `transfer` is monotone. A stretch that nothing reaches has no
// state.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "analysis/control_flow/flow_graph.h"
#include "ir/containers/hash_map.h"

namespace minir {

enum class FlowDirection { Forward, Backward };

template <class State>
class Dataflow {
 public:
  Dataflow(FlowGraph& graph, FlowDirection direction)
      : graph_(graph), isForward_(direction == FlowDirection::Forward) {}
  virtual ~Dataflow() = default;

  /// Solves for a function's body, with `initial` at its entry or, backward, at each of its exits.
  void solve(const Region& body, const State& initial) {
    for (Block& block : body.blocks()) {
      if (isForward_ && block.isEntry()) seed(graph_.startOf(block), initial);
      if (!isForward_ && !block.empty() && block.successors().empty())
        seed(graph_.stretchOf(*block.back()), initial);
    }
    solve();
  }

  /// Joins `state` into what flows into a stretch: at its start or, backward, at its end.
  void seed(const Stretch& stretch, const State& state) {
    auto [input, isNew] = inputs_.insert(&stretch, state);
    if (isNew) reached_.push_back(&stretch);
    if (isNew || join(*input, state)) revisit(stretch);
  }
  /// Puts a reached stretch back on the worklist, since something else that it reads has changed.
  void revisit(const Stretch& stretch) {
    worklist_.emplace(isForward_ ? stretch.number : UINT32_MAX - stretch.number, &stretch);
  }
  /// Solves from what has been seeded.
  void solve() {
    while (!worklist_.empty()) {
      const Stretch& stretch = *worklist_.begin()->second;
      worklist_.erase(worklist_.begin());
      State output = *inputs_.find(&stretch);
      transferStretch(stretch, output);
      for (const FlowEdge* edge : isForward_ ? stretch.out : stretch.in)
        if (State carried = output; cross(*edge, carried))
          seed(isForward_ ? *edge->to : *edge->from, carried);
    }
  }

  /// In the order in which they were first reached.
  const std::vector<const Stretch*>& reached() const { return reached_; }
  /// What flows into a stretch; null if nothing does.
  const State* inputOf(const Stretch& stretch) const { return inputs_.find(&stretch); }
  /// What flows into an op: the state before it or, backward, after it. Only the states of
  /// stretches are kept, so this runs `transfer` again on the ops between.
  std::optional<State> inputOf(const Operation& op) {
    const Stretch& stretch = graph_.stretchOf(op);
    if (!inputOf(stretch)) return std::nullopt;
    State state = *inputOf(stretch);
    transferUntil(stretch, &op, state);
    return state;
  }

 protected:
  /// Makes `into` allow for `other` too. Returns whether that changed it.
  virtual bool join(State& into, const State& other) = 0;
  /// Carries the state across one op. For an op with regions, that is only across its start.
  virtual void transfer(Operation&, State&) {}
  /// The same for a whole stretch, for an analysis that has a quicker way than op by op.
  virtual void transferStretch(const Stretch& stretch, State& state) {
    transferUntil(stretch, nullptr, state);
  }
  /// Carries the state along an edge. Returns false if nothing flows along it.
  virtual bool cross(const FlowEdge&, State&) { return true; }

 private:
  void transferUntil(const Stretch& stretch, const Operation* stop, State& state) {
    Operation* end = isForward_ ? stretch.last : stretch.first;
    for (Operation* op = isForward_ ? stretch.first : stretch.last; op && op != stop;) {
      transfer(*op, state);
      if (op == end) break;
      op = isForward_ ? op->next() : op->previous();
    }
  }

  FlowGraph& graph_;
  bool isForward_;
  HashMap<const Stretch*, State> inputs_;
  std::vector<const Stretch*> reached_;
  // In the direction of the flow, so that a loop settles before what follows it is looked at.
  std::map<uint32_t, const Stretch*> worklist_;
};

}  // namespace minir
