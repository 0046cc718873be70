// `linalg.softmax` turns each row along one dimension into probabilities. It stands for four
// passes:
//
//   largest[i] = max(x[i, j])                 subtracted first, so that `exp` cannot overflow
//   y[i, j]    = exp(x[i, j] - largest[i])
//   total[i]   = sum(y[i, j])
//   y[i, j]    = y[i, j] / total[i]
#include <limits>

#include "ir/dialects/arith.h"
#include "ir/dialects/linalg/named_def.h"
#include "ir/dialects/tensor_shapes.h"
#include "ir/interfaces/decomposable.h"

namespace minir {
namespace {

/// Works alike on tensors and on buffers.
class SoftmaxPasses {
 public:
  SoftmaxPasses(SoftmaxOp op, Builder& builder) : op_(op), builder_(builder) {}

  Value* build() {
    Value* largest = reduce(op_.input(), Opcode::MaxNumF, -std::numeric_limits<double>::infinity());
    largest->setName("largest");
    Value* powers = pass({op_.input(), largest}, op_.output(), [](Builder& inside, ValueRange x) {
      Value* shifted = createBinary(inside, Opcode::SubF, x[0], x[1]);
      return inside.create(opName(Opcode::Exp), {{shifted}, {shifted->type()}})->result();
    });
    Value* total = reduce(powers, Opcode::AddF, 0);
    total->setName("total");
    Value* result = pass({total}, powers, [](Builder& inside, ValueRange x) {
      return createBinary(inside, Opcode::DivF, x[1], x[0]);
    });
    if (!isOnTensors())
      for (Value* buffer : {largest, total}) DeallocOp::create(builder_, buffer);
    return result;
  }

 private:
  bool isOnTensors() const { return op_->numResults() > 0; }

  /// One loop nest over all elements. Each operand is whole, or has an element for each row.
  /// Returns what holds the new elements.
  Value* pass(ValueRange inputs, Value* output, FunctionRef<Value*(Builder&, ValueRange)> compute) {
    AffineMap whole = AffineMap::getIdentity(builder_.context(), type_.rank());
    std::vector<AffineExpr> row = toVector(whole.results());
    row.erase(row.begin() + op_.dimension());
    auto mapOf = [&](Value* operand) {
      return shapedTypeOf(operand).rank() == type_.rank() ? whole : whole.withResults(row);
    };
    std::vector<IteratorType> iterators(type_.rank(), IteratorType::Parallel);
    if (mapOf(output) != whole) iterators[op_.dimension()] = IteratorType::Reduction;
    GenericOp generic = GenericOp::create(
        builder_, inputs, {output}, mapToVector(concatenate({inputs, {output}}), mapOf), iterators);
    Builder inside = Builder::atEnd(generic.body());
    LinalgYieldOp::create(inside, {compute(inside, generic.body().arguments())});
    return isOnTensors() ? generic->result() : output;
  }

  Value* reduce(Value* whole, Opcode combine, double start) {
    Value* first =
        ConstantOp::create(builder_, FloatAttr::get(type_.elementType(), start))->result();
    FillOp fill = FillOp::create(builder_, first, makeRowStorage());
    return pass(
        {whole}, isOnTensors() ? fill->result() : fill.outputs()[0],
        [&](Builder& inside, ValueRange x) { return createBinary(inside, combine, x[1], x[0]); });
  }

  /// A tensor or buffer with an element for each row.
  Value* makeRowStorage() {
    SmallVector<int64_t> shape;
    std::vector<Value*> sizes;
    for (unsigned dim = 0; dim < type_.rank(); ++dim) {
      if (dim == op_.dimension()) continue;
      shape.push_back(type_.shape()[dim]);
      if (type_.isDynamicDim(dim)) sizes.push_back(getMixedSize(builder_, op_.input(), dim).value);
    }
    if (isOnTensors())
      return createEmptyTensor(builder_, TensorType::get(shape, type_.elementType()), sizes);
    return AllocOp::create(builder_, MemRefType::get(shape, type_.elementType()), sizes)->result();
  }

  SoftmaxOp op_;
  Builder& builder_;
  ShapedType type_ = shapedTypeOf(op_.input());
};

struct SoftmaxDef final : OpDef<SoftmaxOp>, Decomposable, MemoryEffects, MayTrap, SizedResult {
  OpSpec spec() const override {
    return {.summary = "Turns the elements along one dimension into probabilities.",
            .operands = 2,
            .results = atLeast(0),
            .properties = {requiredProperty("dimension", NodeKind::IntegerAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    parser.parseOptionalAttrDict(state);
    parser.expect("dimension");
    parser.expect("(");
    state.properties[SoftmaxOp::kDimension] = i64Attr(parser.context(), parser.parseInteger());
    parser.expect(")");
    StructuredDef::parseOperandLists(parser, state);
    if (std::exchange(state.segmentSizes, {}) != std::vector<int64_t>{1, 1})
      fail(state.loc, "`{}` needs 1 input and 1 output", name());
    state.resultTypes = parser.parseOptionalArrowTypes();
  }
  void print(SoftmaxOp op, OpPrinter& printer) const override {
    printOtherAttrs(printer, *op);
    printer << " dimension(" << op.dimension() << ')';
    printParenthesizedOperands(printer << " ins", {op.input()});
    printParenthesizedOperands(printer << " outs", {op.output()});
    printer.printOptionalArrowTypes(op->results().types());
  }
  void verify(SoftmaxOp op, OpVerifier& check) const override {
    Type input = op.input()->type(), output = op.output()->type();
    check.that((input.is<TensorType>() || input.is<MemRefType>()) && input.kind() == output.kind(),
               "needs two tensors or two memrefs, not `{}` and `{}`", input, output);
    ShapedType type = rankedTypeOf(op.input(), check);
    rankedTypeOf(op.output(), check);
    verifyCompatibleContents(op.input(), op.output(), check);
    auto element = type.elementType().as<FloatType>();
    check.that(element && element.format() != FloatFormat::Other,
               "needs elements of f16, bf16, f32 or f64, not `{}`", type.elementType());
    check.that(op.dimension() >= 0 && op.dimension() < type.rank(),
               "asks for dimension {}, which `{}` lacks", op.dimension(), type);
    check.haveTypes(op->results(), op->operands().takeBack(input.is<TensorType>() ? 1 : 0).types(),
                    "result");
  }

  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    if (op.numResults() > 0) return;
    effects.push_back({EffectKind::Read, view(op).input()});
    effects.push_back({EffectKind::Write, view(op).output()});
  }
  bool isAlwaysDefined(Operation& op) const override {
    auto isStatic = [](Value* operand) { return shapedTypeOf(operand).hasStaticShape(); };
    return op.numResults() > 0 && std::ranges::all_of(op.operands(), isStatic);
  }
  Value* shapedLike(Operation& op, unsigned) const override { return view(op).output(); }
  std::vector<Value*> decompose(Operation& op, Builder& builder) const override {
    return std::vector<Value*>(op.numResults(), SoftmaxPasses(view(op), builder).build());
  }
};

}  // namespace

void registerSoftmaxOp(OpRegistry& registry) { registry.add<SoftmaxDef>(); }

}  // namespace minir
