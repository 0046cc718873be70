// One reading of a formula serves twice: to build a body, and to check a body that was given.
#include "ir/dialects/linalg/formula.h"

#include <algorithm>
#include <utility>

#include "ir/dialects/arith.h"
#include "ir/dialects/shaped/structured_def.h"

namespace minir {
namespace {

/// The op that computes a function, for each kind of element; empty where there is none.
struct FormulaFunction {
  std::string_view name;
  unsigned arity = 1;
  std::string_view onFloats = {};
  std::string_view onIntegers = {};
  std::string_view onBooleans = {};
  std::string_view onComplex = {};

  std::string_view opFor(Type type) const {
    if (type.is<ComplexType>()) return onComplex;
    if (type.isFloat()) return onFloats;
    return type.isSignlessInteger(1) ? onBooleans : onIntegers;
  }
};

constexpr FormulaFunction kFormulaFunctions[] = {
    {"add", 2, "arith.addf", "arith.addi", "arith.ori", "complex.add"},
    {"mul", 2, "arith.mulf", "arith.muli", "arith.andi", "complex.mul"},
    {"sub", 2, "arith.subf", "arith.subi", "", "complex.sub"},
    {"div", 2, "arith.divf", "arith.divsi", "", "complex.div"},
    {"div_unsigned", 2, "", "arith.divui"},
    {"max_signed", 2, "arith.maximumf", "arith.maxsi", "arith.maxsi"},
    {"min_signed", 2, "arith.minimumf", "arith.minsi", "arith.minsi"},
    {"max_unsigned", 2, "", "arith.maxui"},
    {"min_unsigned", 2, "", "arith.minui"},
    {"powf", 2, "math.powf"},
    {"select", 3, "arith.select", "arith.select", "arith.select", "arith.select"},
    {"abs", 1, "math.absf"},
    {"ceil", 1, "math.ceil"},
    {"erf", 1, "math.erf"},
    {"exp", 1, "math.exp"},
    {"floor", 1, "math.floor"},
    {"log", 1, "math.log"},
    {"negf", 1, "arith.negf"},
    {"reciprocal", 1, "arith.divf"},
    {"round", 1, "math.round"},
    {"rsqrt", 1, "math.rsqrt"},
    {"sqrt", 1, "math.sqrt"},
    {"square", 1, "arith.mulf"},
    {"tanh", 1, "math.tanh"},
};

const FormulaFunction* findFormulaFunction(std::string_view name) {
  auto found = std::ranges::find(kFormulaFunctions, name, &FormulaFunction::name);
  return found == std::end(kFormulaFunctions) ? nullptr : found;
}

constexpr std::string_view kSignedCast = "linalg.type_fn<cast_signed>";
constexpr std::string_view kUnsignedCast = "linalg.type_fn<cast_unsigned>";

bool isCastSpelled(Attr cast, std::string_view spelling) {
  return cast.is<DialectAttr>() && cast.as<DialectAttr>().spelling() == spelling;
}

std::optional<Opcode> elementConversion(Type from, Type to, bool isUnsigned) {
  if (to.is<IntegerType>()) {
    if (from.isFloat()) return isUnsigned ? Opcode::FPToUI : Opcode::FPToSI;
    if (from.isIndex()) return Opcode::IndexCast;
    if (!from.is<IntegerType>()) return std::nullopt;
    if (from.bitWidth() > to.bitWidth()) return Opcode::TruncI;
    return isUnsigned ? Opcode::ExtUI : Opcode::ExtSI;
  }
  if (!to.isFloat()) return std::nullopt;
  if (from.is<IntegerType>()) return isUnsigned ? Opcode::UIToFP : Opcode::SIToFP;
  if (!from.isFloat() || from.bitWidth() == to.bitWidth()) return std::nullopt;
  return from.bitWidth() > to.bitWidth() ? Opcode::TruncF : Opcode::ExtF;
}

/// Goes through the ops that a formula needs, operands first.
struct FormulaReader {
  std::string_view text;  ///< What is still to be read.
  const Block& body;
  Location loc;
  Attr cast;
  /// Gives the result of an op with that name, operands and result type.
  FunctionRef<Value*(std::string_view name, ValueRange operands, Type type)> makeOp;
  FunctionRef<Value*(Attr value)> makeConstant;

  Value* read() {
    text.remove_prefix(text.find_first_not_of("(, "));
    std::string_view word = text.substr(0, text.find_first_of("(,)"));
    text.remove_prefix(word.size());
    if (word == "out") return body.arguments().back();
    if (word.size() == 1) return body.argument(word.front() - 'a');
    SmallVector<Value*> operands;
    while (!text.starts_with(')')) operands.push_back(read());
    text.remove_prefix(1);
    if (word.starts_with("cast"))
      return convert(operands[0], word == "cast_unsigned" || isCastSpelled(cast, kUnsignedCast));
    assert(formulaFunctionArity(word) == operands.size());
    return call(*findFormulaFunction(word), operands);
  }

  Value* convert(Value* element, bool isUnsigned) const {
    Type from = element->type(), to = body.arguments().back()->type();
    if (from == to) return element;
    std::optional<Opcode> opcode = elementConversion(from, to, isUnsigned);
    if (!opcode) fail(loc, "cannot convert elements from `{}` to `{}`", from, to);
    return makeOp(opName(*opcode), {element}, to);
  }

  Value* call(const FormulaFunction& function, SmallVector<Value*> operands) const {
    Type type = operands.back()->type();
    std::string_view name = function.opFor(type);
    if (name.empty()) fail(loc, "cannot compute `{}` on elements of `{}`", function.name, type);
    if (function.arity == 2 && operands[0]->type() != type)
      fail(loc, "cannot compute `{}` on elements of two types, `{}` and `{}`", function.name,
           operands[0]->type(), type);
    // These two have no op of their own.
    if (function.name == "square") operands.push_back(operands[0]);
    if (function.name == "reciprocal") {
      if (type.as<FloatType>().format() == FloatFormat::Other)
        fail(loc, "cannot compute `reciprocal`: constants of `{}` are not supported", type);
      operands.insert(operands.begin(), makeConstant(FloatAttr::get(type, 1)));
    }
    return makeOp(name, operands, type);
  }
};

}  // namespace

std::optional<unsigned> formulaFunctionArity(std::string_view name) {
  const FormulaFunction* function = findFormulaFunction(name);
  return function ? std::optional(function->arity) : std::nullopt;
}

void addImpliedBody(OpState& state, std::string_view formula) {
  Builder builder = addStructuredBody(state);
  auto makeOp = [&](std::string_view name, ValueRange operands, Type type) {
    return builder.create(name, {.operands = operands, .resultTypes = {type}})->result();
  };
  auto makeConstant = [&](Attr value) { return ConstantOp::create(builder, value)->result(); };
  int castSlot = state.kind->propertyIndex("cast");
  Attr cast = castSlot < 0 ? Attr() : state.properties[castSlot];
  FormulaReader reader{formula, *builder.block(), state.loc, cast, makeOp, makeConstant};
  LinalgYieldOp::create(builder, {reader.read()});
}

void verifyImpliedBody(Operation& op, std::string_view formula, const OpVerifier& check) {
  Block& body = op.region().front();
  Operation* next = body.front();
  auto require = [&](bool holds) {
    check.that(holds, "has another body than its name implies; use `linalg.generic`");
  };
  auto matchOp = [&](std::string_view name, ValueRange operands, Type type) {
    require(next->name() == name && next->operands() == operands && next->numResults() == 1 &&
            next->result()->type() == type);
    return std::exchange(next, next->next())->result();
  };
  // It is found through its user, since a pass may have moved it out of the body.
  auto matchConstant = [&](Attr value) {
    if (next->has(Trait::Constant)) next = next->next();
    require(next->numOperands() > 0 && constantValue(next->operand(0)) == value);
    return next->operand(0);
  };
  Attr cast = op.kind().propertyIndex("cast") < 0 ? Attr() : op.attr("cast");
  Value* yielded = FormulaReader{formula, body, op.loc(), cast, matchOp, matchConstant}.read();
  require(next == body.back() && next->operand(0) == yielded);
}

void verifyCastProperty(Attr cast, const OpVerifier& check) {
  check.that(!cast || isCastSpelled(cast, kSignedCast) || isCastSpelled(cast, kUnsignedCast),
             "needs `#{}` or `#{}` as its cast, not `{}`", kSignedCast, kUnsignedCast, cast);
}

}  // namespace minir
