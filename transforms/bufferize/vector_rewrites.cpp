// A transfer takes a memref as it takes a tensor. An `scf.forall` loses its shared outputs, and
// each of its inserts becomes a copy at the end of the body, unless the part is in its place
// already:
//
//   scf.forall ... shared_outs(%out = %t) {                  scf.forall ... {
//     scf.forall.in_parallel {                        =>       %view = memref.subview %t[%i] ...
//       tensor.parallel_insert_slice %part into %out[%i]       memref.copy %part, %view
#include "transforms/bufferize/vector_rewrites.h"

#include <vector>

#include "analysis/bufferization/buffer_types.h"
#include "analysis/bufferization/vector_models.h"
#include "ir/dialects/forall.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/vector.h"
#include "ir/op_registry.h"
#include "transforms/bufferize/buffer_rewrite.h"

namespace minir {
namespace {

struct TransferRewrite final : BufferRewrite {
  void bufferize(Operation& op, BufferRewriter& rewriter) const override {
    if (op.is<TransferReadOp>()) return;
    rewriter.rebuild(op, op.operands(), {});
    rewriter.replaceWithBuffers(op, {op.operand(1)});
  }
};

struct ForallRewrite final : BufferRewrite {
  void bufferize(Operation& op, BufferRewriter& rewriter) const override {
    auto loop = op.as<ForallOp>();
    std::vector<Value*> buffers = toVector(ValueRange(loop.outputs()));
    for (size_t index = buffers.size(); index-- > 0;) {
      Value* shared = loop.sharedArguments()[index];
      shared->replaceAllUsesWith(rewriter.castTo(shared->type().as<MemRefType>(), buffers[index]));
      loop.body().eraseArgument(shared->index());
    }
    op.setSegment(3, {});
    rewriter.rebuild(op, op.operands(), {});
    rewriter.replaceWithBuffers(op, buffers);
  }
};

struct ParallelInsertRewrite final : BufferRewrite {
  void bufferize(Operation& op, BufferRewriter& rewriter) const override {
    auto insert = op.as<ParallelInsertSliceOp>();
    if (rewriter.needsCopy(op.use(0))) {
      MemRefType type = subViewTypeFor(op, insert.dest()->type().as<MemRefType>());
      rewriter.copyOperand(
          op.use(0), SubViewOp::create(rewriter, type, insert.dest(), insert.slice())->result());
    }
    // The terminator holds nothing but inserts, so all that was made for this one goes before it.
    while (op.previous()) op.block()->front()->moveBefore(op.parentOp());
    rewriter.erase(op);
  }
};

}  // namespace

void registerVectorBufferization(OpRegistry& registry) {
  attachVectorModels(registry);
  attachForallModels(registry);
  registry.attach<BufferRewrite, TransferRewrite>(TransferReadOp::kName);
  registry.attach<BufferRewrite, TransferRewrite>(TransferWriteOp::kName);
  registry.attach<BufferRewrite, ForallRewrite>(ForallOp::kName);
  registry.attach<BufferRewrite, ParallelInsertRewrite>(ParallelInsertSliceOp::kName);
}

}  // namespace minir
