#include "transforms/tensors/fuse_elementwise.h"

#include <algorithm>
#include <optional>

#include "ir/checked.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/memref.h"
#include "transforms/lowering/to_generic.h"
#include "transforms/support/commit.h"
#include "transforms/support/structured_nest.h"
#include "transforms/support/unused_buffers.h"

namespace minir {
namespace {

/// These keep the pass linear: each fusion looks at all operands, and at the ops between the two.
constexpr size_t kMostFusedOperands = 64;
constexpr int kMostOpsToProducer = 128;

/// `outer` after `inner`.
AffineMap composeIndexingMaps(AffineMap outer, AffineMap inner) {
  return inner.withResults(mapToVector(
      outer.results(), [&](AffineExpr result) { return substitute(result, inner.results()); }));
}

/// The output's map is a permutation, so each of its subscripts gives one loop of the producer.
AffineMap producerLoopsAt(AffineMap ofOutput, AffineMap ofInput) {
  std::vector<AffineExpr> loops(ofOutput.numDims());
  for (unsigned dim = 0; dim < ofOutput.numResults(); ++dim)
    loops[ofOutput.result(dim).position()] = ofInput.result(dim);
  return ofInput.withResults(loops);
}

class ElementwiseFusionPlanner {
 public:
  ElementwiseFusionPlanner(Operation& producer, Use& input, PassContext& context)
      : producer_(*StructuredNest::of(producer)),
        consumer_(*StructuredNest::of(*input.owner())),
        between_(input.get()),
        context_(context) {}

  OrRefusal<ElementwiseFusionPlan> run() {
    Operation& producer = *producer_.op;
    plan_ = {.producer = &producer, .consumer = consumer_.op};
    plan_.output = producer_.numInputs + (producer_.isOnBuffers() ? 0 : between_->index());
    if (!std::ranges::all_of(Span<AffineMap>(producer_.maps).dropFront(producer_.numInputs),
                             &AffineMap::isPermutation))
      return unsupported(loc_, "it does not write each element exactly once");
    if (!producer_.hasPlainBody()) return unknown(loc_, "its body touches memory");
    if (auto refusal = producer_.checkIndicesMayChange()) return *refusal;
    if (auto refusal = listFusedOperands()) return *refusal;
    if (auto refusal = producer_.isOnBuffers() ? checkBuffers() : checkOtherUsers())
      return *refusal;
    if (auto refusal = context_.force ? std::nullopt : checkProfit()) return *refusal;
    return plan_;
  }

 private:
  /// Works out the operands that the fused op would have, and whether they make a valid op.
  std::optional<Refusal> listFusedOperands() {
    for (Use& use : consumer_.op->uses()) {
      AffineMap map = consumer_.maps[use.index()];
      if (use.get() == between_ && !consumer_.isOutput(use.index())) {
        plan_.inputs.push_back(use.index());
        plan_.toProducerLoops.push_back(producerLoopsAt(producer_.maps[plan_.output], map));
      } else {
        operands_.push_back(use.get());
        maps_.push_back(map);
      }
    }
    firstNew_ = operands_.size();
    for (AffineMap toLoops : plan_.toProducerLoops) {
      for (Use& use : producer_.op->uses()) {
        if (!producer_.readsElements(use.index())) continue;
        AffineMap own = producer_.maps[use.index()];
        operands_.push_back(use.get());
        maps_.push_back(composeIndexingMaps(own, toLoops));
        // A plain subscript claims that the loop covers the whole dimension.
        for (unsigned dim = 0; dim < own.numResults(); ++dim)
          if (own.result(dim).isBinary() && maps_.back().result(dim).kind() == NodeKind::Dim)
            return unsupported(loc_, "the fused op would seem to visit all of {}",
                               use.get()->label());
      }
    }
    for (unsigned loop = 0; loop < consumer_.numLoops(); ++loop) {
      AffineExpr plain = affineDim(consumer_.op->context(), loop);
      if (std::ranges::none_of(maps_,
                               [&](AffineMap map) { return contains(map.results(), plain); }))
        return unsupported(loc_, "only {} gives the size of loop {} of its consumer",
                           between_->label(), loop);
    }
    if (operands_.size() > kMostFusedOperands)
      return unprofitable(loc_, "the fused op would have more than {} operands",
                          kMostFusedOperands);
    return checkStaticSizesFit(loc_, operands_, maps_);
  }

  bool isReplaced(const Use& use) const {
    return use.owner() == consumer_.op && contains(plan_.inputs, use.index());
  }

  std::optional<Refusal> checkOtherUsers() {
    for (Value* result : producer_.op->results()) {
      for (Use& use : result->uses()) {
        if (isReplaced(use) || isShapeOnlyUse(use)) continue;
        plan_.erasesProducer = false;
        if (producer_.onlyMovesElements() || context_.force) return std::nullopt;
        return unprofitable(loc_, "{} has another user, so it would be computed twice",
                            result->label())
            .note(use.owner()->loc(), "that user is here");
      }
    }
    return std::nullopt;
  }

  /// Whether the consumer may read an element of the producer more than once. A pooling whose
  /// windows do not overlap has no more iterations than there are elements, and counts as not.
  bool mayReadElementsAgain() const {
    if (std::ranges::all_of(plan_.toProducerLoops, &AffineMap::isPermutation)) return false;
    CheckedInt iterations = 1;
    for (unsigned loop = 0; loop < consumer_.numLoops(); ++loop) {
      if (consumer_.staticExtent(loop) == kDynamic) return true;
      iterations *= consumer_.staticExtent(loop);
    }
    return iterations.orMax() > between_->type().as<ShapedType>().numElements().value_or(0);
  }

  std::optional<Refusal> checkProfit() const {
    if (producer_.onlyMovesElements()) return std::nullopt;
    if (producer_.op->block() != consumer_.op->block())
      return unprofitable(loc_, "its consumer is in another block, which may run more often");
    if (contains(consumer_.iterators, IteratorType::Reduction) && mayReadElementsAgain())
      return unprofitable(loc_, "each element would be computed many times")
          .note(consumer_.op->loc(), "this op reads each element of {} again and again",
                between_->label());
    return std::nullopt;
  }

  std::optional<Refusal> checkBuffers() const {
    MemoryModel& memory = context_.memory();
    if (!consumer_.hasPlainBody()) return unknown(loc_, "the body of its consumer touches memory");
    if (producer_.maps.size() > producer_.numInputs + 1)
      return unsupported(loc_, "it writes more than one buffer");
    if (auto refusal = producer_.checkOnlyOutputsCarry(memory)) return refusal;
    for (Operation* op = producer_.op->next(); op != consumer_.op; op = op->next())
      for (const BufferEffect& effect : memory.effectsWithin(*op))
        if (auto refusal = producer_.checkMayMovePast(effect, memory)) return refusal;

    // The old elements of the producer's inputs are now read while the consumer writes.
    bool isOverwritten = false;
    for (Use& use : consumer_.op->uses()) {
      if (isReplaced(use) || !use.get()->type().is<MemRefType>()) continue;
      AffineMap map = consumer_.maps[use.index()];
      if (memory.mayAlias(use.get(), between_)) {
        auto isSameElement = [&](unsigned input) { return consumer_.maps[input] == map; };
        if (use.get() != between_ || !consumer_.overwrites(use.index()) ||
            !std::ranges::all_of(plan_.inputs, isSameElement))
          return unknown(loc_, "its consumer also reaches {} in another way", between_->label());
        isOverwritten = true;
      }
      for (size_t input = firstNew_; consumer_.isOutput(use.index()) && input < operands_.size();
           ++input) {
        Value* read = operands_[input];
        if (!read->type().is<MemRefType>() || !memory.mayAlias(read, use.get())) continue;
        if (read != use.get() || maps_[input] != map || !map.isPermutation() ||
            memory.mayOverlapItself(read))
          return unknown(loc_, "its consumer may overwrite {} before it is read", read->label());
      }
    }
    return isOverwritten ? std::nullopt : checkIsTemporary();
  }

  /// The producer's stores will be gone, so only the consumer may depend on them.
  std::optional<Refusal> checkIsTemporary() const {
    Refusal refusal = unknown(loc_, "what it writes to {} may be needed later", between_->label());
    if (!between_->definedBy<AllocOp>() && !between_->definedBy<AllocaOp>()) return refusal;
    for (Use& use : between_->uses()) {
      bool isProduced = use.owner() == producer_.op && !producer_.readsElements(use.index());
      if (!isProduced && !isReplaced(use) && !use.owner()->is<DeallocOp>() &&
          !use.owner()->is<MemRefDimOp>())
        return std::move(refusal).note(use.owner()->loc(), "it is also used here");
    }
    return std::nullopt;
  }

  StructuredNest producer_, consumer_;
  Value* between_;
  PassContext& context_;
  Location loc_ = producer_.op->loc();
  ElementwiseFusionPlan plan_;
  std::vector<Value*> operands_;  // Of the fused op, with the producer's from `firstNew_` on.
  std::vector<AffineMap> maps_;
  size_t firstNew_ = 0;
};

/// Changes the consumer in place, so that its body is not copied again at each fusion.
class ElementwiseFuser {
 public:
  explicit ElementwiseFuser(const ElementwiseFusionPlan& plan) : plan_(plan) {}

  GenericOp run() {
    HashMap<AffineMap, Value*> elements;
    for (size_t index = 0; index < plan_.inputs.size(); ++index) {
      Value*& element = elements[plan_.toProducerLoops[index]];
      if (!element) element = computeElement(plan_.toProducerLoops[index]);
      body_.argument(plan_.inputs[index])->replaceAllUsesWith(element);
    }
    for (size_t index = plan_.inputs.size(); index-- > 0;) {
      inputs_.erase(inputs_.begin() + plan_.inputs[index]);
      maps_.erase(maps_.begin() + plan_.inputs[index]);
      body_.eraseArgument(plan_.inputs[index]);
    }
    fused_->setSegment(0, inputs_);
    fused_->setProperty(
        GenericOp::kIndexingMaps,
        ArrayAttr::get(fused_->context(), std::vector<Attr>(maps_.begin(), maps_.end())));
    if (plan_.erasesProducer) eraseProducer();
    return fused_;
  }

 private:
  /// The argument of the body for that element, which is added unless it is there.
  Value* argumentFor(Value* operand, AffineMap map, Type type) {
    for (unsigned index = 0; index < inputs_.size(); ++index)
      if (inputs_[index] == operand && maps_[index] == map && !contains(plan_.inputs, index))
        return body_.argument(index);
    auto index = static_cast<unsigned>(inputs_.size());
    inputs_.push_back(operand);
    maps_.insert(maps_.begin() + index, map);
    return body_.insertArgument(index, type, plan_.producer->loc());
  }

  /// Copies the producer's body to the top of the consumer's.
  Value* computeElement(AffineMap toProducerLoops) {
    Block& source = plan_.producer->region().front();
    Builder builder = Builder::atStart(body_);
    CloneMap copies;
    for (Value* argument : source.arguments()) {
      if (!argument->hasUses()) continue;
      AffineMap map = composeIndexingMaps(producer_.maps[argument->index()], toProducerLoops);
      copies.map(argument,
                 argumentFor(plan_.producer->operand(argument->index()), map, argument->type()));
    }
    for (Operation& op : source.ops()) {
      if (auto index = op.as<LinalgIndexOp>())
        copies.map(op.result(), computeIndex(builder, toProducerLoops.result(index.loop())));
      else if (&op != source.back())
        builder.clone(op, copies);
    }
    return copies.lookup(source.back()->operand(plan_.output - producer_.numInputs));
  }

  static Value* computeIndex(Builder& builder, AffineExpr ofLoops) {
    MapBuilder maps(builder.context());
    AffineExpr ofValues = replaceVariables(ofLoops, [&](AffineExpr loop) {
      return maps.dim(LinalgIndexOp::create(builder, loop.position())->result());
    });
    return createApply(builder, maps.build({ofValues}));
  }

  /// The users that the producer still has want only a shape, which its outputs have too.
  void eraseProducer() {
    Operation& producer = *plan_.producer;
    Value* output = producer.operand(plan_.output);
    producer.replaceAllUsesWith(producer.operands().takeBack(producer.numResults()));
    bool isAllocated = output->definedBy<AllocOp>() || output->definedBy<AllocaOp>();
    eraseWithEmptyTensors(producer);
    if (isAllocated) eraseIfOnlyFreed(output);
  }

  const ElementwiseFusionPlan& plan_;
  StructuredNest producer_ = *StructuredNest::of(*plan_.producer);
  GenericOp fused_ = generalizeNamedOp(*plan_.consumer);
  Block& body_ = fused_.body();
  std::vector<Value*> inputs_ = toVector(fused_.inputs());
  std::vector<AffineMap> maps_ = fused_->as<Structured>()->indexingMaps(*fused_);
};

/// Fuses until no producer is left that can be, and returns the op that `consumer` has become.
Operation* absorbProducers(Operation* consumer, PassContext& context) {
  std::vector<Refusal> refusals;
  OpSet refused;
  for (unsigned next = 0; next < StructuredHandle{{consumer}}.inputs().size();) {
    Use& input = consumer->use(next++);
    Operation* producer =
        withoutRelying(context, [&] { return findElementwiseProducer(input, context.memory()); });
    if (!producer) continue;
    auto plan = tryPlan(context, [&] { return planElementwiseFusion(*producer, input, context); });
    if (!plan) {
      if (refused.insert(producer)) refusals.push_back(plan.failure());
      continue;
    }
    context.remarks.done(producer->loc(), "fused into its consumer");
    consumer = applyElementwiseFusion(*plan).op;
    // A producer that was refused may just have lost its other user.
    next = 0;
    refusals.clear();
    refused = {};
  }
  for (const Refusal& refusal : refusals)
    context.remarks.refused("fuse into its consumer", refusal);
  return consumer;
}

/// From the bottom up, so that each body is copied only once.
void fuseElementwiseOpsIn(Operation& parent, PassContext& context) {
  for (Region& region : parent.regions()) {
    for (Block& block : region.blocks()) {
      for (Operation* op = block.back(); op; op = op->previous()) {
        fuseElementwiseOpsIn(*op, context);
        if (op->is<Structured>()) op = absorbProducers(op, context);
      }
    }
  }
}

}  // namespace

Operation* findElementwiseProducer(Use& input, MemoryModel& memory) {
  Operation& consumer = *input.owner();
  Value* value = input.get();
  if (!consumer.as<Structured>()->readsElements(consumer, input.index())) return nullptr;
  Operation* producer = value->type().is<TensorType>() ? value->definingOp() : nullptr;
  if (value->type().is<MemRefType>()) {
    producer = consumer.previous();
    for (int steps = 1; producer && !memory.findWriter(*producer, value); ++steps)
      producer = steps < kMostOpsToProducer ? producer->previous() : nullptr;
  }
  const Structured* nest = producer ? producer->as<Structured>() : nullptr;
  if (!nest || contains(nest->iteratorTypes(*producer), IteratorType::Reduction)) return nullptr;
  // Where a use may precede its definition, ops can feed each other in a cycle.
  Operation* user = producer->block()->ancestorOf(&consumer);
  if (user && !producer->isBefore(user)) return nullptr;
  // On buffers, the writer may have reached the memref by another name, or from its body.
  UseRange outputs = nest->outputs(*producer);
  bool isMadeThere = producer->numResults() > 0 || (!outputs.empty() && outputs[0].get() == value);
  return isMadeThere ? producer : nullptr;
}

OrRefusal<ElementwiseFusionPlan> planElementwiseFusion(Operation& producer, Use& input,
                                                       PassContext& context) {
  return ElementwiseFusionPlanner(producer, input, context).run();
}

GenericOp applyElementwiseFusion(const ElementwiseFusionPlan& plan) {
  return ElementwiseFuser(plan).run();
}

void fuseElementwiseOps(Operation& root, PassContext& context) {
  commit(root, context, [&] { fuseElementwiseOpsIn(root, context); });
}

}  // namespace minir
