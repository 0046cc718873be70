// The trees come from Lengauer and Tarjan's algorithm in its simple form, O(m log n), with explicit
// stacks. Both directions share it: node 0 is a virtual root, with an edge to the entry or to each
// exit.
#include "ir/dominance.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace minir {
namespace {

using Adjacency = std::vector<std::vector<unsigned>>;
constexpr unsigned kNoNode = ~0U;

/// Calls `enter(node, parent)` and `leave(node)` along a depth-first walk from node 0.
void walkDepthFirst(const Adjacency& edges, FunctionRef<void(unsigned, unsigned)> enter,
                    FunctionRef<void(unsigned)> leave) {
  std::vector<bool> seen(edges.size());
  std::vector<std::pair<unsigned, size_t>> path{{0, 0}};
  seen[0] = true;
  enter(0, kNoNode);
  while (!path.empty()) {
    auto& [node, nextEdge] = path.back();
    if (nextEdge == edges[node].size()) {
      leave(node);
      path.pop_back();
    } else if (unsigned target = edges[node][nextEdge++]; !seen[target]) {
      seen[target] = true;
      enter(target, node);
      path.emplace_back(target, 0);
    }
  }
}

/// A region's blocks as the nodes 1, 2, ..., and its branches as edges, reversed if `isPost`.
struct BranchGraph {
  BranchGraph(const Region& region, bool isPost) {
    for (Block& block : region.blocks()) {
      nodes[&block] = static_cast<unsigned>(blocks.size());
      blocks.push_back(&block);
    }
    edges.resize(blocks.size());
    for (unsigned node = 1; node < blocks.size(); ++node) {
      if (isPost ? blocks[node]->successors().empty() : node == 1) edges[0].push_back(node);
      for (Block* successor : blocks[node]->successors()) {
        if (isPost)
          edges[nodes[successor]].push_back(node);
        else
          edges[node].push_back(nodes[successor]);
      }
    }
  }

  std::vector<Block*> blocks{nullptr};
  BlockMap<unsigned> nodes;
  Adjacency edges;
};

/// The forest of nodes handled so far, which finds the least semidominator on the path to a root.
class SemidominatorForest {
 public:
  explicit SemidominatorForest(const std::vector<unsigned>& semi)
      : semi_(semi), ancestor_(semi.size(), kNoNode), best_(semi.size()) {
    std::iota(best_.begin(), best_.end(), 0);
  }

  void link(unsigned parent, unsigned node) { ancestor_[node] = parent; }

  unsigned leastOnPath(unsigned node) {
    for (unsigned at = node; ancestor_[at] != kNoNode && ancestor_[ancestor_[at]] != kNoNode;
         at = ancestor_[at])
      path_.push_back(at);
    for (; !path_.empty(); path_.pop_back()) {
      unsigned at = path_.back();
      if (semi_[best_[ancestor_[at]]] < semi_[best_[at]]) best_[at] = best_[ancestor_[at]];
      ancestor_[at] = ancestor_[ancestor_[at]];
    }
    return best_[node];
  }

 private:
  const std::vector<unsigned>& semi_;
  std::vector<unsigned> ancestor_;
  std::vector<unsigned> best_;
  std::vector<unsigned> path_;
};

/// The immediate dominator of each node; `kNoNode` for node 0 and those that it does not reach.
std::vector<unsigned> immediateDominators(const Adjacency& edges) {
  std::vector<unsigned> preorder;
  std::vector<unsigned> parent(edges.size());
  std::vector<unsigned> semi(edges.size());  // As a position in `preorder`.
  Adjacency sources(edges.size());
  auto enter = [&](unsigned node, unsigned from) {
    parent[node] = from;
    semi[node] = static_cast<unsigned>(preorder.size());
    preorder.push_back(node);
    for (unsigned target : edges[node]) sources[target].push_back(node);
  };
  walkDepthFirst(edges, enter, [](unsigned) {});

  std::vector<unsigned> dominator(edges.size(), kNoNode);
  Adjacency semidominated(edges.size());
  SemidominatorForest forest(semi);
  for (size_t position = preorder.size() - 1; position > 0; --position) {
    unsigned node = preorder[position];
    for (unsigned source : sources[node])
      semi[node] = std::min(semi[node], semi[forest.leastOnPath(source)]);
    semidominated[preorder[semi[node]]].push_back(node);
    forest.link(parent[node], node);
    for (unsigned waiting : std::exchange(semidominated[parent[node]], {})) {
      unsigned least = forest.leastOnPath(waiting);
      dominator[waiting] = semi[least] < semi[waiting] ? least : parent[node];
    }
  }
  for (unsigned node : Span<unsigned>(preorder).dropFront())
    if (dominator[node] != preorder[semi[node]]) dominator[node] = dominator[dominator[node]];
  return dominator;
}

}  // namespace

class DominatorTree {
 public:
  DominatorTree(const Region& region, bool isPost) {
    BranchGraph graph(region, isPost);
    std::vector<unsigned> dominator = immediateDominators(graph.edges);
    Adjacency children(dominator.size());
    for (unsigned node = 1; node < dominator.size(); ++node)
      if (dominator[node] != kNoNode) children[dominator[node]].push_back(node);
    unsigned clock = 0;
    auto enter = [&](unsigned node, unsigned parent) {
      if (node != 0) places_[graph.blocks[node]] = {graph.blocks[parent], clock++, 0};
    };
    auto leave = [&](unsigned node) {
      if (node != 0) places_[graph.blocks[node]].left = clock++;
    };
    walkDepthFirst(children, enter, leave);
  }

  bool contains(const Block* block) const { return places_.contains(block); }
  Block* parentOf(const Block* block) const { return places_.lookup(block).parent; }
  bool isAncestor(const Block* a, const Block* b) const {
    const Place* outer = places_.find(a);
    const Place* inner = places_.find(b);
    return outer && inner && outer->entered <= inner->entered && inner->left <= outer->left;
  }

 private:
  struct Place {
    Block* parent = nullptr;
    unsigned entered = 0;
    unsigned left = 0;
  };
  BlockMap<Place> places_;
};

BlockMap<std::vector<Block*>> predecessors(const Region& region) {
  BlockMap<std::vector<Block*>> sources;
  for (Block& block : region.blocks())
    for (Block* successor : block.successors()) sources[successor].push_back(&block);
  return sources;
}

std::vector<Block*> reversePostOrder(const Region& region) {
  if (region.hasOneBlock()) return {&region.front()};
  BranchGraph graph(region, /*isPost=*/false);
  std::vector<Block*> order;
  auto leave = [&](unsigned node) {
    if (node != 0) order.push_back(graph.blocks[node]);
  };
  walkDepthFirst(graph.edges, [](unsigned, unsigned) {}, leave);
  std::ranges::reverse(order);
  return order;
}

DominanceBase::DominanceBase(bool isPost) : isPost_(isPost) {}
DominanceBase::~DominanceBase() = default;

const DominatorTree& DominanceBase::treeOf(const Region& region) {
  std::unique_ptr<DominatorTree>& tree = trees_[&region.front()];
  if (!tree) tree = std::make_unique<DominatorTree>(region, isPost_);
  return *tree;
}

Block* DominanceBase::immediateDominator(const Block* block) {
  return block->region()->hasOneBlock() ? nullptr : treeOf(*block->region()).parentOf(block);
}

bool DominanceBase::isReachable(const Block* block) {
  return block->region()->hasOneBlock() || treeOf(*block->region()).contains(block);
}

Block* DominanceBase::nearestCommonDominator(Block* a, Block* b) {
  while (a && !blockDominates(a, b)) {
    if (!isReachable(a) && a->region() == b->region()) return b;
    if (a->region()->contains(b->region()))
      a = immediateDominator(a);
    else
      a = a->parentOp()->block();
  }
  return a;
}

bool DominanceBase::blockDominates(const Block* a, const Block* b) {
  while (b && b->region() != a->region()) b = b->parentOp() ? b->parentOp()->block() : nullptr;
  if (!b || a == b) return a == b;
  const DominatorTree& tree = treeOf(*a->region());
  // A block that never reaches an exit is post-dominated by nothing: no later op is sure to run.
  return tree.contains(b) ? tree.isAncestor(a, b) : !isPost_;
}

bool DominanceBase::opProperlyDominates(const Operation* a, const Operation* b,
                                        bool enclosingCounts) {
  const Region* region = a->parentRegion();
  if (!region) return enclosingCounts && a != b && a->contains(b);
  const Operation* peer = region->ancestorOf(b);
  if (!peer) return false;
  if (peer->block() != a->block()) return blockDominates(a->block(), peer->block());
  if (region->isGraph()) return true;
  if (peer == a) return enclosingCounts && a != b;
  return a->isBefore(peer) != isPost_;
}

bool DominanceInfo::properlyDominates(const Value* value, const Operation* user) {
  if (const Operation* definer = value->definingOp())
    return opProperlyDominates(definer, user, /*enclosingCounts=*/false);
  return blockDominates(value->parentBlock(), user->block());
}

}  // namespace minir
