// Three ops on tensors that are shorthand for others, and `tensor.rank`.
//
//   tensor.concat dim(0) %a, %b       an empty tensor, and an insert_slice for each operand
//   tensor.reshape %a(%sizes)         a collapse_shape to one dimension, and an expand_shape
//   tensor.bitcast %a                 arith.bitcast
#include "ir/dialects/tensor_shapes.h"

#include <numeric>

#include "ir/dialects/arith.h"
#include "ir/dialects/shaped/rules.h"
#include "ir/interfaces/decomposable.h"

namespace minir {
namespace {

bool haveStaticShapes(ValueRange values) {
  return std::ranges::all_of(values, [](Value* one) { return shapedTypeOf(one).hasStaticShape(); });
}

MixedIndex addSizes(Builder& builder, MixedIndex a, MixedIndex b) {
  if (a.constant() == 0) return b;
  if (int64_t sum = staticSum(a.number, b.number); sum != kDynamic) return sum;
  Value* left = materialize(builder, a);
  return createBinary(builder, Opcode::AddI, left, materialize(builder, b));
}

struct ConcatDef final : RowDef, Decomposable, MayTrap {
  void verify(Operation& op, OpVerifier& check) const override {
    ShapedType result = rankedTypeOf(op.result(), check);
    int64_t joined = op.as<ConcatOp>().dim();
    check.that(joined >= 0 && joined < result.rank(), "joins along dimension {}, which `{}` lacks",
               joined, result);
    std::vector<int64_t> sizes = toVector(result.shape());
    int64_t total = 0;
    for (Value* operand : op.operands()) {
      ShapedType part = rankedTypeOf(operand, check);
      verifySameElementType(part, result, check);
      check.that(part.rank() == result.rank(), "cannot change the rank of `{}`", part);
      total = staticSum(total, part.shape()[joined]);
      for (unsigned dim = 0; dim < part.rank(); ++dim) {
        if (dim == joined || part.isDynamicDim(dim)) continue;
        check.that(sizes[dim] == kDynamic || sizes[dim] == part.shape()[dim],
                   "needs the size {} in dimension {}, unlike `{}`", sizes[dim], dim, part);
        sizes[dim] = part.shape()[dim];
      }
    }
    check.that(total == kDynamic || sizes[joined] == kDynamic || sizes[joined] == total,
               "gives dimension {} the size {}, unlike `{}`", joined, total, result);
  }

  FoldResult foldOp(Operation& op) const override {
    bool isAlone = op.numOperands() == 1 && op.operand(0)->type() == op.result()->type();
    return isAlone ? op.operand(0) : nullptr;
  }
  bool isAlwaysDefined(Operation& op) const override { return haveStaticShapes(op.operands()); }

  std::vector<Value*> decompose(Operation& op, Builder& builder) const override {
    ShapedType type = shapedTypeOf(op.result());
    int64_t joined = op.as<ConcatOp>().dim();
    std::vector<Slice> slices;
    MixedIndex end = 0;
    for (Value* part : op.operands()) {
      slices.push_back(
          {MixedList(type.rank(), 0), getMixedSizes(builder, part), MixedList(type.rank(), 1)});
      slices.back().offsets[joined] = end;
      end = addSizes(builder, end, slices.back().sizes[joined]);
    }
    std::vector<Value*> sizes;
    for (unsigned dim = 0; dim < type.rank(); ++dim)
      if (type.isDynamicDim(dim))
        sizes.push_back(materialize(builder, dim == joined ? end : slices[0].sizes[dim]));
    Value* whole = createEmptyTensor(builder, type, sizes);
    for (Use& part : op.uses())
      whole = InsertSliceOp::create(builder, part.get(), whole, slices[part.index()])->result();
    return {whole};
  }
};

struct TensorRankDef final : RowDef, Decomposable {
  bool canDecompose(Operation& op) const override { return shapedTypeOf(op.operand(0)).hasRank(); }
  std::vector<Value*> decompose(Operation& op, Builder& builder) const override {
    return {indexConstant(builder, shapedTypeOf(op.operand(0)).rank())};
  }
  FoldResult foldOp(Operation& op) const override {
    ShapedType type = shapedTypeOf(op.operand(0));
    return type.hasRank() ? IntegerAttr::get(op.result()->type(), type.rank()) : Attr();
  }
};

/// The reassociation between `rank` dimensions and one; or none, if `rank` is 0.
Attr oneGroupOf(Context& context, unsigned rank) {
  std::vector<int64_t> dims(rank);
  std::iota(dims.begin(), dims.end(), 0);
  if (rank == 0) return ArrayAttr::get(context, {});
  return ArrayAttr::get(context, {i64ArrayAttr(context, dims)});
}

/// Between a tensor of one dimension and one of any rank, either way. `sizes` are those of `type`.
Value* regroupTensor(Builder& builder, Value* source, ShapedType type, Span<MixedIndex> sizes) {
  unsigned from = shapedTypeOf(source).rank(), to = type.rank();
  if (from == to) return castTensor(builder, type, source);
  Attr groups = oneGroupOf(builder.context(), std::min(from, to) == 0 ? 0 : std::max(from, to));
  SmallVector<Value*> operands = {source};
  if (to < from)
    return builder.create(TensorCollapseShapeOp::kName, {operands, {type}, {groups}})->result();
  Attr shape = storeMixedList(builder.context(), sizes, operands);
  return builder.create(TensorExpandShapeOp::kName, {operands, {type}, {groups, shape}})->result();
}

ShapedType flatTypeOf(ShapedType type) {
  return type.withShape({type.numElements().value_or(kDynamic)});
}

struct TensorReshapeDef final : RowDef, Decomposable, MayTrap {
  void verify(Operation& op, OpVerifier& check) const override {
    ShapedType source = shapedTypeOf(op.operand(0)), result = shapedTypeOf(op.result());
    ShapedType shape = shapedTypeOf(op.operand(1));
    check.that(shape.rank() == 1 &&
                   (shape.elementType().isSignlessInteger() || shape.elementType().isIndex()),
               "needs a list of integers as its shape, not `{}`", shape);
    verifySameElementType(source, result, check);
    check.that(!result.hasRank() || shape.shape()[0] == result.rank(),
               "needs a size for each dimension of `{}`, but has `{}`", result, shape);
    check.that(!source.hasStaticShape() || !result.hasStaticShape() ||
                   source.numElements() == result.numElements(),
               "cannot change the number of elements from `{}` to `{}`", source, result);
  }

  FoldResult foldOp(Operation& op) const override {
    ShapedType type = shapedTypeOf(op.result());
    // With one `?` or none, the number of elements leaves no choice; unless that number is 0.
    bool hasOneShape = type.hasRank() && type.numDynamicDims() <= 1 && !contains(type.shape(), 0);
    return hasOneShape && op.operand(0)->type() == type ? op.operand(0) : nullptr;
  }
  /// The sizes are known only when it runs.
  bool isAlwaysDefined(Operation&) const override { return false; }

  bool canDecompose(Operation& op) const override {
    return shapedTypeOf(op.operand(0)).hasRank() && shapedTypeOf(op.result()).hasRank();
  }
  std::vector<Value*> decompose(Operation& op, Builder& builder) const override {
    auto reshape = op.as<TensorReshapeOp>();
    ShapedType type = shapedTypeOf(op.result());
    MixedList sizes;
    for (unsigned dim = 0; dim < type.rank(); ++dim)
      sizes.push_back(type.isDynamicDim(dim) ? MixedIndex(readSize(builder, reshape.shape(), dim))
                                             : MixedIndex(type.shape()[dim]));
    Value* flat =
        regroupTensor(builder, reshape.source(), flatTypeOf(shapedTypeOf(reshape.source())), {1});
    return {regroupTensor(builder, castTensor(builder, flatTypeOf(type), flat), type, sizes)};
  }
  static Value* readSize(Builder& builder, Value* shape, unsigned dim) {
    Type type = shapedTypeOf(shape).elementType();
    Value* size =
        builder.create<ExtractOp>({{shape, indexConstant(builder, dim)}, {type}})->result();
    if (type.isIndex()) return size;
    return createCast(builder, Opcode::IndexCast, size, builder.context().indexType());
  }
};

struct TensorBitcastDef final : RowDef, Decomposable, MayTrap, SizedResult {
  void verify(Operation& op, OpVerifier& check) const override {
    ShapedType from = shapedTypeOf(op.operand(0)), to = shapedTypeOf(op.result());
    for (Type element : {from.elementType(), to.elementType()})
      check.that(element.is<IntegerType>() || element.isFloat(),
                 "needs integers or floats as elements, not `{}`", element);
    check.that(areCompatibleShapes(from, to) &&
                   from.elementType().bitWidth() == to.elementType().bitWidth(),
               "cannot turn `{}` into `{}`", from, to);
  }

  FoldResult foldOp(Operation& op) const override {
    Value* source = op.operand(0);
    if (source->type() == op.result()->type()) return source;
    auto inner = source->definedBy<TensorBitcastOp>();
    return inner && inner.source()->type() == op.result()->type() ? inner.source() : nullptr;
  }
  static ShapedType typeBeforeCast(Operation& op) {
    return shapedTypeOf(op.operand(0)).withElementType(shapedTypeOf(op.result()).elementType());
  }
  bool isAlwaysDefined(Operation& op) const override {
    return isCastAlwaysDefined(typeBeforeCast(op), op.result()->type());
  }
  Value* shapedLike(Operation& op, unsigned) const override { return op.operand(0); }

  /// `arith` has no ops on `si32` and `ui32`.
  bool canDecompose(Operation& op) const override {
    auto suitsArith = [](Value* tensor) {
      Type element = shapedTypeOf(tensor).elementType();
      return element.isFloat() || element.isSignlessInteger();
    };
    return suitsArith(op.operand(0)) && suitsArith(op.result());
  }
  std::vector<Value*> decompose(Operation& op, Builder& builder) const override {
    Value* bits = createCast(builder, Opcode::Bitcast, op.operand(0), typeBeforeCast(op));
    return {castTensor(builder, op.result()->type(), bits)};
  }
};

}  // namespace

Value* createEmptyTensor(Builder& builder, Type type, ValueRange dynamicSizes) {
  return builder.create<EmptyOp>({.operands = dynamicSizes, .resultTypes = {type}})->result();
}

Value* castTensor(Builder& builder, Type type, Value* tensor) {
  return tensor->type() == type ? tensor : TensorCastOp::create(builder, type, tensor)->result();
}

void registerTensorShapeOps(OpRegistry& registry) {
  addRow<ConcatOp, ConcatDef>(
      registry, {.summary = "Tensors one after another, along one dimension.",
                 .pattern = "%tensor = op dim($dim) %tensor{, %tensors}<attrs> : <signature>",
                 .resultName = "concat",
                 .traits = Trait::NoMemoryEffects,
                 .properties = {requiredProperty("dim", NodeKind::IntegerAttr)}});
  addRow<TensorRankOp, TensorRankDef>(registry, {.summary = "The number of dimensions.",
                                                 .pattern = "%index = op %tensor<attrs> : <type>",
                                                 .resultName = "rank",
                                                 .traits = Trait::Pure});
  addRow<TensorReshapeOp, TensorReshapeDef>(
      registry, {.summary = "The same elements, with the sizes that another tensor lists.",
                 .pattern = "%tensor = op %tensor(%tensor)<attrs> : <signature>",
                 .resultName = "reshape",
                 .traits = Trait::NoMemoryEffects});
  addRow<TensorBitcastOp, TensorBitcastDef>(
      registry, {.summary = "The same bits, as elements of another type.",
                 .pattern = "%tensor = op %tensor<attrs> : <type> to <type>",
                 .traits = Trait::NoMemoryEffects});
}

}  // namespace minir
