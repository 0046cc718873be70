#include "analysis/dependence/computation_slice.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/dependence/relation.h"
#include "analysis/loops/loop_nest.h"
#include "analysis/sets/polyhedron_union.h"

namespace minir {
namespace {

/// The variables whose values can be written in a bound at `place`.
std::vector<Variable> variablesUsableAt(const AffineSystem& system, const Operation& place) {
  std::vector<Variable> usable;
  for (const AffineSystem::Binding& binding : system.bindings())
    if (isValidDim(binding.value, affineScope(place))) usable.push_back(binding.variable);
  return usable;
}

/// `bounds` on a new variable, without those that follow from the others and from `known`.
LinearBounds withoutImpliedBounds(const LinearBounds& bounds, const Polyhedron& known,
                                  const Budget& budget) {
  std::vector<Variable> outer(known.numVariables());
  std::iota(outer.begin(), outer.end(), 0);
  Polyhedron set = known;
  Variable variable = set.addVariable();
  set.addBounds(variable, bounds);
  std::optional<std::vector<LinearBounds>> loops = set.scan({variable}, outer, known, budget);
  return loops ? loops->front() : bounds;
}

/// The first value from `start` on that a loop from `origin` visits.
LinearBound roundedUpToStride(const LinearBound& start, const LinearExpr& origin, int64_t step,
                              Polyhedron& known, const Budget& budget) {
  LinearExpr distance = known.ceilDiv(start.numerator, start.divisor) - origin;
  if (known.implies({known.mod(distance, step), /*isEquality=*/true}, budget)) return start;
  return {origin + known.ceilDiv(distance, step) * step};
}

}  // namespace

std::vector<AffineForOp> getSliceableLoops(AffineForOp source) {
  std::vector<AffineForOp> loops = getPerfectlyNestedLoops(source);
  loops.erase(std::ranges::find_if(loops, [](AffineForOp loop) { return loop->numResults() > 0; }),
              loops.end());
  return loops;
}

ComputationSlice::ComputationSlice(AffineForOp source, Span<AffineForOp> hosts, Budget budget)
    : source_(source.op),
      hosts_(toVector(hosts)),
      domain_(Domain::around(*source)),
      budget_(std::move(budget)) {
  for (AffineForOp host : hosts) domain_.enter(host->region());
}

bool ComputationSlice::isOutside(const Value* value) const {
  return !source_->encloses(value) && !hosts_.front()->encloses(value);
}

ComputationSlice ComputationSlice::needed(AffineForOp source, Span<AffineForOp> hosts,
                                          Span<AccessLink> links, const Budget& budget) {
  ComputationSlice slice(source, hosts, budget);
  AffineSystem& system = slice.domain_.system;
  auto isKnown = [&](Value* value) {
    return slice.isOutside(value) || contains(hosts, AffineForOp::ofInductionVariable(value));
  };
  // The target goes first, so that the variables of the hosts keep their values.
  std::vector<AccessRelation> relations = mapToVector(
      links, [](AccessLink link) { return AccessRelation(*link.target, *link.source); });
  for (const AccessRelation& relation : relations) system.addParametersOf(relation.system, isKnown);
  std::vector<Variable> parameters = variablesUsableAt(system, *hosts.back().body().front());

  std::vector<AffineForOp> loops = getSliceableLoops(source);
  Variable firstLoop = system.set.numVariables();
  PolyhedronUnion points(firstLoop + loops.size());
  for (const AccessRelation& relation : relations) {
    // Without all the links, only the loops' own bounds are sure to hold what is needed.
    if (!budget.spend(2 * kWorkOfRelation)) {
      points.add({Polyhedron(points.numDimensions())});
      break;
    }
    AffineSystem linked = system;
    for (size_t loop = 0; loop < loops.size(); ++loop) linked.set.addVariable();
    std::vector<LinearExpr> images = linked.intersect(relation.system, isKnown);
    for (unsigned loop = 0; loop < loops.size(); ++loop)
      linked.set.addEqual(LinearExpr::of(firstLoop + loop),
                          relation.targetLoop(loop).substitute(images));
    points.add(linked.pieces(budget));
  }

  // What each variable of `points` is in the slice's own domain.
  std::vector<LinearExpr> meanings = Polyhedron::identity(firstLoop);
  for (unsigned loop = 0; loop < loops.size(); ++loop) {
    LinearBounds bounds = points.boundsOf(firstLoop + loop, parameters, budget);
    for (std::vector<LinearBound>* side : {&bounds.lower, &bounds.upper}) {
      std::erase_if(*side, [&](const LinearBound& bound) {
        Span<LinearExpr::Term> terms = bound.numerator.terms();
        return !terms.empty() && terms.back().variable >= meanings.size();
      });
      for (LinearBound& bound : *side) bound.numerator = bound.numerator.substitute(meanings);
    }
    slice.addLoop(loops[loop], std::move(bounds));
    meanings.push_back(slice.domain_.loopVariable(hosts.size() + loop));
    // For `%T[%p * 8 + %q]`, only %p says which %q is needed. Several links are kept to a box.
    if (links.size() == 1) parameters.push_back(firstLoop + loop);
  }
  return slice;
}

ComputationSlice ComputationSlice::inStep(AffineForOp source, Span<AffineForOp> hosts,
                                          const Budget& budget) {
  ComputationSlice slice(source, hosts, budget);
  for (AffineForOp loop : getSliceableLoops(source)) {
    LinearBounds bounds;
    if (size_t depth = slice.loops_.size(); depth < hosts.size()) {
      LinearExpr index = slice.domain_.loopVariable(depth);
      if (loop.constantLower() && hosts[depth].constantLower())
        index += LinearExpr(*loop.constantLower()) - *hosts[depth].constantLower();
      bounds = {{{index}}, {{index}}};
    }
    slice.addLoop(loop, std::move(bounds));
  }
  return slice;
}

// Where the wanted bounds cannot be written, the loop keeps its own: a larger slice is still a
// slice.
void ComputationSlice::addLoop(AffineForOp loop, LinearBounds wanted) {
  AffineSystem& system = domain_.system;
  std::vector<LinearExpr> origin = system.flatten(loop.lowerMap(), loop.lowerOperands());
  for (const LinearExpr& lower : origin) wanted.lower.push_back({lower});
  for (const LinearExpr& upper : system.flatten(loop.upperMap(), loop.upperOperands()))
    wanted.upper.push_back({upper - 1});
  wanted = withoutImpliedBounds(wanted, system.set, budget_);
  if (loop.step() > 1)
    for (LinearBound& start : wanted.lower)
      start = roundedUpToStride(start, origin.front(), loop.step(), system.set, budget_);

  const Operation& place = *hosts_.back().body().front();
  std::optional<AppliedMap> lower = system.toLowerBound(wanted, place);
  std::optional<AppliedMap> upper = system.toUpperBound(wanted, place);
  bool narrows = lower && upper && (loop.step() == 1 || origin.size() == 1);
  domain_.enter(loop->region());
  if (!narrows) return loops_.push_back({loop, loop.lowerBound(), loop.upperBound()});
  system.set.addBounds(domain_.loops.back().variable, wanted);
  loops_.push_back({loop, std::move(*lower), std::move(*upper)});
}

bool ComputationSlice::mayRepeat() const {
  Domain twice = domain_;
  std::vector<LinearExpr> other = addHosts(twice);
  for (unsigned depth = 0; depth < hosts_.size(); ++depth) {
    AffineSystem later = twice.system;
    later.set.addLess(twice.loopVariable(depth), other[depth]);
    if (later.sample(budget_).exists != Answer::No) return true;
  }
  return false;
}

bool ComputationSlice::isComplete() const {
  // A bound of a host that is not followed exactly would count iterations that never run.
  for (const AffineSystem::Binding& binding : domain_.system.bindings())
    if (binding.isOpaque && !isSourceParameter(binding.value)) return false;
  Domain all = Domain::around(*source_);
  for (const Loop& each : loops_) all.enter(each.loop->region());
  all.system.addParametersOf(domain_.system, [&](Value* value) { return isOutside(value); });
  Domain reached = all;
  addHosts(reached);
  if (reached.system.semiAffineTerms().size() > all.system.semiAffineTerms().size()) return false;
  unsigned numDimensions = all.system.set.numVariables();
  return PolyhedronUnion(numDimensions, reached.system.pieces(budget_))
             .contains({numDimensions, all.system.pieces(budget_)}, budget_) == Answer::Yes;
}

// The widest gap between two values of the loop's variable, in one iteration of the loops around
// it.
std::optional<int64_t> ComputationSlice::mostTrips(unsigned depth) const {
  Span<DomainLoop> outer = Span<DomainLoop>(domain_.loops).takeFront(depth);
  AffineSystem twice = domain_.system;
  std::vector<LinearExpr> images = twice.intersect(domain_.system, [&](Value* value) {
    return isOutside(value) || std::ranges::count(outer, value, &DomainLoop::inductionVariable) > 0;
  });
  const DomainLoop& loop = domain_.loops[depth];
  Interval gap = twice.range(images[loop.variable] - LinearExpr::of(loop.variable), budget_);
  if (gap.isEmpty()) return 0;
  return gap.upper ? (CheckedInt(*gap.upper / loop.step) + 1).get() : std::nullopt;
}

std::vector<LinearExpr> ComputationSlice::addHosts(Domain& domain) const {
  std::vector<LinearExpr> images = domain.system.intersect(
      domain_.system, [&](Value* value) { return isSourceParameter(value); });
  return mapToVector(Span<DomainLoop>(domain_.loops).takeFront(hosts_.size()),
                     [&](const DomainLoop& host) { return images[host.variable]; });
}

void ComputationSlice::narrow(Domain& domain) const {
  domain.system.intersect(domain_.system, [](Value*) { return true; });
}

}  // namespace minir
