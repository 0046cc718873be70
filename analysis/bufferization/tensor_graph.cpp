#include "analysis/bufferization/tensor_graph.h"

#include <algorithm>
#include <utility>

#include "analysis/bufferization/analysis_state.h"
#include "analysis/bufferization/buffer_types.h"
#include "analysis/bufferization/models.h"
#include "ir/diagnostic.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/function_like.h"

namespace minir {
namespace {

bool hasTensorIn(ValueRange values) { return std::ranges::any_of(values, isTensor); }

bool worksOnTensors(Operation& op) {
  auto takesTensor = [](Region& region) { return hasTensorIn(region.arguments()); };
  return hasTensorIn(op.operands()) || hasTensorIn(op.results()) ||
         (!op.is<FunctionLike>() && std::ranges::any_of(op.regions(), takesTensor));
}

/// Whether the op passes tensors to something that will expect buffers.
bool feedsBufferizedValues(Operation& op, const OneShotAnalysisState& state) {
  if (!op.successors().empty()) return true;
  Operation& parent = *op.parentOp();
  return !op.next() && parent.is<RegionBranch>() && !state.isOpaque(parent);
}

void checkTensorOp(Operation& op, const OneShotAnalysisState& state) {
  state.modelOf(op).checkBufferizable(op);
  if (findBufferizableModel(op)) return;
  bool couldStay = !feedsBufferizedValues(op, state);
  if (couldStay && state.options().allowUnknownOps) return;
  Diagnostic problem =
      error(op.loc(), "cannot bufferize `{}`: how it would use buffers is not known", op.name());
  if (couldStay) problem.help = "the option `allow-unknown-ops` lets such ops keep their tensors";
  throw Error(problem);
}

}  // namespace

TensorGraph::TensorGraph(const Timeline& timeline, const OneShotAnalysisState& state) {
  for (Value* value : timeline.tensors()) addTensor(value, timeline.definitionOf(value), state);
  for (Operation* op : timeline.ops()) {
    if (!worksOnTensors(*op)) continue;
    checkTensorOp(*op, state);
    ops_.push_back(op);
    addOperands(*op, timeline.of(op), state);
  }
  linkAliases(state);
  spreadReads();
  spreadContents();
}

void TensorGraph::addTensor(Value* value, Tick defined, const OneShotAnalysisState& state) {
  checkHasBufferType(value->type(), value->loc());
  const Bufferizable& model = state.modelOf(value);
  tensors_.push_back({.value = value,
                      .model = &model,
                      .number = static_cast<uint32_t>(tensors_.size()),
                      .defined = defined,
                      .origin = model.origin(value),
                      .isReadOnly = !model.whyReadOnly(value, state).empty()});
  nodes_[value] = &tensors_.back();
}

void TensorGraph::addOperands(Operation& op, OpInterval interval,
                              const OneShotAnalysisState& state) {
  const Bufferizable& model = state.modelOf(op);
  TensorOperand *copied = nullptr, *written = nullptr;
  for (Use& use : op.uses()) {
    if (!isTensor(use.get())) continue;
    TensorNode* tensor = nodes_.lookup(use.get());
    // Valid in a graph region, and in a block that cannot be reached.
    if (!tensor || tensor->defined >= interval.first)
      fail(op.loc(), "cannot bufferize `{}`: it uses {} before that is defined", op.name(),
           use.get()->label());
    TensorOperand& operand = operands_.emplace_back(
        TensorOperand{&use, tensor, &model, interval, model.access(use, state)});
    tensor->users.push_back(&operand);
    if (operand.access.isCopied) copied = &operand;
    if (operand.access.writes) written = &operand;
  }
  if (!copied || !written) return;
  copied->copiedInto = written;
  written->copiedFrom = copied;
}

void TensorGraph::linkAliases(const OneShotAnalysisState& state) {
  for (TensorOperand& operand : operands_) {
    for (const Alias& alias : operand.model->aliases(*operand.use, state)) {
      TensorNode* target = nodes_.lookup(alias.value);
      // A forwarded tensor always has the buffer of one of its sources. Any other may have its own.
      bool isSure = alias.isDefinite || target->origin == Origin::Forwarded;
      target->sources.push_back({&operand, isSure ? alias.relation : BufferRelation::Unknown});
      operand.aliases.push_back(target);
    }
  }
}

void TensorGraph::spreadReads() {
  std::vector<TensorOperand*> pending;
  for (TensorOperand& operand : operands_)
    if (operand.access.reads) pending.push_back(&operand);
  while (!pending.empty()) {
    TensorOperand& operand = *pending.back();
    pending.pop_back();
    operand.isRead = true;
    if (std::exchange(operand.tensor->isRead, true)) continue;
    for (const TensorNode::Source& source : operand.tensor->sources)
      if (source.operand->access.keepsContents) pending.push_back(source.operand);
  }
}

void TensorGraph::spreadContents() {
  std::vector<TensorNode*> pending;
  for (TensorNode& tensor : tensors_)
    if (tensor.origin != Origin::Forwarded && tensor.origin != Origin::Empty)
      pending.push_back(&tensor);
  while (!pending.empty()) {
    TensorNode& tensor = *pending.back();
    pending.pop_back();
    if (std::exchange(tensor.hasContents, true)) continue;
    for (TensorOperand* user : tensor.users) append(pending, user->aliases);
  }
}

}  // namespace minir
