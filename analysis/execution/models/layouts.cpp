// The ops that look at a buffer's layout, or lay a new one over it. Most only work out an offset,
// sizes and strides; a view of other elements than the buffer has is an overlay (overlay.cpp).
#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "analysis/execution/models/layouts.h"
#include "ir/dialects/memref_views.h"
#include "ir/dialects/prefetch.h"
#include "ir/dialects/vector.h"

namespace minir::execution {
namespace {

/// What `malloc` gives.
constexpr int64_t kLeastAlignment = 16;

const View& stridedOperand(MachineOp& op) {
  if (!op.view(0).buffer->positions.empty())
    stop(StopKind::NotExecutable, "cannot take apart {}, whose layout has no strides",
         op.view(0).buffer->name());
  return op.view(0);
}

/// A view may reach past the end of its buffer, as long as no access does.
void coverWithBuffer(MachineOp& op, View& view) {
  CheckedInt first = view.offset, last = view.offset;
  for (unsigned dim = 0; dim < view.rank(); ++dim) {
    if (view.sizes[dim] == 0) return;
    (view.strides[dim] < 0 ? first : last) += CheckedInt(view.sizes[dim] - 1) * view.strides[dim];
  }
  if (first.get().value_or(-1) < 0) trap("the layout puts an element before its buffer's start");
  if (last.orMax() < view.buffer->size) return;
  if (last.orMax() >= op.machine.meter.limits.heapBytes)
    trap("the view reaches far past the end of {}", view.buffer->name());
  op.machine.meter.countElements(last.orMax() / 64);
  view.buffer = overlayOf(view.buffer, 0, view.buffer->elementType, last.orMax() + 1);
}

void decodeReinterpretCast(ReinterpretCastOp cast, CodeBuilder& code) {
  Registers inputs =
      code.list(cast.source(), MixedList{cast.offset()}, cast.sizes(), cast.strides());
  code.perform(inputs, [](MachineOp& op) {
    unsigned rank = op.resultType().rank();
    View view{stridedOperand(op).buffer, op.integer(1), op.integers(2, rank),
              op.integersFrom(2 + rank)};
    requireNoneNegative(view.sizes);
    coverWithBuffer(op, view);
    requireType(view, op.resultType());
    op.set(0, toDatum(std::move(view)));
  });
}

void decodeMemRefView(MemRefViewOp typed, CodeBuilder& code) {
  Type type = typed->result()->type(), element = type.elementTypeOrSelf();
  auto vector = element.as<VectorType>();
  if (element.is<MemRefType>() || NumberType::of(element).isToken || isScalable(element) ||
      (vector && !vector.numElements()))
    return code.refuse();
  int64_t width = (CheckedInt(vector ? *vector.numElements() : 1) *
                   std::bit_ceil((NumberType::of(element).width + 7U) / 8))
                      .orMax();
  Registers sizes = sizeRegisters(code, type, typed.dynamicSizes());
  code.perform(code.list(typed.source(), typed.byteShift(), sizes), [element,
                                                                     width](MachineOp& op) {
    const View& bytes = op.view(0);
    int64_t shift = op.integer(1);
    View view{.sizes = op.integersFrom(2)};
    requireNoneNegative(view.sizes);
    view.strides = rowMajorStrides(view.sizes);
    int64_t end = (CheckedInt(view.numElements()) * width + shift).orMax();
    if (shift < 0 || end > bytes.sizes[0])
      trap("the view is out of bounds: it takes bytes {} to {} of {}", shift, end, bytes.sizes[0]);
    view.buffer = overlayOf(bytes.buffer, bytes.offset + shift, element, view.numElements());
    op.set(0, toDatum(std::move(view)));
  });
}

void performMemRefTranspose(MachineOp& op) {
  const View& source = op.view(0);
  View view = source;
  for (unsigned dim = 0; dim < view.rank(); ++dim) {
    unsigned from = op.op().as<MemRefTransposeOp>().sourceDim(dim);
    view.sizes[dim] = source.sizes[from];
    view.strides[dim] = source.strides[from];
  }
  op.set(0, toDatum(std::move(view)));
}

void performStridedMetadata(MachineOp& op) {
  View source = stridedOperand(op), base{.buffer = source.buffer};
  coverWithBuffer(op, base);
  op.set(0, toDatum(std::move(base)));
  // A view need not keep a stride or offset by which no element is reached, but its type does.
  StridedLayout stated = *op.op().operand(0)->type().as<MemRefType>().stridedLayout();
  auto either = [](int64_t inType, int64_t inView) { return inType == kDynamic ? inView : inType; };
  op.setInteger(1, either(stated.offset, source.offset));
  for (unsigned dim = 0; dim < source.rank(); ++dim) {
    op.setInteger(2 + dim, source.sizes[dim]);
    op.setInteger(2 + source.rank() + dim, either(stated.strides[dim], source.strides[dim]));
  }
}

/// An address is as aligned as the program asked and no more, so that a lost alignment shows.
void performAlignedPointer(MachineOp& op) {
  const Buffer& seen = *op.view(0).buffer;
  Buffer& buffer = op.view(0).buffer->owner();
  if (buffer.address == 0) {
    Operation* maker = buffer.global   ? buffer.global
                       : buffer.origin ? buffer.origin->definingOp()
                                       : nullptr;
    auto asked = maker ? maker->attr("alignment").as<IntegerAttr>() : IntegerAttr();
    buffer.address = op.memory.newAddress(std::max(asked ? asked.value() : 0, kLeastAlignment));
  }
  op.memory.escape(buffer);
  op.setInteger(0, buffer.address + seen.firstInHost * buffer.elementBytes);
}

}  // namespace

void addLayoutModels(ModelTable models) {
  models.addEach(decodeReinterpretCast, decodeMemRefView);
  models.add({MemRefTransposeOp::kName}, performMemRefTranspose);
  models.add({ExtractStridedMetadataOp::kName}, performStridedMetadata);
  models.add({ExtractAlignedPointerOp::kName}, performAlignedPointer);
  models.add({AssumeAlignmentOp::kName}, [](MachineOp& op) { op.set(0, op.take(0)); });
  models.add({MemRefRankOp::kName}, [](MachineOp& op) { op.setInteger(0, op.view(0).rank()); });
  models.add({PrefetchOp::kName, AffinePrefetchOp::kName}, [](MachineOp&) {});
}

}  // namespace minir::execution
