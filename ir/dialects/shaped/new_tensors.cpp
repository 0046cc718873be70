// The ops that make a new tensor: from nothing, from scalars, or from a body that is asked for
// each element.
//
//   %a = tensor.empty(%n) : tensor<?xf32>
//   %b = tensor.splat %x[%n] : tensor<?xf32>
//   %c = tensor.from_elements %x, %y : tensor<2xf32>
//   %d = tensor.generate %n { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32>
//   %e = tensor.pad %c low[1] high[%n] { ... } : tensor<2xf32> to tensor<?xf32>
#include "ir/dialects/control/region_ops.h"
#include "ir/dialects/shaped/rules.h"

namespace minir {
namespace {

void verifyElementBody(const Operation& op, const OpVerifier& check) {
  ShapedType type = shapedTypeOf(op.result());
  Block& body = check.singleBlock(op.region(), TensorYieldOp::kName);
  check.haveTypes(body.arguments(), std::vector<Type>(type.rank(), op.context().indexType()),
                  "body argument");
  verifyType(body.back()->operand(0), type.elementType(), "yielded element", check);
}

/// An op whose operands, after the element of a splat, are the sizes of the `?`s in its result.
struct SizedTensorDef final : RowDef, MayTrap, SizedResult {
  static ValueRange sizes(Operation& op) {
    return op.operands().dropFront(op.is<SplatOp>() ? 1 : 0);
  }

  void verify(Operation& op, OpVerifier& check) const override {
    verifyDynamicSizes(op, sizes(op), check);
    if (op.numRegions() > 0) verifyElementBody(op, check);
  }
  bool isAlwaysDefined(Operation& op) const override {
    return std::ranges::all_of(sizes(op), [](Value* size) { return constantInteger(size) >= 0; });
  }
  std::optional<MixedIndex> dynamicSize(Operation& op, unsigned dim) const override {
    return sizes(op)[shapedTypeOf(op.result()).dynamicDimIndex(dim)];
  }
};

struct FromElementsDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    if (ShapedType type = shapedTypeOf(op.result()); type.numElements() != op.numOperands())
      check.fail("cannot make `{}` from {}", type, counted(op.numOperands(), "element"));
  }
};

struct PadDef final : RowDef, MayTrap {
  void verify(Operation& op, OpVerifier& check) const override {
    auto pad = op.as<PadOp>();
    ShapedType source = rankedTypeOf(pad.source(), check);
    ShapedType result = rankedTypeOf(op.result(), check);
    verifySameElementType(source, result, check);
    check.that(source.rank() == result.rank(), "cannot change the rank of `{}`", source);
    for (unsigned slot : {PadOp::kStaticLow, PadOp::kStaticHigh})
      verifyMixedList(pad->property(slot), pad->segment(slot + 1), source.rank(), "width", check);
    MixedList low = pad.low();
    MixedList high = pad.high();
    for (unsigned dim = 0; dim < source.rank(); ++dim) {
      int64_t size = staticSum(source.shape()[dim], staticSum(low[dim].number, high[dim].number));
      check.that(size == kDynamic || size == result.shape()[dim],
                 "gives dimension {} the size {}, unlike `{}`", dim, size, result);
    }
    verifyElementBody(op, check);
  }

  bool isAlwaysDefined(Operation& op) const override {
    auto isWidth = [](MixedIndex width) { return width.number >= 0; };
    auto pad = op.as<PadOp>();
    return shapedTypeOf(pad.source()).hasStaticShape() && std::ranges::all_of(pad.low(), isWidth) &&
           std::ranges::all_of(pad.high(), isWidth);
  }
};

}  // namespace

MixedList PadOp::low() const { return mixedList(op->property(kStaticLow), op->segment(1)); }

MixedList PadOp::high() const { return mixedList(op->property(kStaticHigh), op->segment(2)); }

void registerNewTensorOps(OpRegistry& registry) {
  addRow<EmptyOp, SizedTensorDef>(registry, {.summary = "A tensor whose elements are undefined.",
                                             .pattern = "%tensor = op(%indices)<attrs> : <type>",
                                             .traits = Trait::NoMemoryEffects});
  addRow<SplatOp, SizedTensorDef>(registry,
                                  {.summary = "A tensor whose elements are all one value.",
                                   .pattern = "%tensor = op %element{[%indices]}<attrs> : <type>",
                                   .resultName = "splat",
                                   .traits = Trait::NoMemoryEffects});
  addRow<FromElementsOp, FromElementsDef>(registry,
                                          {.summary = "A tensor of the given elements.",
                                           .pattern = "%tensor = op %elements<attrs> : <type>",
                                           .resultName = "from_elements",
                                           .traits = Trait::Pure});
  addRow<GenerateOp, SizedTensorDef>(
      registry, {.summary = "A tensor whose elements are computed from their indices.",
                 .pattern = "%tensor = op %indices <region><attrs> : <type>",
                 .resultName = "generated",
                 .traits = kRunsRegions | Trait::SingleBlock});
  addRow<PadOp, PadDef>(
      registry,
      {.summary = "A tensor with computed elements added around it.",
       .pattern = "%tensor = op %tensor$nofold low$static_low high$static_high <region><attrs>"
                  " : <type> to <type>",
       .resultName = "padded",
       .traits = kRunsRegions | Trait::SingleBlock,
       .properties = {requiredProperty("static_low", NodeKind::DenseArrayAttr),
                      requiredProperty("static_high", NodeKind::DenseArrayAttr),
                      optionalProperty("nofold", NodeKind::UnitAttr)}});
  addRow<TensorYieldOp>(registry,
                        {.summary = "Gives `tensor.generate` or `tensor.pad` one element.",
                         .pattern = "op %value<attrs> : <type>",
                         .traits = Trait::Terminator | Trait::Pure,
                         .parents = {GenerateOp::kName, PadOp::kName}});
}

}  // namespace minir
