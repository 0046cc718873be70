#include "analysis/dependence/relation.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "ir/interfaces/buffer_origin.h"
#include "ir/types.h"

namespace minir {
namespace {

/// A search among more blocks than this takes it that there is a path.
constexpr size_t kMostBlocksOfPathSearch = 256;

/// Whether one or more branches may lead from one block to the other.
bool mayBranchTo(Block* from, const Block* to) {
  std::vector<Block*> reached = {from};
  for (size_t next = 0; next < reached.size(); ++next) {
    if (reached.size() > kMostBlocksOfPathSearch) return true;
    for (Block* successor : reached[next]->successors()) {
      if (successor == to) return true;
      if (!contains(reached, successor)) reached.push_back(successor);
    }
  }
  return false;
}

/// The block of `owner` that is, or is around, `block`.
Block* blockDirectlyIn(const Operation& owner, Block* block) {
  while (block->parentOp() != &owner) block = block->parentOp()->block();
  return block;
}

/// Whether each iteration of the loop at `depth` makes its own `buffer` for the two accesses. Among
/// several blocks that holds only in the allocation's own: others may see one buffer many times.
bool isAllocatedPerIteration(const Access& source, const Access& target, unsigned depth) {
  if (isFixedAtDepth(source, depth, source.base)) return false;
  const DomainLoop& loop = source.domain.loops[depth];
  Block* home = blockDirectlyIn(*loop.op, source.base->parentBlock());
  return loop.inductionVariable || (blockDirectlyIn(*loop.op, source.op->block()) == home &&
                                    blockDirectlyIn(*loop.op, target.op->block()) == home);
}

std::optional<Note> doubtAbout(const Access& access, unsigned depth) {
  Operation& op = *access.op;
  if (!access.element || access.isPartial)
    return Note{op.loc(),
                fmt::format("cannot tell which part of {} this `{}` {}", access.bufferLabel(),
                            op.name(), access.isWrite ? "writes" : "reads")};
  for (const AffineSystem::Binding& binding : access.domain.system.bindings())
    if (binding.isOpaque && !access.domain.system.mayWrap(binding.variable) &&
        !isFixedAtDepth(access, depth, binding.value))
      return Note{binding.value->loc(),
                  fmt::format("{} is not an affine function of the loops", binding.value->label())};
  return std::nullopt;
}

}  // namespace

bool isFixedAtDepth(const Access& access, unsigned depth, const Value* value) {
  Span<DomainLoop> loops = access.domain.loops;
  if (depth >= loops.size() || !loops[depth].op->encloses(value)) return true;
  Block* home = value->parentBlock();
  if (loops[depth].countsBlocks && home->parentOp() == loops[depth].op)
    return !mayBranchTo(home, home);
  return std::ranges::count(loops.takeFront(depth), value, &DomainLoop::inductionVariable) != 0;
}

bool areComparableAtDepth(const Access& source, const Access& target, unsigned depth) {
  return source.element && target.element && source.hasSameBase(target) &&
         source.element->size() == target.element->size() && !source.baseMayOverlapItself &&
         (source.base->definedBy<GlobalReference>() || source.base->definedBy<Allocation>() ||
          isFixedAtDepth(source, depth, source.base));
}

AccessRelation::AccessRelation(const Access& source, const Access& target, unsigned depth, AllPairs)
    : system(source.domain.system),
      source_(&source),
      target_(&target),
      depth_(depth),
      numEqualLoops_(depth) {
  if (source.base && source.base == target.base && source.base->definedBy<Allocation>())
    while (isAllocatedPerIteration(source, target, numEqualLoops_)) ++numEqualLoops_;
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
    system.addZero(ofTarget((*target.element)[dim]) - (*source.element)[dim]);
}

bool AccessRelation::areSubscriptsComparable() const {
  return areComparableAtDepth(*source_, *target_, numEqualLoops_);
}

void AccessRelation::requireOrder() {
  unsigned numCommon = source_->numCommonLoops(*target_);
  if (depth_ < numCommon) system.set.add({distance(depth_) - 1});
  // Among the blocks of a region, the source runs first only if branches lead on to the target.
  for (unsigned depth = 0; depth <= depth_ && depth < numCommon; ++depth) {
    const DomainLoop& loop = source_->domain.loops[depth];
    if (!loop.countsBlocks) continue;
    Block* from = blockDirectlyIn(*loop.op, source_->op->block());
    Block* to = blockDirectlyIn(*loop.op, target_->op->block());
    bool isCarried = depth == depth_;
    if (from == to && !isCarried) continue;
    // Forward in the text, and off any cycle, the dependence counts as within one iteration.
    bool isForward = from != to && source_ < target_ && !mayBranchTo(to, from);
    if (!mayBranchTo(from, to) || (isCarried && isForward)) system.set.add({-1});
  }
}

std::vector<LinearConstraint> AccessRelation::inBoundsConstraints() const {
  std::vector<LinearConstraint> constraints;
  if (!areSubscriptsComparable() || !system.semiAffineTerms().empty()) return constraints;
  auto type = source_->base->type().as<MemRefType>();
  for (unsigned dim = 0; const LinearExpr& subscript : *source_->element) {
    constraints.push_back({subscript});
    if (type && type.hasRank() && !type.isDynamicDim(dim))
      constraints.push_back({type.shape()[dim] - 1 - subscript});
    ++dim;
  }
  return constraints;
}

Polyhedron::Sample AccessRelation::sample(const Budget& budget) const {
  Polyhedron::Sample best = system.sample(budget);
  if (best.exists != Answer::Yes) return best;
  std::optional<AffineSystem> narrowed;
  auto prefer = [&](FunctionRef<void(AffineSystem&)> narrow) {
    narrow(narrowed ? *narrowed : narrowed.emplace(system));
    if (Polyhedron::Sample found = narrowed->sample(budget); found.exists == Answer::Yes)
      best = std::move(found);
  };
  std::vector<LinearConstraint> inBounds = inBoundsConstraints();
  auto fails = [&](const LinearConstraint& each) {
    return each.expr.evaluate(best.point).orMax() < 0;
  };
  if (system.findWrapped(best.point)) prefer([](AffineSystem& set) { set.assumeNoWrap(); });
  if (std::ranges::any_of(inBounds, fails))
    prefer([&](AffineSystem& each) {
      each.assumeNoWrap();
      for (const LinearConstraint& constraint : inBounds) each.set.add(constraint);
    });
  system.completePoint(best.point);
  return best;
}

std::optional<Note> AccessRelation::doubt(const Polyhedron::Sample& sample) const {
  for (const Access* access : {source_, target_})
    if (std::optional<Note> note = doubtAbout(*access, numEqualLoops_)) return note;
  if (system.constrainsTerms())
    return Note{(source_->domain.system.semiAffineTerms().empty() ? target_ : source_)->op->loc(),
                "a subscript or bound here multiplies or divides by a run-time value"};
  if (areSubscriptsComparable()) {
    if (sample.exists != Answer::Yes)
      return Note{target_->op->loc(),
                  "the subscripts and bounds here are too large or too intricate to compare"};
    Value* wrapped = system.findWrapped(sample.point);
    if (!wrapped) return std::nullopt;
    return Note{wrapped->loc(), fmt::format("{} may wrap around, since this `{}` has no `nsw`",
                                            wrapped->label(), wrapped->definingOp()->name())};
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
