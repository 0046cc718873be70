// A shared output of an `scf.forall` is one buffer: that of its initial value, of the argument that
// the body sees, and of the result.
//
//   %r = scf.forall (%i) in (4) shared_outs(%out = %t) {
//     %old = tensor.extract_slice %out[%i] [1] [1]
//     %new = linalg.fill outs(%old)             in place, since the insert replaces that slice
//     scf.forall.in_parallel { tensor.parallel_insert_slice %new into %out[%i] [1] [1] }
//   }
//
// The insert needs all of %out but its own slice, since the rest belongs to other iterations. So
// the usual rules copy wherever the body would write outside that slice.

#include "analysis/bufferization/buffer_types.h"
#include "analysis/bufferization/bufferizable.h"
#include "analysis/bufferization/vector_models.h"
#include "ir/dialects/forall.h"
#include "ir/op_registry.h"

namespace minir {
namespace {

bool isInsertedInto(Value* shared) {
  for (Use& use : shared->uses())
    if (use.owner()->is<ParallelInsertSliceOp>() && use.index() == 1) return true;
  return false;
}

struct ForallModel final : Bufferizable {
  static Value* resultOf(Use& output) {
    Operation& op = *output.owner();
    return op.result(output.index() + op.numResults() - op.numOperands());
  }
  static Value* argumentOf(Use& output) {
    return output.owner()->as<ForallOp>().sharedArguments()[resultOf(output)->index()];
  }

  // Where nothing is inserted, no insert guards the elements. The loop itself then reads them until
  // it ends, and its body may not write them.
  TensorAccess access(Use& output, const OneShotAnalysisState&) const override {
    return {.reads = !isInsertedInto(argumentOf(output)), .keepsContents = true};
  }
  AliasList aliases(Use& output, const OneShotAnalysisState&) const override {
    bool isGuarded = isInsertedInto(argumentOf(output));
    return {{argumentOf(output), isGuarded ? BufferRelation::Equivalent : BufferRelation::Unknown},
            {resultOf(output)}};
  }
  std::string_view whyReadOnly(Value* value, const OneShotAnalysisState&) const override {
    bool isUnguarded = value->isBlockArgument() && !isInsertedInto(value);
    return isUnguarded ? "is shared by all iterations, and none inserts into it" : "";
  }
  MemRefType requiredType(Use&, MemRefType given, const OneShotAnalysisState&) const override {
    return given.stridedLayout() ? MemRefType() : newBufferType(given, given);
  }
};

struct ParallelInsertModel final : Bufferizable {
  static bool isDest(Use& operand) { return operand.index() == 1; }

  TensorAccess access(Use& operand, const OneShotAnalysisState&) const override {
    if (!isDest(operand)) return {.reads = true, .isCopied = true};
    return {.keepsContents = true, .writes = true, .isSliced = true, .mustBeInPlace = true};
  }
  // Like a yield, it hands the tensor on to the other iterations and to the result.
  AliasList aliases(Use& operand, const OneShotAnalysisState&) const override {
    if (!isDest(operand)) return {};
    auto loop = operand.owner()->enclosing<ForallOp>()->as<ForallOp>();
    return {{operand.get()}, {loop->result(operand.get()->index() - loop.numLoops())}};
  }
};

}  // namespace

void attachForallModels(OpRegistry& registry) {
  registry.attach<Bufferizable, ForallModel>(ForallOp::kName);
  registry.attach<Bufferizable, ParallelInsertModel>(ParallelInsertSliceOp::kName);
}

}  // namespace minir
