#include "analysis/dependence/dependences.h"

#include <algorithm>
#include <utility>

#include "ir/interfaces/loop_like.h"

namespace minir {
namespace {

using Finding = Conflict::Finding;
using NextPair = AccessPairs::Next;

/// The integer sets that one question may solve: a few seconds' worth.
constexpr int64_t kMostRelationsSolved = 300'000;

Conflict generalDoubt(Location loc, std::string message) {
  return {.doubt = Note{loc, std::move(message)}};
}

AccessRelation orderedRelation(const AccessPair& pair, unsigned depth) {
  AccessRelation relation(pair.source, pair.target, depth);
  relation.requireOrder();
  return relation;
}

/// Why a relation that is not known to be empty gives no witness.
std::optional<Note> doubtOf(const AccessRelation& relation, const Polyhedron::Sample& sample) {
  if (std::optional<Note> doubt = relation.doubt()) return doubt;
  if (sample.exists == Answer::Yes) return std::nullopt;
  return Note{relation.target().op->loc(),
              "the subscripts and bounds here are too large or too intricate to compare"};
}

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

/// Keeps the best answer so far. A witness says more than a doubt, so the search for one goes on.
class ConflictSearch {
 public:
  ConflictSearch(Finding finding, Span<Access> accesses) : finding_(finding) {
    for (const Access& access : accesses)
      if (access.domain.isTruncated)
        giveUp(access, fmt::format("loops are nested more than {} deep", Domain::kDeepestNest));
  }

  bool goesOn() const { return !isOver_; }
  NextPair next() const { return isOver_ ? NextPair::Stop : NextPair::SkipRepeats; }
  std::optional<Conflict> take() { return std::move(best_); }

  /// Counts any point of `relation` as a conflict. The times are over its variables.
  void test(const AccessRelation& relation, Span<LinearExpr> sourceTime = {},
            Span<LinearExpr> targetTime = {}) {
    Polyhedron::Sample sample = solve(relation);
    if (sample.exists == Answer::No) return;
    const Access &source = relation.source(), &target = relation.target();
    std::optional<Note> doubt = doubtOf(relation, sample);
    if (doubt && best_) {
      isOver_ |= ++numDoubts_ == kMostDoubts;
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

  /// Tests each way in which the source runs first, within one iteration of the outer `depth`.
  NextPair testOrders(const AccessPair& pair, unsigned depth, bool onlyCarried = false) {
    for (; depth + onlyCarried <= pair.numCommonLoops(); ++depth)
      if (pair.mayDependAt(depth)) test(orderedRelation(pair, depth));
    return next();
  }

  /// Tests the pairs of `relation` whose target has the earlier time.
  void testReversal(AccessRelation relation, Span<LinearExpr> sourceTime,
                    Span<LinearExpr> timeInTarget) {
    std::vector<LinearExpr> targetTime =
        mapToVector(timeInTarget, [&](const LinearExpr& expr) { return relation.ofTarget(expr); });
    for (size_t index = 0; index < std::min(sourceTime.size(), targetTime.size()); ++index) {
      LinearExpr gap = targetTime[index] - sourceTime[index];
      if (gap.asConstant() > 0 || relation.system.set.isObviouslyEmpty()) return;
      if (gap == 0) continue;
      AccessRelation earlier = relation;
      earlier.system.set.addLess(gap, 0);
      test(earlier, sourceTime, targetTime);
      relation.system.set.addEqual(gap, 0);
    }
  }

  /// Answers "no" once the search is over.
  Polyhedron::Sample solve(const AccessRelation& relation) {
    if (isOver_ || relation.system.set.isObviouslyEmpty()) return {Answer::No};
    if (++numSolved_ > kMostRelationsSolved)
      giveUp(relation.source(), fmt::format("there are too many accesses to {} to compare them all",
                                            relation.source().bufferLabel()));
    return relation.system.sample();
  }

 private:
  /// After so many doubts the answer is "unknown", whether or not a witness is still to come.
  static constexpr int kMostDoubts = 32;

  void giveUp(const Access& access, std::string reason) {
    if (!best_) best_ = generalDoubt(access.op->loc(), std::move(reason));
    isOver_ = true;
  }

  Finding finding_;
  std::optional<Conflict> best_;
  bool isOver_ = false;
  int numDoubts_ = 0;
  int64_t numSolved_ = 0;
};

/// The accesses inside a loop, and the loop's depth in their domains.
struct LoopAccesses {
  LoopAccesses(Span<Access> accesses, const Operation& loop) {
    for (size_t index = 0; index < accesses.size(); ++index) {
      const std::vector<DomainLoop>& loops = accesses[index].domain.loops;
      auto found = std::ranges::find(loops, &loop, &DomainLoop::op);
      if (found == loops.end()) continue;
      range = {range.end == 0 ? index : range.begin, index + 1};
      depth = found - loops.begin();
    }
  }

  AccessPairs::Range range = {0, 0};
  unsigned depth = 0;
};

/// An expression over the loops of a band, which starts at `depth`, as one over a domain.
LinearExpr overDomain(const LinearExpr& expr, const Domain& domain, unsigned depth) {
  LinearExpr result = expr.overflowed() ? expr : expr.constant();
  for (auto [loop, coefficient] : expr.terms())
    result.addTerm(domain.loops[depth + loop].variable, coefficient);
  return result;
}

/// The distance that the cheap tests have found along such an expression, if they have.
std::optional<int64_t> knownDistance(const AccessPair& pair, const LinearExpr& expr,
                                     unsigned depth) {
  CheckedInt sum;
  for (auto [loop, coefficient] : expr.terms()) {
    if (!pair.distances[depth + loop]) return std::nullopt;
    sum += CheckedInt(coefficient) * *pair.distances[depth + loop];
  }
  return expr.overflowed() ? std::nullopt : sum.get();
}

/// Tests whether a dependence that the loop at `depth` carries runs backward in one of the `skewed`
/// loops of a band, which starts at `top`.
void testBackwardInBand(ConflictSearch& search, const AccessPair& pair, Span<LinearExpr> skewed,
                        unsigned top, unsigned depth) {
  std::optional<AccessRelation> relation;
  for (const LinearExpr& loop : skewed) {
    // Loops outside the carrying one have distance 0, and that one a positive distance.
    auto isForward = [&](LinearExpr::Term term) {
      return top + term.variable < depth || (top + term.variable == depth && term.coefficient > 0);
    };
    if (!loop.overflowed() && std::ranges::all_of(loop.terms(), isForward)) continue;
    if (knownDistance(pair, loop, top) >= 0) continue;
    if (!relation &&
        search.solve(relation.emplace(orderedRelation(pair, depth))).exists == Answer::No)
      return;
    AccessRelation backward = *relation;
    backward.system.set.addLess(backward.ofTarget(overDomain(loop, pair.target.domain, top)),
                                overDomain(loop, pair.source.domain, top));
    search.test(backward);
  }
}

}  // namespace

std::optional<Conflict> findCarriedValue(Operation& loop) {
  const LoopLike* loopLike = loop.as<LoopLike>();
  if (!loopLike || loopLike->carriedArguments(loop).empty()) return std::nullopt;
  return Conflict{.finding = Finding::IsCarried,
                  .source = {.op = loopLike->loopBody(loop).back().back()},
                  .target = {.op = &loop},
                  .carriedValue = loopLike->carriedArguments(loop).front()};
}

std::optional<Conflict> findSharedElement(const Access& source, const Access& target) {
  ConflictSearch search(Finding::Exists, {});
  search.test(AccessRelation(source, target));
  return search.take();
}

std::optional<Conflict> findReversedPair(const Access& source, Span<LinearExpr> sourceTime,
                                         const Access& target, Span<LinearExpr> targetTime) {
  ConflictSearch search(Finding::IsReversed, {});
  search.testReversal(AccessRelation(source, target), sourceTime, targetTime);
  return search.take();
}

Dependences::Dependences(MemoryModel& memory, Operation& first, Operation& last)
    : pairs_(memory, collectAccesses(memory, first, last)) {}

std::optional<Conflict> Dependences::findCarried(Operation& loop) const {
  if (std::optional<Conflict> conflict = findCarriedValue(loop)) return conflict;
  return findCarriedInMemory(loop);
}

std::optional<Conflict> Dependences::findCarriedInMemory(
    Operation& loop, std::optional<int64_t> mostIterations) const {
  ConflictSearch search(Finding::IsCarried, accesses());
  LoopAccesses inside(accesses(), loop);
  pairs_.forEach({inside.range}, [&](const AccessPair& pair) {
    Span<DomainLoop> loops = pair.source.domain.loops;
    for (unsigned depth = inside.depth; depth < pair.numCommonLoops() && loops[depth].op == &loop;
         ++depth) {
      if (!pair.mayDependAt(depth)) continue;
      AccessRelation relation = orderedRelation(pair, depth);
      if (mostIterations && loops[depth].step != 0)
        relation.system.set.addLessEqual(relation.distance(depth),
                                         LinearExpr(*mostIterations) * loops[depth].step);
      search.test(relation);
    }
    return search.next();
  });
  return search.take();
}

std::optional<Conflict> Dependences::findUnpermutable(Span<Operation*> band) const {
  return findUnpermutable(band, Polyhedron::identity(band.size()));
}

std::optional<Conflict> Dependences::findUnpermutable(Span<Operation*> band,
                                                      Span<LinearExpr> skewed) const {
  if (band.size() < 2) return std::nullopt;
  for (Operation* loop : band)
    if (std::optional<Conflict> conflict = findCarriedValue(*loop)) return conflict;
  ConflictSearch search(Finding::IsReversed, accesses());
  if (!search.goesOn()) return search.take();
  LoopAccesses inside(accesses(), *band.front());
  for (size_t index = inside.range.begin; index < inside.range.end; ++index)
    if (Operation* op = accesses()[index].op; !band.back()->contains(op))
      return generalDoubt(op->loc(), "memory is accessed between the loops of the nest");
  pairs_.forEach({inside.range}, [&](const AccessPair& pair) {
    for (unsigned depth = inside.depth; depth < inside.depth + band.size(); ++depth)
      if (pair.mayDependAt(depth)) testBackwardInBand(search, pair, skewed, inside.depth, depth);
    return search.next();
  });
  return search.take();
}

std::optional<Conflict> Dependences::findReversedInMemory(
    NewOrder order, FunctionRef<bool(const Access&, const Access&)> isRelevant) const {
  ConflictSearch search(Finding::IsReversed, accesses());
  if (!search.goesOn()) return search.take();
  AccessPairs timed = pairs_;
  std::vector<std::vector<LinearExpr>> times;
  for (const Access& access : accesses())
    times.push_back(order(*access.op, timed.domainOf(times.size())));
  timed.forEach({.isRelevant = isRelevant, .times = times}, [&](const AccessPair& pair) {
    for (unsigned depth = 0; depth <= pair.numCommonLoops(); ++depth)
      if (pair.mayDependAt(depth))
        search.testReversal(orderedRelation(pair, depth), times[timed.indexOf(pair.source)],
                            times[timed.indexOf(pair.target)]);
    return search.next();
  });
  return search.take();
}

std::optional<Conflict> Dependences::findDependence(
    FunctionRef<bool(const Access&, const Access&)> isRelevant, bool onlyCarried) const {
  ConflictSearch search(onlyCarried ? Finding::IsCarried : Finding::Exists, accesses());
  pairs_.forEach({.isRelevant = isRelevant},
                 [&](const AccessPair& pair) { return search.testOrders(pair, 0, onlyCarried); });
  return search.take();
}

std::optional<Conflict> Dependences::findInterference(const Access& access) const {
  ConflictSearch search(Finding::Exists, {&access, 1});
  pairs_.forEachTo(access, {}, [&](const AccessPair& pair) {
    if (pair.source.op != access.op) search.test(AccessRelation(pair.source, access));
    return search.next();
  });
  return search.take();
}

std::optional<Conflict> Dependences::findWriteBetween(const Access& first,
                                                      const Access& second) const {
  return findBetween(first, second, /*writes=*/true);
}

std::optional<Conflict> Dependences::findReadBetween(const Access& first,
                                                     const Access& second) const {
  assert(second.isWrite);
  return findBetween(first, second, /*writes=*/false);
}

std::optional<Conflict> Dependences::findBetween(const Access& first, const Access& second,
                                                 bool writes) const {
  Operation* around = first.op->block()->ancestorOf(second.op);
  if (!around || !first.op->isBefore(around))
    return generalDoubt(second.op->loc(), "the earlier access may not have run before this one");
  // In a loop around `second`, what follows it in the text may also run before it.
  Span<Access> rest = accesses().dropFront(pairs_.indexOf(second));
  auto end = std::ranges::partition_point(
      rest, [&](const Access& access) { return around->contains(access.op); });
  AccessPairs::Range between = {pairs_.indexOf(first) + 1,
                                pairs_.indexOf(second) + (end - rest.begin())};
  ConflictSearch search(Finding::Exists, {&second, 1});
  pairs_.forEachTo(second, between, [&](const AccessPair& pair) {
    if (pair.source.isWrite != writes || pair.source.op == first.op) return search.next();
    return search.testOrders(pair, first.domain.loops.size());
  });
  return search.take();
}

bool Dependences::forEach(FunctionRef<bool(const Dependence&)> visit,
                          FunctionRef<bool(const Access&, const Access&)> isRelevant) const {
  int64_t numSolved = 0;
  bool isComplete = true;
  pairs_.forEach({.isRelevant = isRelevant}, [&](const AccessPair& pair) {
    NextPair next = NextPair::SkipRepeats;
    for (unsigned depth = 0; depth <= pair.numCommonLoops(); ++depth) {
      if (!pair.mayDependAt(depth)) continue;
      isComplete = ++numSolved <= kMostRelationsSolved;
      if (!isComplete) return NextPair::Stop;
      AccessRelation relation = orderedRelation(pair, depth);
      Polyhedron::Sample sample = relation.system.sample();
      if (sample.exists == Answer::No) continue;
      Dependence dependence{dependenceKind(pair.source.isWrite, pair.target.isWrite),
                            &pair.source,
                            &pair.target,
                            depth,
                            {},
                            doubtOf(relation, sample)};
      for (unsigned loop = 0; loop < pair.numCommonLoops(); ++loop) {
        std::optional<int64_t> known = loop < depth ? 0 : pair.distances[loop];
        dependence.distance.push_back(known ? Interval{known, known}
                                            : relation.system.range(relation.distance(loop)));
      }
      isComplete = visit(dependence);
      if (!isComplete) return NextPair::Stop;
      next = NextPair::KeepRepeats;
    }
    return next;
  });
  return isComplete;
}

}  // namespace minir
