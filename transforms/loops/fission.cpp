#include "transforms/loops/fission.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "analysis/loops/loop_nest.h"
#include "ir/walk.h"
#include "transforms/loops/expand_temporary.h"
#include "transforms/loops/guards.h"
#include "transforms/loops/privatize.h"
#include "transforms/loops/scalar_expansion.h"
#include "transforms/loops/statement_graph.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

using Statements = std::vector<Statement*>;

/// What goes into one of the new loops.
struct FissionPart {
  std::vector<Operation*> moved;
  /// The old loop's arguments for the values that this one carries.
  std::vector<Value*> carried;
};

struct PartInputs {
  /// Ops that are copied, since other parts may need them too.
  std::vector<Operation*> recomputed;
  /// Values of earlier parts.
  std::vector<Value*> received;
};

struct FissionPlan {
  AffineForOp loop;
  std::vector<FissionPart> parts;
  /// An inner loop that is to be the whole body of its part.
  AffineForOp isolated;
  /// Of the temporaries that several parts use. They are carried out before the loop is cut.
  std::vector<ExpansionPlan> expansions;
};

/// Why statements that are on a cycle, or on both sides of a cut, cannot be parted. `isBackward`
/// says of two statements whether the second would run first.
Refusal explainTie(AffineForOp loop, const StatementGraph& graph, const Dependences& dependences,
                   FunctionRef<bool(const Statement&, const Statement&)> isBackward) {
  std::optional<Conflict> conflict =
      dependences.findDependence([&](const Access& source, const Access& target) {
        Statement *from = graph.statementOf(*source.op), *to = graph.statementOf(*target.op);
        return from && to && isBackward(*from, *to);
      });
  if (conflict) {
    conflict->finding = Conflict::Finding::IsReversed;
    return conflict->toRefusal(loop.loc());
  }
  for (Statement* statement : graph.statements())
    if (statement->carried)
      for (Statement* source : statement->predecessors)
        if (contains(source->predecessors, statement) && isBackward(*statement, *source))
          return illegal(loop.loc(), "each iteration needs the {} of the one before it",
                         statement->carried->label());
  return unsupported(loop.loc(),
                     "the statements share a value that can be neither computed again nor kept in "
                     "a buffer, or one of them may not end");
}

Refusal explainCycle(AffineForOp loop, const StatementGraph& graph, const Dependences& dependences,
                     const Statements& cycle) {
  std::vector<bool> isOnCycle(graph.statements().back()->position + 1);
  for (Statement* statement : cycle) isOnCycle[statement->position] = true;
  return explainTie(loop, graph, dependences, [&](const Statement& from, const Statement& to) {
    return from.position > to.position && isOnCycle[from.position] && isOnCycle[to.position];
  });
}

OrRefusal<std::vector<Statements>> cutEverywhere(AffineForOp loop, StatementGraph& graph,
                                                 const Dependences& dependences) {
  if (std::ranges::count_if(graph.statements(), &Statement::hasOutcome) < 2)
    return unprofitable(loop.loc(), "the body is a single statement");
  graph.tieValuesToUsers();
  // A component whose work nothing uses goes with the next.
  std::vector<Statements> groups(1);
  for (const Statements& component : graph.components()) {
    append(groups.back(), component);
    if (std::ranges::any_of(component, &Statement::hasOutcome)) groups.emplace_back();
  }
  append(groups[groups.size() - 2], groups.back());
  groups.pop_back();
  if (groups.size() == 1) return explainCycle(loop, graph, dependences, groups.front());
  return groups;
}

OrRefusal<std::vector<Statements>> cutBefore(AffineForOp loop, Operation& cut,
                                             const StatementGraph& graph,
                                             const Dependences& dependences) {
  auto isLate = [&](const Statement& statement) {
    // A carried value goes where its next value is made.
    const Statement* maker =
        statement.op ? &statement
                     : graph.definerOf(loop.yield().operand(statement.carried->index() - 1));
    return !maker || !maker->op || !maker->op->isBefore(&cut);
  };
  std::vector<Statements> groups(2);
  for (Statement* statement : graph.statements()) {
    groups[isLate(*statement)].push_back(statement);
    for (Statement* source : statement->predecessors)
      if (isLate(*source) && !isLate(*statement))
        return explainTie(loop, graph, dependences, [&](const Statement& a, const Statement& b) {
          return isLate(a) && !isLate(b);
        });
  }
  if (groups[0].empty() || groups[1].empty())
    return unprofitable(cut.loc(), "no statement of the body stands {} this line",
                        groups[0].empty() ? "before" : "on or after");
  return groups;
}

OrRefusal<std::vector<Statements>> cutAround(AffineForOp loop, Operation& inner,
                                             const StatementGraph& graph,
                                             const Dependences& dependences) {
  if (isWholeBodyOf(inner, *loop))
    return unprofitable(inner.loc(), "this loop is the whole body already");
  std::vector<Statements> groups(1);
  for (const Statements& component : graph.components()) {
    if (!contains(component, graph.statementOf(inner))) {
      append(groups.back(), component);
      continue;
    }
    if (std::ranges::count_if(component, [](Statement* each) { return each->op != nullptr; }) > 1)
      return explainCycle(loop, graph, dependences, component);
    groups.push_back(component);
    groups.emplace_back();
  }
  std::erase_if(groups, [](const Statements& group) { return group.empty(); });
  return groups;
}

FissionPart gatherPart(const Statements& group) {
  FissionPart part;
  for (Statement* statement : group)
    statement->op ? part.moved.push_back(statement->op)
                  : part.carried.push_back(statement->carried);
  std::ranges::sort(part.moved, &Operation::isBefore);
  std::ranges::sort(part.carried, {}, &Value::index);
  return part;
}

/// What each part needs of the body besides its statements. Any op that no part moves is
/// recomputed.
std::vector<PartInputs> findPartInputs(const FissionPlan& plan) {
  AffineForOp loop = plan.loop;
  OpMap<const FissionPart*> homes;
  for (const FissionPart& part : plan.parts)
    for (Operation* op : part.moved) homes[op] = &part;
  return mapToVector(plan.parts, [&](const FissionPart& part) {
    std::vector<Value*> needed;
    auto need = [&](Use& use) { needed.push_back(use.get()); };
    for (Operation* op : part.moved) forEachInput(*op, need);
    for (Value* carried : part.carried) need(loop.yield().use(carried->index() - 1));
    PartInputs inputs;
    ValueSet seenValues;
    OpSet seenOps;
    seenValues.insert(loop.inductionVariable());
    for (size_t next = 0; next < needed.size(); ++next) {
      Value* value = needed[next];
      if (value->parentBlock() != &loop.body() || !seenValues.insert(value)) continue;
      Operation* op = value->definingOp();
      if (!op || homes.contains(op)) {
        if (op ? homes[op] != &part : !contains(part.carried, value))
          inputs.received.push_back(value);
      } else if (seenOps.insert(op)) {
        inputs.recomputed.push_back(op);
        forEachInput(*op, need);
      }
    }
    std::ranges::sort(inputs.recomputed, &Operation::isBefore);
    return inputs;
  });
}

/// Plans as if each iteration had its own copy of the `temporaries`.
OrRefusal<FissionPlan> planFission(AffineForOp loop, FissionCut cut, PassContext& context,
                                   ValueRange temporaries = {}) {
  if (cut.op && cut.op->block() != &loop.body())
    return unsupported(cut.op->loc(), "this op does not stand directly in the body of {}",
                       loop.inductionVariable()->label());
  if (cut.kind == FissionCut::Around && !cut.op->is<AffineForOp>())
    return unsupported(cut.op->loc(), "only an `affine.for` can be given a loop of its own");
  if (auto refusal = checkGivesNoSymbol(*loop)) return *refusal;
  Dependences dependences(context.memory(), *loop);
  bool hasRoom = canExpandScalars(loop, dependences.accesses());
  StatementGraph graph(
      loop, dependences, [&](Value* value) { return hasRoom && isExpandable(value); },
      [&](const Dependence& dependence, bool isBackward) {
        bool isPrivate = dependence.depth == 0 && contains(temporaries, dependence.source->base) &&
                         dependence.source->base == dependence.target->base;
        return !isPrivate && !(isBackward && context.force);
      });
  if (!graph.isComplete() && dependences.budget.isSpent())
    return unknown(loop.loc(), "{}", Budget::kReason);
  if (!graph.isComplete())
    return unknown(loop.loc(), "the body has more than {} dependences for each of its ops",
                   StatementGraph::kMostEdgesOfOp);
  OrRefusal<std::vector<Statements>> groups =
      cut.kind == FissionCut::Everywhere ? cutEverywhere(loop, graph, dependences)
      : cut.kind == FissionCut::Before   ? cutBefore(loop, *cut.op, graph, dependences)
                                         : cutAround(loop, *cut.op, graph, dependences);
  if (!groups) return groups.failure();
  FissionPlan plan{.loop = loop, .parts = mapToVector(*groups, gatherPart)};
  if (cut.kind == FissionCut::Around) plan.isolated = cut.op->as<AffineForOp>();
  return plan;
}

/// For a loop whose statements may be tied by nothing but temporaries in memory: plans to expand
/// those that the parts would share. `tie` is why there is no plan without that.
OrRefusal<FissionPlan> planWithExpansions(AffineForOp loop, FissionCut cut, const Refusal& tie,
                                          PassContext& context) {
  std::vector<ExpansionPlan> expansions;
  for (Value* temporary : findTemporaries(*loop, context))
    if (OrRefusal<ExpansionPlan> expansion = planExpansion(temporary, *loop, context))
      expansions.push_back(std::move(*expansion));
  if (expansions.empty()) return tie;
  std::vector<Value*> temporaries =
      mapToVector(expansions, [](const ExpansionPlan& each) { return each.buffer; });
  OrRefusal<FissionPlan> plan = planFission(loop, cut, context, temporaries);
  if (!plan) return tie;
  // Each access to a temporary has a dependence, and so is a statement or is inside one.
  for (ExpansionPlan& expansion : expansions) {
    auto usesIt = [&](const FissionPart& part) {
      for (Use& use : expansion.buffer->uses())
        if (contains(part.moved, loop.body().ancestorOf(use.owner()))) return true;
      return false;
    };
    if (std::ranges::count_if(plan->parts, usesIt) > 1)
      plan->expansions.push_back(std::move(expansion));
  }
  return plan;
}

/// Moves the ops before `inner` as far into its nest as they can go, so that the nest is perfect.
/// They only read what the loop never writes, so they may run at any time.
void sinkInto(AffineForOp inner) {
  for (AffineForOp loop : getPerfectlyNestedLoops(inner)) {
    for (Operation *op = loop->previous(), *earlier = nullptr; op; op = earlier) {
      earlier = op->previous();
      bool isUsedOnlyInside = std::ranges::all_of(op->results(), [&](Value* result) {
        for (Use& use : result->uses())
          if (!loop.body().ancestorOf(use.owner())) return false;
        return true;
      });
      if (isUsedOnlyInside && op->numResults() > 0) op->moveBefore(loop.body().front());
    }
  }
}

/// Builds the loop of one part, before the old loop.
AffineForOp buildPart(AffineForOp old, const FissionPart& part, const PartInputs& inputs,
                      ScalarExpansion& expansion) {
  Builder builder = Builder::before(*old);
  auto initOf = [&](Value* carried) { return old.inits()[carried->index() - 1]; };
  auto loop = AffineForOp::create(builder, old.lowerBound(), old.upperBound(), old.step(),
                                  mapToVector(part.carried, initOf));
  loop->setAttrs(old->attrs());
  CloneMap map;
  std::vector<Value*> arguments{old.inductionVariable()};
  append(arguments, part.carried);
  map.map(arguments, loop.body().arguments());
  for (Value* argument : arguments) {
    map.lookup(argument)->setName(argument->name());
    static_cast<BlockArgument*>(map.lookup(argument))->setLoc(argument->loc());
  }

  builder = Builder::atStart(loop.body());
  auto keep = [&](ValueRange values) {
    for (Value* value : values) expansion.storeIfExpanded(builder, loop, value, map.lookup(value));
  };
  for (Value* value : inputs.received) map.map(value, expansion.load(builder, loop, value));
  keep(part.carried);
  auto copy = inputs.recomputed.begin();
  for (Operation* op : part.moved) {
    // An op leaves the old body only now, so until then it can be compared with those in it.
    for (; copy != inputs.recomputed.end() && (*copy)->isBefore(op); ++copy)
      builder.clone(**copy, map);
    builder.insert(op);
    forEachInput(*op, [&](Use& use) { use.set(map.lookup(use.get())); });
    keep(op->results());
  }
  for (; copy != inputs.recomputed.end(); ++copy) builder.clone(**copy, map);

  std::vector<Value*> yielded;
  for (Value* carried : part.carried) {
    Value *before = old->result(carried->index() - 1), *after = loop->result(yielded.size());
    yielded.push_back(map.lookup(old.yield().operand(before->index())));
    before->replaceAllUsesWith(after);
    after->setName(before->name());
  }
  if (!yielded.empty()) AffineYieldOp::create(builder, yielded);
  return loop;
}

void applyFission(const FissionPlan& plan, PassContext& context) {
  ScalarExpansion expansion(plan.loop);
  // Only now, since expanding a temporary may have added ops that compute subscripts.
  std::vector<PartInputs> inputs = findPartInputs(plan);
  for (const PartInputs& ofPart : inputs)
    for (Value* value : ofPart.received) expansion.expand(value);
  for (size_t index = 0; index < plan.parts.size(); ++index) {
    const FissionPart& part = plan.parts[index];
    AffineForOp loop = buildPart(plan.loop, part, inputs[index], expansion);
    if (contains(part.moved, plan.isolated.op)) sinkInto(plan.isolated);
    absorbGuard(loop, context);
  }
  plan.loop->erase();
}

}  // namespace

std::optional<Refusal> fissionLoop(AffineForOp loop, FissionCut cut, PassContext& context) {
  OrRefusal<FissionPlan> plan = tryPlan(context, [&] { return planFission(loop, cut, context); });
  if (!plan && plan.failure().kind != RefusalKind::Unprofitable)
    plan = tryPlan(context, [&] { return planWithExpansions(loop, cut, plan.failure(), context); });
  if (!plan) return plan.failure();
  for (const ExpansionPlan& expansion : plan->expansions) commitExpansion(expansion, context);
  context.remarks.done(loop.loc(), "split {} into {}", loop.inductionVariable()->label(),
                       counted(std::ssize(plan->parts), "loop"));
  commit(*loop, context, [&] { applyFission(*plan, context); });
  return std::nullopt;
}

void fissionLoops(Operation& root, PassContext& context) {
  std::vector<AffineForOp> loops = collect<AffineForOp>(root);
  std::optional<Refusal> nothingToCut;
  bool hasSpoken = false;
  for (size_t index = loops.size(); index-- > 0;) {
    std::optional<Refusal> refusal = fissionLoop(loops[index], {}, context);
    if (refusal && refusal->kind == RefusalKind::Unprofitable) {
      nothingToCut = std::move(refusal);
      continue;
    }
    if (refusal) context.remarks.refused("fission", *refusal);
    hasSpoken = true;
  }
  if (nothingToCut && !hasSpoken) context.remarks.refused("fission", *nothingToCut);
}

}  // namespace minir
