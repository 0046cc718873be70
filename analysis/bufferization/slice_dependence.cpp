#include "analysis/bufferization/slice_dependence.h"

#include <algorithm>
#include <utility>

#include "analysis/dependence/domain.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/shaped.h"

namespace minir {
namespace {

bool isComputedIndex(MixedIndex index) {
  if (index.constant()) return false;
  return !index.value->isBlockArgument() || index.value->parentBlock()->parentOp()->is<LoopLike>();
}

}  // namespace

TouchedElements::TouchedElements(Operation& op, const Place& place,
                                 std::optional<ValueRange> subscripts)
    : system_(Domain::of(op).system) {
  if (subscripts)
    element_ = mapToVector(*subscripts, [&](Value* index) { return system_.exprOf(index); });
  else
    while (element_.size() < place.type().rank())
      element_.push_back(LinearExpr::of(system_.set.addVariable()));

  // Each slice turns subscripts of its part into subscripts of its whole.
  const Place* step = &place;
  for (; step->slicer; step = step->parent) {
    const Sliced& sliced = *step->slicer->as<Sliced>();
    Slice slice = sliced.slice(*step->slicer);
    SmallVector<bool> dropped = sliced.droppedDims(*step->slicer);
    if (std::ranges::count(dropped, false) != std::ssize(element_)) return;
    std::vector<LinearExpr> inWhole;
    for (size_t dim = 0, kept = 0; dim < dropped.size(); ++dim) {
      LinearExpr index = dropped[dim] ? LinearExpr() : element_[kept++];
      system_.set.addLessEqual(0, index);
      system_.set.addLess(index, system_.exprOf(slice.sizes[dim]));
      LinearExpr offset = system_.exprOf(slice.offsets[dim]);
      inWhole.push_back(offset +
                        system_.binary(NodeKind::Mul, index, system_.exprOf(slice.strides[dim])));
    }
    element_ = std::move(inWhole);
  }
  // That is the root, or a reshape of it. A reshaped slice may be another one in each iteration.
  if (step->depth <= 1) whole_ = step->tensor;
}

bool TouchedElements::mayMeet(const TouchedElements& write, Operation* loop,
                              const Budget& budget) const {
  if (!whole_ || whole_ != write.whole_ || element_.size() != write.element_.size()) return true;
  AffineSystem both = system_;
  std::vector<LinearExpr> images =
      both.intersect(write.system_, [&](Value* value) { return !loop || !loop->encloses(value); });
  for (size_t dim = 0; dim < element_.size(); ++dim)
    both.set.addEqual(element_[dim], write.element_[dim].substitute(images));
  auto hasPoint = [&](const AffineSystem& system) {
    return system.sample(budget).exists != Answer::No;
  };

  const LoopLike* counted = loop ? loop->as<LoopLike>() : nullptr;
  ValueRange variables = counted ? counted->inductionVariables(*loop) : ValueRange();
  if (variables.empty()) return hasPoint(both);
  // Two iterations are at least a step apart in one of the induction variables.
  bool isOrdered = variables.size() == 1 && !counted->isParallel(*loop);
  for (unsigned index = 0; index < variables.size(); ++index) {
    std::optional<LoopBoundMaps> bounds = counted->bounds(*loop, index);
    std::optional<Variable> atRead = system_.variableOf(variables[index]);
    std::optional<Variable> atWrite = write.system_.variableOf(variables[index]);
    if (!bounds || !atRead || !atWrite) return hasPoint(both);
    LinearExpr distance = LinearExpr::of(*atRead) - images[*atWrite];
    for (int64_t sign : {1, -1}) {
      if (sign < 0 && isOrdered) continue;
      AffineSystem apart = both;
      apart.set.addLessEqual(apart.exprOf(bounds->step), distance * sign);
      apart.set.addLess(0, distance * sign);
      if (hasPoint(apart)) return true;
    }
  }
  return false;
}

bool hasComputedPosition(const Place& place, std::optional<ValueRange> subscripts) {
  for (const Place* step = &place; step->slicer; step = step->parent)
    if (std::ranges::any_of(step->slicer->as<Sliced>()->slice(*step->slicer).offsets,
                            isComputedIndex))
      return true;
  return subscripts && std::ranges::any_of(*subscripts, isComputedIndex);
}

}  // namespace minir
