// The ops of `arith` and `math`, other than constants: one definition, and a row for each op.
//
//   %sum  = arith.addi %a, %b overflow<nsw> : i32         operands and result have one type
//   %less = arith.cmpf olt, %x, %y : f32                  the result is `i1`
//   %pick = arith.select %less, %a, %b : i32
//   %wide = arith.extsi %a : i32 to i64
#include <array>

#include "ir/dialects/arith.h"
#include "ir/dialects/scalar/definitions.h"

namespace minir {
namespace {

/// The element types that an op takes or gives.
enum class Numbers : uint8_t { IntegerOrIndex, Integer, Float, IntegerOrFloat, Any };

struct ScalarRow {
  Opcode opcode;
  std::string_view name;
  unsigned numOperands;
  Numbers from;
  FlagSyntax flags;
  std::string_view summary;
  std::optional<Numbers> to = {};  ///< Only for a cast.
};

constexpr auto scalarRows() {
  using enum Opcode;
  using enum Numbers;
  using enum FlagSyntax;
  constexpr Numbers kInt = IntegerOrIndex;
  // clang-format off
  return std::to_array<ScalarRow>({
    {AddI, "arith.addi", 2, kInt, Overflow, "Adds integers."},
    {SubI, "arith.subi", 2, kInt, Overflow, "Subtracts integers."},
    {MulI, "arith.muli", 2, kInt, Overflow, "Multiplies integers."},
    {DivSI, "arith.divsi", 2, kInt, Exact, "Divides signed integers, rounding toward zero."},
    {DivUI, "arith.divui", 2, kInt, Exact, "Divides unsigned integers, rounding down."},
    {CeilDivSI, "arith.ceildivsi", 2, kInt, None, "Divides signed integers, rounding up."},
    {CeilDivUI, "arith.ceildivui", 2, kInt, None, "Divides unsigned integers, rounding up."},
    {FloorDivSI, "arith.floordivsi", 2, kInt, None, "Divides signed integers, rounding down."},
    {RemSI, "arith.remsi", 2, kInt, None, "Gives the remainder of `arith.divsi`."},
    {RemUI, "arith.remui", 2, kInt, None, "Gives the remainder of `arith.divui`."},
    {AndI, "arith.andi", 2, kInt, None, "Keeps the bits that are set in both operands."},
    {OrI, "arith.ori", 2, kInt, None, "Keeps the bits that are set in either operand."},
    {XOrI, "arith.xori", 2, kInt, None, "Keeps the bits that are set in just one operand."},
    {ShLI, "arith.shli", 2, kInt, Overflow, "Shifts left."},
    {ShRSI, "arith.shrsi", 2, kInt, Exact, "Shifts right, copying the sign bit."},
    {ShRUI, "arith.shrui", 2, kInt, Exact, "Shifts right, filling with zeros."},
    {MaxSI, "arith.maxsi", 2, kInt, None, "Gives the larger of two signed integers."},
    {MaxUI, "arith.maxui", 2, kInt, None, "Gives the larger of two unsigned integers."},
    {MinSI, "arith.minsi", 2, kInt, None, "Gives the smaller of two signed integers."},
    {MinUI, "arith.minui", 2, kInt, None, "Gives the smaller of two unsigned integers."},
    {AddF, "arith.addf", 2, Float, FastMath, "Adds floats."},
    {SubF, "arith.subf", 2, Float, FastMath, "Subtracts floats."},
    {MulF, "arith.mulf", 2, Float, FastMath, "Multiplies floats."},
    {DivF, "arith.divf", 2, Float, FastMath, "Divides floats."},
    {RemF, "arith.remf", 2, Float, FastMath, "Gives a remainder with the sign of the dividend."},
    {NegF, "arith.negf", 1, Float, FastMath, "Flips the sign of a float."},
    {MaximumF, "arith.maximumf", 2, Float, FastMath, "Gives the larger float; a NaN wins."},
    {MinimumF, "arith.minimumf", 2, Float, FastMath, "Gives the smaller float; a NaN wins."},
    {MaxNumF, "arith.maxnumf", 2, Float, FastMath, "Gives the larger float; a NaN loses."},
    {MinNumF, "arith.minnumf", 2, Float, FastMath, "Gives the smaller float; a NaN loses."},
    {CmpI, "arith.cmpi", 2, kInt, None, "Compares integers."},
    {CmpF, "arith.cmpf", 2, Float, FastMath, "Compares floats."},
    {Select, "arith.select", 3, Any, None, "Picks one of two values, as a condition says."},
    {ExtSI, "arith.extsi", 1, Integer, None, "Widens a signed integer.", Integer},
    {ExtUI, "arith.extui", 1, Integer, None, "Widens an unsigned integer.", Integer},
    {TruncI, "arith.trunci", 1, Integer, Overflow, "Keeps the low bits of an integer.", Integer},
    {ExtF, "arith.extf", 1, Float, CastFastMath, "Widens a float.", Float},
    {TruncF, "arith.truncf", 1, Float, RoundFastMath, "Rounds to a narrower float.", Float},
    {SIToFP, "arith.sitofp", 1, Integer, None, "Rounds a signed integer to a float.", Float},
    {UIToFP, "arith.uitofp", 1, Integer, None, "Rounds an unsigned integer to a float.", Float},
    {FPToSI, "arith.fptosi", 1, Float, None, "Cuts a float to a signed integer.", Integer},
    {FPToUI, "arith.fptoui", 1, Float, None, "Cuts a float to an unsigned integer.", Integer},
    {IndexCast, "arith.index_cast", 1, kInt, None, "Converts to or from an index, signed.", kInt},
    {IndexCastUI, "arith.index_castui", 1, kInt, None, "Converts to or from an index, unsigned.",
     kInt},
    {Bitcast, "arith.bitcast", 1, IntegerOrFloat, None, "Reads the same bits as another type.",
     IntegerOrFloat},
    {AbsF, "math.absf", 1, Float, FastMath, "Clears the sign of a float."},
    {AbsI, "math.absi", 1, kInt, None, "Gives the absolute value of a signed integer."},
    {Ceil, "math.ceil", 1, Float, FastMath, "Rounds up to a whole number."},
    {Floor, "math.floor", 1, Float, FastMath, "Rounds down to a whole number."},
    {Round, "math.round", 1, Float, FastMath, "Rounds to a whole number, halves away from zero."},
    {Exp, "math.exp", 1, Float, FastMath, "Raises e to a power."},
    {Log, "math.log", 1, Float, FastMath, "Gives the natural logarithm."},
    {Sqrt, "math.sqrt", 1, Float, FastMath, "Gives the square root."},
    {Rsqrt, "math.rsqrt", 1, Float, FastMath, "Gives one over the square root."},
    {PowF, "math.powf", 2, Float, FastMath, "Raises a float to a power."},
    {Sin, "math.sin", 1, Float, FastMath, "Gives the sine."},
    {Cos, "math.cos", 1, Float, FastMath, "Gives the cosine."},
    {Tanh, "math.tanh", 1, Float, FastMath, "Gives the hyperbolic tangent."},
    {Erf, "math.erf", 1, Float, FastMath, "Gives the error function."},
    {Fma, "math.fma", 3, Float, FastMath, "Computes a * b + c with one rounding."},
    {CopySign, "math.copysign", 2, Float, FastMath, "Gives one float the sign of another."},
    {Acos, "math.acos", 1, Float, FastMath, "Gives the angle that has this cosine."},
    {Acosh, "math.acosh", 1, Float, FastMath, "Inverts the hyperbolic cosine."},
    {Asin, "math.asin", 1, Float, FastMath, "Gives the angle that has this sine."},
    {Asinh, "math.asinh", 1, Float, FastMath, "Inverts the hyperbolic sine."},
    {Atan, "math.atan", 1, Float, FastMath, "Gives the angle that has this tangent."},
    {Atanh, "math.atanh", 1, Float, FastMath, "Inverts the hyperbolic tangent."},
    {Atan2, "math.atan2", 2, Float, FastMath, "Gives the angle of a point, from y and x."},
    {Cbrt, "math.cbrt", 1, Float, FastMath, "Gives the cube root."},
    {Cosh, "math.cosh", 1, Float, FastMath, "Gives the hyperbolic cosine."},
    {Sinh, "math.sinh", 1, Float, FastMath, "Gives the hyperbolic sine."},
    {Tan, "math.tan", 1, Float, FastMath, "Gives the tangent."},
    {Erfc, "math.erfc", 1, Float, FastMath, "Gives one minus the error function."},
    {Exp2, "math.exp2", 1, Float, FastMath, "Raises 2 to a power."},
    {ExpM1, "math.expm1", 1, Float, FastMath, "Raises e to a power, and subtracts one."},
    {Log10, "math.log10", 1, Float, FastMath, "Gives the logarithm to base 10."},
    {Log1p, "math.log1p", 1, Float, FastMath, "Adds one, and gives the natural logarithm."},
    {Log2, "math.log2", 1, Float, FastMath, "Gives the logarithm to base 2."},
    {RoundEven, "math.roundeven", 1, Float, FastMath, "Rounds to a whole number, halves to even."},
    {Trunc, "math.trunc", 1, Float, FastMath, "Rounds toward zero to a whole number."},
    {Ctlz, "math.ctlz", 1, kInt, None, "Counts the zeros above the highest set bit."},
    {Cttz, "math.cttz", 1, kInt, None, "Counts the zeros below the lowest set bit."},
    {CtPop, "math.ctpop", 1, kInt, None, "Counts the bits that are set."},
    {IPowI, "math.ipowi", 2, kInt, None, "Raises a signed integer to a signed power."},
    {FPowI, "math.fpowi", 2, Float, FastMath, "Raises a float to a signed integer power."},
    {IsFinite, "math.isfinite", 1, Float, FastMath, "Tests for neither an infinity nor a NaN."},
    {IsInf, "math.isinf", 1, Float, FastMath, "Tests for an infinity."},
    {IsNaN, "math.isnan", 1, Float, FastMath, "Tests for a NaN."},
    {IsNormal, "math.isnormal", 1, Float, FastMath, "Tests for finite, not zero, not subnormal."},
  });
  // clang-format on
}

/// In the order of `Opcode`.
constexpr auto kScalarRows = scalarRows();
static_assert([] {
  for (size_t i = 0; i < kScalarRows.size(); ++i)
    if (kScalarRows[i].opcode != static_cast<Opcode>(i)) return false;
  return true;
}());

constexpr std::array<std::string_view, 10> kIntPredicateWords = {"eq",  "ne",  "slt", "sle", "sgt",
                                                                 "sge", "ult", "ule", "ugt", "uge"};
constexpr std::array<std::string_view, 16> kFloatPredicateWords = {
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
    "ueq",   "ugt", "uge", "ult", "ule", "une", "uno", "true"};

bool isElementwiseContainer(Type type) { return type.is<TensorType>() || type.is<VectorType>(); }

/// The type that an op on values of `type` computes with.
Type elementwiseType(Type type) {
  return isElementwiseContainer(type) ? type.elementTypeOrSelf() : type;
}

/// `i1`, in the shape of `type`.
Type boolLike(Type type) {
  Type boolean = type.context().boolType();
  return isElementwiseContainer(type) ? type.as<ShapedType>().withElementType(boolean) : boolean;
}

void verifyNumbers(Type type, Type element, Numbers numbers, std::string_view verb,
                   OpVerifier& check) {
  auto require = [&](bool holds, std::string_view what) {
    check.that(holds, "{} {}, not `{}`", verb, what, type);
  };
  switch (numbers) {
    case Numbers::IntegerOrIndex:
      return require(element.isIndex() || element.isSignlessInteger(),
                     "signless integers or indices");
    case Numbers::Integer: return require(element.isSignlessInteger(), "signless integers");
    case Numbers::Float: return require(element.isFloat(), "floats");
    case Numbers::IntegerOrFloat:
      return require(element.isSignlessInteger() || element.isFloat(),
                     "signless integers or floats");
    case Numbers::Any: return;
  }
}

/// By itself, the definition of an op whose operands and result all have one type.
struct ScalarDef : OpDefinition, ScalarOp {
  explicit ScalarDef(const ScalarRow& row) : row(row) {}

  std::string_view name() const override { return row.name; }
  Opcode opcode() const override { return row.opcode; }
  FoldResult foldOp(Operation& op) const override { return foldScalarOp(row.opcode, op); }
  virtual Trait traits() const { return Trait::Pure; }

  OpSpec spec() const override {
    OpSpec spec = {.summary = row.summary,
                   .operands = row.numOperands,
                   .results = 1,
                   .traits = traits() | Trait::Elementwise};
    appendFlagProperties(row.flags, spec.properties);
    return spec;
  }

  /// `%a, %b flags {attributes} : type`
  using OperandNames = std::array<OperandName, 3>;
  Type parseUpToType(OpParser& parser, OpState& state, OperandNames& names) const {
    for (unsigned i = 0; i < row.numOperands; ++i) {
      if (i > 0) parser.expect(",");
      names[i] = parser.parseOperand();
    }
    parseFlags(row.flags, parser, state);
    parser.parseOptionalAttrDict(state);
    return parser.parseColonType();
  }
  void printUpToType(Operation& op, OpPrinter& printer) const {
    printer << ' ' << op.operands();
    printFlags(row.flags, op, printer);
    printOtherAttrs(printer, op);
    printer << " : ";
  }

  void parse(OpParser& parser, OpState& state) const override {
    OperandNames names;
    Type type = parseUpToType(parser, state, names);
    for (unsigned i = 0; i < row.numOperands; ++i) parser.resolve(names[i], type, state);
    state.resultTypes.push_back(type);
  }

  void printOp(Operation& op, OpPrinter& printer) const override {
    printUpToType(op, printer);
    printer << op.operand(0)->type();
  }

  void verifyOperands(Operation& op, Type type, OpVerifier& check) const {
    verifyNumbers(type, elementwiseType(type), row.from, "works on", check);
    for (Value* operand : op.operands())
      check.that(operand->type() == type, "mixes the types `{}` and `{}`", type, operand->type());
    verifyFlags(row.flags, op, check);
  }

  void verifyOp(Operation& op, OpVerifier& check) const override {
    verifyOperands(op, op.result()->type(), check);
  }

  const ScalarRow& row;
};

struct CombinerDef final : ScalarDef, Combiner {
  CombinerDef(const ScalarRow& row, ReductionKind kind) : ScalarDef(row), kind(kind) {}

  Trait traits() const override { return Trait::Pure | Trait::Commutative; }
  ReductionKind reductionKind(Operation&) const override { return kind; }
  bool mayReorder(Operation& op) const override {
    switch (row.opcode) {
      case Opcode::AddF:
      case Opcode::MulF: return hasFlag(op, FastMath::Reassoc);
      // These may give either of two zeros, so the order can show in the sign.
      case Opcode::MaxNumF:
      case Opcode::MinNumF:
        return hasFlag(op, FastMath::Reassoc) || hasFlag(op, FastMath::NoSignedZeros);
      default: return true;
    }
  }

  ReductionKind kind;
};

struct DivisionDef final : ScalarDef, MayTrap {
  using ScalarDef::ScalarDef;

  Trait traits() const override { return Trait::NoMemoryEffects; }
  // The smallest signed integer divided by -1 does not fit.
  bool isAlwaysDefined(Operation& op) const override {
    auto divisor = uniformConstant(op.operand(1)).as<IntegerAttr>();
    bool isUnsigned = row.opcode == Opcode::DivUI || row.opcode == Opcode::CeilDivUI ||
                      row.opcode == Opcode::RemUI;
    return divisor && divisor.value() != 0 && (isUnsigned || divisor.value() != -1);
  }
};

struct CompareDef final : ScalarDef {
  using ScalarDef::ScalarDef;

  Span<std::string_view> predicates() const {
    if (row.opcode == Opcode::CmpI) return kIntPredicateWords;
    return kFloatPredicateWords;
  }

  OpSpec spec() const override {
    OpSpec spec = ScalarDef::spec();
    spec.properties.insert(spec.properties.begin(),
                           requiredProperty("predicate", NodeKind::IntegerAttr));
    return spec;
  }

  void parse(OpParser& parser, OpState& state) const override {
    state.properties[0] =
        i64Attr(parser.context(), parseOneOf(parser, predicates(), "a predicate"));
    parser.expect(",");
    ScalarDef::parse(parser, state);
    state.resultTypes[0] = boolLike(state.resultTypes[0]);
  }

  void printOp(Operation& op, OpPrinter& printer) const override {
    printer << ' ' << predicates()[op.property(0).as<IntegerAttr>().zeroExtended()] << ',';
    ScalarDef::printOp(op, printer);
  }

  void verifyOp(Operation& op, OpVerifier& check) const override {
    auto predicate = op.property(0).as<IntegerAttr>();
    check.that(
        predicate.type().isSignlessInteger(64) && predicate.zeroExtended() < predicates().size(),
        "has the unknown predicate `{}`", predicate);
    Type type = op.operand(0)->type();
    verifyOperands(op, type, check);
    check.haveTypes(op.results(), {boolLike(type)}, "result");
  }
};

/// `math.isnan %x : f32`. Its flags have no syntax, and stand among the attributes.
struct FloatTestDef final : ScalarDef {
  using ScalarDef::ScalarDef;

  void parse(OpParser& parser, OpState& state) const override {
    OperandName name = parser.parseOperand();
    parser.parseOptionalAttrDict(state);
    Type type = parser.parseColonType();
    parser.resolve(name, type, state);
    state.resultTypes.push_back(boolLike(type));
  }

  void printOp(Operation& op, OpPrinter& printer) const override {
    printer << ' ' << op.operand(0);
    printer.printAttrDict(op);
    printer << " : " << op.operand(0)->type();
  }

  void verifyOp(Operation& op, OpVerifier& check) const override {
    verifyOperands(op, op.operand(0)->type(), check);
    check.haveTypes(op.results(), {boolLike(op.operand(0)->type())}, "result");
  }
};

/// `math.fpowi %base, %power : f32, i32`
struct IntegerPowerDef final : ScalarDef {
  using ScalarDef::ScalarDef;

  void parse(OpParser& parser, OpState& state) const override {
    OperandNames names;
    Type base = parseUpToType(parser, state, names);
    parser.expect(",");
    parser.resolve(names[0], base, state);
    parser.resolve(names[1], parser.parseType(), state);
    state.resultTypes.push_back(base);
  }

  void printOp(Operation& op, OpPrinter& printer) const override {
    ScalarDef::printOp(op, printer);
    printer << ", " << op.operand(1)->type();
  }

  void verifyOp(Operation& op, OpVerifier& check) const override {
    Type base = op.operand(0)->type(), power = op.operand(1)->type();
    verifyNumbers(base, elementwiseType(base), Numbers::Float, "raises", check);
    verifyNumbers(power, elementwiseType(power), Numbers::IntegerOrIndex, "raises to", check);
    check.that(boolLike(base) == boolLike(power), "needs one shape, but has `{}` and `{}`", base,
               power);
    check.haveTypes(op.results(), {base}, "result");
    verifyFlags(row.flags, op, check);
  }
};

struct SelectDef final : ScalarDef {
  using ScalarDef::ScalarDef;

  void parse(OpParser& parser, OpState& state) const override {
    OperandNames names;
    Type type = parseUpToType(parser, state, names);
    Type condition = parser.context().boolType();
    if (parser.accept(",")) condition = std::exchange(type, parser.parseType());
    parser.resolve(names, {condition, type, type}, state);
    state.resultTypes.push_back(type);
  }

  void printOp(Operation& op, OpPrinter& printer) const override {
    printUpToType(op, printer);
    if (op.operand(0)->type().is<ShapedType>()) printer << op.operand(0)->type() << ", ";
    printer << op.result()->type();
  }

  void verifyOp(Operation& op, OpVerifier& check) const override {
    Type type = op.result()->type();
    Type condition = op.operand(0)->type();
    check.haveTypes(op.operands().dropFront(), {type, type}, "choice");
    check.that(condition.isSignlessInteger(1) || condition == boolLike(type),
               "of `{}` cannot have a condition of type `{}`", type, condition);
  }
};

struct CastDef final : ScalarDef {
  using ScalarDef::ScalarDef;

  void parse(OpParser& parser, OpState& state) const override {
    ScalarDef::parse(parser, state);
    parser.expect("to");
    state.resultTypes[0] = parser.parseType();
  }

  void printOp(Operation& op, OpPrinter& printer) const override {
    ScalarDef::printOp(op, printer);
    printer << " to " << op.result()->type();
  }

  void verifyOp(Operation& op, OpVerifier& check) const override {
    Type from = op.operand(0)->type();
    Type to = op.result()->type();
    verifyNumbers(from, elementOf(from), row.from, "casts from", check);
    verifyNumbers(to, elementOf(to), row.to.value_or(row.from), "casts to", check);
    check.that(keepsShape(from, to), "can change only the element type, not `{}` to `{}`", from,
               to);
    std::string_view need = unmetNeed(elementOf(from), elementOf(to));
    check.that(need.empty(), "needs {}, but casts `{}` to `{}`", need, from, to);
    verifyFlags(row.flags, op, check);
  }

  /// Only the last three casts also work on memrefs.
  Type elementOf(Type type) const {
    return type.is<MemRefType>() && row.opcode < Opcode::IndexCast ? type
                                                                   : type.elementTypeOrSelf();
  }

  static bool keepsShape(Type from, Type to) {
    auto source = from.as<ShapedType>();
    auto result = to.as<ShapedType>();
    if (!source || !result) return !source && !result;
    if (from.kind() != to.kind()) return false;
    if (from.is<MemRefType>()) return areCompatibleShapes(source, result);
    return source.withElementType(result.elementType()) == to;
  }

  std::string_view unmetNeed(Type from, Type to) const {
    switch (row.opcode) {
      case Opcode::ExtSI:
      case Opcode::ExtUI:
      case Opcode::ExtF: return to.bitWidth() > from.bitWidth() ? "" : "a wider result";
      case Opcode::TruncI:
      case Opcode::TruncF: return to.bitWidth() < from.bitWidth() ? "" : "a narrower result";
      case Opcode::Bitcast: return to.bitWidth() == from.bitWidth() ? "" : "types of one width";
      case Opcode::IndexCast:
      case Opcode::IndexCastUI:
        return from.isIndex() != to.isIndex() ? "" : "`index` on exactly one side";
      default: return "";
    }
  }
};

Value* createScalarOp(Builder& builder, Opcode opcode, ValueRange operands, Type result,
                      Span<Attr> properties = {}) {
  OpParts parts = {.operands = operands, .resultTypes = {&result, 1}, .properties = properties};
  return builder.create(opName(opcode), parts)->result();
}

}  // namespace

std::string_view opName(Opcode opcode) { return kScalarRows[static_cast<size_t>(opcode)].name; }

Value* createBinary(Builder& builder, Opcode opcode, Value* lhs, Value* rhs) {
  return createScalarOp(builder, opcode, {lhs, rhs}, lhs->type());
}

Value* createCast(Builder& builder, Opcode opcode, Value* operand, Type to) {
  return createScalarOp(builder, opcode, {operand}, to);
}

Value* createCmpI(Builder& builder, IntPredicate predicate, Value* lhs, Value* rhs) {
  Attr number = i64Attr(builder.context(), static_cast<int64_t>(predicate));
  return createScalarOp(builder, Opcode::CmpI, {lhs, rhs}, boolLike(lhs->type()), {number});
}

Value* createSelect(Builder& builder, Value* condition, Value* ifTrue, Value* ifFalse) {
  return createScalarOp(builder, Opcode::Select, {condition, ifTrue, ifFalse}, ifTrue->type());
}

void registerScalarOps(OpRegistry& registry) {
  for (const ScalarRow& row : kScalarRows) {
    if (std::optional<ReductionKind> kind = reductionOf(row.opcode))
      registry.add<CombinerDef>(row, *kind);
    else if (row.opcode >= Opcode::DivSI && row.opcode <= Opcode::RemUI)
      registry.add<DivisionDef>(row);
    else if (row.opcode == Opcode::CmpI || row.opcode == Opcode::CmpF)
      registry.add<CompareDef>(row);
    else if (row.opcode == Opcode::Select)
      registry.add<SelectDef>(row);
    else if (row.opcode == Opcode::FPowI)
      registry.add<IntegerPowerDef>(row);
    else if (row.opcode >= Opcode::IsFinite)
      registry.add<FloatTestDef>(row);
    else if (row.to)
      registry.add<CastDef>(row);
    else
      registry.add<ScalarDef>(row);
  }
}

}  // namespace minir
