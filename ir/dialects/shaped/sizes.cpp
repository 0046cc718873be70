// Asking for the size of a dimension. Where the op that made a value was given that size, no `dim`
// op is needed:
//
//   %t = tensor.empty(%n) : tensor<?xf32>
//   %u = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
//   %size = tensor.dim %u, %c0 : tensor<?xf32>                              folds to %n
#include "ir/dialects/arith.h"
#include "ir/dialects/shaped/rules.h"
#include "ir/interfaces/buffer_origin.h"

namespace minir {
namespace {

/// How far back a size is looked for. Without a limit, asking about each value of a long chain of
/// updates would take quadratic time.
constexpr int kMaxSizeSearchSteps = 64;

/// The dimension that the op asks for, if that is a constant and the source has it.
std::optional<unsigned> constantDim(DimHandle op) {
  std::optional<int64_t> dim = constantInteger(op.index());
  if (!dim || *dim < 0 || *dim >= shapedTypeOf(op.source()).rank()) return std::nullopt;
  return static_cast<unsigned>(*dim);
}

struct DimDef final : RowDef, MayTrap, ShapeQuery {
  void verify(Operation& op, OpVerifier& check) const override {
    ShapedType type = shapedTypeOf(op.operand(0));
    check.that(!type.hasRank() || type.rank() > 0, "asks about `{}`, which has no dimensions",
               type);
  }

  FoldResult foldOp(Operation& op) const override {
    std::optional<unsigned> dim = constantDim({{&op}});
    std::optional<MixedIndex> size = dim ? knownSize(op.operand(0), *dim) : std::nullopt;
    if (!size) return {};
    if (size->value) return size->value;
    return IntegerAttr::get(op.result()->type(), size->number);
  }
  bool isAlwaysDefined(Operation& op) const override { return constantDim({{&op}}).has_value(); }
};

}  // namespace

std::optional<MixedIndex> knownSize(Value* shaped, unsigned dim) {
  for (int step = 0; shaped && step < kMaxSizeSearchSteps; ++step) {
    ShapedType type = shapedTypeOf(shaped);
    if (!type || dim >= type.rank()) break;
    if (!type.isDynamicDim(dim)) return type.shape()[dim];
    const SizedResult* sized = shaped->definedBy<SizedResult>();
    if (!sized) break;
    Operation& op = *shaped->definingOp();
    if (std::optional<MixedIndex> size = sized->dynamicSize(op, dim)) return size;
    shaped = sized->shapedLike(op, shaped->index());
  }
  return std::nullopt;
}

MixedIndex getMixedSize(Builder& builder, Value* shaped, unsigned dim) {
  if (std::optional<MixedIndex> size = knownSize(shaped, dim)) {
    // Callers infer types from these sizes, so what is `?` in the type has to stay a value.
    return shapedTypeOf(shaped).isDynamicDim(dim) ? materialize(builder, *size) : *size;
  }
  Value* index = indexConstant(builder, dim);
  if (shaped->type().is<MemRefType>()) return MemRefDimOp::create(builder, shaped, index)->result();
  return TensorDimOp::create(builder, shaped, index)->result();
}

MixedList getMixedSizes(Builder& builder, Value* shaped) {
  MixedList sizes;
  for (unsigned dim = 0; dim < shapedTypeOf(shaped).rank(); ++dim)
    sizes.push_back(getMixedSize(builder, shaped, dim));
  return sizes;
}

std::vector<Value*> getDynamicSizes(Builder& builder, Value* shaped) {
  std::vector<Value*> values;
  for (MixedIndex size : getMixedSizes(builder, shaped))
    if (size.value) values.push_back(size.value);
  return values;
}

MemRefDimOp MemRefDimOp::create(Builder& builder, Value* source, Value* index) {
  return builder.create<MemRefDimOp>({.operands = {source, index}, .resultTypes = {index->type()}});
}

TensorDimOp TensorDimOp::create(Builder& builder, Value* source, Value* index) {
  return builder.create<TensorDimOp>({.operands = {source, index}, .resultTypes = {index->type()}});
}

void registerSizeOps(OpRegistry& registry) {
  OpRow row = {.summary = "The size of one dimension.",
               .pattern = "%index = op<attrs> %shaped, %index : <type>",
               .resultName = "dim",
               .traits = Trait::NoMemoryEffects};
  addRow<MemRefDimOp, DimDef>(registry, row);
  addRow<TensorDimOp, DimDef>(registry, row);
}

}  // namespace minir
