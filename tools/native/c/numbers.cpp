#include "tools/native/c/numbers.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ir/dialects/arith.h"
#include "ir/dialects/arith_extended.h"

namespace minir::native {
namespace {

constexpr std::string_view kForbidContraction =
    "// Round after each operation on floats: no product is fused with a sum.\n"
    "#ifdef __clang__\n#pragma STDC FP_CONTRACT OFF\n#else\n"
    "#pragma GCC optimize(\"fp-contract=off\")\n#endif";

/// In a formula, {a} and {b} are the operands with their signs, {x} and {y} without, {U} is an
/// unsigned type that holds them and {w} their width. The result is cut to that width.
struct IntegerFormula {
  Opcode opcode;
  std::string_view name, formula;
  std::string_view symbol = {};  ///< C's operator, if it means the same on all but `bool`.
};

// clang-format off
constexpr IntegerFormula kIntegerFormulas[] = {
  {Opcode::AddI, "add", "({U})a + ({U})b"},
  {Opcode::SubI, "sub", "({U})a - ({U})b"},
  {Opcode::MulI, "mul", "({U})a * ({U})b"},
  {Opcode::DivSI, "div", "{a} / {b}", "/"},
  {Opcode::DivUI, "div_unsigned", "{x} / {y}"},
  {Opcode::CeilDivSI, "ceil_div", "ceil_div({a}, {b})"},
  {Opcode::CeilDivUI, "ceil_div_unsigned", "{x} == 0 ? 0 : ({x} - 1) / {y} + 1"},
  {Opcode::FloorDivSI, "floor_div", "floor_div({a}, {b})"},
  {Opcode::RemSI, "rem", "{b} == -1 ? 0 : {a} % {b}"},
  {Opcode::RemUI, "rem_unsigned", "{x} % {y}"},
  {Opcode::AndI, "and", "a & b", "&"},
  {Opcode::OrI, "or", "a | b", "|"},
  {Opcode::XOrI, "xor", "a ^ b", "^"},
  {Opcode::ShLI, "shift_left", "{y} < {w} ? {x} << {y} : 0"},
  {Opcode::ShRSI, "shift_right", "{y} < {w} ? {a} >> {y} : 0"},
  {Opcode::ShRUI, "shift_right_unsigned", "{y} < {w} ? {x} >> {y} : 0"},
  {Opcode::MaxSI, "max", "{a} > {b} ? a : b"},
  {Opcode::MaxUI, "max_unsigned", "{x} > {y} ? a : b"},
  {Opcode::MinSI, "min", "{a} < {b} ? a : b"},
  {Opcode::MinUI, "min_unsigned", "{x} < {y} ? a : b"},
  {Opcode::AbsI, "abs", "{a} < 0 ? 0 - {x} : {x}"},
  {Opcode::Ctlz, "leading_zeros", "a == 0 ? {w} : __builtin_clzll({x}) - (64 - {w})"},
  {Opcode::Cttz, "trailing_zeros", "a == 0 ? {w} : __builtin_ctzll({x})"},
  {Opcode::CtPop, "count_ones", "__builtin_popcountll({x})"},
  {Opcode::IPowI, "pow", "integer_power({a}, {b})"},
};

/// The others have the name of their op in `math`.
constexpr std::pair<Opcode, std::string_view> kRenamedFunctions[] = {
  {Opcode::RemF, "fmod"}, {Opcode::AbsF, "fabs"}, {Opcode::PowF, "pow"},
  {Opcode::RoundEven, "nearbyint"}, {Opcode::Rsqrt, "sqrt"},
};
// clang-format on

/// Defines `result name(a, b)`, and calls it.
Expr callDefined(File& file, const std::string& name, Span<Typed> operands, Type result,
                 FunctionRef<std::string()> body) {
  file.define(name, [&] {
    std::vector<std::string> parameters;
    for (const Typed& operand : operands)
      parameters.push_back(
          declaration(file, operand.type, std::string(1, "abc"[parameters.size()])));
    std::string head = "static inline " +
                       declaration(file, result, fmt::format("{}({})", name, joined(parameters)));
    std::string text = body();
    bool isShort = head.size() + text.size() < 96 && text.find('\n') == std::string::npos;
    return isShort ? fmt::format("{} {{ {} }}", head, text)
                   : fmt::format("{} {{\n  {}\n}}", head, text);
  });
  return callOf(name, mapToVector(operands, [](const Typed& operand) { return operand.expr; }));
}

Expr callFormula(File& file, std::string_view name, std::string_view formula, Span<Typed> operands,
                 Type result) {
  Type type = operands[0].type;
  return callDefined(file, fmt::format("{}_{}", name, typeWord(file, type)), operands, result, [&] {
    Typed a = {Expr("a"), type}, b = {Expr("b"), type};
    std::string text = fmt::format(fmt::runtime(formula), fmt::arg("a", asSigned(a).text),
                                   fmt::arg("b", asSigned(b).text),
                                   fmt::arg("x", asUnsigned(a).atMost(Binding::Unary)),
                                   fmt::arg("y", asUnsigned(b).atMost(Binding::Unary)),
                                   fmt::arg("U", type.bitWidth() > 32 ? "uint64_t" : "uint32_t"),
                                   fmt::arg("w", type.bitWidth()));
    return fmt::format("return {};", wrapTo(file, result, Expr(text, Binding::Loose)));
  });
}

Expr computeInteger(File& file, const IntegerFormula& row, Span<Typed> operands) {
  const auto& [a, type] = operands.front();
  const Expr& b = operands.back().expr;
  // Compilers warn of `2 ^ 8` and of `x / 0`, even where that never runs.
  bool isSuspect = (a.number && b.number) || b.number == 0;
  if (!row.symbol.empty() && !isBool(type) && !isSuspect) return infix(a, row.symbol, b);
  if (isBool(type) && (row.opcode == Opcode::AndI || row.opcode == Opcode::OrI))
    return infix(a, row.opcode == Opcode::AndI ? "&&" : "||", b);
  if (row.opcode == Opcode::RemSI && b.number > 0 && !a.number) return infix(a, "%", b);
  if (type.bitWidth() == 64 && (row.opcode == Opcode::MaxSI || row.opcode == Opcode::MinSI))
    return file.call(row.name, {a, b});
  return callFormula(file, row.name, row.formula, operands, type);
}

Expr compareIntegers(File& file, IntPredicate predicate, const Typed& a, const Typed& b) {
  constexpr std::array<std::string_view, 10> kSymbols = {"==", "!=", "<",  "<=", ">",
                                                         ">=", "<",  "<=", ">",  ">="};
  std::string_view symbol = kSymbols[static_cast<size_t>(predicate)];
  bool isUnsigned = predicate >= IntPredicate::Ult;
  Expr x = isUnsigned ? asUnsigned(a) : asSigned(a), y = isUnsigned ? asUnsigned(b) : asSigned(b);
  // Compilers warn of a comparison whose answer they know, as that with the end of a range.
  int64_t least = isUnsigned ? 0 : INT64_MIN >> (64 - a.type.bitWidth());
  auto isEnd = [&](const Typed& side) {
    return side.expr.number == least || side.expr.number == ~least;
  };
  if (x.text == y.text || isBool(a.type) ||
      (predicate > IntPredicate::Ne && (isEnd(a) || isEnd(b))))
    return infix(file.call(isUnsigned ? "compare_unsigned" : "compare_signed", {x, y}), symbol, 0);
  return infix(x, symbol, y);
}

/// The inverse of `asReal`. `value` may be a `double`.
Expr fromReal(File& file, Type type, const Expr& value) {
  return isShortFloat(type) ? file.call("to_" + type.str(), {value}) : value;
}

Expr compareFloats(File& file, FloatPredicate predicate, const Expr& a, const Expr& b) {
  using enum FloatPredicate;
  if (predicate == False || predicate == True) return Expr(predicate == True ? "true" : "false");
  if (predicate == Une) return infix(a, "!=", b);
  if (predicate == One || predicate == Ueq)
    return infix(file.call("islessgreater", {a, b}), predicate == One ? "!=" : "==", 0);
  if (predicate == Ord || predicate == Uno)
    return infix(file.call("isunordered", {a, b}), predicate == Uno ? "!=" : "==", 0);
  // "Unordered or greater" is "not less or equal".
  constexpr std::array<std::string_view, 13> kSymbols = {"", "==", ">",  ">=", "<",  "<=", "",
                                                         "", "",   "<=", "<",  ">=", ">"};
  Expr test = infix(a, kSymbols[static_cast<size_t>(predicate)], b);
  return predicate < Ueq ? test : Expr(prefix("!", test).text, Binding::Loose);
}

/// -0 counts as less than +0. A NaN wins against a number, or else loses.
Expr extremeOfFloats(File& file, Opcode opcode, Span<Typed> reals) {
  bool wantsLarger = opcode == Opcode::MaximumF || opcode == Opcode::MaxNumF;
  bool nanWins = opcode == Opcode::MaximumF || opcode == Opcode::MinimumF;
  std::string_view name = opName(opcode).substr(6, opName(opcode).size() - 7);
  return callDefined(file, fmt::format("{}_{}", name, reals[0].type), reals, reals[0].type, [&] {
    // The usual case comes first, in a form that compiles to one instruction and no jump.
    return fmt::format(
        "if (a < b || a > b) return a > b ? {0};\n"
        "  if (a == b) return signbit(b) ? {0};\n"
        "  return isnan(a) ? {1};",
        wantsLarger ? "a : b" : "b : a", nanWins ? "a : b" : "b : a");
  });
}

Expr raiseFloat(File& file, const Typed& base, const Typed& power) {
  Typed wide = {asSigned(power), base.type.context().i64Type()};
  return callDefined(file, fmt::format("powi_{}", base.type), {base, wide}, base.type, [&] {
    return fmt::format(
        "{} = 1;\n  for (int64_t rest = b; rest != 0; rest /= 2, a *= a)\n"
        "    if (rest % 2 != 0) result *= a;\n  return b < 0 ? 1 / result : result;",
        declaration(file, base.type, "result"));
  });
}

/// `reals` are `float` or `double`, and so is the result unless it is a `bool`.
Expr computeReal(File& file, Opcode opcode, Span<Typed> reals, const Operation* flags) {
  using enum Opcode;
  const Expr &a = reals.front().expr, &b = reals.back().expr;
  if (opcode >= AddF && opcode <= DivF) {
    file.addPragma(kForbidContraction);
    return infix(a, std::string(1, "+-*/"[static_cast<int>(opcode) - static_cast<int>(AddF)]), b);
  }
  if (opcode == NegF) return prefix("-", a);
  if (opcode == CmpF) return compareFloats(file, floatPredicate(*flags), a, b);
  if (opcode >= MaximumF && opcode <= MinNumF) return extremeOfFloats(file, opcode, reals);
  std::string name(opName(opcode).substr(opName(opcode).find('.') + 1));
  if (opcode >= IsFinite) return infix(file.call(name, {a}), "!=", 0);
  for (auto [renamed, function] : kRenamedFunctions)
    if (renamed == opcode) name = function;
  if (reals[0].type.bitWidth() == 32) name += 'f';
  Expr result = file.call(name, mapToVector(reals, [](const Typed& real) { return real.expr; }));
  return opcode == Rsqrt ? infix(1, "/", result) : result;
}

/// As in the interpreter, f16 and bf16 are computed as f32 and then rounded.
Expr computeFloat(File& file, Opcode opcode, Span<Typed> operands, Type result,
                  const Operation* flags) {
  using enum Opcode;
  const auto& [a, type] = operands.front();
  if (isShortFloat(type) && (opcode == NegF || opcode == AbsF || opcode == CopySign)) {
    Expr sign("0x8000"), size = infix(a, "&", Expr("0x7fff"));
    if (opcode == CopySign) size = infix(size, "|", infix(operands[1].expr, "&", sign));
    return opcode == NegF ? infix(a, "^", sign) : size;
  }
  Type held = isShortFloat(type) ? FloatType::get(type.context(), "f32") : type;
  std::vector<Typed> reals;
  for (const Typed& operand : operands)
    if (operand.type.isFloat()) reals.push_back({asReal(file, operand), held});
  if (opcode == FPowI) return fromReal(file, result, raiseFloat(file, reals[0], operands[1]));
  if (opcode == Fma && isShortFloat(type))
    return fromReal(file, result,
                    file.call("fma_to_odd", {reals[0].expr, reals[1].expr, reals[2].expr}));
  // The small values of f16 are normal ones of f32.
  if (opcode == IsNormal && type.as<FloatType>().format() == FloatFormat::F16)
    reals[0].expr = infix(reals[0].expr, "*", Expr("0x1p-112f"));
  return fromReal(file, result, computeReal(file, opcode, reals, flags));
}

Expr narrowFloat(File& file, const Typed& real, Type to, Rounding rounding) {
  Expr value = asReal(file, real);
  if (rounding == Rounding::NearestEven)
    return isShortFloat(to) ? fromReal(file, to, value) : castTo("float", value);
  constexpr std::array<std::string_view, 5> kRounders = {"nearbyint", "floor", "ceil", "trunc",
                                                         "round"};
  int exponentBits = to.as<FloatType>().format() == FloatFormat::F16 ? 5 : 8;
  Expr bits = file.call("narrow", {value, exponentBits, to.bitWidth() - 1 - exponentBits,
                                   Expr(file.use(kRounders[static_cast<size_t>(rounding)]))});
  return isShortFloat(to) ? castTo("uint16_t", bits) : file.call("bits_to_f32", {bits});
}

/// Out of range the result is poison, which must not become undefined behaviour.
Expr floatToInteger(File& file, const Typed& real, Type to, bool isSigned) {
  Typed wide = {asReal(file, real),
                isShortFloat(real.type) ? FloatType::get(to.context(), "f32") : real.type};
  std::string name = fmt::format("{}_to_{}{}", wide.type, isSigned ? 'i' : 'u', to.bitWidth());
  return callDefined(file, name, {wide}, to, [&] {
    unsigned bits = to.bitWidth() - (isSigned ? 1 : 0);
    // Between -2^bits - 1 and -2^bits a double may have no number, and the sum tells even then.
    std::string isAbove = isSigned ? fmt::format("a + 0x1p{} > -1", bits) : "a > -1";
    Expr whole = castTo(fmt::format("{}int{}_t", isSigned ? "" : "u", std::max(heldWidth(to), 32U)),
                        Expr("a"));
    return fmt::format("return {} && a < 0x1p{} ? {} : 0;", isAbove, bits,
                       wrapTo(file, to, whole).atMost(Binding::Sum));
  });
}

Expr castNumber(File& file, Opcode opcode, const Typed& from, Type to, const Operation* flags) {
  using enum Opcode;
  bool isUnsigned =
      opcode == ExtUI || opcode == IndexCastUI || opcode == UIToFP || opcode == FPToUI;
  auto whole = [&] { return isUnsigned ? asUnsigned(from) : asSigned(from); };
  switch (opcode) {
    case ExtF:
      return to.bitWidth() == 32 ? asReal(file, from)
                                 : castTo(declaration(file, to), asReal(file, from));
    case TruncF: return narrowFloat(file, from, to, roundingOf(*flags));
    case FPToSI:
    case FPToUI: return floatToInteger(file, from, to, !isUnsigned);
    case SIToFP:
    case UIToFP:
      if (!isShortFloat(to)) return castTo(declaration(file, to), whole());
      return fromReal(file, to,
                      file.call(isUnsigned ? "unsigned_to_odd" : "signed_to_odd", {whole()}));
    case Bitcast:
      if (from.type == to) return from.expr;
      if (to.bitWidth() == 16) return castTo(declaration(file, to), from.expr);
      if (!to.isFloat()) return file.call(fmt::format("{}_to_bits", from.type), {from.expr});
      return file.call(fmt::format("bits_to_{}", to), {asUnsigned(from)});
    default:
      if (to.bitWidth() == from.type.bitWidth()) return from.expr;
      if (to.bitWidth() < from.type.bitWidth()) return wrapTo(file, to, from.expr);
      return castTo(declaration(file, to), whole());
  }
}

}  // namespace

Expr compute(File& file, Opcode opcode, Span<Typed> operands, Type result, const Operation* flags) {
  using enum Opcode;
  if (opcode == Select) {
    Expr chosen = choose(operands[0].expr, operands[1].expr, operands[2].expr);
    // Between two literals, C would go on in `int`.
    return operands[1].expr.number && operands[2].expr.number
               ? castTo(declaration(file, result), chosen)
               : chosen;
  }
  for (Type type : {operands[0].type, result}) declaration(file, type);
  if (opcode >= ExtSI && opcode <= Bitcast)
    return castNumber(file, opcode, operands[0], result, flags);
  if (opcode == CmpI) return compareIntegers(file, intPredicate(*flags), operands[0], operands[1]);
  for (const IntegerFormula& row : kIntegerFormulas)
    if (row.opcode == opcode) return computeInteger(file, row, operands);
  return computeFloat(file, opcode, operands, result, flags);
}

Expr computeExtension(File& file, const Operation& op, const Typed& a, const Typed& b) {
  if (op.is<AddUIExtendedOp>())
    return callFormula(file, "carry", "(uint64_t){y} > (UINT64_MAX >> (64 - {w})) - {x}", {a, b},
                       a.type.context().boolType());
  std::string formula = "high_product((uint64_t){x} << (64 - {w}), {y})";
  if (op.is<MulUIExtendedOp>())
    return callFormula(file, "mul_high_unsigned", formula, {a, b}, a.type);
  return callFormula(file, "mul_high", formula + " - ({a} < 0 ? {y} : 0) - ({b} < 0 ? {x} : 0)",
                     {a, b}, a.type);
}

Expr asSigned(const Typed& integer) {
  return isBool(integer.type) ? prefix("-", castTo("int", integer.expr)) : integer.expr;
}

Expr asUnsigned(const Typed& integer) {
  unsigned width = integer.type.bitWidth(),
           held = isBool(integer.type) ? 32 : heldWidth(integer.type);
  Expr bits = castTo(fmt::format("uint{}_t", held), integer.expr);
  if (width == held || width == 1) return bits;
  return infix(bits, "&", Expr(fmt::format("{:#x}", ~uint64_t{0} >> (64 - width))));
}

Expr wrapTo(File& file, Type type, const Expr& bits) {
  if (isBool(type)) return infix(infix(bits, "&", 1), "!=", 0);
  bool isOdd = type.bitWidth() != heldWidth(type);
  return castTo(
      declaration(file, type),
      isOdd ? file.call("sign_extend", {castTo("uint64_t", bits), type.bitWidth()}) : bits);
}

Expr asReal(File& file, const Typed& real) {
  return isShortFloat(real.type) ? file.call("from_" + real.type.str(), {real.expr}) : real.expr;
}

bool isInexactFunction(std::string_view name) {
  constexpr std::string_view kInexact =
      " acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1 log log10 "
      "log1p"
      " log2 pow sin sinh tan tanh ";
  auto isListed = [&](std::string_view stem) {
    return kInexact.find(fmt::format(" {} ", stem)) != std::string_view::npos;
  };
  return isListed(name) || (name.ends_with('f') && isListed(name.substr(0, name.size() - 1)));
}

}  // namespace minir::native
