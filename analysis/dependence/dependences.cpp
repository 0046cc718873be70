#include "analysis/dependence/dependences.h"

#include <algorithm>
#include <utility>

#include "analysis/dependence/access_pairs.h"
#include "analysis/dependence/conflict_search.h"
#include "ir/interfaces/loop_like.h"

namespace minir {
namespace {

using Finding = Conflict::Finding;
using NextPair = AccessPairs::Next;

AccessRelation orderedRelation(const AccessPair& pair, unsigned depth) {
  AccessRelation relation(pair.source, pair.target, depth);
  relation.requireOrder();
  return relation;
}

/// Runs `test` on each selected pair, until the search is over.
std::optional<Conflict> searchPairs(ConflictSearch& search, const AccessPairs& pairs,
                                    const AccessPairs::Selection& selection,
                                    FunctionRef<void(const AccessPair&)> test) {
  pairs.forEach(selection, search.budget(), [&](const AccessPair& pair) {
    test(pair);
    return search.goesOn() ? NextPair::SkipRepeats : NextPair::Stop;
  });
  return search.take();
}

/// Tests each way in which the source runs first because of a loop at `depth` or further in, or,
/// unless `onlyCarried`, because of the text.
void testOrders(ConflictSearch& search, const AccessPair& pair, unsigned depth, bool onlyCarried) {
  for (; depth + onlyCarried <= pair.numCommonLoops(); ++depth)
    if (pair.mayDependAt(depth)) search.test(orderedRelation(pair, depth));
}

/// The accesses inside a loop, and the loop's depth in their domains.
struct LoopAccesses {
  LoopAccesses(Span<Access> accesses, const Operation& loop) {
    for (size_t index = 0; index < accesses.size(); ++index) {
      Span<DomainLoop> loops = accesses[index].domain.loops;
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

Dependences::Dependences(MemoryModel& memory, Operation& first, Operation& last)
    : pairs_(std::make_shared<AccessPairs>(memory, collectAccesses(memory, first, last))) {}

Span<Access> Dependences::accesses() const { return pairs_->accesses(); }

std::optional<Conflict> Dependences::findCarried(Operation& loop) const {
  if (std::optional<Conflict> conflict = findCarriedValue(loop)) return conflict;
  return findCarriedInMemory(loop);
}

std::optional<Conflict> Dependences::findCarriedInMemory(
    Operation& loop, std::optional<int64_t> mostIterations) const {
  ConflictSearch search(Finding::IsCarried, accesses(), budget);
  LoopAccesses inside(accesses(), loop);
  return searchPairs(search, *pairs_, {inside.range}, [&](const AccessPair& pair) {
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
  });
}

std::optional<Conflict> Dependences::findUnpermutable(Span<Operation*> band) const {
  return findUnpermutable(band, Polyhedron::identity(band.size()));
}

std::optional<Conflict> Dependences::findUnpermutable(Span<Operation*> band,
                                                      Span<LinearExpr> skewed) const {
  if (band.size() < 2) return std::nullopt;
  for (Operation* loop : band)
    if (std::optional<Conflict> conflict = findCarriedValue(*loop)) return conflict;
  ConflictSearch search(Finding::IsReversed, accesses(), budget);
  if (!search.goesOn()) return search.take();
  LoopAccesses inside(accesses(), *band.front());
  for (size_t index = inside.range.begin; index < inside.range.end; ++index)
    if (Operation* op = accesses()[index].op; !band.back()->contains(op))
      return Conflict{.doubt = Note{op->loc(), "memory is accessed between the loops of the nest"}};
  return searchPairs(search, *pairs_, {inside.range}, [&](const AccessPair& pair) {
    for (unsigned depth = inside.depth; depth < inside.depth + band.size(); ++depth)
      if (pair.mayDependAt(depth)) testBackwardInBand(search, pair, skewed, inside.depth, depth);
  });
}

std::optional<Conflict> Dependences::findReversedInMemory(NewOrder order, Filter isRelevant) const {
  ConflictSearch search(Finding::IsReversed, accesses(), budget);
  if (!search.goesOn()) return search.take();
  AccessPairs timed = *pairs_;
  std::vector<std::vector<LinearExpr>> times;
  for (const Access& access : accesses())
    times.push_back(order(*access.op, timed.domainOf(times.size())));
  return searchPairs(
      search, timed, {.isRelevant = isRelevant, .times = times}, [&](const AccessPair& pair) {
        for (unsigned depth = 0; depth <= pair.numCommonLoops(); ++depth)
          if (pair.mayDependAt(depth))
            search.testReversal(orderedRelation(pair, depth), times[timed.indexOf(pair.source)],
                                times[timed.indexOf(pair.target)]);
      });
}

std::optional<Conflict> Dependences::findReversedPiecewise(PiecewiseOrder order) const {
  ConflictSearch search(Finding::IsReversed, accesses(), budget);
  if (!search.goesOn()) return search.take();
  AccessPairs timed = *pairs_;
  std::vector<std::vector<TimePiece>> pieces;
  for (const Access& access : accesses())
    pieces.push_back(order(*access.op, timed.domainOf(pieces.size())));
  auto testPieces = [&](AccessRelation relation, const TimePiece& from, const TimePiece& to) {
    for (const LinearExpr& margin : from.margins) relation.system.set.add({margin});
    for (const LinearExpr& margin : to.margins)
      relation.system.set.add({relation.ofTarget(margin)});
    search.testReversal(std::move(relation), from.time, to.time);
  };
  timed.forEach({}, budget, [&](const AccessPair& pair) {
    for (unsigned depth = 0; depth <= pair.numCommonLoops(); ++depth) {
      if (!pair.mayDependAt(depth)) continue;
      AccessRelation relation = orderedRelation(pair, depth);
      if (search.solve(relation).exists == Answer::No) continue;
      for (const TimePiece& from : pieces[timed.indexOf(pair.source)])
        for (const TimePiece& to : pieces[timed.indexOf(pair.target)])
          testPieces(relation, from, to);
    }
    // A shifted pair may fall into other pieces.
    return search.goesOn() ? NextPair::KeepRepeats : NextPair::Stop;
  });
  return search.take();
}

std::optional<Conflict> Dependences::findDependence(Filter isRelevant, bool onlyCarried) const {
  ConflictSearch search(onlyCarried ? Finding::IsCarried : Finding::Exists, accesses(), budget);
  return searchPairs(search, *pairs_, {.isRelevant = isRelevant},
                     [&](const AccessPair& pair) { testOrders(search, pair, 0, onlyCarried); });
}

std::optional<Conflict> Dependences::findInterference(const Access& access) const {
  ConflictSearch search(Finding::Exists, {&access, 1}, budget);
  pairs_->forEachTo(access, {}, budget, [&](const AccessPair& pair) {
    if (pair.source.op == access.op) return NextPair::KeepRepeats;
    // Each order is a question of its own, so that a witness names the earlier execution first.
    testOrders(search, pair, 0, /*onlyCarried=*/false);
    if (KnownDistances distances; mayTouchSameElement(access, pair.source, distances))
      testOrders(search, {access, pair.source, distances}, 0, /*onlyCarried=*/false);
    return search.goesOn() ? NextPair::KeepRepeats : NextPair::Stop;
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
    return Conflict{
        .doubt = Note{second.op->loc(), "the earlier access may not have run before this one"}};
  // In a loop around `second`, what follows it in the text may also run before it.
  Span<Access> rest = accesses().dropFront(pairs_->indexOf(second));
  auto end = std::ranges::partition_point(
      rest, [&](const Access& access) { return around->contains(access.op); });
  AccessPairs::Range between = {pairs_->indexOf(first) + 1,
                                pairs_->indexOf(second) + (end - rest.begin())};
  ConflictSearch search(Finding::Exists, {&second, 1}, budget);
  pairs_->forEachTo(second, between, budget, [&](const AccessPair& pair) {
    if (pair.source.isWrite == writes && pair.source.op != first.op)
      testOrders(search, pair, first.domain.loops.size(), /*onlyCarried=*/false);
    return search.goesOn() ? NextPair::KeepRepeats : NextPair::Stop;
  });
  return search.take();
}

bool Dependences::forEach(FunctionRef<bool(const Dependence&)> visit, Filter isRelevant) const {
  bool isComplete = true;
  pairs_->forEach({.isRelevant = isRelevant}, budget, [&](const AccessPair& pair) {
    NextPair next = NextPair::SkipRepeats;
    for (unsigned depth = 0; depth <= pair.numCommonLoops(); ++depth) {
      if (!pair.mayDependAt(depth)) continue;
      if (!budget.spend(kWorkOfRelation)) return NextPair::Stop;
      AccessRelation relation = orderedRelation(pair, depth);
      Polyhedron::Sample sample = relation.sample(budget);
      if (sample.exists == Answer::No) continue;
      Dependence dependence{dependenceKind(pair.source.isWrite, pair.target.isWrite),
                            &pair.source,
                            &pair.target,
                            depth,
                            {},
                            relation.doubt(sample)};
      for (unsigned loop = 0; loop < pair.numCommonLoops(); ++loop) {
        std::optional<int64_t> known = loop < depth ? 0 : pair.distances[loop];
        dependence.distance.push_back(known
                                          ? Interval{known, known}
                                          : relation.system.range(relation.distance(loop), budget));
      }
      isComplete = visit(dependence);
      if (!isComplete) return NextPair::Stop;
      // The length of the answer is for `visit` to limit.
      budget.topUp();
      next = NextPair::KeepRepeats;
    }
    return next;
  });
  return isComplete && !budget.isSpent();
}

}  // namespace minir
