#include "transforms/bufferize/one_shot_bufferize.h"

#include <algorithm>
#include <vector>

#include "analysis/bufferization/borrowed_buffers.h"
#include "analysis/bufferization/function_summary.h"
#include "analysis/bufferization/models.h"
#include "analysis/bufferization/shared_arguments.h"
#include "analysis/memory/memory_model.h"
#include "ir/dialects/bufferization.h"
#include "ir/dialects/forall.h"
#include "ir/dialects/tensor.h"
#include "ir/interfaces/decomposable.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"
#include "transforms/bufferize/buffer_rewrite.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// Rewrites the ops in the plan's order, so that each finds buffers where its tensors were.
class Bufferizer {
 public:
  Bufferizer(Operation& root, const BufferizationPlan& plan)
      : plan_(plan), state_(*plan.state), rewriter_(root, state_) {}

  void run() {
    for (Value* tensor : plan_.tensors)
      if (tensor->isBlockArgument() && &state_.modelOf(tensor) != &opaqueModel())
        tensor->setType(state_.bufferType(tensor));
    for (Operation* function : plan_.functions) rewrite(*function, {});
    for (Operation* function : plan_.functions) takeSnapshotsOfArguments(*function);

    Span<BufferizationPlan::Operand> operands = plan_.operands;
    for (Operation* op : plan_.ops) {
      size_t count = 0;
      while (count < operands.size() && operands[count].use->owner() == op) ++count;
      rewrite(*op, operands.takeFront(count));
      operands = operands.dropFront(count);
    }
    rewriter_.eraseUnusedBuffers();
  }

 private:
  void takeSnapshotsOfArguments(Operation& function) {
    for (Value* argument : function.region().arguments()) {
      if (!state_.snapshotOf(argument)) continue;
      std::vector<Use*> uses;
      for (Use& use : argument->uses()) uses.push_back(&use);
      argument->setType(summaryOf(function, state_).arguments[argument->index()].type);
      rewriter_.setPlaceBefore(*function.region().front().front());
      rewriter_.setLoc(argument->loc());
      Value* snapshot = rewriter_.snapshotIfNeeded(argument, argument);
      snapshot->deriveName(argument, "copy");
      for (Use* use : uses) use->set(snapshot);
    }
  }

  void rewrite(Operation& op, Span<BufferizationPlan::Operand> operands) {
    rewriter_.setPlaceBefore(op);
    rewriter_.setLoc(op.loc());
    bool isOpaque = state_.isOpaque(op);
    for (const BufferizationPlan::Operand& operand : operands)
      operand.use->set(isOpaque ? tensorFor(operand) : bufferFor(operand));
    if (!isOpaque) findBufferRewrite(op)->bufferize(op, rewriter_);
  }

  Value* tensorFor(const BufferizationPlan::Operand& operand) {
    Value* value = operand.use->get();
    if (isTensor(value)) return value;
    return ToTensorOp::create(rewriter_, operand.tensorType, value)->result();
  }

  Value* bufferFor(const BufferizationPlan::Operand& operand) {
    Value* buffer = operand.use->get();
    if (isTensor(buffer)) buffer = bufferOfKeptTensor(buffer);
    const BufferCopy* copy = state_.copyAt(*operand.use);
    if (!state_.isInPlace(*operand.use) && !copy->isOfSlice)
      buffer = rewriter_.makeCopy(buffer, *copy);
    return rewriter_.castTo(operand.bufferType, buffer);
  }

  Value* bufferOfKeptTensor(Value* tensor) {
    Value*& buffer = keptTensors_[tensor];
    if (buffer) return buffer;
    Builder builder = tensor->isBlockArgument() ? Builder::atStart(*tensor->parentBlock())
                                                : Builder::after(*tensor->definingOp());
    buffer = ToBufferOp::create(builder, state_.bufferType(tensor), tensor, true)->result();
    buffer->deriveName(tensor, "buffer");
    return buffer;
  }

  const BufferizationPlan& plan_;
  const OneShotAnalysisState& state_;
  BufferRewriter rewriter_;
  ValueMap<Value*> keptTensors_;
};

// Inserts into different shared outputs may come in any order. One that takes its part from another
// output goes before the inserts into that, or the part would have to be copied to survive them:
//
//   tensor.parallel_insert_slice %new into %a[%i]
//   tensor.parallel_insert_slice (a slice of %a) into %b[%i]      moves up
void readSharedOutputsFirst(Block& inserts) {
  ValueMap<Operation*> firstInto, lastInto;
  for (Operation& op : inserts.ops()) {
    auto insert = op.as<ParallelInsertSliceOp>();
    if (!insert) return;
    auto slice = insert.source()->definedBy<ExtractSliceOp>();
    Operation* overwrite = slice ? firstInto.lookup(slice.source()) : nullptr;
    Operation* previous = lastInto.lookup(insert.dest());
    if (overwrite && (!previous || previous->isBefore(overwrite))) op.moveBefore(overwrite);
    firstInto.insert(insert.dest(), &op);
    lastInto[insert.dest()] = &op;
  }
}

/// Writes `llvm.noalias`. This comes last, since it is the calls on buffers that have to bear it
/// out.
void stateDistinctArguments(const BufferizationPlan& plan) {
  MemoryModel memory;
  memory.assume(plan.distinctArguments);
  memory.stateAssumptions();
}

/// Whether a call gets a tensor, and another operand that may lie in the same buffer.
bool mayCallShareBuffer(const BufferizationPlan& plan) {
  const OneShotAnalysisState& state = *plan.state;
  ValueSet borrowed;
  for (Value* tensor : plan.tensors)
    if (state.modelOf(tensor).existingBuffer(tensor)) borrowed.insert(state.aliasSetOf(tensor));
  for (Operation* op : plan.ops) {
    if (!op->is<CallLike>() || state.isOpaque(*op)) continue;
    ValueSet passed;
    for (Use& use : op->uses()) {
      if (!isTensor(use.get()) || !state.isInPlace(use)) continue;
      Value* buffer = state.aliasSetOf(use.get());
      if (!passed.insert(buffer) || borrowed.contains(buffer)) return true;
    }
  }
  return false;
}

/// The tensor arguments that the plan takes to be distinct, but that will not get `llvm.noalias`.
/// Only the calls on buffers can tell, so this bufferizes a copy of the program.
std::vector<Value*> findUnmarkedArguments(Operation& root, const BufferizationPlan& plan,
                                          ValueRange shared) {
  if (plan.distinctArguments.empty() || !mayCallShareBuffer(plan)) return {};
  CloneMap copies;
  Operation& copy = *clone(root, copies);
  std::vector<Value*> sharedCopies =
      mapToVector(shared, [&](Value* argument) { return copies.lookup(argument); });
  std::vector<Value*> unmarked;
  ValueSet seen;
  for (Value* argument : shared) seen.insert(argument);
  if (auto trial = analyzeOpWithShared(copy, plan.state->options(), sharedCopies)) {
    applyBufferization(copy, *trial);
    for (Value* argument : plan.distinctArguments)
      if (isTensor(argument) && seen.insert(argument) &&
          isUnpromisedArgument(copies.lookup(argument)))
        unmarked.push_back(argument);
  }
  copy.erase();
  return unmarked;
}

}  // namespace

void prepareForBufferization(Operation& root) {
  decomposeOps(root, [](Operation& op) {
    return !findBufferizableModel(op) && (std::ranges::any_of(op.operands(), isTensor) ||
                                          std::ranges::any_of(op.results(), isTensor));
  });
  for (InParallelOp terminator : collect<InParallelOp>(root))
    readSharedOutputsFirst(terminator.body());
}

OrError<BufferizationPlan> planBufferization(Operation& root, const BufferizationOptions& options) {
  OrError<BufferizationPlan> plan = analyzeOp(root, options);
  if (!plan) return plan;
  for (Span<Operation*> ops : {Span<Operation*>(plan->functions), Span<Operation*>(plan->ops)})
    for (Operation* op : ops)
      if (!plan->state->isOpaque(*op) && !findBufferRewrite(*op))
        return error(op->loc(), "cannot bufferize `{}`: it has a model but no rewrite", op->name());
  // New copies change what later calls share. Each round adds an argument, and one is usual.
  for (std::vector<Value*> shared; plan; plan = analyzeOpWithShared(root, options, shared)) {
    std::vector<Value*> unmarked = findUnmarkedArguments(root, *plan, shared);
    if (unmarked.empty()) break;
    append(shared, unmarked);
  }
  return plan;
}

void applyBufferization(Operation& root, const BufferizationPlan& plan) {
  commit(root, [&] { Bufferizer(root, plan).run(); });
  stateDistinctArguments(plan);
}

}  // namespace minir
