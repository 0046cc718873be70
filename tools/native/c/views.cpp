// Views, and questions about a memref. A view takes its source apart, works out an offset, sizes
// and strides, and keeps those of them that its own type leaves open:
//
//   %row = memref.subview %A[%i, 0] [1, 8] [1, 1]
//   =>  memref_1d_f32 row = (memref_1d_f32){(float *)A, i * 8, {8}, {1}};
#include <optional>

#include "ir/dialects/memref.h"
#include "ir/dialects/memref_views.h"
#include "ir/interfaces/buffer_origin.h"
#include "tools/native/c/function.h"

namespace minir::native {
namespace {

MemRefParts subViewParts(SubViewOp view, const MemRefParts& whole, Function& function) {
  Slice slice = view.slice();
  SmallVector<bool> dropped = view.droppedDims();
  MemRefParts part = {whole.data, whole.offset};
  for (size_t dim = 0; dim < dropped.size(); ++dim) {
    part.offset = part.offset + function.of(slice.offsets[dim]) * whole.strides[dim];
    if (dropped[dim]) continue;
    part.sizes.push_back(function.of(slice.sizes[dim]));
    part.strides.push_back(function.of(slice.strides[dim]) * whole.strides[dim]);
  }
  return part;
}

MemRefParts expandedParts(ReshapeHandle expand, const MemRefParts& source, Function& function) {
  MemRefParts parts = {source.data, source.offset, function.of(expand.outputSizes())};
  parts.strides.resize(parts.sizes.size(), 1);
  for (size_t index = 0; const std::vector<unsigned>& group : expand.groups()) {
    Expr stride = source.strides[index++];
    for (unsigned dim = group.back() + 1; dim-- > group.front(); stride = stride * parts.sizes[dim])
      parts.strides[dim] = stride;
  }
  return parts;
}

/// A group has the stride of its innermost dimension that has more than one element.
MemRefParts collapsedParts(ReshapeHandle collapse, const MemRefParts& source) {
  MemRefParts parts = {source.data, source.offset};
  bool isContiguous = !collapse.source()->type().as<MemRefType>().layout();
  for (const std::vector<unsigned>& group : collapse.groups()) {
    Expr size = 1, stride = source.strides[group.front()];
    for (unsigned dim : group) {
      const Expr& extent = source.sizes[dim];
      size = size * extent;
      if (isContiguous || (extent.number && extent.number != 1))
        stride = source.strides[dim];
      else if (!extent.number && dim != group.front())
        stride = choose(infix(extent, "!=", 1), source.strides[dim], stride);
    }
    parts.sizes.push_back(size);
    parts.strides.push_back(stride);
  }
  return parts;
}

MemRefParts transposedParts(MemRefTransposeOp transpose, const MemRefParts& source) {
  MemRefParts parts = source;
  for (unsigned dim = 0; dim < parts.sizes.size(); ++dim) {
    parts.sizes[dim] = source.sizes[transpose.sourceDim(dim)];
    parts.strides[dim] = source.strides[transpose.sourceDim(dim)];
  }
  return parts;
}

MemRefParts typedParts(MemRefViewOp view, const Expr& bytes, Function& function) {
  auto type = view->result()->type().as<MemRefType>();
  MemRefParts parts = {castTo(elementDeclaration(function.file, type.elementType(), "*"),
                              bytes + function.of(view.byteShift()))};
  parts.sizes = function.sizesFrom(type.shape(), view.dynamicSizes());
  parts.strides = rowMajorStridesOf(parts.sizes);
  return parts;
}

std::optional<MemRefParts> viewParts(Operation& op, const Typed& source, Function& function) {
  File& file = function.file;
  if (op.is<MemRefCastOp>()) return partsOf(file, source, op.result()->type().as<MemRefType>());
  if (auto view = op.as<SubViewOp>()) return subViewParts(view, partsOf(file, source), function);
  if (auto expand = op.as<MemRefExpandShapeOp>())
    return expandedParts(expand, partsOf(file, source), function);
  if (auto collapse = op.as<MemRefCollapseShapeOp>())
    return collapsedParts(collapse, partsOf(file, source));
  if (auto transpose = op.as<MemRefTransposeOp>())
    return transposedParts(transpose, partsOf(file, source));
  if (auto view = op.as<MemRefViewOp>()) return typedParts(view, dataOf(file, source), function);
  if (auto cast = op.as<ReinterpretCastOp>())
    return MemRefParts{dataOf(file, source), function.of(cast.offset()), function.of(cast.sizes()),
                       function.of(cast.strides())};
  return std::nullopt;
}

Expr sizeInDim(const Typed& memref, const Expr& dim) {
  auto type = memref.type.as<MemRefType>();
  if (type.hasRank() && dim.number)
    return *dim.number >= 0 && *dim.number < type.rank() ? sizesOf(memref)[*dim.number] : Expr(0);
  if (formOf(type) >= MemRefForm::Descriptor) return subscript(member(memref.expr, "size"), dim);
  return subscript(Expr(fmt::format("(int64_t[]){{{}}}", joined(type.shape()))), dim);
}

void writeStridedMetadata(ExtractStridedMetadataOp op, Function& function) {
  MemRefParts parts = partsOf(function.file, function.typed(op.source()));
  function.define(op.base(), parts.data);
  function.define(op.offset(), parts.offset);
  for (unsigned dim = 0; dim < op.rank(); ++dim) {
    function.define(op.sizes()[dim], parts.sizes[dim]);
    function.define(op.strides()[dim], parts.strides[dim]);
  }
}

}  // namespace

bool anyUserOfViews(Value* memref, FunctionRef<bool(Operation&)> isMeant) {
  for (std::vector<Value*> pending{memref}; !pending.empty();) {
    Value* next = pending.back();
    pending.pop_back();
    for (Use& use : next->uses()) {
      if (isMeant(*use.owner())) return true;
      if (use.owner()->is<ViewLike>()) pending.push_back(use.owner()->result());
    }
  }
  return false;
}

bool writeViewOp(Operation& op, Function& function) {
  if (op.numOperands() == 0 || !op.operand(0)->type().is<MemRefType>()) return false;
  Typed source = function.typed(op.operand(0));
  auto type = source.type.as<MemRefType>();
  if (op.is<AssumeAlignmentOp>() || (op.is<MemRefCastOp>() && op.result()->type() == type))
    function.alias(op.result(), source.expr);
  else if (op.is<MemRefDimOp>())
    function.define(op.result(), sizeInDim(source, function.of(op.operand(1))));
  else if (op.is<MemRefRankOp>())
    function.define(op.result(), type.hasRank() ? Expr(type.rank()) : member(source.expr, "rank"));
  else if (op.is<ExtractAlignedPointerOp>())
    function.define(op.result(),
                    castTo("int64_t", castTo("intptr_t", dataOf(function.file, source))));
  else if (auto metadata = op.as<ExtractStridedMetadataOp>())
    writeStridedMetadata(metadata, function);
  else if (std::optional<MemRefParts> parts = viewParts(op, source, function))
    function.define(op.result(),
                    packMemRef(function.file, op.result()->type().as<MemRefType>(), *parts));
  else
    return false;
  return true;
}

}  // namespace minir::native
