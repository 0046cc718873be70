#include "analysis/bufferization/layouts.h"

#include <optional>
#include <vector>

#include "ir/attributes.h"
#include "ir/diagnostic.h"

namespace minir {

void checkHasBufferType(Type tensor, Location loc) {
  if (!sizeInBytes(tensor.elementTypeOrSelf()))
    fail(loc, "cannot bufferize a `{}`: a memref cannot hold such elements", tensor);
}

MemRefType bufferTypeWith(LayoutChoice layout, Type shaped, Attr memorySpace) {
  auto type = shaped.as<ShapedType>();
  if (!type.hasRank()) return MemRefType::getUnranked(type.elementType(), memorySpace);
  Attr strides;
  if (layout != LayoutChoice::Identity)
    strides = StridedLayoutAttr::get(type.context(),
                                     {kDynamic, std::vector<int64_t>(type.rank(), kDynamic)});
  return MemRefType::get(type.shape(), type.elementType(), strides, memorySpace);
}

MemRefType newBufferType(Type shaped, MemRefType neighbour) {
  return bufferTypeWith(LayoutChoice::Identity, shaped,
                        neighbour ? neighbour.memorySpace() : Attr());
}

MemRefType joinBufferTypes(MemRefType a, MemRefType b, Location loc) {
  if (!a || !b || a == b) return a ? a : b;
  if (a.memorySpace() != b.memorySpace())
    fail(loc, "cannot bufferize: `{}` and `{}` meet here, and their memory spaces differ", a, b);
  std::optional<StridedLayout> common = a.stridedLayout();
  std::optional<StridedLayout> other = b.stridedLayout();
  if (!common || !other)
    fail(loc, "cannot bufferize: `{}` and `{}` meet here, and no layout covers both", a, b);
  StridedLayout before = *common;
  if (common->offset != other->offset) common->offset = kDynamic;
  for (unsigned dim = 0; dim < a.rank(); ++dim)
    if (common->strides[dim] != other->strides[dim]) common->strides[dim] = kDynamic;
  // The identity says more than its strides do, if some of those are dynamic.
  if (*common == before && a.layout()) return a;
  return MemRefType::get(a.shape(), a.elementType(), StridedLayoutAttr::get(a.context(), *common),
                         a.memorySpace());
}

}  // namespace minir
