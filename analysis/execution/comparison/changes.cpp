#include "analysis/execution/comparison/changes.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "analysis/execution/comparison/survey.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/interfaces/structured.h"

namespace minir::execution {
namespace {

unsigned countedLoopsOf(Operation& op) {
  if (const Structured* nest = op.as<Structured>()) return nest->iteratorTypes(op).size();
  const LoopLike* loop = op.as<LoopLike>();
  return loop ? loop->inductionVariables(op).size() : 0;
}

/// Whether the region itself changes memory or passes on a value, its nested regions aside.
bool doesWork(Region& region) {
  for (Block& block : region.blocks())
    for (Operation& op : block.ops())
      if (op.has(Trait::Terminator) ? op.numOperands() > 0
                                    : op.numRegions() == 0 && op.numResults() == 0)
        return true;
  return false;
}

/// For each block that can be reached, its place in a postorder. An edge to a block that is no
/// earlier in that order closes a loop.
BlockMap<size_t> postorderOf(Region& region) {
  BlockMap<size_t> places;
  BlockSet seen;
  seen.insert(&region.front());
  size_t count = 0;
  for (std::vector<std::pair<Block*, size_t>> path{{&region.front(), 0}}; !path.empty();) {
    auto [block, next] = path.back();
    ++path.back().second;
    if (next == block->successors().size()) {
      places[block] = count++;
      path.pop_back();
    } else if (seen.insert(block->successors()[next])) {
      path.emplace_back(block->successors()[next], 0);
    }
  }
  return places;
}

class OutlineWriter {
 public:
  OutlineWriter(HashMap<const Node*, uint64_t>& nodeHashes, Coverage& coverage)
      : nodeHashes_(nodeHashes), coverage_(coverage) {}

  Outline write(Operation& function) && {
    uint64_t body = hashRegion(function.region(), 0);
    outline_.fingerprint = hashCombine(body, hashHeader(function));
    return std::move(outline_);
  }

 private:
  /// By its structure, since the two programs may have different contexts.
  uint64_t hashNode(Interned node) {
    if (!node) return 0;
    if (const uint64_t* known = nodeHashes_.find(node.node())) return *known;
    uint64_t hash = hashCombine(static_cast<uint64_t>(node.kind()) + 1,
                                DefaultHash<std::string_view>()(node.textPart()));
    for (int64_t number : node.numberParts()) hash = hashCombine(hash, number);
    for (Type part : node.typeParts()) hash = hashCombine(hash, hashNode(part));
    for (Attr part : node.attrParts()) hash = hashCombine(hash, hashNode(part));
    for (AffineExpr part : node.exprParts()) hash = hashCombine(hash, hashNode(part));
    return nodeHashes_[node.node()] = hash;
  }

  /// All of an op but its regions.
  uint64_t hashHeader(Operation& op) {
    uint64_t hash = hashCombine(DefaultHash<std::string_view>()(op.name()), hashNode(op.attrs()));
    for (Attr property : op.properties()) hash = hashCombine(hash, hashNode(property));
    for (Value* operand : op.operands()) hash = hashCombine(hash, values_.lookup(operand));
    for (Value* result : op.results()) hash = hashCombine(hash, hashNode(result->type()));
    for (Block* successor : op.successors()) hash = hashCombine(hash, blocks_.lookup(successor));
    return hash;
  }

  /// `context` stands for the ops around it.
  uint64_t hashRegion(Region& region, uint64_t context) {
    uint64_t place = context, hash = 1;
    for (Block& block : region.blocks()) {
      blocks_[&block] = place = hashCombine(place, 1);
      for (Value* argument : block.arguments())
        values_[argument] =
            hashCombine(hashCombine(place, argument->index() + 1), hashNode(argument->type()));
    }
    BlockMap<uint64_t> contents;
    for (Block& block : region.blocks()) {
      uint64_t content = blocks_[&block], lastEffect = 0;
      for (Operation& op : block.ops())
        content = hashCombine(content, hashOp(op, blocks_[&block], lastEffect));
      hash = hashCombine(hash, contents[&block] = content);
    }
    if (!region.empty() && !region.hasOneBlock()) addEdges(region, contents);
    return hash;
  }

  /// An op with effects also depends on where it stands among the others that have some.
  uint64_t hashOp(Operation& op, uint64_t context, uint64_t& lastEffect) {
    uint64_t header = hashHeader(op), hash = header;
    if (!op.has(Trait::NoMemoryEffects))
      hash = hashCombine(hash, std::exchange(lastEffect, header));
    size_t firstGoal = outline_.goals.size();
    std::vector<int64_t> regionSites = addSites(op);
    size_t endGoal = outline_.goals.size(), firstWorker = workers_.size();
    bool worksItself = false;
    uint64_t place = hashCombine(context, hash);
    std::vector<uint64_t> contents;
    for (Region& region : op.regions()) {
      uint64_t inner = hashCombine(hashCombine(context, header), region.index() + 1);
      hash = hashCombine(hash, contents.emplace_back(hashRegion(region, inner)));
      if (!doesWork(region)) continue;
      worksItself = true;
      if (regionSites[region.index()] >= 0) workers_.push_back(regionSites[region.index()]);
    }
    for (size_t index = firstGoal; index < endGoal; ++index) {
      Goal& goal = outline_.goals[index];
      Site& site = coverage_[goal.site];
      // One arm of a branch may change without the other, and so may one side of a `select`.
      if (opcodeOf(&op) == Opcode::Select) {
        uint64_t side = hashCombine(values_.lookup(op.operand(0)), goal.need);
        goal.fingerprint =
            hashCombine(side, values_.lookup(op.operand(goal.need == kLess ? 1 : 2)));
        continue;
      }
      bool isArm = site.kind == Site::Kind::Region && !op.is<LoopLike>();
      goal.fingerprint =
          hashCombine(hashCombine(place, isArm ? contents[site.index] : hash), index - firstGoal);
      if (site.kind == Site::Kind::Loop && !worksItself)
        site.workers = toVector(Span<size_t>(workers_).dropFront(firstWorker));
    }
    for (Value* result : op.results()) values_[result] = hashCombine(hash, result->index() + 1);
    return hash;
  }

  size_t addSite(Site site, Span<int64_t> needs) {
    size_t index = coverage_.add(std::move(site));
    for (int64_t need : needs) outline_.goals.push_back({index, need});
    return index;
  }

  /// Returns the site of each region; -1 where it has none.
  std::vector<int64_t> addSites(Operation& op) {
    if (isComparison(op)) {
      size_t site = addSite({&op, Site::Kind::Comparison}, {kEqual, kLess});
      // A true condition is -1.
      if (op.numOperands() == 2) outline_.goals.push_back({site, kGreater});
      if (op.operand(0)->type().elementTypeOrSelf().isFloat())
        outline_.goals.push_back({site, kUnordered});
    }
    std::vector<int64_t> regionSites(op.numRegions(), -1);
    if (op.numRegions() == 0) return regionSites;
    const LoopLike* loop = op.as<LoopLike>();
    unsigned numLoops = countedLoopsOf(op);
    for (Region& region : op.regions()) {
      // The combiners of a reduction run whenever the body does.
      if (op.has(Trait::Terminator) || (region.empty() && !op.is<RegionBranch>())) continue;
      size_t site = addSite({&op, Site::Kind::Region, region.index()}, {1});
      regionSites[region.index()] = static_cast<int64_t>(site);
      // A parallel loop over no dimensions runs just once.
      if (loop && numLoops == 0 && !loop->isParallel(op) && &region == &loop->loopBody(op))
        outline_.goals.push_back({site, 2});
    }
    for (unsigned index = 0; index < numLoops; ++index)
      addSite({&op, Site::Kind::Loop, index}, {2});
    return regionSites;
  }

  void addEdges(Region& region, const BlockMap<uint64_t>& contents) {
    BlockMap<size_t> postorder = postorderOf(region);
    for (Block& block : region.blocks()) {
      if (!postorder.contains(&block)) continue;
      for (unsigned index = 0; index < block.successors().size(); ++index) {
        Block* target = block.successors()[index];
        size_t site = coverage_.add({block.back(), Site::Kind::Edge, index});
        uint64_t hash =
            hashCombine(hashCombine(hashHeader(*block.back()), contents.lookup(target)), index + 1);
        outline_.goals.push_back({site, 1, hash});
        if (postorder[target] >= postorder[&block])
          outline_.goals.push_back({site, 2, hashCombine(hash, contents.lookup(&block))});
      }
    }
  }

  HashMap<const Node*, uint64_t>& nodeHashes_;
  Coverage& coverage_;
  Outline outline_;
  ValueMap<uint64_t> values_;
  BlockMap<uint64_t> blocks_;
  std::vector<size_t> workers_;  // The sites of the regions so far that do work.
};

void markThoseMissingFrom(const Outline& other, Outline& outline) {
  HashMap<uint64_t, int64_t> counts;
  for (const Goal& goal : other.goals) ++counts[goal.fingerprint];
  for (Goal& goal : outline.goals) goal.isChanged = counts[goal.fingerprint]-- <= 0;
}

}  // namespace

bool Goal::isMet(const Coverage& coverage) const {
  const Site& watched = coverage[site];
  return watched.kind == Site::Kind::Comparison ? (watched.reach & need) != 0
                                                : watched.reach >= need;
}

Outline Outliner::outline(Operation& function, Coverage& coverage) {
  return OutlineWriter(nodeHashes_, coverage).write(function);
}

void markChanges(Outline& before, Outline& after) {
  markThoseMissingFrom(after, before);
  markThoseMissingFrom(before, after);
}

}  // namespace minir::execution
