// A cast changes only how much a type says about a memref or tensor.
//
//   memref.cast %a : memref<4xf32> to memref<?xf32>      forgets a size, and is always defined
//   memref.cast %b : memref<?xf32> to memref<4xf32>      claims one, which may turn out wrong
//   memref.cast %a : memref<4xf32> to memref<5xf32>      can never be right, and does not verify
#include "ir/dialects/shaped/rules.h"

namespace minir {
namespace {

// How a size, stride or offset before a cast may relate to the one after it.
bool mayBeSameNumber(int64_t from, int64_t to) {
  return from == to || from == kDynamic || to == kDynamic;
}
bool impliesNumber(int64_t from, int64_t to) { return from == to || to == kDynamic; }
bool isSameStaticNumber(int64_t from, int64_t to) { return from == to && from != kDynamic; }

bool layoutsRelate(MemRefType from, MemRefType to, bool (*relate)(int64_t, int64_t)) {
  if (from.layout() == to.layout()) return true;
  std::optional<StridedLayout> before = from.stridedLayout();
  std::optional<StridedLayout> after = to.stridedLayout();
  return before && after && relate(before->offset, after->offset) &&
         std::ranges::equal(before->strides, after->strides, relate);
}

struct ShapedCastDef : RowDef, MayTrap, SizedResult {
  void verify(Operation& op, OpVerifier& check) const override {
    ShapedType from = shapedTypeOf(op.operand(0));
    ShapedType to = shapedTypeOf(op.result());
    verifySameElementType(from, to, check);
    check.that(areCastCompatible(from, to), "cannot turn `{}` into `{}`", from, to);
  }

  FoldResult foldOp(Operation& op) const override {
    Value* source = op.operand(0);
    if (source->type() == op.result()->type()) return source;
    Operation* inner = source->definingOp();
    bool undoesInner =
        inner && &inner->kind() == &op.kind() && inner->operand(0)->type() == op.result()->type();
    return undoesInner ? inner->operand(0) : nullptr;
  }
  bool isAlwaysDefined(Operation& op) const override {
    return isCastAlwaysDefined(op.operand(0)->type(), op.result()->type());
  }
  Value* shapedLike(Operation& op, unsigned) const override { return op.operand(0); }
};

struct MemRefCastDef final : ShapedCastDef, ViewLike {
  ViewSubscripts subscripts(Operation&) const override { return ViewSubscripts::Same; }
};

}  // namespace

bool areCastCompatible(Type from, Type to) {
  auto before = from.as<ShapedType>();
  auto after = to.as<ShapedType>();
  if (!before || from.kind() != to.kind() || before.elementType() != after.elementType() ||
      !areCompatibleShapes(before, after))
    return false;
  auto source = from.as<MemRefType>();
  auto result = to.as<MemRefType>();
  if (!source) return from.is<TensorType>();
  if (source.memorySpace() != result.memorySpace()) return false;
  if (!source.hasRank() || !result.hasRank()) return source.hasRank() || result.hasRank();
  return layoutsRelate(source, result, mayBeSameNumber);
}

bool isCastAlwaysDefined(Type from, Type to) {
  if (!areCastCompatible(from, to)) return false;
  auto before = from.as<ShapedType>();
  auto after = to.as<ShapedType>();
  if (!after.hasRank()) return true;
  if (!before.hasRank() || !std::ranges::equal(before.shape(), after.shape(), impliesNumber))
    return false;
  auto result = to.as<MemRefType>();
  if (!result) return true;
  // Only in `strided<...>` is a `?` free: `memref<?x?xf32>` has the strides [?, 1], but also claims
  // that there is no gap between rows.
  bool isFree = result.layout().is<StridedLayoutAttr>();
  return layoutsRelate(from.as<MemRefType>(), result, isFree ? impliesNumber : isSameStaticNumber);
}

MemRefCastOp MemRefCastOp::create(Builder& builder, Type type, Value* source) {
  return builder.create<MemRefCastOp>({.operands = {source}, .resultTypes = {type}});
}

TensorCastOp TensorCastOp::create(Builder& builder, Type type, Value* source) {
  return builder.create<TensorCastOp>({.operands = {source}, .resultTypes = {type}});
}

void registerShapedCastOps(OpRegistry& registry) {
  OpRow row = {.summary = "The same data, with a type that says more or less about it.",
               .pattern = "%shaped = op %shaped<attrs> : <type> to <type>",
               .resultName = "cast",
               .traits = Trait::NoMemoryEffects};
  addRow<MemRefCastOp, MemRefCastDef>(registry, row);
  addRow<TensorCastOp, ShapedCastDef>(registry, row);
}

}  // namespace minir
