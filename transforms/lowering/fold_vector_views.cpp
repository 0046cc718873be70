#include "transforms/lowering/fold_vector_views.h"

#include "ir/dialects/memref.h"
#include "ir/dialects/vector.h"

namespace minir {
namespace {

bool isTransfer(Operation& op) { return op.is<TransferReadOp>() || op.is<TransferWriteOp>(); }

}  // namespace

OrRefusal<std::vector<unsigned>> planLanesThroughView(Operation& access, Operation& view) {
  Lanes lanes = access.as<VectorAccess>()->lanes(access);
  auto subview = view.as<SubViewOp>();
  if (!subview || !lanes.isRegular)
    return unsupported(access.loc(), "the lanes cannot be followed through `{}`", view.name());
  std::vector<unsigned> dims;
  for (unsigned dim = 0; bool isDropped : subview.droppedDims()) {
    if (!isDropped) dims.push_back(dim);
    ++dim;
  }
  auto source = subview.source()->type().as<MemRefType>();
  bool areNeighbours =
      isTransfer(access) || canLoadDirectly(source, lanes.vector->type().as<VectorType>());
  for (const Lanes::Axis& axis : lanes.axes) {
    if (!axis.dim) continue;
    if (axis.isClipped)
      return unsupported(access.loc(),
                         "the transfer stops at the end of {}, as it is not `in_bounds`",
                         view.result()->label());
    bool staysAmongLast = source.rank() - dims[*axis.dim] == dims.size() - *axis.dim;
    areNeighbours &= subview.slice().strides[dims[*axis.dim]].constant() == 1 &&
                     (isTransfer(access) || staysAmongLast);
  }
  if (areNeighbours) return dims;
  return unsupported(access.loc(), "the lanes would not be neighbours in {}",
                     subview.source()->label());
}

void moveLanesToSource(Operation& access, Value* source, ValueRange operands, Span<unsigned> dims) {
  Subscripted start = access.as<VectorAccess>()->lanes(access).start;
  access.setOperand(start.bufferOperand, source);
  if (!isTransfer(access))
    return access.replaceOperands(start.bufferOperand + 1, start.operands.size(), operands);
  access.setSegment(start.bufferOperand + 1, operands);
  Context& context = access.context();
  auto images = mapToVector(dims, [&](unsigned dim) { return affineDim(context, dim); });
  auto results = mapToVector(TransferHandle{{{&access}}}.permutationMap().results(),
                             [&](AffineExpr result) { return substitute(result, images); });
  access.setProperty(TransferHandle::kPermutationMap,
                     AffineMap::get(context, operands.size(), 0, results));
}

}  // namespace minir
