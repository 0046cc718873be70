// Sums and products with a second result. Having two, they are elementwise but no `ScalarOp`.
//
//   %sum, %overflow = arith.addui_extended %a, %b : i64, i1
//   %low, %high = arith.mulsi_extended %a, %b : i64
#include <type_traits>

#include "ir/dialects/arith_extended.h"
#include "ir/dialects/definitions.h"

namespace minir {
namespace {

template <class Handle>
struct ExtendedDef final : OpDef<Handle> {
  static constexpr bool kIsSum = std::is_same_v<Handle, AddUIExtendedOp>;
  explicit ExtendedDef(std::string_view summary) : summary(summary) {}

  OpSpec spec() const override {
    return {.summary = summary,
            .operands = 2,
            .results = 2,
            .traits = Trait::Pure | Trait::Elementwise | Trait::Commutative};
  }

  void parse(OpParser& parser, OpState& state) const override {
    OperandName lhs = parser.parseOperand();
    parser.expect(",");
    OperandName rhs = parser.parseOperand();
    parser.parseOptionalAttrDict(state);
    Type type = parser.parseColonType();
    if (kIsSum) parser.expect(",");
    state.resultTypes = {type, kIsSum ? parser.parseType() : type};
    parser.resolve({lhs, rhs}, type, state);
  }

  void print(Handle handle, OpPrinter& printer) const override {
    printOtherAttrs(printer << ' ' << handle->operands(), *handle);
    (printer << " : ").printTypesOf(handle->results().takeFront(kIsSum ? 2 : 1));
  }

  void verify(Handle handle, OpVerifier& check) const override {
    Type type = handle->result()->type(), element = type.elementTypeOrSelf();
    check.that((element.isIndex() || element.isSignlessInteger()) && !type.is<MemRefType>(),
               "works on signless integers or indices, not `{}`", type);
    check.haveTypes(handle->operands(), {type, type}, "operand");
    Type carry = type.context().boolType();
    if (auto shaped = type.as<ShapedType>()) carry = shaped.withElementType(carry);
    verifyType(handle->result(1), kIsSum ? carry : type, "second result", check);
  }

  std::string suggestName(Operation&, const Value& result) const override {
    if (result.index() == 0) return kIsSum ? "sum" : "low";
    return kIsSum ? "overflow" : "high";
  }

  std::string_view summary;
};

}  // namespace

void registerExtendedArithmetic(OpRegistry& registry) {
  registry.add<ExtendedDef<AddUIExtendedOp>>("Adds unsigned integers, and gives the carry too.");
  registry.add<ExtendedDef<MulSIExtendedOp>>("Gives both halves of a signed product.");
  registry.add<ExtendedDef<MulUIExtendedOp>>("Gives both halves of an unsigned product.");
}

}  // namespace minir
