#include "tools/native/lower.h"

#include <algorithm>
#include <vector>

#include "analysis/memory/effects.h"
#include "ir/data_layout.h"
#include "ir/dialects/bufferization.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/tensor.h"
#include "ir/dialects/ub.h"
#include "ir/interfaces/decomposable.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/structured.h"
#include "ir/walk.h"
#include "transforms/bufferize/one_shot_bufferize.h"
#include "transforms/deallocation/deallocation.h"
#include "transforms/lowering/lowering.h"

namespace minir::native {
namespace {

std::vector<Operation*> symbolsIn(Operation& module) {
  std::vector<Operation*> symbols;
  walk(module, [&](Operation& op) {
    if (op.is<FunctionLike>() || op.is<GlobalOp>()) symbols.push_back(&op);
  });
  return symbols;
}

bool hasTensors(Operation& module) {
  auto isTensorType = [](Type type) { return type.is<TensorType>(); };
  return !walk(module, [&](Operation& op) {
    const FunctionLike* function = op.as<FunctionLike>();
    bool hasOne = function
                      ? std::ranges::any_of(function->functionType(op).typeParts(), isTensorType)
                      : std::ranges::any_of(op.results().types(), isTensorType);
    return hasOne ? WalkAction::Stop : WalkAction::Continue;
  });
}

/// Bufferization refuses an op whose promise it cannot keep, or that makes none. Each has a plain
/// meaning all the same, which the interpreter runs.
void dropPromises(Operation& op) {
  auto tensor = op.numResults() == 1 ? op.result()->type().as<TensorType>() : TensorType();
  if (!tensor || !tensor.hasRank()) return;
  Rewriter rewriter = Builder::before(op);
  if (auto convert = op.as<ToTensorOp>(); convert && !convert.isRestrict()) {
    auto type =
        MemRefType::get(convert.buffer()->type().as<ShapedType>().shape(), tensor.elementType());
    Value* copy =
        AllocOp::create(rewriter, type, getDynamicSizes(rewriter, convert.buffer()))->result();
    CopyOp::create(rewriter, convert.buffer(), copy);
    rewriter.replace(
        op, ToTensorOp::create(rewriter, tensor, copy, /*isRestrict=*/true, /*isWritable=*/true)
                ->results());
  } else if (auto put = op.as<MaterializeInDestinationOp>()) {
    rewriter.replace(op, {put.source()->type() == tensor
                              ? put.source()
                              : TensorCastOp::create(rewriter, tensor, put.source())->result()});
  } else if (op.is<PoisonOp>() && tensor.hasStaticShape()) {
    rewriter.replace(op, rewriter.create<EmptyOp>({.resultTypes = {tensor}})->results());
  }
}

void lowerTensors(Operation& module) {
  walkPostOrder(module, dropPromises);
  OrError<BufferizationPlan> plan =
      planBufferization(module, {.bufferizeFunctionBoundaries = true,
                                 .functionBoundaryLayout = LayoutChoice::Identity,
                                 .bufferAlignment = 0});
  if (!plan) throw Error(plan.failure());
  applyBufferization(module, *plan);
  PassContext context = {.remarks = Remarks(RemarkLevel::None)};
  deallocateBuffers(module, context);
}

void lowerStructuredOp(Operation& op) {
  if (!op.is<Structured>() || linalgOpToLoops(op, LoopDialect::Affine)) return;
  if (auto loops = linalgOpToLoops(op, LoopDialect::Scf); !loops)
    throw Error(loops.failure().toDiagnostic("write the op as loops", Severity::Error));
}

/// Backward, so that a whole chain goes. A loop stays even if it is dead, as the user has written
/// it.
void eraseDeadOps(Operation& parent) {
  for (Region& region : parent.regions())
    for (Block& block : region.blocks())
      for (Operation& op : block.opsReversed()) {
        if (op.numRegions() > 0)
          eraseDeadOps(op);
        else if (isOpTriviallyDead(op))
          op.erase();
      }
}

}  // namespace

LoweredModule::LoweredModule(Operation& original) {
  requireDefaultIndexWidth(original);
  CloneMap map;
  module_ = clone(original, map);
  std::vector<Operation*> copies = symbolsIn(*module_);
  for (size_t index = 0; Operation * symbol : symbolsIn(original))
    copies_[symbol] = copies[index++];

  decomposeOps(*module_, [](Operation&) { return true; });
  if (hasTensors(*module_)) lowerTensors(*module_);
  walkPostOrder(*module_, lowerStructuredOp);
  eraseDeadOps(*module_);
}

}  // namespace minir::native
