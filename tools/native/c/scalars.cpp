// Constants, and the ops that compute numbers: alone, or lane by lane in vectors.
//
//   %c = arith.addf %a, %b : vector<8xf32>      f32x8 c = a + b;
//   %d = math.exp %c : vector<8xf32>            for (int64_t k = 0; k < 8; ++k) d[k] = expf(c[k]);
#include <optional>

#include "ir/dialects/affine.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/arith_extended.h"
#include "ir/dialects/builtin.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/ub.h"
#include "ir/dialects/vector.h"
#include "tools/native/c/function.h"
#include "tools/native/c/numbers.h"

namespace minir::native {
namespace {

constexpr int64_t kMostRepeatedElements = 16;
constexpr int64_t kElementsOnALine = 8;

/// The elements from `first` on, with braces for each dimension of `shape`.
void appendElements(File& file, DenseElementsAttr elements, Span<int64_t> shape, int64_t& first,
                    std::string& text) {
  if (shape.empty()) {
    text += numberLiteral(file, elements.type().elementType(), elements.bitsAt(first++)).text;
    return;
  }
  text += '{';
  bool isRepeated = elements.isSplat() && elements.type().numElements() > kMostRepeatedElements;
  if (isRepeated) text += fmt::format("[0 ... {}] = ", shape[0] - 1);
  for (int64_t index = 0; index < (isRepeated ? 1 : shape[0]); ++index) {
    if (index > 0) text += shape.size() > 1 || index % kElementsOnALine == 0 ? ",\n    " : ", ";
    appendElements(file, elements, shape.dropFront(), first, text);
  }
  text += '}';
}

std::string bracedElements(File& file, DenseElementsAttr elements, Span<int64_t> shape) {
  std::string text;
  int64_t first = 0;
  appendElements(file, elements, shape, first, text);
  return text;
}

void writeConstant(ConstantOp constant, Function& function) {
  Value* result = constant->result();
  File& file = function.file;
  if (!result->type().is<ShapedType>())
    return function.alias(result,
                          numberLiteral(file, result->type(), constant.value().numberParts()[0]));
  declaration(file, result->type());  // Throws for a type that C cannot hold.
  if (!result->type().is<VectorType>()) file.refuse("a constant memref");
  DenseElementsAttr elements = elementsOf(file, constant.value());
  int64_t count = *elements.type().numElements();
  if (elements.isSplat() && count > kMostRepeatedElements) {
    Typed vector = {function.variableFor(result), result->type()};
    Expr lane = numberLiteral(file, elements.type().elementType(), elements.bitsAt(0));
    return function.loops(
        {count}, [&](Span<Expr> at) { function.assign(laneOf(vector, at[0]).expr, lane); });
  }
  function.define(result,
                  vectorLiteral(file, result->type(), bracedElements(file, elements, {count})));
}

/// With C's operators on whole vectors. Integers wrap only if they are unsigned.
std::optional<Expr> computeOnMachineVectors(Operation& op, Function& function) {
  using enum Opcode;
  std::optional<Opcode> opcode = opcodeOf(&op);
  Type type = op.result()->type(), lane = type.elementTypeOrSelf();
  if (!opcode || !isMachineVector(type)) return std::nullopt;
  std::vector<Typed> operands =
      mapToVector(op.operands(), [&](Value* value) { return Typed{function.of(value), lane}; });
  if (contains(Span<Opcode>{AddF, SubF, MulF, DivF, NegF, AndI, OrI, XOrI}, *opcode))
    return compute(function.file, *opcode, operands, lane);
  if (*opcode > MulI) return std::nullopt;
  std::string name = declaration(function.file, type), unsignedName = 'u' + name.substr(1);
  function.file.define(unsignedName, [&] {
    return fmt::format("typedef u{} {} __attribute__((vector_size(sizeof({}))));",
                       declaration(function.file, lane), unsignedName, name);
  });
  return castTo(name, infix(castTo(unsignedName, operands[0].expr),
                            *opcode == AddI   ? "+"
                            : *opcode == SubI ? "-"
                                              : "*",
                            castTo(unsignedName, operands[1].expr)));
}

/// One result of an op that works on each lane, for operands that are single lanes.
Expr computeResult(Operation& op, unsigned result, Span<Typed> operands, File& file) {
  if (result == 1) return computeExtension(file, op, operands[0], operands[1]);
  Opcode opcode = opcodeOf(&op).value_or(op.is<VectorFmaOp>()       ? Opcode::Fma
                                         : op.is<AddUIExtendedOp>() ? Opcode::AddI
                                                                    : Opcode::MulI);
  Type type = op.result()->type();
  return compute(file, opcode, operands,
                 op.operand(0)->type().is<VectorType>() ? type.elementTypeOrSelf() : type, &op);
}

void writeArithmetic(Operation& op, Function& function) {
  std::vector<Typed> operands =
      mapToVector(op.operands(), [&](Value* value) { return function.typed(value); });
  if (operands[0].type.is<MemRefType>())
    function.file.refuse(fmt::format("`{}` on memrefs", op.name()));
  auto vector = operands[0].type.as<VectorType>();
  if (std::optional<Expr> whole = computeOnMachineVectors(op, function))
    return function.define(op.result(), *whole);
  for (Value* result : op.results()) {
    if (!result->hasUses()) continue;
    if (!vector) {
      function.define(result, computeResult(op, result->index(), operands, function.file));
      continue;
    }
    Typed made = {function.variableFor(result), result->type()};
    function.loops({*vector.numElements()}, [&](Span<Expr> at) {
      auto lanes =
          mapToVector(operands, [&](const Typed& operand) { return laneOf(operand, at[0]); });
      function.assign(laneOf(made, at[0]).expr,
                      computeResult(op, result->index(), lanes, function.file));
    });
  }
}

}  // namespace

bool writeScalarOp(Operation& op, Function& function) {
  if (auto constant = op.as<ConstantOp>()) {
    writeConstant(constant, function);
  } else if (op.is<ScalarOp>() || op.is<VectorFmaOp>() || op.is<AddUIExtendedOp>() ||
             op.is<MulSIExtendedOp>() || op.is<MulUIExtendedOp>()) {
    writeArithmetic(op, function);
  } else if (op.is<AffineApplyOp>() || op.is<AffineMinOp>() || op.is<AffineMaxOp>()) {
    function.define(op.result(),
                    function.extremeOf(AffineMapHandle{{&op}}.applied(), op.is<AffineMaxOp>()));
  } else if (op.is<PoisonOp>() || op.is<UndefOp>()) {
    function.variableFor(op.result(), zeroOf(function.file, op.result()->type()));
  } else if (op.is<UnrealizedCastOp>() && op.operands().types() == op.results().types()) {
    for (Value* result : op.results())
      function.alias(result, function.of(op.operand(result->index())));
  } else {
    return false;
  }
  return true;
}

DenseElementsAttr elementsOf(File& file, Attr constant) {
  Expected<DenseElementsAttr, std::string> elements = constant.as<ElementsAttr>().dense();
  if (!elements) fail(file.loc, "cannot write this constant in C: {}", elements.failure());
  return *elements;
}

std::string initialiserOf(File& file, Operation& op) {
  auto global = op.as<GlobalOp>();
  if (!global.initialValue().is<ElementsAttr>() || global.type().numElements() == 0) return "";
  DenseElementsAttr elements = elementsOf(file, global.initialValue());
  if (elements.isSplat() && elements.bitsAt(0) == 0) return "";
  std::vector<int64_t> shape = toVector(global.type().shape());
  if (shape.empty()) shape = {1};
  return " = " + bracedElements(file, elements, shape);
}

}  // namespace minir::native
