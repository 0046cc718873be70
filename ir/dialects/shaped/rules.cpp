#include "ir/dialects/shaped/rules.h"

#include <bit>

#include "ir/checked.h"

namespace minir {

ShapedType rankedTypeOf(const Value* value, const OpVerifier& check) {
  ShapedType type = shapedTypeOf(value);
  check.that(type.hasRank(), "needs a {} of known rank, not `{}`",
             type.is<MemRefType>() ? "memref" : "tensor", type);
  return type;
}

void verifySubscripts(const Value* shaped, ValueRange indices, const OpVerifier& check) {
  ShapedType type = rankedTypeOf(shaped, check);
  if (indices.size() != type.rank())
    check.fail("needs {} for `{}`, but has {}", counted(type.rank(), "index", "indices"), type,
               indices.size());
}

void verifyDynamicSizes(const Operation& op, ValueRange sizes, const OpVerifier& check) {
  ShapedType type = rankedTypeOf(op.result(), check);
  if (sizes.size() != type.numDynamicDims())
    check.fail("needs {}, one for each `?` in `{}`, but has {}",
               counted(type.numDynamicDims(), "size"), type, sizes.size());
}

void verifySameElementType(ShapedType a, ShapedType b, const OpVerifier& check) {
  check.that(a.elementType() == b.elementType(), "cannot change the element type from `{}` to `{}`",
             a.elementType(), b.elementType());
}

void verifyCompatibleContents(const Value* a, const Value* b, const OpVerifier& check) {
  verifySameElementType(shapedTypeOf(a), shapedTypeOf(b), check);
  check.that(areCompatibleShapes(shapedTypeOf(a), shapedTypeOf(b)),
             "needs one shape, but has `{}` and `{}`", a->type(), b->type());
}

void verifyHasStrides(MemRefType type, const OpVerifier& check) {
  check.that(type.stridedLayout().has_value(), "needs a layout with strides, unlike `{}`", type);
}

void verifyAlignment(Attr alignment, const OpVerifier& check) {
  if (!alignment) return;
  int64_t bytes = alignment.as<IntegerAttr>().value();
  check.that(alignment.type().isSignlessInteger(64) && bytes > 0 &&
                 std::has_single_bit(static_cast<uint64_t>(bytes)),
             "needs an alignment that is an `i64` and a power of two, not `{}`", alignment);
}

int64_t staticSum(int64_t a, int64_t b) {
  if (a == kDynamic || b == kDynamic) return kDynamic;
  return (CheckedInt(a) + b).get().value_or(kDynamic);
}

int64_t staticProduct(int64_t a, int64_t b) {
  if (a == 0 || b == 0) return 0;
  if (a == kDynamic || b == kDynamic) return kDynamic;
  return (CheckedInt(a) * b).get().value_or(kDynamic);
}

}  // namespace minir
