// Buffers that have a name, and live as long as the program.
//
//   memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
//   %table = memref.get_global @table : memref<2xi32>
#include "ir/dialects/bufferization.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/shaped/definitions.h"
#include "ir/interfaces/buffer_origin.h"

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
    parseFlag(parser, state, "constant", GlobalOp::kConstant);
    state.properties[GlobalOp::kSymName] = StringAttr::get(context, parser.parseSymbolName());
    ShapedType type = kMemRefs.parseColonType(parser);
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
    if (auto visibility = global->property(GlobalOp::kVisibility).as<StringAttr>())
      check.that(
          contains(Span<std::string_view>{"public", "private", "nested"}, visibility.value()),
          R"(needs the visibility "public", "private" or "nested", not {})", visibility);
    verifyAlignment(global->property(GlobalOp::kAlignment), check);
    Attr initial = global.initialValue();
    if (!initial || initial.is<UnitAttr>()) return;
    auto dense = initial.as<DenseElementsAttr>();
    check.that(static_cast<bool>(dense), "needs `dense<...>` or `uninitialized`, not `{}`",
               initial);
    check.that(tensorTypeOf(dense.type()) == tensorTypeOf(type),
               "is `{}`, but its initial value is `{}`", type, dense.type());
  }
};

struct GetGlobalDef final : OpDef<GetGlobalOp>, GlobalReference {
  OpSpec spec() const override {
    return {.summary = "The buffer of a global.",
            .results = 1,
            .traits = Trait::Pure,
            .properties = {requiredProperty("name", NodeKind::SymbolRefAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    state.properties[GetGlobalOp::kGlobal] =
        SymbolRefAttr::get(parser.context(), parser.parseSymbolName());
    state.resultTypes.push_back(kMemRefs.parseColonType(parser));
    parser.parseOptionalAttrDict(state);
  }
  void print(GetGlobalOp get, OpPrinter& printer) const override {
    printer << ' ' << get.global() << " : " << get->result()->type();
    printer.printAttrDict(*get, {"name"});
  }
  void verify(GetGlobalOp get, OpVerifier& check) const override {
    check.that(get.global().nested().empty(), "needs a plain name, not `{}`", get.global());
    Operation* symbol = check.symbols().lookup(*get, get.global());
    check.that(symbol && symbol->is<GlobalOp>(), "finds no `memref.global` named `{}`",
               get.global());
    verifyType(get->result(), symbol->property(GlobalOp::kType).as<TypeAttr>().value(), "result",
               check);
  }

  SymbolRefAttr global(Operation& op) const override { return view(op).global(); }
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
  registry.add<GetGlobalDef>();
}

}  // namespace minir
