#include "analysis/bufferization/in_place_analysis.h"

#include <algorithm>
#include <optional>

#include "analysis/bufferization/interval_tree.h"

namespace minir {
namespace {

class InPlaceSearch {
 public:
  InPlaceSearch(const TensorGraph& graph, ConflictRules& rules, OneShotAnalysisState& state);

  std::optional<BufferConflict> findConflict(const TensorOperand& operand);
  void putInPlace(const TensorOperand& operand);

 private:
  struct AliasSet {
    IntervalTrees<LiveRange>::Set liveRanges;
    IntervalTrees<TensorOperand>::Set writes;
    Value* readOnly = nullptr;  // One such member, if there are any.
    Use* riskyWrite = nullptr;  // One write that could change a read-only member.
  };
  static constexpr OpInterval kAlways = {0, UINT32_MAX};

  AliasSet& setOf(Value* value) { return sets_[state_.aliasSetOf(value)]; }
  AliasSet& setOfAliases(const TensorOperand& operand) {
    return setOf((operand.aliases.empty() ? operand.tensor : operand.aliases[0])->value);
  }
  void merge(Value* a, Value* b);

  std::optional<BufferConflict> findReadOnlyWrite(const TensorOperand& operand);
  bool testPair(const LiveRange& range, const TensorOperand& write);
  bool testWrite(const AliasSet& live, const TensorOperand& write);
  bool testSets(const AliasSet& live, const AliasSet& written);

  ConflictRules& rules_;
  OneShotAnalysisState& state_;
  IntervalTrees<LiveRange> liveRanges_;
  IntervalTrees<TensorOperand> writes_;
  ValueMap<AliasSet> sets_;  // By leader.
  std::optional<BufferConflict> found_;
};

InPlaceSearch::InPlaceSearch(const TensorGraph& graph, ConflictRules& rules,
                             OneShotAnalysisState& state)
    : rules_(rules), state_(state) {
  for (const LiveRange& range : rules.liveRanges())
    liveRanges_.insert(setOf(range.operand->tensor->value).liveRanges, range.interval, range);
  for (const TensorNode& tensor : graph.tensors())
    if (tensor.isReadOnly) setOf(tensor.value).readOnly = tensor.value;
  for (const TensorNode& tensor : graph.tensors())
    if (Value* twin = tensor.model->twin(tensor.value, state)) merge(tensor.value, twin);
  // The aliases of one operand share a buffer even if that is a copy.
  for (const TensorOperand& operand : graph.operands())
    for (size_t i = 1; i < operand.aliases.size(); ++i)
      merge(operand.aliases[i]->value, operand.aliases[0]->value);
}

void InPlaceSearch::merge(Value* a, Value* b) {
  if (state_.areAliasingBufferizedValues(a, b)) return;
  AliasSet ofA = setOf(a);
  AliasSet ofB = setOf(b);
  state_.unionAliasSets(a, b);
  setOf(a) = {.liveRanges = liveRanges_.merge(ofA.liveRanges, ofB.liveRanges),
              .writes = writes_.merge(ofA.writes, ofB.writes),
              .readOnly = ofA.readOnly ? ofA.readOnly : ofB.readOnly,
              .riskyWrite = ofA.riskyWrite ? ofA.riskyWrite : ofB.riskyWrite};
}

void InPlaceSearch::putInPlace(const TensorOperand& operand) {
  if (!operand.aliases.empty()) merge(operand.tensor->value, operand.aliases[0]->value);
  if (!operand.access.writes) return;
  AliasSet& set = setOf(operand.tensor->value);
  writes_.insert(set.writes, operand.interval, operand);
  if (rules_.mayWriteReadOnly(operand)) set.riskyWrite = operand.use;
}

std::optional<BufferConflict> InPlaceSearch::findConflict(const TensorOperand& operand) {
  if (std::optional<BufferConflict> conflict = findReadOnlyWrite(operand)) return conflict;
  const AliasSet& before = setOf(operand.tensor->value);
  const AliasSet& after = setOfAliases(operand);
  bool merges = &before != &after;
  found_.reset();
  bool foundTwo = (operand.access.writes &&
                   (testWrite(before, operand) || (merges && testWrite(after, operand)))) ||
                  (merges && (testSets(before, after) || testSets(after, before)));
  if (found_) found_->isOnlyOne = !foundTwo;
  return found_;
}

std::optional<BufferConflict> InPlaceSearch::findReadOnlyWrite(const TensorOperand& operand) {
  const AliasSet& before = setOf(operand.tensor->value);
  const AliasSet& after = setOfAliases(operand);
  Value* readOnly = before.readOnly ? before.readOnly : after.readOnly;
  Use* write = after.riskyWrite ? after.riskyWrite : before.riskyWrite;
  if (operand.access.writes && rules_.mayWriteReadOnly(operand)) write = operand.use;
  if (!readOnly || !write) return std::nullopt;
  return BufferConflict{.kind = BufferConflict::Kind::ReadOnly, .value = readOnly, .write = write};
}

// These tests record the first conflict and return true at the second. Advice on how to avoid a
// copy is only given if there is no second conflict.
bool InPlaceSearch::testPair(const LiveRange& range, const TensorOperand& write) {
  std::optional<BufferConflict> conflict = rules_.findConflict(range, write);
  if (!conflict) return false;
  if (found_) return true;
  found_ = conflict;
  return false;
}

bool InPlaceSearch::testWrite(const AliasSet& live, const TensorOperand& write) {
  return liveRanges_.search(live.liveRanges, write.interval,
                            [&](const LiveRange& range) { return testPair(range, write); });
}

bool InPlaceSearch::testSets(const AliasSet& live, const AliasSet& written) {
  if (written.writes.size <= live.liveRanges.size)
    return writes_.search(written.writes, kAlways,
                          [&](const TensorOperand& write) { return testWrite(live, write); });
  return liveRanges_.search(live.liveRanges, kAlways, [&](const LiveRange& range) {
    return writes_.search(written.writes, range.interval,
                          [&](const TensorOperand& write) { return testPair(range, write); });
  });
}

}  // namespace

std::vector<const TensorOperand*> decisionOrder(const TensorGraph& graph,
                                                AnalysisHeuristic heuristic) {
  std::vector<const TensorOperand*> order;
  for (const TensorOperand& operand : graph.operands())
    if (operand.needsDecision()) order.push_back(&operand);
  // From the bottom, a loop's body comes before its initial values and a write before the slice
  // that it writes to. So a copy tends to be made once, outside the loop, and only of the slice.
  if (heuristic == AnalysisHeuristic::BottomUp) std::ranges::reverse(order);
  std::ranges::stable_partition(
      order, [](const TensorOperand* operand) { return operand->access.mustBeInPlace; });
  return order;
}

void decideInPlace(const TensorGraph& graph, ConflictRules& rules, OneShotAnalysisState& state) {
  InPlaceSearch search(graph, rules, state);
  for (const TensorOperand* operand : decisionOrder(graph, state.options().heuristic)) {
    const TensorAccess& access = operand->access;
    BufferCopy copy = {.operand = operand->use, .isOfSlice = access.isSliced && !access.writes};
    if (state.options().copyBeforeWrite && access.writes && !access.mustBeInPlace) {
      copy.reason = CopyReason::Requested;
      state.addCopy(copy);
    } else if (std::optional<BufferConflict> conflict = search.findConflict(*operand)) {
      copy.conflict = *conflict;
      state.addCopy(copy);
    } else {
      search.putInPlace(*operand);
    }
  }
}

}  // namespace minir
