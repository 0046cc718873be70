// The module, and the cast that stands for a conversion still to come.
//
//   module @name attributes {...} { ... }
//   %b = builtin.unrealized_conversion_cast %a : i32 to index
#include "ir/dialects/builtin.h"

#include "ir/dialects/definitions.h"

namespace minir {
namespace {

struct ModuleDef final : OpDef<ModuleOp> {
  OpSpec spec() const override {
    return {.summary = "Holds the functions and globals of a program.",
            .regions = 1,
            .traits = Trait::IsolatedFromAbove | Trait::GraphRegions | Trait::NoTerminator |
                      Trait::SingleBlock | Trait::SymbolTable | Trait::AffineScope,
            .properties = {optionalProperty("sym_name", NodeKind::StringAttr),
                           optionalProperty("sym_visibility", NodeKind::StringAttr)},
            .defaultDialect = "builtin"};
  }

  void parse(OpParser& parser, OpState& state) const override {
    if (parser.at(OpParser::Start::Symbol))
      state.properties[ModuleOp::kSymName] =
          StringAttr::get(parser.context(), parser.parseSymbolName());
    parser.parseOptionalAttrDictWithKeyword(state);
    Region& body = state.addRegion();
    parser.parseRegion(body);
    if (body.empty()) Block::create(parser.context())->moveTo(body);
  }

  void print(ModuleOp module, OpPrinter& printer) const override {
    if (auto name = module->property(ModuleOp::kSymName).as<StringAttr>()) {
      printer << ' ';
      printer.printSymbolName(name.value());
    }
    printer.printAttrDictWithKeyword(*module, {"sym_name"});
    printer << ' ';
    printer.printRegion(module->region());
  }

  void verify(ModuleOp module, OpVerifier& check) const override {
    check.that(module->region().hasOneBlock(), "needs exactly one block");
    check.that(module.body().numArguments() == 0, "cannot have block arguments");
    verifyDialectPrefixes(module->attrs(), check);
    if (module->property(ModuleOp::kSymName)) verifySymbol(*module, check);
  }
};

struct UnrealizedCastDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    check.that(op.numResults() > 0, "needs at least 1 result, but has 0");
  }

  // A cast to the same type, or back to the type that another one started from.
  FoldResult foldOp(Operation& op) const override {
    auto cast = op.as<UnrealizedCastOp>();
    if (!isOneToOne(cast)) return {};
    Value* input = cast->operand(0);
    if (input->type() == cast->result()->type()) return input;
    auto earlier = input->definedBy<UnrealizedCastOp>();
    if (earlier && isOneToOne(earlier) && earlier->operand(0)->type() == cast->result()->type())
      return earlier->operand(0);
    return {};
  }

  static bool isOneToOne(UnrealizedCastOp cast) {
    return cast->numOperands() == 1 && cast->numResults() == 1;
  }
};

}  // namespace

ModuleOp ModuleOp::create(Builder& builder) {
  auto module = builder.create<ModuleOp>({.numRegions = 1});
  module->region().addBlock();
  return module;
}

void registerModuleOps(OpRegistry& registry) {
  registry.add<ModuleDef>();
  addRow<UnrealizedCastOp, UnrealizedCastDef>(
      registry, {.summary = "Stands for a conversion between types that a later step will supply.",
                 .pattern = "%values = op{ %values : <type>} to <type><attrs>",
                 .traits = Trait::Pure});
}

}  // namespace minir
