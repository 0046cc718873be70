#include "transforms/support/structured_nest.h"

#include <algorithm>
#include <string_view>

#include "analysis/dependence/relation.h"
#include "analysis/memory/effects.h"
#include "analysis/memory/memory_model.h"
#include "ir/affine_expr.h"
#include "ir/dialects/linalg.h"
#include "ir/dialects/tensor.h"
#include "ir/walk.h"
#include "transforms/support/affine_validity.h"

namespace minir {
namespace {

/// Two views of one buffer may still be apart, as the blocks of a matrix are.
bool mayShareElements(Operation& op, Value* a, Value* b, MemoryModel& memory) {
  if (!memory.mayAlias(a, b)) return false;
  std::vector<Access> accesses = collectAccesses(memory, op, op);
  auto accessTo = [&](Value* memref) {
    return std::ranges::find_if(accesses, [&](const Access& access) {
      return access.op == &op && access.memref == memref;
    });
  };
  auto first = accessTo(a), second = accessTo(b);
  return first == accesses.end() || second == accesses.end() ||
         AccessRelation(*first, *second).system.set.isEmpty() != Answer::Yes;
}

std::optional<Refusal> checkBodyLeavesMemoryAlone(const StructuredNest& nest, MemoryModel& memory) {
  if (nest.op->numRegions() == 0) return std::nullopt;
  ValueRange outputs = nest.op->operands().dropFront(nest.numInputs);
  for (Operation& inner : nest.op->region().front().ops()) {
    for (const BufferEffect& effect : memory.effectsWithin(inner)) {
      auto isHit = [&](Value* output) { return memory.mayOverlap(effect.buffer, output); };
      if (effect.kind != EffectKind::Read)
        return unknown(nest.op->loc(), "its body has an effect whose order may matter")
            .note(effect.op->loc(), "this may change {}", effect.buffer.label());
      if (nest.isOnBuffers() && std::ranges::any_of(outputs, isHit))
        return unknown(nest.op->loc(), "its body may read what other iterations write")
            .note(effect.op->loc(), "this reads {}", effect.buffer.label());
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<StructuredNest> StructuredNest::of(Operation& op) {
  if (const Structured* model = op.as<Structured>())
    return StructuredNest{&op, static_cast<unsigned>(model->inputs(op).size()),
                          model->indexingMaps(op), model->iteratorTypes(op)};
  auto softmax = op.as<SoftmaxOp>();
  if (!softmax) return std::nullopt;
  unsigned rank = softmax.input()->type().as<ShapedType>().rank();
  AffineMap identity = AffineMap::getIdentity(op.context(), rank);
  std::vector<IteratorType> iterators(rank, IteratorType::Parallel);
  iterators[softmax.dimension()] = IteratorType::Reduction;
  return StructuredNest{&op, 1, {identity, identity}, iterators};
}

bool StructuredNest::readsElements(unsigned operand) const {
  const Structured* model = op->as<Structured>();
  return model ? model->readsElements(*op, operand) : !isOutput(operand);
}

bool StructuredNest::overwrites(unsigned operand) const {
  return isOutput(operand) && !readsElements(operand) && maps[operand].isPermutation();
}

bool StructuredNest::hasPlainBody() const {
  if (op->numRegions() == 0) return true;
  for (Operation& inner : op->region().front().ops())
    if (!isMemoryEffectFree(inner)) return false;
  return true;
}

bool StructuredNest::onlyMovesElements() const {
  return op->numRegions() > 0 && op->region().front().front()->has(Trait::Terminator);
}

std::optional<unsigned> StructuredNest::plainDim(unsigned operand, unsigned loop) const {
  std::optional<unsigned> found;
  for (unsigned dim = 0; dim < maps[operand].numResults(); ++dim) {
    AffineExpr subscript = maps[operand].result(dim);
    if (!mentionsLoop(subscript, loop)) continue;
    if (found || subscript.kind() != NodeKind::Dim) return std::nullopt;
    found = dim;
  }
  return found;
}

bool StructuredNest::separatesOutputs(unsigned loop) const {
  // Each element of a softmax depends on its whole row.
  if (auto softmax = op->as<SoftmaxOp>()) return loop != softmax.dimension();
  return std::ranges::all_of(Span<AffineMap>(maps).dropFront(numInputs), [&](AffineMap map) {
    return contains(map.results(), affineDim(op->context(), loop));
  });
}

OperandDim StructuredNest::extent(unsigned loop) const {
  AffineExpr plain = affineDim(op->context(), loop);
  std::optional<OperandDim> first;
  for (unsigned operand = 0; operand < maps.size(); ++operand) {
    for (unsigned dim = 0; dim < maps[operand].numResults(); ++dim) {
      if (maps[operand].result(dim) != plain) continue;
      if (!op->operand(operand)->type().as<ShapedType>().isDynamicDim(dim)) return {operand, dim};
      if (!first) first = {operand, dim};
    }
  }
  return *first;  // The verifier has found one.
}

int64_t StructuredNest::staticExtent(unsigned loop) const {
  OperandDim at = extent(loop);
  return op->operand(at.operand)->type().as<ShapedType>().shape()[at.dim];
}

std::optional<Refusal> StructuredNest::checkOnlyOutputsCarry(MemoryModel& memory) const {
  if (auto refusal = checkBodyLeavesMemoryAlone(*this, memory)) return refusal;
  for (unsigned output = numInputs; isOnBuffers() && output < maps.size(); ++output) {
    Value* written = op->operand(output);
    if (memory.mayOverlapItself(written))
      return unknown(op->loc(), "two elements of {} may have one address", written->label());
    for (unsigned other = 0; other < output; ++other) {
      Value* operand = op->operand(other);
      // An input that is the very element being updated is no different from the output's own.
      bool isSameElement = operand == written && maps[other] == maps[output];
      bool isTouched = isOutput(other) || readsElements(other);
      if (!operand->type().is<MemRefType>() || isSameElement || !isTouched ||
          !mayShareElements(*op, operand, written, memory))
        continue;
      return unknown(op->loc(), "an iteration may write an element of {} that another uses as {}",
                     written->label(), operand->label());
    }
  }
  return std::nullopt;
}

std::optional<Refusal> StructuredNest::checkMayMovePast(const BufferEffect& effect,
                                                        MemoryModel& memory) const {
  for (Use& use : op->uses()) {
    bool matters = effect.kind == EffectKind::Read ? isOutput(use.index())
                                                   : effect.kind != EffectKind::Allocate;
    if (matters && use.get()->type().is<MemRefType>() &&
        memory.mayOverlap(effect.buffer, use.get()))
      return unknown(op->loc(), "it would move past an op that may use {}", use.get()->label())
          .note(effect.op->loc(), "that op is here");
  }
  return std::nullopt;
}

std::optional<Refusal> StructuredNest::checkIndicesMayChange() const {
  Operation* affine = nullptr;
  bool hasIndex = false;
  walk(*op, [&](Operation& inner) {
    hasIndex |= inner.is<LinalgIndexOp>();
    if (hasMapOperands(inner)) affine = &inner;
  });
  if (!hasIndex || !affine) return std::nullopt;
  return unsupported(affine->loc(),
                     "`{}` may need `linalg.index` as it is; run --lower-affine first",
                     affine->name());
}

bool mentionsLoop(AffineExpr subscript, unsigned loop) {
  bool isFound = false;
  forEachVariable(subscript, [&](AffineExpr variable) { isFound |= variable.position() == loop; });
  return isFound;
}

bool isShapeOnlyUse(Use& use) {
  if (use.owner()->is<TensorDimOp>()) return true;
  std::optional<StructuredNest> nest = StructuredNest::of(*use.owner());
  return nest && nest->overwrites(use.index());
}

std::optional<Refusal> checkStaticSizesFit(Location loc, ValueRange operands,
                                           Span<AffineMap> maps) {
  auto sizeAt = [&](size_t operand, unsigned dim) {
    return operands[operand]->type().as<ShapedType>().shape()[dim];
  };
  // A loop of unknown length counts as one iteration.
  std::vector<int64_t> firstPoint(maps.front().numDims(), 0), lastPoint = firstPoint;
  for (size_t operand = 0; operand < maps.size(); ++operand) {
    for (unsigned dim = 0; dim < maps[operand].numResults(); ++dim) {
      int64_t size = sizeAt(operand, dim);
      if (size == 0) return unprofitable(loc, "{} has no elements", operands[operand]->label());
      if (AffineExpr subscript = maps[operand].result(dim);
          subscript.kind() == NodeKind::Dim && size != kDynamic)
        lastPoint[subscript.position()] = size - 1;
    }
  }
  for (size_t operand = 0; operand < maps.size(); ++operand) {
    for (unsigned dim = 0; dim < maps[operand].numResults(); ++dim) {
      AffineExpr subscript = maps[operand].result(dim);
      int64_t size = sizeAt(operand, dim);
      std::optional<int64_t> first = evaluate(subscript, firstPoint);
      std::optional<int64_t> last = evaluate(subscript, lastPoint);
      if (size == kDynamic || !first || !last) continue;
      bool fits = subscript.kind() == NodeKind::Dim
                      ? *last == size - 1
                      : std::min(*first, *last) >= 0 && std::max(*first, *last) < size;
      if (!fits)
        return unsupported(loc, "dimension {} of {} does not fit the sizes of the other operands",
                           dim, operands[operand]->label());
    }
  }
  return std::nullopt;
}

void eraseWithEmptyTensors(Operation& op) {
  std::vector<Operation*> empties;
  for (Value* operand : op.operands())
    if (operand->definedBy<EmptyOp>() && !contains(empties, operand->definingOp()))
      empties.push_back(operand->definingOp());
  op.erase();
  for (Operation* empty : empties)
    if (!empty->hasUses()) empty->erase();
}

std::string loopIndexName(size_t depth) {
  constexpr std::string_view kLetters = "ijklmn";
  return depth < kLetters.size() ? std::string(1, kLetters[depth]) : "i" + std::to_string(depth);
}

}  // namespace minir
