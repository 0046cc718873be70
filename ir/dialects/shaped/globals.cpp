// Buffers that have a name, and live as long as the program.
//
//   memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
//   %table = memref.get_global @table : memref<2xi32>
#include "ir/dialects/bufferization.h"
#include "ir/dialects/shaped/rules.h"
#include "ir/elements.h"

namespace minir {
namespace {

struct GlobalDef final : OpDef<GlobalOp> {
  OpSpec spec() const override {
    return {.summary = "A named buffer that lives as long as the program.",
            .properties = {requiredProperty("sym_name", NodeKind::StringAttr),
                           optionalProperty("sym_visibility", NodeKind::StringAttr),
                           requiredProperty("type", NodeKind::TypeAttr),
                           anyProperty("initial_value", /*required=*/false),
                           optionalProperty("constant", NodeKind::UnitAttr),
                           optionalProperty("alignment", NodeKind::IntegerAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    Context& context = parser.context();
    if (parser.at(OpParser::Start::String))
      state.properties[GlobalOp::kVisibility] = StringAttr::get(context, parser.parseString());
    state.properties[GlobalOp::kConstant] = flagAttr(context, parser.accept("constant"));
    state.properties[GlobalOp::kSymName] = StringAttr::get(context, parser.parseSymbolName());
    auto type = parser.parseColonType<MemRefType>("a memref");
    state.properties[GlobalOp::kType] = TypeAttr::get(type);
    if (parser.accept("="))
      state.properties[GlobalOp::kInitialValue] = parser.accept("uninitialized")
                                                      ? UnitAttr::get(context)
                                                      : parser.parseAttr(tensorTypeOf(type));
    parser.parseOptionalAttrDict(state);
  }
  void print(GlobalOp global, OpPrinter& printer) const override {
    if (Attr visibility = global->property(GlobalOp::kVisibility)) printer << ' ' << visibility;
    printer << (global.isConstant() ? " constant " : " ");
    printer.printSymbolName(global.name());
    printer << " : " << global.type();
    if (global.initialValue().is<UnitAttr>())
      printer << " = uninitialized";
    else if (global.initialValue())
      (printer << " = ").printAttrWithoutType(global.initialValue());
    printer.printAttrDict(*global,
                          {"sym_name", "sym_visibility", "type", "initial_value", "constant"});
  }

  void verify(GlobalOp global, OpVerifier& check) const override {
    MemRefType type = global.type();
    check.that(type && type.hasStaticShape(), "needs a memref of static shape, not `{}`",
               global->property(GlobalOp::kType));
    verifySymbol(*global, check);
    verifyAlignment(global->property(GlobalOp::kAlignment), check);
    Attr initial = global.initialValue();
    if (!initial || initial.is<UnitAttr>()) return;
    auto elements = initial.as<ElementsAttr>();
    check.that(static_cast<bool>(elements), "needs `dense<...>` or `uninitialized`, not `{}`",
               initial);
    check.that(tensorTypeOf(elements.type()) == tensorTypeOf(type),
               "is `{}`, but its initial value is `{}`", type, elements.type());
  }
};

struct GetGlobalDef final : RowDef, GlobalReference {
  void verify(Operation& op, OpVerifier& check) const override {
    check.that(global(op).nested().empty(), "needs a plain name, not `{}`", global(op));
    Operation* symbol = check.symbols().lookup(op, global(op));
    check.that(symbol && symbol->is<GlobalOp>(), "finds no `memref.global` named `{}`", global(op));
    verifyType(op.result(), symbol->property(GlobalOp::kType).as<TypeAttr>().value(), "result",
               check);
  }
  SymbolRefAttr global(Operation& op) const override { return op.as<GetGlobalOp>().global(); }
};

}  // namespace

GlobalOp GlobalOp::create(Builder& builder, std::string_view name, MemRefType type,
                          Attr initialValue, bool isConstant, Attr alignment) {
  Context& context = builder.context();
  return builder.create<GlobalOp>(
      {.properties = {StringAttr::get(context, name), StringAttr::get(context, "private"),
                      TypeAttr::get(type), initialValue, flagAttr(context, isConstant),
                      alignment}});
}

GetGlobalOp GetGlobalOp::create(Builder& builder, MemRefType type, std::string_view name) {
  return builder.create<GetGlobalOp>(
      {.resultTypes = {type}, .properties = {SymbolRefAttr::get(builder.context(), name)}});
}

void registerGlobalOps(OpRegistry& registry) {
  registry.add<GlobalDef>();
  addRow<GetGlobalOp, GetGlobalDef>(
      registry, {.summary = "The buffer of a global.",
                 .pattern = "%memref = op $name : <type><attrs>",
                 .traits = Trait::Pure,
                 .properties = {requiredProperty("name", NodeKind::SymbolRefAttr)}});
}

}  // namespace minir
