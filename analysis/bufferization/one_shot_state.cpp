#include "analysis/bufferization/one_shot_state.h"

#include <algorithm>
#include <utility>

#include "analysis/bufferization/models.h"
#include "ir/interfaces/function_like.h"

namespace minir {

bool OneShotAnalysisState::isOpaque(Operation& op) const {
  if (!op.is<Bufferizable>()) return true;
  if (op.is<FunctionLike>() || op.is<CallLike>()) return !options().bufferizeFunctionBoundaries;
  // What leaves a region has to suit the op around it.
  return op.has(Trait::Terminator) && op.successors().empty() && isOpaque(*op.parentOp());
}

const Bufferizable& OneShotAnalysisState::modelOf(Operation& op) const {
  return isOpaque(op) ? opaqueModel() : *op.as<Bufferizable>();
}

const Bufferizable& OneShotAnalysisState::modelOf(Value* value) const {
  if (Operation* op = value->definingOp()) return modelOf(*op);
  Block* block = value->parentBlock();
  return block->isEntry() ? modelOf(*block->parentOp()) : forwardingModel();
}

std::vector<Use*> OneShotAnalysisState::forwardedFrom(Value* value) {
  std::vector<Use*> operands = flow_.sources(value).operands;
  Operation* op = value->definingOp();
  if (!operands.empty() || !op) return operands;
  for (Use& operand : op->uses())
    if (isTensor(operand.get()))
      for (const Alias& alias : modelOf(*op).aliases(operand, *this))
        if (alias.value == value) operands.push_back(&operand);
  return operands;
}

std::vector<Value*> OneShotAnalysisState::findDefinitionsCached(Value* value) {
  const std::vector<Value*>* known = definitions_.find(value);
  countQuery(known != nullptr);
  if (known) return *known;

  std::vector<Value*> definitions;
  std::vector<Value*> reached = {value};
  ValueSet seen;
  seen.insert(value);
  for (size_t next = 0; next < reached.size(); ++next) {
    Value* current = reached[next];
    Origin origin = modelOf(current).origin(current);
    if (origin == Origin::Forwarded) {
      for (Use* operand : forwardedFrom(current))
        if (seen.insert(operand->get())) reached.push_back(operand->get());
    } else if (origin != Origin::Empty) {
      definitions.push_back(current);
    }
  }
  if (options().cache) definitions_[value] = definitions;
  return definitions;
}

void OneShotAnalysisState::resetCache() {
  AnalysisState::resetCache();
  definitions_.clear();
  flow_ = ValueFlow();
  for (const std::unique_ptr<Extension>& extension : extensions_) extension->resetCache();
}

bool OneShotAnalysisState::isInPlace(const Use& operand) const {
  const BufferCopy* copy = copyAt(operand);
  return !copy || copy->reason == CopyReason::Inherent;
}

BufferCopy* OneShotAnalysisState::copyAt(const Use& operand) {
  return const_cast<BufferCopy*>(std::as_const(*this).copyAt(operand));
}

const BufferCopy* OneShotAnalysisState::copyAt(const Use& operand) const {
  BufferCopy* const* copy = copyOfOperand_.find(&operand);
  return copy ? *copy : nullptr;
}

BufferCopy& OneShotAnalysisState::addCopy(const BufferCopy& copy) {
  copyOfOperand_[copy.operand] = &copies_.emplace_back(copy);
  return copies_.back();
}

}  // namespace minir
