// `vector.print`, and the functions that mlir-runner's support libraries give a program. A program
// declares one without a body, and calls it:
//
//   func.func private @printMemrefF32(memref<*xf32>)
//
//   Unranked Memref base@ = 0x1000 rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data =
//   [[1,   2],
//    [3,   4.5]]
//
// When two programs are compared, what they print is compared too. So there nothing is printed that
// a right transform may change: no address or layout, no sign of a NaN, and no time.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "analysis/execution/models/vector.h"
#include "ir/dialects/vector.h"

namespace minir::execution {
namespace {

/// Made-up addresses of buffers are this far apart.
constexpr int64_t kPrintedAddressStep = 0x1000;

/// A float as C's `%g` writes it. As in the runner, an index and an `i1` have no sign.
std::string printedNumber(Type type, const Datum& number, const Machine& machine) {
  NumberType bits = NumberType::of(type);
  if (!number.isDefined) return "?";
  if (bits.isFloat()) {
    double value = bits.toDouble(number.bits);
    if (!std::isnan(value)) return fmt::format("{:g}", value);
    return number.bits < 0 && machine.role == Role::Alone ? "-nan" : "nan";
  }
  bool isUnsigned = type.isIndex() || bits.width == 1 ||
                    type.as<IntegerType>().signedness() == Signedness::Unsigned;
  return isUnsigned ? std::to_string(bits.toUnsigned(number.bits)) : std::to_string(number.bits);
}

/// The punctuation of nested lists. `separator` is given how many lists are open inside it.
struct ListStyle {
  std::string_view open, close;
  FunctionRef<std::string(unsigned innerLevels)> separator;
};

/// The elements in row-major order, in a list for each dimension.
std::string printedLists(Span<int64_t> sizes, const ListStyle& style,
                         FunctionRef<std::string(int64_t ordinal)> printElement) {
  auto repeated = [](std::string_view part, size_t count) {
    return joined(std::vector<std::string_view>(count, part), "");
  };
  size_t depth = std::max<size_t>(sizes.size(), 1);
  std::string text = repeated(style.open, depth);
  std::vector<int64_t> subscripts(sizes.size());
  for (int64_t ordinal = 0; !contains(sizes, 0); ++ordinal) {
    text += printElement(ordinal);
    if (!nextSubscripts(subscripts, sizes)) break;
    unsigned ended = 0;
    while (subscripts[sizes.size() - 1 - ended] == 0) ++ended;
    text += repeated(style.close, ended) + style.separator(ended) + repeated(style.open, ended);
  }
  return text + repeated(style.close, depth);
}

/// A number, or a vector of numbers between these brackets.
std::string printedValue(Type type, const Datum& value, const Machine& machine,
                         std::string_view open, std::string_view close) {
  auto vector = type.as<VectorType>();
  if (!vector || !value.view) return printedNumber(type.elementTypeOrSelf(), value, machine);
  auto comma = [](unsigned) { return std::string(", "); };
  return printedLists(value.sizes(), {open, close, comma}, [&](int64_t ordinal) {
    return printedNumber(vector.elementType(), value.element(ordinal), machine);
  });
}

bool isPrintable(Type type) { return !NumberType::of(type.elementTypeOrSelf()).isToken; }

void decodeVectorPrint(VectorPrintOp print, CodeBuilder& code) {
  if (print.source() && !isPrintable(print.source()->type())) return code.refuse();
  code.perform(code.of(print->operands()), [print](MachineOp& op) {
    if (print.source()) {
      op.machine.requireNoCulprit(op.input(0), "is printed here");
      op.machine.print(printedValue(print.source()->type(), op.input(0), op.machine, "( ", " )"));
    }
    op.machine.print(print.text());
  });
}

// The runner's functions.

std::string printedLayout(ShapedType type, const View& view, const Machine& machine) {
  if (machine.role != Role::Alone) return fmt::format("sizes = [{}]", joined(view.sizes));
  return fmt::format("{}Memref base@ = {:#x} rank = {} offset = {} sizes = [{}] strides = [{}]",
                     type.hasRank() ? "" : "Unranked ", (view.buffer->id + 1) * kPrintedAddressStep,
                     view.rank(), view.offset, joined(view.sizes), joined(view.strides));
}

void printMemrefShape(MachineOp& op) {
  auto type = op.op().operand(0)->type().as<ShapedType>();
  op.machine.print(printedLayout(type, op.view(0), op.machine) + "\n");
}

void printMemrefContents(MachineOp& op) {
  auto type = op.op().operand(0)->type().as<ShapedType>();
  const View& view = op.view(0);
  op.memory.meter().countElements(view.numElements());
  auto separator = [&](unsigned innerLevels) {
    return (innerLevels > 0 ? ", \n" : ", ") + std::string(view.rank() - innerLevels, ' ');
  };
  std::string data = printedLists(view.sizes, {"[", "]", separator}, [&](int64_t ordinal) {
    Datum element;
    op.memory.load(*view.buffer, view.positionOf(ordinal), element);
    op.machine.requireNoCulprit(element, "is printed here");
    // The runner prints an `i8` as a character.
    if (element.isDefined && type.elementType().isSignlessInteger(8))
      return std::string(1, static_cast<char>(element.bits));
    return printedValue(type.elementType(), element, op.machine, "(", ")");
  });
  op.machine.print(fmt::format("{} data = \n{}\n", printedLayout(type, view, op.machine), data));
}

/// Prints its argument as a number of that type.
MachineAction printNumberAs(Type type) {
  return [type](MachineOp& op) {
    op.machine.requireNoCulprit(op.input(0), "is printed here");
    op.machine.print(printedNumber(type, op.input(0), op.machine));
  };
}

/// In a comparison the clock stands still.
std::chrono::nanoseconds timeOfDay(const Machine& machine) {
  if (machine.role != Role::Alone) return {};
  return std::chrono::system_clock::now().time_since_epoch();
}

void readClockInSeconds(MachineOp& op) {
  op.setReal(0, std::chrono::duration<double>(timeOfDay(op.machine)).count());
}

void readClockInNanoseconds(MachineOp& op) { op.setInteger(0, timeOfDay(op.machine).count()); }

void printFlops(MachineOp& op) {
  if (op.machine.options.printToError)
    op.machine.options.printToError(fmt::format("{:f} GFLOPS\n", op.real(0) / 1e9));
}

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kPunctuationFunctions = {
    {{"printOpen", "( "}, {"printClose", " )"}, {"printComma", ", "}, {"printNewline", "\n"}}};

}  // namespace

MachineAction runtimeAction(Operation& call, std::string_view callee) {
  Context& context = call.context();
  std::vector<Type> inputs = call.operands().types();
  std::vector<Type> results = call.results().types();
  auto is = [&](std::string_view name, Span<Type> takes, Span<Type> gives = {}) {
    return callee == name && takes == Span<Type>(inputs) && gives == Span<Type>(results);
  };
  Type i64 = IntegerType::get(context, 64);
  Type f64 = FloatType::get(context, "f64");
  if (is("rtclock", {}, {f64})) return readClockInSeconds;
  if (is("nanoTime", {}, {i64})) return readClockInNanoseconds;
  if (is("printFlops", {f64})) return printFlops;
  for (const auto& function : kPunctuationFunctions)
    if (is(function.first, {}))
      return [text = function.second](MachineOp& op) { op.machine.print(text); };
  for (Type integer : {i64, Type(context.indexType())}) {
    if (is("printI64", {integer})) return printNumberAs(i64);
    if (is("printU64", {integer})) return printNumberAs(context.indexType());
  }
  for (auto [name, type] : {std::pair("printF16", "f16"), std::pair("printBF16", "bf16"),
                            std::pair("printF32", "f32"), std::pair("printF64", "f64")})
    if (is(name, {FloatType::get(context, type)})) return printNumberAs(inputs[0]);

  // The rest of such a name says the rank and the elements, as the type does.
  if (!callee.starts_with("printMemref") || inputs.size() != 1 || !results.empty()) return {};
  if (!inputs[0].is<MemRefType>() && !inputs[0].is<TensorType>()) return {};
  if (callee.starts_with("printMemrefShape")) return printMemrefShape;
  return isPrintable(inputs[0].elementTypeOrSelf()) ? printMemrefContents : MachineAction();
}

void addPrintModels(ModelTable models) { models.addEach(decodeVectorPrint); }

}  // namespace minir::execution
