// What the files that define the `vector` ops offer each other.
#pragma once

#include "ir/dialects/definitions.h"
#include "ir/dialects/vector.h"

namespace minir {

void registerVectorValueOps(OpRegistry& registry);
void registerVectorArithmeticOps(OpRegistry& registry);
void registerVectorAccessOps(OpRegistry& registry);
void registerVectorTransferOps(OpRegistry& registry);
void registerVectorPrintOp(OpRegistry& registry);

/// Null for a scalar.
inline VectorType vectorTypeOf(const Value* value) { return value->type().as<VectorType>(); }
inline VectorType checkedVectorTypeOf(const Value* value, const OpVerifier& check) {
  return check.typeOf<VectorType>(value, "a vector");
}
/// The vector that has these dimensions of `vector`, in this order.
VectorType withDims(VectorType vector, Span<unsigned> dims, Type element);
/// The same with the same elements; but their type itself if there are no dimensions.
Type withDimsOrScalar(VectorType vector, Span<unsigned> dims);

/// One of the dialect's enumerations. `#vector.kind<add>` has the name "kind" and the word "add".
struct VectorEnum {
  std::string_view name;
  Span<std::string_view> words;

  Attr attrOf(Context& context, size_t index) const;
  /// Nothing if the attribute is not one of this enumeration.
  std::optional<size_t> indexOf(Attr attr) const;
  /// `<add>`, or the whole attribute.
  Attr parse(OpParser& parser) const;
};

/// What all loads and stores share: their effects and masks follow from their lanes.
struct VectorAccessDef : VectorAccess, MemoryEffects {
  void appendEffects(Operation& op, std::vector<Effect>& effects) const final;
  std::optional<MixedList> maskSizes(Operation& op) const final;
};

}  // namespace minir
