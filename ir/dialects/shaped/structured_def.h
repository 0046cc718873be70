// What the definitions of `linalg.generic` and of the named structured ops share.
#pragma once

#include "ir/dialects/linalg.h"
#include "ir/dialects/shaped/rules.h"

namespace minir {

struct StructuredDef : OpDefinition, Structured, MemoryEffects, MayTrap, SizedResult {
  void verifyOp(Operation& op, OpVerifier& check) const override;
  void appendEffects(Operation& op, std::vector<Effect>& effects) const final;
  bool isAlwaysDefined(Operation& op) const final;
  Value* shapedLike(Operation& op, unsigned result) const final;

  /// Checks whatever `indexingMaps` and `iteratorTypes` rely on.
  virtual void verifyForm(Operation& op, OpVerifier& check) const = 0;

  static OpSpec structuredSpec(std::string_view summary, std::vector<Property> properties);
  /// `ins(%a : t) outs(%b : u)`
  static void parseOperandLists(OpParser& parser, OpState& state);
  static void printOperandLists(Operation& op, OpPrinter& printer);
};

/// Makes a structured definition that of the op which `Handle` views.
template <class Handle, class Definition>
struct StructuredDefOf final : Definition {
  std::string_view name() const override { return Handle::kName; }
  const void* handleTag() const override { return &Handle::kName; }
};

/// The shape of a tensor or memref. Any other operand is one element, and has an empty shape.
Span<int64_t> structuredShape(const Value* operand);
/// The type that the body sees for that operand.
Type structuredElementType(const Value* operand);

unsigned rankOfLastOutput(Operation& op);

/// A structured op with segments. Its body has its arguments, and no ops yet.
Operation* createStructured(Builder& builder, std::string_view name, ValueRange inputs,
                            ValueRange outputs, Span<Attr> properties);
/// Gives such a body to an op that is being read, and returns a builder that stands in it.
Builder addStructuredBody(OpState& state);

/// The property `indexing_maps`.
Attr storeIndexingMaps(Context& context, Span<AffineMap> maps);
std::vector<AffineMap> loadIndexingMaps(Attr property);
void verifyIndexingMapList(Attr property, const OpVerifier& check);

}  // namespace minir
