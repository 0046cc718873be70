// The ops that look at a tensor in another shape or element type. They run without their
// decompositions, which do not cover every type, and which a run can thus be the judge of.
#include "ir/dialects/tensor_shapes.h"

#include <vector>

#include "analysis/execution/models/models.h"

namespace minir::execution {
namespace {

void performTensorRank(MachineOp& op) { op.setInteger(0, op.view(0).rank()); }

/// Sets the result to a tensor of these sizes, with the bits of the first input in row-major order.
void setToSameBits(MachineOp& op, const std::vector<int64_t>& sizes) {
  const View& source = op.view(0);
  const View& result = op.allocate(0, sizes);
  requireType(result, op.resultType());
  if (result.numElements() != source.numElements())
    trap("cannot reshape {} to {}", formatShape(source.sizes), formatShape(sizes));
  op.memory.copy(source, {result.buffer, 0, source.sizes, rowMajorStrides(source.sizes)});
}

void performTensorReshape(MachineOp& op) {
  const View& shape = op.view(1);
  std::vector<int64_t> sizes;
  for (int64_t dim = 0; dim < shape.numElements(); ++dim) {
    Datum size;
    op.memory.load(*shape.buffer, shape.positionOf(dim), size);
    if (!size.isDefined) trap("size {} of the new shape is uninitialised", dim);
    sizes.push_back(size.bits);
  }
  setToSameBits(op, sizes);
}

void performTensorBitcast(MachineOp& op) { setToSameBits(op, op.view(0).sizes); }

}  // namespace

void addTensorShapeModels(ModelTable models) {
  models.add({TensorRankOp::kName}, performTensorRank);
  models.add({TensorReshapeOp::kName}, performTensorReshape);
  models.add({TensorBitcastOp::kName}, performTensorBitcast);
}

}  // namespace minir::execution
