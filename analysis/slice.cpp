// A slice is found by a graph search over values, with a worklist, so each value is visited once.
// The backward search follows use-def chains, from a value to the operands of the op that defines
// it. The forward search follows def-use chains, from a value to the ops that use it.
//
// An op with regions needs more care, because only a part of it may matter. The first result of a
// loop has a *data dependence* on its own initial value and its own yielded value, and not on those
// of the second result. It also has a *control dependence* on the loop's bounds and step, which
// decide how often the body runs. Such operands are easy to tell from the others: the op consumes
// them, and passes them on to no block argument or result.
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

/// The op that defines a value, as a result or as an argument of one of its regions. Null for an
/// argument of any block but the entry block: branches define that.
Operation* valueOwner(const Value* value) {
  if (!value->isBlockArgument()) return value->definingOp();
  return value->parentBlock()->isEntry() ? value->parentBlock()->parentOp() : nullptr;
}

/// The ops of the slice so far. The list keeps the order in which they were found.
struct SliceMembers {
  void add(Operation& op) {
    if (set.insert(&op)) list.push_back(&op);
  }

  OpSet set;
  std::vector<Operation*> list;
};

/// The worklist and the visited sets, which the forward and the backward search have in common.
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
  /// Takes one step from a value that is in the slice.
  virtual void visit(Value* value) = 0;
  /// Takes one step from an op all of whose operands and results count.
  virtual void visitWhole(Operation& op) = 0;

  SliceRule rule() const { return options_.rule; }
  /// Schedules a value, or a whole op, for a visit, unless it has had one.
  void reach(Value* value) {
    if (reached_.insert(value)) pending_.push_back(value);
  }
  void reach(Operation& op) {
    if (whole_.insert(&op)) visitWhole(op);
  }
  void reachAll(ValueRange values) {
    for (Value* value : values) reach(value);
  }

  /// Adds the op to the slice. Returns false if the search has to stop at it: the filter rejects
  /// it, or it is a function or the like.
  bool admit(Operation& op) {
    if (op.has(Trait::IsolatedFromAbove) && rule() != SliceRule::WholeOps) return false;
    if (options_.filter && !options_.filter(op)) return false;
    members_.add(op);
    return true;
  }

  /// Whether a result or a region's argument can depend on what the op's regions yield. A loop's
  /// carried value does. Its induction variable does not, and neither does the argument that holds
  /// an element of a `linalg` op's input.
  bool dependsOnExits(Value* value) {
    Operation& op = *valueOwner(value);
    if (!value->isBlockArgument()) return true;
    if (op.is<RegionBranch>()) return !flow_.sources(value).operands.empty();
    const Structured* structured = op.as<Structured>();
    return !structured || value->index() >= structured->inputs(op).size();
  }

  ValueFlow flow_;
  OpSet exitsVisited_;  // The ops whose regions' terminators have been followed already.

 private:
  const SliceOptions& options_;
  SliceMembers& members_;
  ValueSet reached_;
  OpSet whole_;
  std::vector<Value*> pending_;
};

/// The backward search. The result of a plain op depends on all its operands. Under `Flow`, a block
/// argument or the result of a region op is like a phi node: it depends on the operands that are
/// passed to it, and on the conditions and bounds that choose among them.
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

  /// Follows the control dependences of a value first, and then its data dependences.
  void visitFlow(Value* value) {
    Operation* owner = valueOwner(value);
    if (!owner) {
      for (Block* predecessor : flow_.predecessorsOf(value->parentBlock()))
        if (admit(*predecessor->back())) visitControlOperands(*predecessor->back());
    } else if (admit(*owner)) {
      visitOwner(*owner, value);
    } else if (!value->isBlockArgument()) {
      return;  // For an argument the search continues: a filter may reject a loop and accept its
               // yield.
    }
    for (Use* source : flow_.sources(value).operands)
      if (admit(*source->owner())) reach(source->get());
  }

  /// Follows what `value` needs of the op that defines it.
  void visitOwner(Operation& op, Value* value) {
    if (op.numRegions() == 0) return reach(op);
    if (!dependsOnExits(value)) return visitControlOperands(op);
    if (!op.is<RegionBranch>()) return reach(op);
    visitControlOperands(op);
    if (!exitsVisited_.insert(&op)) return;
    for (Operation* exit : exitsWithOperands(op)) {
      if (!admit(*exit)) continue;
      // A terminator with regions, such as `scf.reduce`, computes the results from all its
      // operands.
      exit->numRegions() > 0 ? reach(*exit) : visitControlOperands(*exit);
    }
  }

  /// Follows the operands that decide where control goes, such as a condition or a loop bound.
  void visitControlOperands(Operation& op) {
    if (!controlVisited_.insert(&op)) return;
    for (Use& use : op.uses())
      if (flowTargets(use).empty()) reach(use.get());
  }

  static std::vector<Operation*> exitsWithOperands(Operation& op) {
    std::vector<Operation*> exits;
    for (Region& region : op.regions()) append(exits, exitsOf(region));
    std::erase_if(exits, [](Operation* exit) { return !givesValues(*exit); });
    return exits;
  }

  OpSet controlVisited_;
};

/// The forward search. Under `Flow`, an operand that its op only passes on, as a yield does,
/// affects just the block argument or result that receives it. Any other operand affects all the
/// op's results, and the arguments of the regions and blocks that the op chooses among.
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

    // If an op around the use does not implement `RegionBranch`, nothing is known of how values
    // flow through it. So all its results may depend on any value that its regions use.
    Region* home = use.get()->parentRegion();
    for (Operation* op = use.owner(); op->parentRegion() != home;) {
      op = op->parentOp();
      if (!op->is<RegionBranch>() && admit(*op)) reach(*op);
    }
  }

  /// A terminator that is affected as a whole affects all that its region can pass values to.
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
    // For an argument the search continues: a filter may reject a loop and accept the ops in it.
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
  // In a loop, the root may depend on itself, and so have been found by the search.
  if (rootOp && !options.inclusive) std::erase(members.list, rootOp);
  return topologicalSort(members.list);
}

/// Starts from `op`, or from `argument` if that is null. Each op that is found is then a new start
/// for both searches, until neither finds more: the transitive closure.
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
