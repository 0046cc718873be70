// The two ways to write a value that is not initialised.
//
//   %padding = ub.poison : f32
//   %unset = llvm.mlir.undef : i32
#include "ir/dialects/ub.h"

#include "ir/dialects/definitions.h"

namespace minir {
namespace {

struct PoisonDef final : OpDef<PoisonOp> {
  OpSpec spec() const override {
    return {.summary = "A value on which no result may depend.",
            .results = 1,
            .traits = Trait::Pure,
            .properties = {defaultedProperty("value", "ub.poison")}};
  }
  void parse(OpParser& parser, OpState& state) const override {
    parser.parseOptionalAttrDict(state);
    if (parser.accept("<")) {
      Location loc = parser.location();
      Attr value = parser.parseAttr();
      if (value != DialectAttr::get(parser.context(), "ub.poison"))
        fail(loc, "expected `#ub.poison`, found `{}`", value);
      parser.expect(">");
    }
    state.resultTypes.push_back(parser.parseColonType());
  }
  void print(PoisonOp poison, OpPrinter& printer) const override {
    printer.printAttrDict(*poison);
    printer << " : " << poison->result()->type();
  }
};

struct UndefDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    Type type = op.result()->type();
    auto vector = type.as<VectorType>();
    Type element = vector && vector.rank() == 1 ? vector.elementType() : type;
    check.that(element.isSignlessInteger() || element.isFloat() || element.is<DialectType>(),
               "needs a type that LLVM has, not `{}`", type);
  }
};

}  // namespace

PoisonOp PoisonOp::create(Builder& builder, Type type) {
  return builder.create<PoisonOp>({.resultTypes = {type}});
}

void registerUndefinedValues(OpRegistry& registry) {
  registry.add<PoisonDef>();
  addRow<UndefOp, UndefDef>(registry, {.summary = "A value that has not been initialised.",
                                       .pattern = "%value = op<attrs> : <type>",
                                       .traits = Trait::Pure});
}

}  // namespace minir
