#include "transforms/lowering/lower_vector_access.h"

#include "ir/dialects/vector.h"

namespace minir {

bool isAffineVectorAccess(Operation& op) {
  return op.is<AffineVectorLoadOp>() || op.is<AffineVectorStoreOp>();
}

std::optional<Refusal> checkVectorAccessLowerable(Operation& op) {
  Lanes lanes = op.as<VectorAccess>()->lanes(op);
  if (lanes.vector->type().as<VectorType>().rank() <= lanes.start.map.numResults()) return {};
  return unsupported(op.loc(), "`{}` has more dimensions than `{}`", lanes.vector->type(),
                     lanes.start.buffer->type());
}

Operation& lowerVectorAccess(Builder& builder, Operation& op, ValueRange indices) {
  Lanes lanes = op.as<VectorAccess>()->lanes(op);
  Value* buffer = lanes.start.buffer;
  auto memref = buffer->type().as<MemRefType>();
  auto type = lanes.vector->type().as<VectorType>();
  if (canLoadDirectly(memref, type))
    return lanes.isWrite ? *VectorStoreOp::create(builder, lanes.vector, buffer, indices)
                         : *VectorLoadOp::create(builder, type, buffer, indices);
  AffineMap map = minorIdentityMap(op.context(), memref.rank(), type.rank());
  if (lanes.isWrite) return *TransferWriteOp::create(builder, lanes.vector, buffer, indices, map);
  return *TransferReadOp::create(builder, type, buffer, indices, map,
                                 createPadding(builder, type.elementType()));
}

}  // namespace minir
