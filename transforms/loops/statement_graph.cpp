#include "transforms/loops/statement_graph.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "analysis/control_flow/components.h"
#include "analysis/memory/effects.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// Whether the op does more than read memory and give results.
bool leavesTrace(Operation& op) {
  return mayHaveEffect(op, EffectKind::Write) || mayHaveEffect(op, EffectKind::Free) ||
         mayNotEnd(op);
}

/// The dependences found so far. Statements that depend on each other count as one from then on, so
/// that a body in which each depends on each has few edges.
class KnownEdges {
 public:
  explicit KnownEdges(size_t numNodes) : leaders_(numNodes) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  size_t size() const { return edges_.size(); }
  bool implies(uint32_t from, uint32_t to) {
    return leaderOf(from) == leaderOf(to) || edges_.contains({leaderOf(from), leaderOf(to)});
  }
  void add(uint32_t from, uint32_t to) {
    from = leaderOf(from);
    to = leaderOf(to);
    edges_.emplace(from, to);
    if (edges_.contains({to, from})) leaders_[std::max(from, to)] = std::min(from, to);
  }

 private:
  uint32_t leaderOf(uint32_t node) {
    while (leaders_[node] != node) node = leaders_[node] = leaders_[leaders_[node]];
    return node;
  }

  std::vector<uint32_t> leaders_;
  std::set<std::pair<uint32_t, uint32_t>> edges_;
};

}  // namespace

void forEachInput(Operation& op, FunctionRef<void(Use&)> visit) {
  for (Use& use : op.uses()) visit(use);
  forEachCapture(op, visit);
}

StatementGraph::StatementGraph(AffineForOp loop, const Dependences& dependences,
                               FunctionRef<bool(Value*)> canPass,
                               FunctionRef<bool(const Dependence&, bool isBackward)> counts)
    : loop_(loop) {
  Block& body = loop.body();
  for (Operation& op : body.ops())
    if (&op != &loop.yield()) nodes_.push_back({static_cast<uint32_t>(nodes_.size()), &op});
  for (Value* carried : loop.carriedArguments())
    nodes_.push_back({static_cast<uint32_t>(nodes_.size()), nullptr, carried, true});
  for (Statement& node : nodes_)
    if (node.op) ofOp_[node.op] = &node;
  firstUsers_.resize(nodes_.size());

  KnownEdges edges(nodes_.size());
  std::vector<bool> isDisturbed(nodes_.size());
  auto positionOf = [&](const Access& access) { return statementOf(*access.op)->position; };
  isComplete_ = dependences.forEach(
      [&](const Dependence& dependence) {
        uint32_t from = positionOf(*dependence.source), to = positionOf(*dependence.target);
        isDisturbed[from] = isDisturbed[to] = true;
        if (counts(dependence, from > to) && !edges.implies(from, to)) {
          edges.add(from, to);
          nodes_[to].predecessors.push_back(&nodes_[from]);
        }
        return edges.size() <= kMostEdgesOfOp * nodes_.size();
      },
      [&](const Access& source, const Access& target) {
        return !edges.implies(positionOf(source), positionOf(target));
      });

  for (Statement& node : nodes_) {
    if (node.op) {
      Operation& op = *node.op;
      node.hasOutcome = leavesTrace(op);
      bool needsStatement = std::ranges::any_of(
          op.operands(), [&](Value* operand) { return definerOf(operand) != nullptr; });
      if (!needsStatement && !node.hasOutcome && !isDisturbed[node.position] &&
          op.numRegions() == 0 && !mayHaveEffect(op, EffectKind::Allocate)) {
        ofOp_.erase(&op);
        continue;
      }
      forEachInput(op, [&](Use& use) { addValueEdges(node, use.get(), canPass); });
    } else {
      addValueEdges(node, loop.yield().operand(node.carried->index() - 1), canPass);
    }
    statements_.push_back(&node);
  }
  // An op that may never end keeps all later work from being done.
  for (Statement* endless : statements_)
    if (endless->op && mayNotEnd(*endless->op)) {
      for (Statement* other : statements_) other->predecessors.push_back(endless);
      endless->predecessors = statements_;
      break;
    }
}

void StatementGraph::addValueEdges(Statement& user, Value* value,
                                   FunctionRef<bool(Value*)> canPass) {
  Statement* definer = definerOf(value);
  if (!definer || definer == &user) return;
  user.predecessors.push_back(definer);
  if (!canPass(value)) definer->predecessors.push_back(&user);
  if (!firstUsers_[definer->position]) firstUsers_[definer->position] = &user;
}

Statement* StatementGraph::statementOf(const Operation& op) const {
  return ofOp_.lookup(loop_.body().ancestorOf(&op));
}

Statement* StatementGraph::definerOf(Value* value) const {
  if (value->parentBlock() != &loop_.body() || value == loop_.inductionVariable()) return nullptr;
  if (!value->isBlockArgument()) return ofOp_.lookup(value->definingOp());
  return const_cast<Statement*>(&nodes_[nodes_.size() - loop_->numResults() + value->index() - 1]);
}

void StatementGraph::tieValuesToUsers() {
  for (Statement* statement : statements_)
    if (Statement* user = firstUsers_[statement->position]; user && !statement->hasOutcome)
      statement->predecessors.push_back(user);
}

// The search finishes a component after those that it leads to, so it follows edges backward.
std::vector<std::vector<Statement*>> StatementGraph::components() const {
  std::vector<std::vector<Statement*>> found;
  forEachComponent<Statement>(
      statements_,
      [](Statement* node, std::vector<Statement*>& next) { append(next, node->predecessors); },
      [&](Span<Statement*> component) { found.push_back(toVector(component)); });
  return found;
}

}  // namespace minir
