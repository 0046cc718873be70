#include "analysis/bufferization/buffer_types.h"

#include <deque>

#include "analysis/bufferization/layouts.h"
#include "analysis/bufferization/one_shot_state.h"
#include "ir/diagnostic.h"
#include "ir/dialects/shapes.h"

namespace minir {
namespace {

/// How a buffer gets from its tensor to an op.
struct Handover {
  MemRefType copy;    // Of the new buffer, if one is needed.
  MemRefType handed;  // What the op sees. Null while the tensor has no type yet.
};

Handover planHandover(Use& use, const OneShotAnalysisState& state) {
  MemRefType type = state.bufferType(use.get());
  if (!type) return {};
  const BufferCopy* decided = state.isInPlace(use) ? nullptr : state.copyAt(use);
  MemRefType copy;
  if (decided && !decided->isOfSlice) type = copy = newBufferType(type, type);
  MemRefType required = state.modelOf(*use.owner()).requiredType(use, type, state);
  if (!required) return {copy, type};
  if (type == required || isCastAlwaysDefined(type, required)) return {copy, required};

  copy = newBufferType(required, required);
  if (copy == required || isCastAlwaysDefined(copy, required)) return {copy, required};
  if (required.numLayoutSymbols() > 0)
    fail(use.owner()->loc(),
         "cannot bufferize `{}`: it needs a `{}`, which {} is not and no new "
         "buffer can be",
         use.owner()->name(), required, use.get()->label());
  return {required, required};
}

class BufferTypeInference {
 public:
  explicit BufferTypeInference(OneShotAnalysisState& state) : state_(state) {}

  void run(const TensorGraph& graph) {
    for (const TensorNode& tensor : graph.tensors()) update(tensor);
    spread(graph);
    // What is left is fed by nothing: the arguments of a block that cannot be reached, say.
    for (const TensorNode& tensor : graph.tensors()) {
      if (state_.bufferType(tensor.value)) continue;
      widen(tensor, newBufferType(tensor.value->type()));
      spread(graph);
    }
  }

 private:
  void update(const TensorNode& tensor) {
    auto typeOf = [&](Use& use) { return planHandover(use, state_).handed; };
    MemRefType type = tensor.model->bufferType(tensor.value, typeOf, state_);
    if (!type) return;
    ownTypes_.insert(tensor.value);
    for (const TensorNode::Source& source : tensor.sources) {
      const BufferCopy* copy = state_.copyAt(*source.operand->use);
      if (copy && copy->isOfSlice) type = newBufferType(type, type);
    }
    widen(tensor, type);
  }

  void widen(const TensorNode& tensor, MemRefType type) {
    MemRefType old = state_.bufferType(tensor.value);
    type = joinBufferTypes(old, type, tensor.value->loc());
    if (type == old) return;
    state_.setBufferType(tensor.value, type);
    changed_.push_back(&tensor);
  }

  void spread(const TensorGraph& graph) {
    for (; !changed_.empty(); changed_.pop_front()) {
      for (const TensorOperand* user : changed_.front()->users) {
        // A new buffer may take its memory space from an operand that it is no alias of.
        if (user->aliases.empty() && user->use->index() == 0)
          for (Value* result : user->op().results())
            if (isTensor(result)) update(graph.nodeOf(result));
        for (const TensorNode* alias : user->aliases) {
          update(*alias);
          if (!ownTypes_.contains(alias->value))
            widen(*alias, planHandover(*user->use, state_).handed);
        }
      }
    }
  }

  OneShotAnalysisState& state_;
  std::deque<const TensorNode*> changed_;
  ValueSet ownTypes_;  // Those whose model works out their type.
};

}  // namespace

void inferBufferTypes(const TensorGraph& graph, OneShotAnalysisState& state) {
  BufferTypeInference(state).run(graph);
  for (const TensorOperand& operand : graph.operands()) {
    MemRefType type = planHandover(*operand.use, state).copy;
    BufferCopy* copy = state.copyAt(*operand.use);
    if (!copy && type) copy = &state.addCopy({operand.use, CopyReason::Layout});
    if (!copy) continue;
    // A slice of a buffer without strides cannot be taken before the copy.
    if (type) copy->isOfSlice = false;
    copy->type = type ? type : state.bufferType(operand.aliases[0]->value);
    copy->copiesContents = operand.needsContents();
  }
}

MemRefType operandBufferType(const TensorOperand& operand, const OneShotAnalysisState& state) {
  if (!operand.aliases.empty()) {
    // Where several buffers meet, each is cast to the type that covers them all.
    const TensorNode& alias = *operand.aliases[0];
    bool meets = alias.origin == Origin::Forwarded && alias.sources.size() > 1;
    if (meets) return state.bufferType(alias.value);
  }
  return planHandover(*operand.use, state).handed;
}

}  // namespace minir
