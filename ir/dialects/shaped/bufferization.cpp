// The ops at the border between tensors, which are values, and buffers, which are places.
//
//   %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
//   %n = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
//
// Their effects keep other passes from treating a place as a value. `to_tensor` reads, so it stays
// behind a store. `alloc_tensor`, and a `to_buffer` whose result may be written, allocate, so that
// two of them are never merged into one.
#include "ir/dialects/bufferization.h"

#include "ir/dialects/shaped/rules.h"

namespace minir {
namespace {

/// An op whose result has the contents of its operand.
struct BorderDef : RowDef, MemoryEffects, SizedResult {
  void verify(Operation& op, OpVerifier& check) const override {
    ShapedType from = shapedTypeOf(op.operand(0));
    ShapedType to = shapedTypeOf(op.result());
    verifySameElementType(from, to, check);
    check.that(tensorTypeOf(from) == tensorTypeOf(to), "needs one shape, but has `{}` and `{}`",
               from, to);
  }
  Value* shapedLike(Operation& op, unsigned) const override { return op.operand(0); }
};

struct ToTensorDef final : BorderDef {
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Read, op.operand(0)});
  }
};

struct ToBufferDef final : BorderDef {
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    if (!op.as<ToBufferOp>().isReadOnly()) effects.push_back({EffectKind::Allocate, op.result()});
  }
};

struct CloneDef final : BorderDef, Allocation {
  void verify(Operation& op, OpVerifier& check) const override {
    verifyCompatibleContents(op.operand(0), op.result(), check);
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Read, op.operand(0)});
    effects.push_back({EffectKind::Allocate, op.result()});
    effects.push_back({EffectKind::Write, op.result()});
  }
  bool isOnStack(Operation&) const override { return false; }
  ValueRange dynamicSizes(Operation&) const override { return {}; }
  bool isUninitialised(Operation&) const override { return false; }
};

struct AllocTensorDef final : RowDef, MemoryEffects, SizedResult {
  void verify(Operation& op, OpVerifier& check) const override {
    auto alloc = op.as<AllocTensorOp>();
    if (!alloc.copy()) return verifyDynamicSizes(op, alloc.dynamicSizes(), check);
    check.that(alloc.dynamicSizes().empty(), "takes sizes or a tensor to copy, but not both");
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Allocate, op.result()});
  }
  Value* shapedLike(Operation& op, unsigned) const override {
    return op.as<AllocTensorOp>().copy();
  }
  std::optional<MixedIndex> dynamicSize(Operation& op, unsigned dim) const override {
    if (op.as<AllocTensorOp>().copy()) return std::nullopt;
    return op.operand(shapedTypeOf(op.result()).dynamicDimIndex(dim));
  }
};

struct MaterializeDef final : RowDef, MemoryEffects, SizedResult {
  void verify(Operation& op, OpVerifier& check) const override {
    auto put = op.as<MaterializeInDestinationOp>();
    ShapedType source = shapedTypeOf(put.source());
    ShapedType dest = shapedTypeOf(put.dest());
    if (dest.is<MemRefType>()) {
      check.that(op.numResults() == 0, "has no result if its destination is a memref");
      check.that(put.isWritable(), "needs `writable` if its destination is a memref");
    } else {
      check.that(dest.is<TensorType>(), "needs a tensor or memref as its destination, not `{}`",
                 put.dest()->type());
      check.haveTypes(op.results(), {dest}, "result");
      check.that(!put.isRestrict() && !put.isWritable(),
                 "takes `restrict` and `writable` only if its destination is a memref");
    }
    check.that(source.hasRank() == dest.hasRank(), "has a rank in only one of `{}` and `{}`",
               source, dest);
    verifyCompatibleContents(put.source(), put.dest(), check);
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    if (op.numResults() == 0) effects.push_back({EffectKind::Write, op.operand(1)});
  }
  Value* shapedLike(Operation& op, unsigned) const override { return op.operand(1); }
};

}  // namespace

TensorType tensorTypeOf(ShapedType buffer) {
  return buffer.hasRank() ? TensorType::get(buffer.shape(), buffer.elementType())
                          : TensorType::getUnranked(buffer.elementType());
}

CloneOp CloneOp::create(Builder& builder, Type type, Value* source) {
  return builder.create<CloneOp>({.operands = {source}, .resultTypes = {type}});
}

ToBufferOp ToBufferOp::create(Builder& builder, Type type, Value* tensor, bool isReadOnly) {
  return builder.create<ToBufferOp>({.operands = {tensor},
                                     .resultTypes = {type},
                                     .properties = {flagAttr(builder.context(), isReadOnly)}});
}

ToTensorOp ToTensorOp::create(Builder& builder, Type type, Value* buffer, bool isRestrict,
                              bool isWritable) {
  Context& context = builder.context();
  return builder.create<ToTensorOp>(
      {.operands = {buffer},
       .resultTypes = {type},
       .properties = {flagAttr(context, isRestrict), flagAttr(context, isWritable)}});
}

void registerBufferizationOps(OpRegistry& registry) {
  std::vector<Property> promises = {optionalProperty("restrict", NodeKind::UnitAttr),
                                    optionalProperty("writable", NodeKind::UnitAttr)};
  // The hint is for sparse tensors.
  addRow<AllocTensorOp, AllocTensorDef>(
      registry,
      {.summary = "A tensor that is to get a buffer of its own.",
       .pattern = "%tensor = op(%indices){ copy(%same)}{ size_hint=%index}<attrs> : <type>",
       .properties = {anyProperty("memory_space", /*required=*/false)}});
  addRow<CloneOp, CloneDef>(registry,
                            {.summary = "A new buffer with the contents of another.",
                             .pattern = "%memref = op %memref<attrs> : <type> to <type>"});
  addRow<MaterializeInDestinationOp, MaterializeDef>(
      registry,
      {.summary = "Puts a tensor into a buffer, or into the future buffer of another tensor.",
       .pattern = "%values = op %tensor in$restrict$writable %value<attrs> : <signature>",
       .properties = promises});
  addRow<ToBufferOp, ToBufferDef>(
      registry, {.summary = "The buffer of a tensor.",
                 .pattern = "%memref = op %tensor$read_only<attrs> : <type> to <type>",
                 .properties = {optionalProperty("read_only", NodeKind::UnitAttr)}});
  addRow<ToTensorOp, ToTensorDef>(
      registry, {.summary = "The contents of a buffer, as a tensor.",
                 .pattern = "%tensor = op %memref$restrict$writable<attrs> : <type> to <type>",
                 .properties = promises});
}

}  // namespace minir
