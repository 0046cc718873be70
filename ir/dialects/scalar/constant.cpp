// Constants.
//
//   %c4_i32 = arith.constant 4 : i32
#include "ir/dialects/arith.h"
#include "ir/dialects/definitions.h"
#include "ir/elements.h"

namespace minir {
namespace {

struct ConstantDef final : OpDef<ConstantOp> {
  OpSpec spec() const override {
    return {.summary = "Gives a number, or a tensor or vector of numbers, that is written in it.",
            .results = 1,
            .traits = Trait::Constant | Trait::Pure,
            .properties = {anyProperty("value", /*required=*/true)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    parser.parseOptionalAttrDict(state);
    Location loc = parser.location();
    Attr value = parser.parseAttr();
    if (!value.type()) fail(loc, "expected a number or `dense<...>`, found `{}`", value);
    state.properties[ConstantOp::kValue] = value;
    state.resultTypes.push_back(value.type());
  }

  void print(ConstantOp constant, OpPrinter& printer) const override {
    printOtherAttrs(printer, *constant);
    printer << ' ' << constant.value();
  }

  void verify(ConstantOp constant, OpVerifier& check) const override {
    Attr value = constant.value();
    Type type = constant->result()->type();
    auto elements = value.as<DenseElementsAttr>();
    check.that(value.is<IntegerAttr>() || value.is<FloatAttr>() || value.is<ElementsAttr>(),
               "needs a number or `dense<...>`, not `{}`", value);
    check.that(value.type() == type, "has a value of type `{}` but a result of type `{}`",
               value.type(), type);
    check.that(!type.is<IntegerType>() || type.isSignlessInteger(),
               "needs a signless integer type, not `{}`", type);
    if (auto vector = type.as<VectorType>(); vector && !(elements && elements.isSplat()))
      for (unsigned dim = 0; dim < vector.rank(); ++dim)
        check.that(!vector.isScalableDim(dim), "of a scalable vector needs equal elements");
  }

  FoldResult fold(ConstantOp constant) const override { return constant.value(); }

  std::string suggestName(Operation& op, const Value& result) const override {
    auto integer = view(op).value().as<IntegerAttr>();
    if (!integer) return "cst";
    if (result.type().isSignlessInteger(1)) return integer.value() != 0 ? "true" : "false";
    std::string name = "c" + std::to_string(integer.value());
    if (!result.type().isIndex()) result.type().appendTo(name += '_');
    return name;
  }
};

}  // namespace

ConstantOp ConstantOp::create(Builder& builder, Attr value) {
  return builder.create<ConstantOp>({.resultTypes = {value.type()}, .properties = {value}});
}

Value* integerConstant(Builder& builder, Type type, int64_t value) {
  return ConstantOp::create(builder, IntegerAttr::get(type, value))->result();
}

Value* indexConstant(Builder& builder, int64_t value) {
  return integerConstant(builder, builder.context().indexType(), value);
}

Value* materialize(Builder& builder, MixedIndex index) {
  return index.value ? index.value : indexConstant(builder, index.number);
}

void registerConstantOp(OpRegistry& registry) { registry.add<ConstantDef>(); }

}  // namespace minir
