// A transfer uses the buffer of its tensor as `tensor.extract` and `tensor.insert` do.
#include "analysis/bufferization/vector_models.h"

#include "analysis/bufferization/bufferizable.h"
#include "ir/dialects/vector.h"
#include "ir/op_registry.h"

namespace minir {
namespace {

/// Whether there is a lane for every element of the tensor.
bool overwritesWholeTensor(const Lanes& lanes) {
  auto type = lanes.start.buffer->type().as<ShapedType>();
  if (lanes.mask || !lanes.isRegular || !type.hasStaticShape()) return false;
  SmallVector<int64_t> reach(type.rank(), 1);
  for (const Lanes::Axis& axis : lanes.axes) reach[*axis.dim] = axis.size;
  for (unsigned dim = 0; dim < type.rank(); ++dim)
    if (constantInteger(lanes.start.operands[dim]) != 0 || reach[dim] < type.shape()[dim])
      return false;
  return true;
}

struct TransferWriteModel final : Bufferizable {
  TensorAccess access(Use& dest, const OneShotAnalysisState&) const override {
    Lanes lanes = dest.owner()->as<TransferWriteOp>().lanes();
    return {.keepsContents = !overwritesWholeTensor(lanes), .writes = true};
  }
  AliasList aliases(Use& dest, const OneShotAnalysisState&) const override {
    return {{dest.owner()->result()}};
  }
};

}  // namespace

void attachVectorModels(OpRegistry& registry) {
  registry.attach<Bufferizable, Bufferizable>(TransferReadOp::kName);
  registry.attach<Bufferizable, TransferWriteModel>(TransferWriteOp::kName);
}

}  // namespace minir
