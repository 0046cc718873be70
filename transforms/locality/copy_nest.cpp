#include "transforms/locality/copy_nest.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "analysis/loops/index_range.h"
#include "ir/checked.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/memref.h"
#include "transforms/locality/redirect.h"
#include "transforms/loops/loop_bounds.h"

namespace minir {
namespace {

constexpr std::string_view kCopyNestMark = "copy_nest";

/// The number of subscripts in the range, if it is always the same.
std::optional<int64_t> constantLengthOf(const SubscriptRange& range) {
  if (range.lower.map.numResults() != 1 || range.upper.map.numResults() != 1) return std::nullopt;
  AffineExpr lower = range.lower.map.result(0), upper = range.upper.map.result(0);
  if (lower.isConstant() && upper.isConstant())
    return (CheckedInt(upper.value()) - lower.value()).get();
  MapBuilder maps(range.lower.map.context());
  AffineExpr start = maps.add(range.lower).front();
  AffineExpr length = simplifyAffineExpr(maps.add(range.upper).front() - start);
  return length.isConstant() ? std::optional(length.value()) : std::nullopt;
}

}  // namespace

Value* createDistance(Builder& builder, const AppliedMap& start, const AppliedMap& upper,
                      int64_t factor, ConstantPool& constants) {
  Operation& place = *builder.block()->front();
  MapBuilder maps(builder.context());
  AffineExpr from = maps.add(start).front();
  AppliedMap distances = pruneMin(maps.build(
      mapToVector(maps.add(upper), [&](AffineExpr end) { return (end - from) * factor; })));
  if (std::optional<int64_t> constant = distances.map.singleConstant())
    return constants.index(place, std::max<int64_t>(*constant, 0));
  // An end that does not count may be too far away to be multiplied.
  if (factor != 1 && IndexRanges().mayOverflow(distances)) {
    Value* length = createDistance(builder, start, upper, 1, constants);
    return createBinary(builder, Opcode::MulI, length, constants.index(place, factor));
  }
  Value* least = createMin(builder, distances);
  return createBinary(builder, Opcode::MaxSI, least, constants.index(place, 0));
}

/// One transfer moves the dimensions from `firstDim` on.
struct CopyNestWriter::TransferShape {
  unsigned firstDim = 0;
  /// The elements for each subscript of `firstDim`.
  int64_t innerElements = 1;
  /// In the slow buffer, runs of `run` elements start `stride` apart; 0 if there are no gaps.
  int64_t stride = 0;
  int64_t run = 0;
};

CopyNestWriter::CopyNestWriter(Value* slow, Value* fast, AppliedMap origin,
                               const AffineCopyOptions& options, ConstantPool& constants,
                               Span<unsigned> order)
    : slow_(slow),
      fast_(fast),
      origin_(std::move(origin)),
      options_(options),
      constants_(constants),
      order_(order) {}

std::optional<CopyNestWriter::TransferShape> CopyNestWriter::chooseTransfer(
    const SubscriptBox& box, Direction direction) const {
  auto slowType = slow_->type().as<MemRefType>();
  if (!options_.generateDma || slowType.layout() || !order_.empty()) return std::nullopt;
  // A stride applies to the side in the lower memory space, or else to the source.
  bool mayStride =
      options_.slowMemorySpace < options_.fastMemorySpace ||
      (options_.slowMemorySpace == options_.fastMemorySpace && direction == Direction::In);
  TransferShape shape{.firstDim = box.empty() ? 0 : static_cast<unsigned>(box.size()) - 1};
  CheckedInt slowElements = 1;
  for (unsigned& dim = shape.firstDim; dim > 0; --dim) {
    std::optional<int64_t> length = constantLengthOf(box[dim]);
    if (length != fast_->type().as<MemRefType>().shape()[dim] || slowType.isDynamicDim(dim)) break;
    if (constantLengthOf(box[dim - 1]) == 1 && length != slowType.shape()[dim]) break;
    slowElements *= slowType.shape()[dim];
    std::optional<int64_t> elements = (CheckedInt(shape.innerElements) * *length).get();
    if (!elements || slowElements.overflowed()) break;
    if (length != slowType.shape()[dim]) {
      if (!mayStride || shape.stride != 0) break;
      shape.stride = *slowElements.get();
      shape.run = *elements;
    }
    shape.innerElements = *elements;
  }
  std::optional<int64_t> length = box.empty() ? 1 : constantLengthOf(box[shape.firstDim]);
  std::optional<int64_t> bytes = sizeInBytes(slowType.elementType());
  if (length && bytes &&
      (CheckedInt(*length) * shape.innerElements * *bytes).orMax() < options_.minDmaTransferBytes)
    return std::nullopt;
  return shape;
}

std::pair<CopyNestWriter::End, CopyNestWriter::End> CopyNestWriter::endsOf(
    MapBuilder& maps, Span<AffineExpr> element, Direction direction) const {
  End slow{slow_, maps.build(element)}, fast{fast_, slow.element};
  if (!isFirstElement(origin_) || !order_.empty()) {
    std::vector<AffineExpr> subscripts = toVector(element);
    subtractOrigin(maps, subscripts, origin_);
    reorderSubscripts(subscripts, order_);
    fast.element = maps.build(subscripts);
  }
  if (direction == Direction::In) return {std::move(slow), std::move(fast)};
  return {std::move(fast), std::move(slow)};
}

std::vector<Operation*> CopyNestWriter::writeElement(Builder& builder, MapBuilder& maps,
                                                     Span<AffineExpr> element,
                                                     Direction direction) const {
  auto [from, to] = endsOf(maps, element, direction);
  AffineLoadOp load = AffineLoadOp::create(builder, from.buffer, from.element);
  return {load.op, AffineStoreOp::create(builder, load->result(), to.buffer, to.element).op};
}

std::vector<Operation*> CopyNestWriter::writeTransfer(Builder& builder, MapBuilder& maps,
                                                      Span<AffineExpr> start,
                                                      const SubscriptBox& box,
                                                      const TransferShape& shape,
                                                      Direction direction) {
  Context& context = builder.context();
  Operation& allocation = *fast_->definingOp();
  if (!tag_) {
    Builder beside = Builder::after(allocation);
    Attr space = memorySpaceAttr(context, options_.tagMemorySpace);
    tag_ = AllocOp::create(beside, MemRefType::get({1}, IntegerType::get(context, 32), {}, space))
               ->result();
    tag_->deriveName(slow_, "tag");
  }
  Value* count = box.empty()
                     ? constants_.index(allocation, 1)
                     : createDistance(builder, maps.build({start[shape.firstDim]}),
                                      box[shape.firstDim].upper, shape.innerElements, constants_);
  std::vector<Value*> stride;
  if (shape.stride != 0)
    stride = {constants_.index(allocation, shape.stride), constants_.index(allocation, shape.run)};
  auto [from, to] = endsOf(maps, start, direction);
  AppliedMap tagElement = AppliedMap::constant(context, 0);
  return {AffineDmaStartOp::create(builder, from.buffer, from.element, to.buffer, to.element, tag_,
                                   tagElement, count, stride)
              .op,
          AffineDmaWaitOp::create(builder, tag_, tagElement, count).op};
}

std::vector<Operation*> CopyNestWriter::write(Builder& builder, const SubscriptBox& box,
                                              Direction direction) {
  std::optional<TransferShape> transfer = chooseTransfer(box, direction);
  MapBuilder maps(builder.context());
  Builder inner = builder;
  Operation* outermost = nullptr;
  SmallVector<AffineExpr> start;
  for (const SubscriptRange& range : box) {
    auto dim = static_cast<unsigned>(start.size());
    bool isTransferred = transfer && dim >= transfer->firstDim;
    if (isTransferred ? range.lower.map.numResults() == 1 : constantLengthOf(range) == 1) {
      start.push_back(maps.add(range.lower).front());
      continue;
    }
    // No map can compute with a maximum, so a loop of at most one trip gives that start a name.
    int64_t step = isTransferred ? fast_->type().as<MemRefType>().shape()[dim] : 1;
    AffineForOp loop = AffineForOp::create(inner, range.lower, range.upper,
                                           step == kDynamic ? kLongestIndexDistance : step);
    loop.inductionVariable()->deriveName(slow_, std::to_string(dim));
    start.push_back(maps.dim(loop.inductionVariable()));
    inner.setPlaceBefore(loop.yield());
    if (!outermost) outermost = loop.op;
  }
  std::vector<Operation*> nest = transfer
                                     ? writeTransfer(inner, maps, start, box, *transfer, direction)
                                     : writeElement(inner, maps, start, direction);
  if (outermost) nest = {outermost};
  if (!transfer)
    for (Operation* op : nest) op->setAttr(kCopyNestMark, UnitAttr::get(builder.context()));
  return nest;
}

bool isInCopyNest(const Operation& op) {
  const Operation* around = &op;
  while (around && !(around->attrs() && around->attr(kCopyNestMark))) around = around->parentOp();
  return around != nullptr;
}

Attr memorySpaceAttr(Context& context, int64_t space) {
  return IntegerAttr::get(IntegerType::get(context, 64), space);
}

std::optional<int64_t> memorySpaceOf(const Value* memref) {
  Attr space = memref->type().as<MemRefType>().memorySpace();
  if (!space) return 0;
  return space.is<IntegerAttr>() ? std::optional(space.as<IntegerAttr>().value()) : std::nullopt;
}

}  // namespace minir
