// The rules that many ops on memrefs and tensors have.
//
// Many of those come as twins, such as `memref.dim` and `tensor.dim`, which share one row and one
// definition.
#pragma once

#include "ir/dialects/definitions.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/tensor.h"

namespace minir {

inline ShapedType shapedTypeOf(const Value* value) { return value->type().as<ShapedType>(); }
/// The type of a memref or tensor, which must have a rank.
ShapedType rankedTypeOf(const Value* value, const OpVerifier& check);

/// A subscript for each dimension.
void verifySubscripts(const Value* shaped, ValueRange indices, const OpVerifier& check);
/// A size for each `?` in the op's result.
void verifyDynamicSizes(const Operation& op, ValueRange sizes, const OpVerifier& check);
void verifySameElementType(ShapedType a, ShapedType b, const OpVerifier& check);
/// The same element type, and shapes that may be equal at run time.
void verifyCompatibleContents(const Value* a, const Value* b, const OpVerifier& check);
void verifyHasStrides(MemRefType type, const OpVerifier& check);
void verifyAlignment(Attr alignment, const OpVerifier& check);

// Sizes, strides and offsets as a type has them. `kDynamic` spreads, and also stands for overflow.

int64_t staticSum(int64_t a, int64_t b);
int64_t staticProduct(int64_t a, int64_t b);

}  // namespace minir
