// What the definitions of the ops on memrefs and tensors are made from.
//
// Many ops come as twins, such as `memref.dim` and `tensor.dim`. Twins share one definition, which
// is told whose it is and which kind of type it works on:
//
//   registry.add<Twin<TensorDimOp, DimDef>>(kTensors);
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/constants.h"
#include "ir/op_definition.h"
#include "ir/op_parser.h"
#include "ir/op_printer.h"
#include "ir/op_registry.h"
#include "ir/verifier.h"

namespace minir {

/// Memrefs, or tensors.
struct ShapedKind {
  NodeKind node;
  std::string_view noun;

  bool isMemRef() const { return node == NodeKind::MemRefType; }
  /// `: type`, which must be of this kind.
  ShapedType parseColonType(OpParser& parser) const;
  /// The type of `value`, which must be of this kind; and for the second, ranked.
  ShapedType typeOf(const Value* value, const OpVerifier& check) const;
  ShapedType rankedTypeOf(const Value* value, const OpVerifier& check) const;
};
constexpr ShapedKind kMemRefs{NodeKind::MemRefType, "memref"};
constexpr ShapedKind kTensors{NodeKind::TensorType, "tensor"};

/// Makes a shared definition that of the op which `Handle` views.
template <class Handle, class Definition>
struct Twin final : Definition {
  using Definition::Definition;
  std::string_view name() const override { return Handle::kName; }
  const void* handleTag() const override { return &Handle::kName; }
};

inline ShapedType shapedTypeOf(const Value* value) { return value->type().as<ShapedType>(); }

/// The value of a unit property.
inline Attr flagAttr(Context& context, bool isSet) {
  return isSet ? UnitAttr::get(context) : Attr();
}

// Syntax.

/// Reads an operand and holds its place among the others, until the op's syntax gives its type.
class UntypedOperand {
 public:
  UntypedOperand(OpParser& parser, OpState& state);
  void resolve(Type type) { state_.operands[position_] = parser_.resolve(name_, type); }

 private:
  OpParser& parser_;
  OpState& state_;
  OperandName name_;
  size_t position_;
};

/// `[%i, %j]` or `(%m, %n)`, as the next operands.
void parseIndices(OpParser& parser, OpState& state, std::string_view open = "[",
                  std::string_view close = "]");
/// A keyword that, if it is there, sets a unit property.
void parseFlag(OpParser& parser, OpState& state, std::string_view keyword, unsigned slot);
/// `{attributes} : from KEYWORD to`, where `from` is the type of `source` and `to` of the result.
void parseConversion(OpParser& parser, OpState& state, UntypedOperand source,
                     std::string_view keyword = "to");
void printConversion(const Operation& op, OpPrinter& printer, Span<std::string_view> elided = {},
                     std::string_view keyword = "to");

// Mixed lists. `[%i, 4]` is stored as the property `array<i64: kDynamic, 4>` and the operand `%i`.

std::vector<MixedIndex> mixedList(Attr numbers, ValueRange values);
/// These two append the values to the operands, and return the property.
Attr storeMixedList(Context& context, Span<MixedIndex> list, std::vector<Value*>& operands);
Attr parseMixedList(OpParser& parser, OpState& state);
void printMixedList(OpPrinter& printer, Span<MixedIndex> list);
/// `what` names one entry, as in "offset".
void verifyMixedList(Attr numbers, ValueRange values, unsigned rank, std::string_view what,
                     const OpVerifier& check);

// Rules that many ops have.

/// An index for each dimension.
void verifySubscripts(ShapedType type, ValueRange indices, const OpVerifier& check);
/// An index for each `?`.
void verifyDynamicSizes(ShapedType type, ValueRange sizes, const OpVerifier& check);
void verifySameElementType(ShapedType a, ShapedType b, const OpVerifier& check);
/// The same element type, and shapes that may be equal at run time.
void verifyCompatibleContents(ShapedType a, ShapedType b, const OpVerifier& check);
void verifyAlignment(Attr alignment, const OpVerifier& check);
void verifyType(const Value* value, Type type, std::string_view what, const OpVerifier& check);

// Sizes, strides and offsets as a type has them. `kDynamic` spreads, and also stands for overflow.

int64_t staticSum(int64_t a, int64_t b);
int64_t staticProduct(int64_t a, int64_t b);

// One for each file of this folder that defines ops.

void registerAllocationOps(OpRegistry& registry);
void registerGlobalOps(OpRegistry& registry);
void registerAccessOps(OpRegistry& registry);
void registerTransferOps(OpRegistry& registry);
void registerSizeOps(OpRegistry& registry);
void registerShapedCastOps(OpRegistry& registry);
void registerSliceOps(OpRegistry& registry);
void registerReshapeOps(OpRegistry& registry);
void registerNewTensorOps(OpRegistry& registry);
void registerBufferizationOps(OpRegistry& registry);
void registerGenericLinalgOps(OpRegistry& registry);
void registerNamedLinalgOps(OpRegistry& registry);

}  // namespace minir
