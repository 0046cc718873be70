// Functions, calls and returns.
//
//   func.func private @twice(%x: i32 {my.attr}) -> i32 attributes {no_inline} {
//     %sum = call @add(%x, %x) : (i32, i32) -> i32
//     return %sum : i32
//   }
#include "ir/dialects/func.h"

#include "ir/dialects/control/region_ops.h"
#include "ir/dialects/definitions.h"

namespace minir {
namespace {

/// The form in which `arg_attrs` and `res_attrs` are kept: null unless some entry is not empty.
Attr packSignatureAttrs(Context& context, Span<DictionaryAttr> attrs) {
  if (std::ranges::all_of(attrs, [](DictionaryAttr entry) { return entry.size() == 0; })) return {};
  return ArrayAttr::get(context, mapToVector(attrs, [&](DictionaryAttr entry) -> Attr {
                          return entry ? entry : DictionaryAttr::get(context, {});
                        }));
}

DictionaryAttr signatureAttrsAt(Attr packed, size_t index) {
  auto array = packed.as<ArrayAttr>();
  if (!array || index >= array.elements().size()) return {};
  auto attrs = array.elements()[index].as<DictionaryAttr>();
  return attrs.size() > 0 ? attrs : DictionaryAttr();
}

Attr resizeSignatureAttrs(Attr packed, size_t size) {
  if (!packed) return {};
  std::vector<DictionaryAttr> attrs;
  for (size_t i = 0; i < size; ++i) attrs.push_back(signatureAttrsAt(packed, i));
  return packSignatureAttrs(packed.context(), attrs);
}

void verifySignatureAttrs(Attr packed, size_t count, std::string_view noun, OpVerifier& check) {
  if (!packed) return;
  Span<Attr> entries = packed.as<ArrayAttr>().elements();
  if (entries.size() != count)
    check.fail("has {} but attributes for {}", counted(count, noun), entries.size());
  for (Attr entry : entries) {
    check.that(entry.is<DictionaryAttr>(), "needs a dictionary of attributes for each {}, not {}",
               noun, entry);
    verifyDialectPrefixes(entry.as<DictionaryAttr>(), check);
  }
}

/// A misspelt `bufferization.writable = false` would have the argument overwritten.
void verifyBufferizationAttrs(FuncOp function, DictionaryAttr attrs, OpVerifier& check) {
  for (size_t i = 0; i < attrs.size(); ++i) {
    std::string_view name = attrs.entry(i).name.value();
    Attr value = attrs.entry(i).value;
    if (name == "bufferization.writable") {
      check.that(value.is<IntegerAttr>() &&
                     value.as<IntegerAttr>().type() == function->context().boolType(),
                 "needs `true` or `false` for `{}`, not {}", name, value);
      check.that(!function.isDeclaration(),
                 "has no body, so `{}` means nothing; use `bufferization.access`", name);
    } else if (name == "bufferization.access") {
      std::string_view text = value.is<StringAttr>() ? value.as<StringAttr>().value() : "";
      check.that(text == "none" || text == "read" || text == "write" || text == "read-write",
                 R"(needs "none", "read", "write" or "read-write" for `{}`, not {})", name, value);
    } else if (name == "bufferization.buffer_layout") {
      check.that(value.is<AffineMap>() || value.is<StridedLayoutAttr>(),
                 "needs an affine map or `strided<...>` for `{}`, not {}", name, value);
    } else if (name.starts_with("bufferization.")) {
      check.fail("has the unknown argument attribute `{}`{}", name,
                 didYouMean(name, {"bufferization.writable", "bufferization.access",
                                   "bufferization.buffer_layout"}));
    }
  }
}

/// The arguments or the results of a function, as they are read.
struct SignatureHalf {
  std::vector<Type> types;
  std::vector<DictionaryAttr> attrs;

  void parseEntry(OpParser& parser) {
    types.push_back(parser.parseType());
    attrs.push_back(parser.at("{") ? parser.parseAttr().as<DictionaryAttr>() : DictionaryAttr());
  }
};

/// `(%a: i32, %b: f32)` or `(i32, f32)`. Returns the arguments that have names.
std::vector<RegionArgument> parseFunctionArguments(OpParser& parser, SignatureHalf& inputs) {
  std::vector<RegionArgument> named;
  parser.parseList("(", ")", [&] {
    bool hasName = inputs.types.empty() ? parser.at(OpParser::Start::Operand) : !named.empty();
    OperandName name;
    if (hasName) {
      name = parser.parseValueName();
      parser.expect(":");
    }
    inputs.parseEntry(parser);
    Location loc = parser.parseOptionalLocation(name.loc);
    if (hasName) named.push_back({name, inputs.types.back(), loc});
  });
  return named;
}

SignatureHalf parseFunctionResults(OpParser& parser) {
  SignatureHalf results;
  if (!parser.accept("->")) return results;
  if (parser.at("("))
    parser.parseList("(", ")", [&] { results.parseEntry(parser); });
  else
    results.types.push_back(parser.parseType());
  return results;
}

void printFunctionArguments(FuncOp function, OpPrinter& printer) {
  Span<Type> inputs = function.type().inputs();
  printer << '(';
  for (unsigned i = 0; i < inputs.size(); ++i) {
    Value* argument = function.isDeclaration() ? nullptr : function.body().arguments()[i];
    if (i > 0) printer << ", ";
    if (argument) printer << argument << ": ";
    printer << inputs[i];
    if (auto attrs = function.argumentAttrs(i)) {
      printer << ' ';
      if (argument)
        printer.printArgumentAttrs(attrs.entries());
      else
        printer.printAttrEntries(attrs.entries());
    }
    if (argument) printer.printOptionalLocation(argument->loc());
  }
  printer << ')';
}

void printFunctionResults(FuncOp function, OpPrinter& printer) {
  Span<Type> results = function.type().results();
  if (results.empty() || (results.size() == 1 && !function.resultAttrs(0)))
    return printer.printOptionalArrowTypes(results);
  printer << " -> (";
  for (unsigned i = 0; i < results.size(); ++i) {
    printer << (i > 0 ? ", " : "") << results[i];
    if (auto attrs = function.resultAttrs(i)) (printer << ' ').printAttrEntries(attrs.entries());
  }
  printer << ')';
}

struct FuncDef final : OpDef<FuncOp>, FunctionLike {
  OpSpec spec() const override {
    return {.summary = "Defines or declares a function.",
            .regions = 1,
            .traits = Trait::IsolatedFromAbove | Trait::AffineScope | Trait::AllocationScope,
            .properties = {requiredProperty("sym_name", NodeKind::StringAttr),
                           requiredProperty("function_type", NodeKind::TypeAttr),
                           optionalProperty("sym_visibility", NodeKind::StringAttr),
                           optionalProperty("arg_attrs", NodeKind::ArrayAttr),
                           optionalProperty("res_attrs", NodeKind::ArrayAttr),
                           optionalProperty("no_inline", NodeKind::UnitAttr)},
            .defaultDialect = "func"};
  }

  void parse(OpParser& parser, OpState& state) const override {
    Context& context = parser.context();
    Attr visibility;
    if (parser.at("public") || parser.at("private") || parser.at("nested"))
      visibility = StringAttr::get(context, parser.parseKeyword());
    Attr name = StringAttr::get(context, parser.parseSymbolName());
    SignatureHalf inputs;
    std::vector<RegionArgument> arguments = parseFunctionArguments(parser, inputs);
    SignatureHalf results = parseFunctionResults(parser);

    Location attrsLoc = parser.location();
    parser.parseOptionalAttrDictWithKeyword(state);
    for (unsigned slot : {FuncOp::kSymName, FuncOp::kFunctionType, FuncOp::kSymVisibility})
      if (state.properties[slot])
        fail(attrsLoc, "`{}` is given by the function's signature, not among its attributes",
             state.kind->spec.properties[slot].name);
    state.properties[FuncOp::kSymName] = name;
    state.properties[FuncOp::kSymVisibility] = visibility;
    state.properties[FuncOp::kFunctionType] =
        TypeAttr::get(FunctionType::get(context, inputs.types, results.types));
    if (Attr attrs = packSignatureAttrs(context, inputs.attrs))
      state.properties[FuncOp::kArgAttrs] = attrs;
    if (Attr attrs = packSignatureAttrs(context, results.attrs))
      state.properties[FuncOp::kResAttrs] = attrs;

    Region& body = state.addRegion();
    if (!parser.at("{")) return;
    Location bodyLoc = parser.location();
    parser.parseRegion(body, arguments);
    if (body.empty()) fail(bodyLoc, "the function's body is empty; it needs at least a `return`");
  }

  void print(FuncOp function, OpPrinter& printer) const override {
    printer << ' ';
    if (auto visibility = function->property(FuncOp::kSymVisibility).as<StringAttr>())
      printer << visibility.value() << ' ';
    printer.printSymbolName(function.name());
    printFunctionArguments(function, printer);
    printFunctionResults(function, printer);
    printer.printAttrDictWithKeyword(
        *function, {"sym_name", "function_type", "sym_visibility", "arg_attrs", "res_attrs"});
    if (function.isDeclaration()) return;
    printer << ' ';
    printer.printRegion(function.body(), {.entryArguments = false});
  }

  void verify(FuncOp function, OpVerifier& check) const override {
    FunctionType type = function.type();
    check.that(static_cast<bool>(type), "needs a function type, not `{}`",
               function->property(FuncOp::kFunctionType));
    verifySymbol(*function, check);
    verifySignatureAttrs(function->property(FuncOp::kArgAttrs), type.inputs().size(), "argument",
                         check);
    verifySignatureAttrs(function->property(FuncOp::kResAttrs), type.results().size(), "result",
                         check);
    for (unsigned index = 0; index < type.inputs().size(); ++index)
      verifyBufferizationAttrs(function, function.argumentAttrs(index), check);
    auto visibility = function->property(FuncOp::kSymVisibility).as<StringAttr>();
    if (function.isDeclaration())
      check.that(visibility && visibility.value() != "public",
                 "has no body, so it must be `private`");
    else
      check.haveTypes(function.body().arguments(), type.inputs(), "block argument");
  }

  FunctionType functionType(Operation& op) const override { return view(op).type(); }
  void setFunctionType(Operation& op, FunctionType type) const override { view(op).setType(type); }
  DictionaryAttr argumentAttrs(Operation& op, unsigned index) const override {
    return view(op).argumentAttrs(index);
  }
  bool holdsArgumentAttrs() const override { return true; }
  void setArgumentAttrs(Operation& op, unsigned index, DictionaryAttr attrs) const override {
    std::vector<DictionaryAttr> all;
    for (unsigned each = 0; each < view(op).type().inputs().size(); ++each)
      all.push_back(each == index ? attrs : view(op).argumentAttrs(each));
    view(op).setArgumentAttrs(all);
  }
};

struct ReturnDef final : YieldLikeDef<ReturnOp> {
  OpSpec spec() const override {
    return yieldSpec("Leaves a function with its results.", {FuncOp::kName});
  }

  void verify(ReturnOp exit, OpVerifier& check) const override {
    check.haveTypes(exit->operands(), exit->parentOp()->as<FuncOp>().type().results(),
                    "returned value");
  }
};

struct CallDef final : RowDef, CallLike {
  void verify(Operation& op, OpVerifier& check) const override {
    auto call = op.as<CallOp>();
    check.that(call.callee().nested().empty(), "needs a plain `@name`, not {}", call.callee());
    Operation* target = findCallee(call, check.symbols());
    check.that(target != nullptr, "calls {}, which is not defined", call.callee());
    const FunctionLike* function = target->as<FunctionLike>();
    // The callee may come later, and so not have been verified yet.
    FunctionType type = function ? function->functionType(*target) : FunctionType();
    check.that(static_cast<bool>(type), "calls {}, which is not a function", call.callee());
    check.haveTypes(call->operands(), type.inputs(), "argument");
    check.haveTypes(call->results(), type.results(), "result");
  }

  /// An unknown op around the calling function may be a symbol table.
  static Operation* findCallee(CallOp call, SymbolTables& symbols) {
    Operation* caller = call->enclosing(Trait::IsolatedFromAbove);
    Operation* owner = caller ? caller->parentOp() : nullptr;
    if (owner && !owner->isKnown() && owner->numRegions() == 1)
      if (Operation* sibling = symbols.tableOf(*owner).lookup(call.callee().root())) return sibling;
    return symbols.lookup(*call, call.callee());
  }

  SymbolRefAttr callee(Operation& op) const override { return op.as<CallOp>().callee(); }
};

}  // namespace

FuncOp FuncOp::create(Builder& builder, std::string_view name, FunctionType type) {
  return builder.create<FuncOp>(
      {.properties = {StringAttr::get(builder.context(), name), TypeAttr::get(type)},
       .numRegions = 1});
}

DictionaryAttr FuncOp::argumentAttrs(unsigned index) const {
  return signatureAttrsAt(op->property(kArgAttrs), index);
}

DictionaryAttr FuncOp::resultAttrs(unsigned index) const {
  return signatureAttrsAt(op->property(kResAttrs), index);
}

void FuncOp::setType(FunctionType type) const {
  op->setProperty(kFunctionType, TypeAttr::get(type));
  op->setProperty(kArgAttrs, resizeSignatureAttrs(op->property(kArgAttrs), type.inputs().size()));
  op->setProperty(kResAttrs, resizeSignatureAttrs(op->property(kResAttrs), type.results().size()));
}

void FuncOp::setArgumentAttrs(Span<DictionaryAttr> attrs) const {
  op->setProperty(kArgAttrs, packSignatureAttrs(op->context(), attrs));
}

ReturnOp ReturnOp::create(Builder& builder, ValueRange values) {
  return builder.create<ReturnOp>({.operands = values});
}

void registerFuncOps(OpRegistry& registry) {
  registry.add<FuncDef>();
  registry.add<ReturnDef>();
  addRow<CallOp, CallDef>(registry,
                          {.summary = "Calls a function by its name.",
                           .pattern = "%values = op $callee(%values)<attrs> : <signature>",
                           .properties = {requiredProperty("callee", NodeKind::SymbolRefAttr),
                                          optionalProperty("arg_attrs", NodeKind::ArrayAttr),
                                          optionalProperty("res_attrs", NodeKind::ArrayAttr),
                                          optionalProperty("no_inline", NodeKind::UnitAttr)}});
}

}  // namespace minir
