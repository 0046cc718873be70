// Moving what is known about sizes into types. An op with constant sizes gets a static type and a
// cast back to its old one; users that take any type then look through the cast.
//
//   %a = memref.alloc(%c4) : memref<?xf32>      =>     %a = memref.alloc() : memref<4xf32>
//   memref.load %a[%i] : memref<?xf32>                 memref.load %a[%i] : memref<4xf32>
#include <algorithm>
#include <optional>
#include <vector>

#include "ir/checked.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/rank_reduction.h"
#include "ir/dialects/tensor.h"
#include "transforms/simplify/patterns.h"

namespace minir {
namespace {

/// Replaces `op` by `value`, cast to the type that its users expect.
void replaceThroughCast(Operation& op, Value* value, Rewriter& rewriter) {
  Type type = op.result()->type();
  if (value->type() != type) {
    if (!value->name()) value->setName(op.result()->name());
    value = type.is<MemRefType>() ? MemRefCastOp::create(rewriter, type, value)->result()
                                  : TensorCastOp::create(rewriter, type, value)->result();
  }
  rewriter.replace(op, {value});
}

/// What `value` was before a cast that only forgot sizes or strides; or else `value`.
Value* beforeForgetting(Value* value) {
  if (!value->definedBy<MemRefCastOp>() && !value->definedBy<TensorCastOp>()) return value;
  Value* source = value->definingOp()->operand(0);
  bool keepsRank = value->type().as<ShapedType>().hasRank();
  return keepsRank && isCastAlwaysDefined(source->type(), value->type()) ? source : value;
}

bool lookThroughCasts(Operation& op, Rewriter& rewriter) {
  bool hasChanged = false;
  for (Use& use : op.uses()) {
    Value* source = beforeForgetting(use.get());
    // A memref that is itself the stored element has to keep its type.
    bool isStored = use.index() == 0 && (op.is<StoreOp>() || op.is<AffineStoreOp>());
    if (source == use.get() || isStored) continue;
    if (op.is<CopyOp>() &&
        !areCompatibleShapes(source->type().as<ShapedType>(),
                             op.operand(1 - use.index())->type().as<ShapedType>()))
      continue;
    use.set(source);
    hasChanged = true;
  }
  if (hasChanged) rewriter.modified(op);
  return hasChanged;
}

bool joinCasts(Operation& cast, Rewriter& rewriter) {
  Value* source = beforeForgetting(cast.operand(0));
  if (source == cast.operand(0) || !areCastCompatible(source->type(), cast.result()->type()))
    return false;
  cast.setOperand(0, source);
  rewriter.modified(cast);
  return true;
}

/// For an op whose operands are the sizes that its type leaves open.
bool foldConstantSizes(Operation& op, Rewriter& rewriter) {
  auto type = op.result()->type().as<ShapedType>();
  if (auto buffer = type.as<MemRefType>(); buffer && buffer.layout()) return false;
  std::vector<int64_t> shape = toVector(type.shape());
  std::vector<Value*> open;
  unsigned next = 0;
  for (int64_t& size : shape) {
    if (size != kDynamic) continue;
    Value* operand = op.operand(next++);
    if (std::optional<int64_t> number = constantInteger(operand); number >= 0)
      size = *number;
    else
      open.push_back(operand);
  }
  if (open.size() == op.numOperands()) return false;
  if (op.is<EmptyOp>())
    op.setOperands(open);
  else
    op.setSegment(0, open);
  replaceThroughCast(op, rewriter.rebuild(op, op.operands(), {type.withShape(shape)})->result(),
                     rewriter);
  return true;
}

/// Writes the constants among `list` that are at least `least` as numbers.
bool foldConstantEntries(MixedList& list, int64_t least) {
  bool hasChanged = false;
  for (MixedIndex& entry : list) {
    if (!entry.value || entry.constant() < least) continue;
    entry = *entry.constant();
    hasChanged = true;
  }
  return hasChanged;
}

/// A slice that is out of bounds is invalid once its numbers are written in the op, although the
/// op may never run.
bool isWrittenInBounds(const Slice& slice, ShapedType whole) {
  for (unsigned dim = 0; dim < whole.rank(); ++dim) {
    if (whole.isDynamicDim(dim) || slice.offsets[dim].value) continue;
    CheckedInt last = slice.offsets[dim].number;
    if (last.orMax() >= whole.shape()[dim]) return false;
    if (slice.sizes[dim].value || slice.strides[dim].value) continue;
    last += CheckedInt(slice.sizes[dim].number - 1) * slice.strides[dim].number;
    if (last.orMax() < 0 || last.orMax() >= whole.shape()[dim]) return false;
  }
  return true;
}

bool foldConstantSlice(Operation& op, Rewriter& rewriter) {
  SliceHandle handle{{&op}};
  auto insert = op.as<InsertSliceOp>();
  Slice slice = handle.slice();
  Value* whole = insert ? insert.dest() : beforeForgetting(handle.source());
  bool hasChanged = !insert && whole != handle.source();
  hasChanged |= foldConstantEntries(slice.offsets, 0);
  hasChanged |= foldConstantEntries(slice.strides, 1);
  // The sizes of an inserted part are tied to its type.
  if (!insert) hasChanged |= foldConstantEntries(slice.sizes, 0);
  if (!hasChanged || !isWrittenInBounds(slice, whole->type().as<ShapedType>())) return false;

  Operation* twin = nullptr;
  auto oldType = op.result()->type().as<ShapedType>();
  if (insert) {
    twin = InsertSliceOp::create(rewriter, insert.source(), whole, slice).op;
  } else if (auto buffer = whole->type().as<MemRefType>()) {
    MemRefType type = inferSubViewType(buffer, slice, handle.droppedDims());
    if (!type || !areCastCompatible(type, oldType)) return false;
    if (!followsRankReductionRule(inferSubViewType(buffer, slice), type)) return false;
    twin = SubViewOp::create(rewriter, type, whole, slice).op;
  } else {
    Type type = oldType.withShape(sliceShape(slice, handle.droppedDims()));
    twin = ExtractSliceOp::create(rewriter, type, whole, slice).op;
  }
  twin->setAttrs(op.attrs());
  replaceThroughCast(op, twin->result(), rewriter);
  return true;
}

bool eraseUnusedBuffer(AllocOp alloc, Rewriter& rewriter) {
  auto isRelease = [](const Use& use) { return use.owner()->is<DeallocOp>(); };
  auto uses = alloc->result()->uses();
  if (!std::all_of(uses.begin(), uses.end(), isRelease)) return false;
  for (Use& use : uses) rewriter.erase(*use.owner());
  rewriter.erase(*alloc);
  return true;
}

bool eraseCopyToItself(CopyOp copy, Rewriter& rewriter) {
  if (copy.source() != copy.target()) return false;
  rewriter.erase(*copy);
  return true;
}

}  // namespace

void addShapePatterns(PatternSet& patterns) {
  patterns.add<LoadOp, StoreOp, AffineLoadOp, AffineStoreOp, CopyOp, DeallocOp, MemRefDimOp,
               TensorDimOp, ExtractOp>(lookThroughCasts);
  patterns.add<MemRefCastOp, TensorCastOp>(joinCasts);
  patterns.add<AllocOp, AllocaOp, EmptyOp>(foldConstantSizes);
  patterns.add<SubViewOp, ExtractSliceOp, InsertSliceOp>(foldConstantSlice);
  patterns.add<AllocOp>(eraseUnusedBuffer);
  patterns.add<CopyOp>(eraseCopyToItself);
}

}  // namespace minir
