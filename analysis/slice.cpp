// Each direction is a worklist of values, and a value enters it once. An op may be in a slice for
// the sake of one of its values only: a loop's result needs that result's own init and yield, and
// the operands that steer the loop, which are those that it hands on to nobody.
#include "analysis/slice.h"

#include "analysis/control_flow/value_flow.h"
#include "ir/containers/id_map.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/structured.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// Whether it is a terminator that works through the ops in it, as `scf.forall.in_parallel` does.
bool holdsInserts(const Operation& op) { return op.has(Trait::Terminator | Trait::NoTerminator); }
bool givesValues(const Operation& exit) { return exit.numOperands() > 0 || holdsInserts(exit); }

/// The op whose result it is, or that has it as an argument of a region; otherwise null.
Operation* valueOwner(const Value* value) {
  if (!value->isBlockArgument()) return value->definingOp();
  return value->parentBlock()->isEntry() ? value->parentBlock()->parentOp() : nullptr;
}

/// The ops found so far, by the walks in either direction.
struct SliceMembers {
  void add(Operation& op) {
    if (set.insert(&op)) list.push_back(&op);
  }

  OpSet set;
  std::vector<Operation*> list;
};

/// What the two directions share.
class SliceWalk {
 public:
  SliceWalk(const SliceOptions& options, SliceMembers& members)
      : options_(options), members_(members) {}
  virtual ~SliceWalk() = default;

  template <class Root>
  void extendFrom(Root&& root) {
    reach(root);
    while (!pending_.empty()) {
      Value* value = pending_.back();
      pending_.pop_back();
      visit(value);
    }
  }

 protected:
  virtual void visit(Value* value) = 0;
  virtual void visitWhole(Operation& op) = 0;

  SliceRule rule() const { return options_.rule; }
  void reach(Value* value) {
    if (reached_.insert(value)) pending_.push_back(value);
  }
  void reach(Operation& op) {
    if (whole_.insert(&op)) visitWhole(op);
  }
  void reachAll(ValueRange values) {
    for (Value* value : values) reach(value);
  }

  /// Adds the op to the slice, unless the walk has to stop there.
  bool admit(Operation& op) {
    if (op.has(Trait::IsolatedFromAbove) && rule() != SliceRule::WholeOps) return false;
    if (options_.filter && !options_.filter(op)) return false;
    members_.add(op);
    return true;
  }

  /// Whether the terminators in its op's regions have a say in a result or a region's argument.
  /// They have none in an induction variable, or in an element of a structured op's input.
  bool dependsOnExits(Value* value) {
    Operation& op = *valueOwner(value);
    if (!value->isBlockArgument()) return true;
    if (op.is<RegionBranch>()) return !flow_.sources(value).operands.empty();
    const Structured* structured = op.as<Structured>();
    return !structured || value->index() >= structured->inputs(op).size();
  }

  ValueFlow flow_;
  OpSet exitsVisited_;  // By the op that they leave.

 private:
  const SliceOptions& options_;
  SliceMembers& members_;
  ValueSet reached_;
  OpSet whole_;
  std::vector<Value*> pending_;
};

/// From a value to what makes it. Under `Flow`, those are the operands that are handed on to it and
/// whatever chooses among them; an op that computes is taken whole.
class BackwardWalk final : public SliceWalk {
 public:
  using SliceWalk::SliceWalk;

 private:
  void visit(Value* value) override {
    if (rule() == SliceRule::Flow) return visitFlow(value);
    Operation* owner = rule() == SliceRule::Direct ? valueOwner(value) : value->definingOp();
    if (owner && admit(*owner)) reach(*owner);
  }

  void visitWhole(Operation& op) override {
    reachAll(op.operands());
    if (op.numRegions() == 0 || rule() == SliceRule::Direct || op.has(Trait::IsolatedFromAbove))
      return;
    forEachCapture(op, [&](Use& use) { reach(use.get()); });
    if (rule() == SliceRule::Flow)
      for (Operation* exit : exitsWithOperands(op))
        if (admit(*exit)) reach(*exit);
  }

  void visitFlow(Value* value) {
    Operation* owner = valueOwner(value);
    if (!owner) {
      for (Block* predecessor : flow_.predecessorsOf(value->parentBlock()))
        if (admit(*predecessor->back())) visitSteering(*predecessor->back());
    } else if (admit(*owner)) {
      visitOwner(*owner, value);
    } else if (!value->isBlockArgument()) {
      return;  // An argument goes on: a filter may reject a loop and accept the yield in it.
    }
    for (Use* source : flow_.sources(value).operands)
      if (admit(*source->owner())) reach(source->get());
  }

  void visitOwner(Operation& op, Value* value) {
    if (op.numRegions() == 0) return reach(op);
    if (!dependsOnExits(value)) return visitSteering(op);
    if (!op.is<RegionBranch>()) return reach(op);
    visitSteering(op);
    if (!exitsVisited_.insert(&op)) return;
    for (Operation* exit : exitsWithOperands(op)) {
      if (!admit(*exit)) continue;
      // One with regions, such as `scf.reduce`, computes the results itself.
      exit->numRegions() > 0 ? reach(*exit) : visitSteering(*exit);
    }
  }

  void visitSteering(Operation& op) {
    if (!steered_.insert(&op)) return;
    for (Use& use : op.uses())
      if (flowTargets(use).empty()) reach(use.get());
  }

  static std::vector<Operation*> exitsWithOperands(Operation& op) {
    std::vector<Operation*> exits;
    for (Region& region : op.regions()) append(exits, exitsOf(region));
    std::erase_if(exits, [](Operation* exit) { return !givesValues(*exit); });
    return exits;
  }

  OpSet steered_;
};

/// From a value to its users. Under `Flow`, an operand that is handed on reaches only what it
/// becomes, and any other reaches all that its op defines or decides.
class ForwardWalk final : public SliceWalk {
 public:
  using SliceWalk::SliceWalk;

 private:
  void visit(Value* value) override {
    for (Use& use : value->uses()) {
      Operation* user = use.owner();
      if (rule() == SliceRule::WholeOps) user = value->parentRegion()->ancestorOf(user);
      if (!admit(*user)) continue;
      if (rule() == SliceRule::Flow)
        visitFlow(use);
      else
        reach(*user);
    }
  }

  void visitWhole(Operation& op) override {
    reachAll(op.results());
    if (rule() != SliceRule::Flow) return;
    if (!op.has(Trait::IsolatedFromAbove))
      for (Region& region : op.regions()) reachAll(region.arguments());
    for (Block* successor : op.successors()) reachAll(successor->arguments());
    if (isExit(op)) visitExit(op);
    if (Operation* parent = op.parentOp(); parent && holdsInserts(*parent) && admit(*parent))
      reach(*parent);
  }

  void visitFlow(Use& use) {
    std::vector<Value*> targets = flowTargets(use);
    if (targets.empty()) reach(*use.owner());
    for (Value* target : targets) reachInput(target);

    // An op that does not say how values flow through it depends on all that it captures.
    Region* home = use.get()->parentRegion();
    for (Operation* op = use.owner(); op->parentRegion() != home;) {
      op = op->parentOp();
      if (!op->is<RegionBranch>() && admit(*op)) reach(*op);
    }
  }

  void visitExit(Operation& exit) {
    Operation& parent = *exit.parentOp();
    if (parent.has(Trait::IsolatedFromAbove) || !exitsVisited_.insert(&parent)) return;
    if (admit(parent)) {
      reachAll(parent.results());
      if (isExit(parent)) visitExit(parent);
    }
    for (Region& region : parent.regions())
      for (Value* argument : region.arguments())
        if (dependsOnExits(argument)) reach(argument);
  }

  void reachInput(Value* input) {
    Operation* owner = valueOwner(input);
    // An argument goes on: a filter may reject a loop and accept the ops in it.
    if (!owner || admit(*owner) || input->isBlockArgument()) reach(input);
  }

  static bool isExit(Operation& op) {
    return op.block() && op.block()->terminator() == &op && op.successors().empty() &&
           givesValues(op);
  }
};

template <class Walk, class Root>
std::vector<Operation*> sliceOneWay(Root&& root, Operation* rootOp, const SliceOptions& options) {
  SliceMembers members;
  Walk(options, members).extendFrom(root);
  if (rootOp && options.inclusive) members.add(*rootOp);
  // A cycle may have led back to it.
  if (rootOp && !options.inclusive) std::erase(members.list, rootOp);
  return topologicalSort(members.list);
}

/// Starts from `op`, or else from `argument`.
std::vector<Operation*> sliceBothWays(Operation* op, Value* argument, const SliceOptions& backward,
                                      const SliceOptions& forward) {
  SliceMembers members;
  BackwardWalk up(backward, members);
  ForwardWalk down(forward, members);
  if (op) {
    members.add(*op);
  } else {
    up.extendFrom(argument);
    down.extendFrom(argument);
  }
  for (size_t next = 0; next < members.list.size(); ++next) {
    up.extendFrom(*members.list[next]);
    down.extendFrom(*members.list[next]);
  }
  return topologicalSort(members.list);
}

}  // namespace

std::vector<Operation*> getBackwardSlice(Operation& root, const SliceOptions& options) {
  return sliceOneWay<BackwardWalk>(root, &root, options);
}

std::vector<Operation*> getBackwardSlice(Value* root, const SliceOptions& options) {
  return sliceOneWay<BackwardWalk>(root, root->definingOp(), options);
}

std::vector<Operation*> getForwardSlice(Operation& root, const SliceOptions& options) {
  return sliceOneWay<ForwardWalk>(root, &root, options);
}

std::vector<Operation*> getForwardSlice(Value* root, const SliceOptions& options) {
  return sliceOneWay<ForwardWalk>(root, root->definingOp(), options);
}

std::vector<Operation*> getSlice(Operation& root, const SliceOptions& backward,
                                 const SliceOptions& forward) {
  return sliceBothWays(&root, nullptr, backward, forward);
}

std::vector<Operation*> getSlice(Value* root, const SliceOptions& backward,
                                 const SliceOptions& forward) {
  return sliceBothWays(root->definingOp(), root, backward, forward);
}

}  // namespace minir
