#include "analysis/dependence/conflict_search.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace minir {
namespace {

/// After so many doubts the answer is "unknown", whether or not a witness is still to come.
constexpr int kMostDoubts = 32;

void addWitness(Conflict& conflict, const AccessRelation& relation, Span<int64_t> point) {
  auto valueOf = [&](const LinearExpr& expr) { return expr.evaluate(point).orMax(); };
  const Access &source = relation.source(), &target = relation.target();
  conflict.element = mapToVector(*source.element, valueOf);
  for (unsigned depth = 0; depth < source.domain.loops.size(); ++depth)
    if (Value* variable = source.domain.loops[depth].inductionVariable)
      conflict.source.iteration.emplace_back(variable, valueOf(relation.sourceLoop(depth)));
  for (unsigned depth = 0; depth < target.domain.loops.size(); ++depth) {
    Value* variable = target.domain.loops[depth].inductionVariable;
    if (!variable) continue;
    conflict.target.iteration.emplace_back(variable, valueOf(relation.targetLoop(depth)));
    if (depth < source.numCommonLoops(target))
      conflict.distance.push_back(valueOf(relation.distance(depth)));
  }
  for (const AffineSystem::Binding& binding : relation.system.bindings()) {
    std::pair entry(binding.value, point[binding.variable]);
    if (!contains(conflict.source.iteration, entry)) conflict.parameters.push_back(entry);
  }
}

}  // namespace

ConflictSearch::ConflictSearch(Conflict::Finding finding, Span<Access> accesses,
                               const Budget& budget)
    : finding_(finding), budget_(budget) {
  if (!accesses.empty()) loc_ = accesses.front().op->loc();
  auto deep =
      std::ranges::find_if(accesses, [](const Access& each) { return each.domain.isTruncated; });
  if (deep == accesses.end()) return;
  best_ = {.doubt = Note{deep->op->loc(),
                         fmt::format("loops are nested more than {} deep", Domain::kDeepestNest)}};
  isOver_ = true;
}

std::optional<Conflict> ConflictSearch::take() {
  if (!isOver_ && budget_.isSpent())
    return Conflict{.doubt = Note{loc_, std::string(Budget::kReason)}};
  return std::move(best_);
}

Polyhedron::Sample ConflictSearch::solve(const AccessRelation& relation) {
  budget_.spend(kWorkOfRelation);
  return goesOn() ? relation.sample(budget_) : Polyhedron::Sample{Answer::No};
}

void ConflictSearch::test(const AccessRelation& relation, Span<LinearExpr> sourceTime,
                          Span<LinearExpr> targetTime) {
  Polyhedron::Sample sample = solve(relation);
  if (sample.exists == Answer::No || budget_.isSpent()) return;
  const Access &source = relation.source(), &target = relation.target();
  std::optional<Note> doubt = relation.doubt(sample);
  if (doubt && best_) {
    isOver_ = ++numDoubts_ == kMostDoubts;
    return;
  }
  best_ = Conflict{.finding = finding_,
                   .kind = dependenceKind(source.isWrite, target.isWrite),
                   .source = {.op = source.op, .isConditional = source.domain.isConditional},
                   .target = {.op = target.op, .isConditional = target.domain.isConditional},
                   .buffer = source.bufferLabel(),
                   .doubt = doubt};
  if (doubt) return;
  auto valueOf = [&](const LinearExpr& expr) { return expr.evaluate(sample.point).orMax(); };
  addWitness(*best_, relation, sample.point);
  best_->source.time = mapToVector(sourceTime, valueOf);
  best_->target.time = mapToVector(targetTime, valueOf);
  isOver_ = true;
}

// The target is earlier in the first entry, or equal in that and earlier in the second, ...
void ConflictSearch::testReversal(AccessRelation relation, Span<LinearExpr> sourceTime,
                                  Span<LinearExpr> timeInTarget) {
  budget_.spend(kWorkOfRelation);
  std::vector<LinearExpr> targetTime =
      mapToVector(timeInTarget, [&](const LinearExpr& expr) { return relation.ofTarget(expr); });
  for (size_t index = 0; index < std::min(sourceTime.size(), targetTime.size()); ++index) {
    LinearExpr gap = targetTime[index] - sourceTime[index];
    if (gap.asConstant() > 0 || relation.system.set.isObviouslyEmpty() || !goesOn()) return;
    if (gap == 0) continue;
    AccessRelation earlier = relation;
    earlier.system.set.addLess(gap, 0);
    test(earlier, sourceTime, targetTime);
    relation.system.set.addEqual(gap, 0);
  }
}

}  // namespace minir
