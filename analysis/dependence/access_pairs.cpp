#include "analysis/dependence/access_pairs.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/control_flow/region_graph.h"
#include "analysis/dependence/subscript_index.h"
#include "ir/containers/hash_map.h"

namespace minir {
namespace {

/// With fewer accesses, looking for repeats costs more than it saves.
constexpr size_t kAccessesWorthComparing = 16;
/// The same for looking for accesses that are copies of each other.
constexpr size_t kAccessesWorthThinning = 64;
/// Trying so many partners of an access is as quick as looking them up.
constexpr size_t kPartnersWorthIndexing = 32;
/// Where no two accesses are alike, remembering every pair would take quadratic memory.
constexpr size_t kMostPairsRemembered = 50'000;

/// Remembers pairs of accesses by their shapes and by the differences of their constants.
class RepeatedPairs {
 public:
  RepeatedPairs(Span<Access> accesses, Span<std::vector<LinearExpr>> times)
      : accesses_(accesses), times_(times), shapes_(accesses.size(), kUnseen) {}

  bool isRepeat(size_t source, size_t target) {
    const Access &from = accesses_[source], &to = accesses_[target];
    key_ = {shapeOf(source), shapeOf(target), from.op == to.op ? 0 : source < target ? 1 : -1};
    if (!appendGaps(elementOf(source), elementOf(target)) ||
        !appendGaps(timeOf(source), timeOf(target)))
      return false;
    return seen_.size() < kMostPairsRemembered ? !seen_.insert(key_).second : seen_.contains(key_);
  }
  void forgetLast() { seen_.erase(key_); }

  /// For each access in `range`, whether an earlier and a later one of its group are just like it.
  /// Each pair that starts from it then repeats one that starts from those.
  std::vector<bool> findMiddleCopies(AccessPairs::Range range, Span<size_t> groupOf) {
    std::vector<bool> isMiddle(range.end - range.begin);
    HashMap<std::vector<int64_t>, std::optional<size_t>, KeyHash> latestCopy;
    for (size_t index = range.begin; index < range.end; ++index) {
      key_ = {shapeOf(index), static_cast<int64_t>(groupOf[index])};
      for (Span<LinearExpr> exprs : {elementOf(index), timeOf(index)})
        for (const LinearExpr& expr : exprs) key_.push_back(expr.constant());
      auto [latest, isFirst] = latestCopy.insert(key_);
      if (*latest) isMiddle[**latest - range.begin] = true;
      if (!isFirst) *latest = index;
    }
    return isMiddle;
  }

 private:
  static constexpr int64_t kUnseen = -1;
  struct KeyHash {
    size_t operator()(const std::vector<int64_t>& key) const {
      return std::accumulate(key.begin(), key.end(), uint64_t{0}, hashCombine);
    }
  };

  Span<LinearExpr> elementOf(size_t index) const {
    return accesses_[index].element ? *accesses_[index].element : Span<LinearExpr>();
  }
  Span<LinearExpr> timeOf(size_t index) const {
    return times_.empty() ? Span<LinearExpr>() : times_[index];
  }

  bool appendGaps(Span<LinearExpr> a, Span<LinearExpr> b) {
    for (size_t index = 0; index < std::min(a.size(), b.size()); ++index) {
      CheckedInt gap = CheckedInt(a[index].constant()) - b[index].constant();
      if (gap.overflowed()) return false;
      key_.push_back(*gap.get());
    }
    return true;
  }

  /// The first access that differs from this one in nothing but constants.
  int64_t shapeOf(size_t index) {
    if (shapes_[index] != kUnseen) return shapes_[index];
    const Access& access = accesses_[index];
    uint64_t key = hashCombine(access.op->block()->id(), access.base ? access.base->id() : 0);
    for (const LinearExpr& subscript : elementOf(index))
      for (auto [variable, coefficient] : subscript.terms()) key = hashCombine(key, coefficient);
    for (const AffineSystem::Binding& binding : access.domain.system.bindings())
      key = hashCombine(key, binding.value->id());
    std::vector<size_t>& candidates = shapesByHash_[key];
    for (size_t other : candidates)
      if (haveSameShape(index, other)) return shapes_[index] = other;
    candidates.push_back(index);
    return shapes_[index] = index;
  }

  bool haveSameShape(size_t first, size_t second) const {
    auto sameTerms = [](const LinearExpr& a, const LinearExpr& b) {
      return a.terms() == b.terms() && !a.overflowed() && !b.overflowed();
    };
    const Access &a = accesses_[first], &b = accesses_[second];
    return a.op->block() == b.op->block() && a.base == b.base && a.isWrite == b.isWrite &&
           a.isPartial == b.isPartial && a.element.has_value() == b.element.has_value() &&
           std::ranges::equal(elementOf(first), elementOf(second), sameTerms) &&
           std::ranges::equal(timeOf(first), timeOf(second), sameTerms) &&
           a.domain.system == b.domain.system;
  }

  Span<Access> accesses_;
  Span<std::vector<LinearExpr>> times_;
  std::vector<int64_t> shapes_;
  HashMap<uint64_t, std::vector<size_t>> shapesByHash_;
  HashMap<std::vector<int64_t>, bool, KeyHash> seen_;
  std::vector<int64_t> key_;
};

}  // namespace

bool AccessPair::mayDependAt(unsigned depth) const {
  for (std::optional<int64_t> outer : distances.takeFront(depth))
    if (outer.value_or(0) != 0) return false;
  if (depth < numCommonLoops()) return distances[depth].value_or(1) > 0;
  return &source < &target && source.op != target.op &&
         (source.op->block() == target.op->block() ||
          !insideMutuallyExclusiveRegions(*source.op, *target.op));
}

AccessPairs::AccessPairs(MemoryModel& memory, std::vector<Access> accesses)
    : memory_(&memory), accesses_(std::move(accesses)) {
  HashMap<uint64_t, size_t> groupOfKey;
  groupOf_.reserve(accesses_.size());
  groups_.reserve(accesses_.size());
  for (const Access& access : accesses_) {
    size_t index = groupOf_.size();
    // Accesses that may go to several buffers have a group for each memref, or one of their own.
    uint64_t key = access.buffers.size() == 1 ? access.buffers.front().key()
                   : access.base              ? ~uint64_t{access.base->id()}
                                              : ~(uint64_t{1} << 32 | index);
    auto [group, isNew] = groupOfKey.insert(key, groups_.size());
    if (isNew) groups_.emplace_back();
    groups_[*group].buffers.insert(access.buffers);
    groups_[*group].members.push_back(index);
    if (access.isWrite) groups_[*group].writers.push_back(index);
    groupOf_.push_back(*group);
  }
  linkGroups(memory);
  for (Group& group : groups_)
    if (group.writers.size() > kPartnersWorthIndexing)
      group.bySubscript = std::make_shared<SubscriptIndex>(accesses_, group.members);
}

// Two groups of one allocation or global each cannot overlap, so they are never compared.
void AccessPairs::linkGroups(MemoryModel& memory) {
  auto isIdentified = [](const Group& group) {
    return group.buffers.size() == 1 && group.buffers.front().isIdentified();
  };
  for (size_t index = 0; index < groups_.size(); ++index) {
    Group& group = groups_[index];
    if (!group.writers.empty()) group.neighbours.push_back(index);
    std::vector<Value*> assumed = memory.collectAssumptions([&] {
      for (size_t writer : group.writers)
        if (accesses_[writer].element) memory.mayOverlapItself(accesses_[writer].base);
    });
    if (!assumed.empty()) group.assumedApart.push_back({index, assumed});
    for (size_t other = 0; other < groups_.size() && !isIdentified(group); ++other) {
      if (other <= index && !isIdentified(groups_[other])) continue;
      if (group.writers.empty() && groups_[other].writers.empty()) continue;
      bool mayShare = false;
      assumed = memory.collectAssumptions(
          [&] { mayShare = mayShareBuffer(memory, group.buffers, groups_[other].buffers); });
      if (mayShare) {
        group.neighbours.push_back(other);
        groups_[other].neighbours.push_back(index);
      } else if (!assumed.empty()) {
        group.assumedApart.push_back({other, assumed});
        groups_[other].assumedApart.push_back({index, assumed});
      }
    }
  }
}

// The accesses of `group` in `range` that would conflict with this one on a common element.
Span<size_t> AccessPairs::partnersIn(const Group& group, size_t access, Range range) const {
  Span<size_t> all = accesses_[access].isWrite ? group.members : group.writers;
  return all
      .takeFront(std::ranges::lower_bound(all, std::max(range.begin, range.end)) - all.begin())
      .dropFront(std::ranges::lower_bound(all, range.begin) - all.begin());
}

void AccessPairs::noteAssumptions(size_t access, Range range,
                                  Dependences::Filter isRelevant) const {
  auto matters = [&](size_t partner) {
    return !isRelevant || isRelevant(accesses_[access], accesses_[partner]);
  };
  for (const AssumedApart& apart : groups_[groupOf_[access]].assumedApart) {
    Span<size_t> partners = partnersIn(groups_[apart.group], access, range);
    if (partners.size() > kAccessesWorthComparing || std::ranges::any_of(partners, matters))
      memory_->assume(apart.arguments);
  }
}

// Visits the accesses in `range` that may conflict with this one; false if that was stopped.
bool AccessPairs::forEachPartner(size_t access, Range range, const Budget& budget,
                                 FunctionRef<bool(size_t)> visit) const {
  for (size_t neighbour : groups_[groupOf_[access]].neighbours) {
    const Group& group = groups_[neighbour];
    Span<size_t> partners = partnersIn(group, access, range);
    std::optional<std::vector<size_t>> fewer;
    if (group.bySubscript && partners.size() > kPartnersWorthIndexing)
      fewer = group.bySubscript->findPartners(access, partners.size() / 2);
    if (fewer) partners = *fewer;
    for (size_t partner : partners)
      if (partner >= range.begin && partner < range.end &&
          (!budget.spend(kWorkOfCheapTests) || !visit(partner)))
        return false;
  }
  return true;
}

void AccessPairs::forEach(const Selection& selection, const Budget& budget, Visit visit) const {
  Range range = {selection.range.begin, std::min(selection.range.end, accesses_.size())};
  std::optional<RepeatedPairs> repeats;
  if (range.end >= range.begin + kAccessesWorthComparing)
    repeats.emplace(accesses_, selection.times);
  std::vector<bool> isSkipped;
  if (!selection.isRelevant && range.end > range.begin + kAccessesWorthThinning)
    isSkipped = repeats->findMiddleCopies(range, groupOf_);
  KnownDistances distances;
  // Writes go first as sources, so that a flow dependence is the likeliest witness.
  for (bool isWrite : {true, false}) {
    for (size_t index = range.begin; index < range.end; ++index) {
      const Access& source = accesses_[index];
      if (source.isWrite != isWrite || (!isSkipped.empty() && isSkipped[index - range.begin]))
        continue;
      noteAssumptions(index, range, selection.isRelevant);
      bool goesOn = forEachPartner(index, range, budget, [&](size_t partner) {
        const Access& target = accesses_[partner];
        if (selection.isRelevant && !selection.isRelevant(source, target)) return true;
        if (!mayTouchSameElement(source, target, distances)) return true;
        if (repeats && repeats->isRepeat(index, partner)) return true;
        Next next = visit({source, target, distances});
        if (repeats && next == Next::KeepRepeats) {
          repeats->forgetLast();
          isSkipped.clear();
        }
        return next != Next::Stop;
      });
      if (!goesOn) return;
    }
  }
}

void AccessPairs::forEachTo(const Access& target, Range sources, const Budget& budget,
                            Visit visit) const {
  KnownDistances distances;
  noteAssumptions(indexOf(target), sources, {});
  forEachPartner(indexOf(target), sources, budget, [&](size_t partner) {
    const Access& source = accesses_[partner];
    return !mayTouchSameElement(source, target, distances) ||
           visit({source, target, distances}) != Next::Stop;
  });
}

}  // namespace minir
