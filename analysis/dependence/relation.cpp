#include "analysis/dependence/relation.h"

#include <algorithm>
#include <numeric>

#include "ir/interfaces/buffer_origin.h"

namespace minir {
namespace {

/// Whether `value` stays the same during one iteration of the first `depth` loops of `access`.
bool isFixedAtDepth(const Access& access, unsigned depth, const Value* value) {
  Span<DomainLoop> loops = access.domain.loops;
  if (depth >= loops.size() || !loops[depth].op->encloses(value)) return true;
  return std::ranges::count(loops.takeFront(depth), value, &DomainLoop::inductionVariable) != 0;
}

bool areComparableAtDepth(const Access& source, const Access& target, unsigned depth) {
  return source.element && target.element && source.hasSameBase(target) &&
         source.element->size() == target.element->size() && !source.baseMayOverlapItself &&
         (source.base->definedBy<GlobalReference>() || source.base->definedBy<Allocation>() ||
          isFixedAtDepth(source, depth, source.base));
}

std::optional<Note> doubtAbout(const Access& access, unsigned depth) {
  Operation& op = *access.op;
  if (!access.element || access.isPartial)
    return Note{op.loc(),
                fmt::format("cannot tell which part of {} this `{}` {}", access.bufferLabel(),
                            op.name(), access.isWrite ? "writes" : "reads")};
  for (const AffineSystem::Binding& binding : access.domain.system.bindings())
    if (binding.isOpaque && !isFixedAtDepth(access, depth, binding.value))
      return Note{binding.value->loc(),
                  fmt::format("{} is not an affine function of the loops", binding.value->label())};
  if (!access.domain.system.semiAffineTerms().empty())
    return Note{op.loc(), "a subscript or bound here multiplies or divides by a run-time value"};
  return std::nullopt;
}

}  // namespace

AccessRelation::AccessRelation(const Access& source, const Access& target, unsigned depth, AllPairs)
    : system(source.domain.system),
      source_(&source),
      target_(&target),
      depth_(depth),
      numEqualLoops_(depth) {
  if (source.base && source.base == target.base && source.base->definedBy<Allocation>())
    while (!isFixedAtDepth(source, numEqualLoops_, source.base)) ++numEqualLoops_;
  targetImages_ = system.intersect(target.domain.system, [&](Value* value) {
    return isFixedAtDepth(target, numEqualLoops_, value);
  });
  // Counters stand for no value, so they are not shared.
  for (unsigned loop = 0; loop < numEqualLoops_; ++loop)
    if (!source.domain.loops[loop].inductionVariable) system.set.addEqual(distance(loop), 0);
}

AccessRelation::AccessRelation(const Access& source, const Access& target, unsigned depth)
    : AccessRelation(source, target, depth, AllPairs()) {
  if (!areSubscriptsComparable()) return;
  for (size_t dim = 0; dim < source.element->size(); ++dim)
    system.set.add({ofTarget((*target.element)[dim]) - (*source.element)[dim], true});
}

bool AccessRelation::areSubscriptsComparable() const {
  return areComparableAtDepth(*source_, *target_, numEqualLoops_);
}

void AccessRelation::requireOrder() {
  if (depth_ < source_->numCommonLoops(*target_)) system.set.add({distance(depth_) - 1});
}

std::optional<Note> AccessRelation::doubt(const Polyhedron::Sample& sample) const {
  for (const Access* access : {source_, target_})
    if (std::optional<Note> note = doubtAbout(*access, numEqualLoops_)) return note;
  if (areSubscriptsComparable()) {
    if (sample.exists == Answer::Yes) return std::nullopt;
    return Note{target_->op->loc(),
                "the subscripts and bounds here are too large or too intricate to compare"};
  }
  std::string label = source_->bufferLabel();
  if (!source_->hasSameBase(*target_))
    return Note{target_->base->loc(),
                fmt::format("{} may overlap {}", target_->bufferLabel(), label)};
  if (!isFixedAtDepth(*source_, numEqualLoops_, source_->base))
    return Note{source_->base->loc(),
                fmt::format("{} may be another buffer in each iteration", label)};
  return Note{source_->base->loc(),
              fmt::format("the layout of {} may give two elements one address", label)};
}

bool touchSameElement(const Access& a, const Access& b, const Budget& budget) {
  unsigned depth = a.numCommonLoops(b);
  KnownDistances distances;
  if (!budget.spend(kWorkOfCheapTests) || !areComparableAtDepth(a, b, depth) ||
      !mayTouchSameElement(a, b, distances))
    return false;
  budget.spend(kWorkOfRelation);
  AccessRelation pairs(a, b, depth, AccessRelation::AllPairs());
  for (size_t dim = 0; dim < a.element->size(); ++dim) {
    LinearExpr gap = pairs.ofTarget((*b.element)[dim]) - (*a.element)[dim];
    if (gap != 0 && (gap.asConstant() || pairs.system.range(gap, budget).asConstant() != 0))
      return false;
  }
  return true;
}

bool mayTouchSameElement(const Access& source, const Access& target, KnownDistances& distances) {
  distances.clear();
  distances.resize(source.numCommonLoops(target));
  if (!areComparableAtDepth(source, target, 0)) return true;
  for (size_t dim = 0; dim < source.element->size(); ++dim) {
    const LinearExpr &from = (*source.element)[dim], &to = (*target.element)[dim];
    std::optional<int64_t> gap = (CheckedInt(from.constant()) - to.constant()).get();
    if (from.overflowed() || to.overflowed() || (-CheckedInt(gap.value_or(0))).overflowed() || !gap)
      continue;
    // The GCD test: %A[2 * i] is never %A[2 * j + 1], nor %A[0] %A[1].
    int64_t divisor = 0;
    for (const LinearExpr* subscript : {&from, &to})
      for (LinearExpr::Term term : subscript->terms())
        divisor = std::gcd(divisor, term.coefficient);
    if (divisor == 0 ? *gap != 0 : *gap % divisor != 0) return false;
    // A constant distance: %A[i + 3] is %A[i + 1] two iterations later.
    if (from.terms().size() != 1 || to.terms().size() != 1) continue;
    LinearExpr::Term term = from.terms().front();
    for (size_t loop = 0; loop < distances.size(); ++loop) {
      if (source.domain.loops[loop].variable != term.variable ||
          to.coefficient(target.domain.loops[loop].variable) != term.coefficient)
        continue;
      if (distances[loop] && distances[loop] != *gap / term.coefficient) return false;
      distances[loop] = *gap / term.coefficient;
    }
  }
  return true;
}

}  // namespace minir
