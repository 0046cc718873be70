// Transfers that run beside the program. The start marks the target's elements, so that touching
// one of them traps; the wait reads the source and fills them in.
//
//   memref.dma_start %A[%c0], %B[%c1], %c2, %tag[]      %B = [7, awaited, awaited, 7]
//   memref.dma_wait %tag[], %c2                         %B = [7, %A[0], %A[1], 7]
//
// Elements count in row-major order from the subscripts. A stride applies to the side in the lower
// memory space, or else to the source.
#include <utility>
#include <vector>

#include "analysis/execution/models/models.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/memref.h"

namespace minir::execution {
namespace {

/// Where the transfer's element number `index` is on one of its sides.
int64_t positionInTransfer(const Transfer& transfer, const Transfer::Place& place, int64_t index) {
  CheckedInt distance = index;
  if (place.isStrided)
    distance = CheckedInt(index / transfer.run) * transfer.stride + index % transfer.run;
  int64_t ordinal = (distance + place.ordinal).orMax();
  if (ordinal < 0 || ordinal >= place.view->numElements())
    trap("the transfer goes out of bounds: it reaches element {} of {}, which has {}", ordinal,
         place.view->buffer->name(), place.view->numElements());
  return place.view->positionOf(ordinal);
}

void startTransfer(Transfer transfer, Machine& machine) {
  if (transfer.count < 0) trap("negative size: the transfer has {} elements", transfer.count);
  if (transfer.count > 0 && transfer.run < 1)
    trap("the transfer moves {} elements at each stride", transfer.run);
  machine.meter.countElements(transfer.count);
  requireLive(*transfer.tag.view->buffer);
  Buffer &source = *transfer.source.view->buffer, &target = *transfer.target.view->buffer;
  // The source is checked last, so that one which overlaps the target counts as read too early.
  for (int64_t index = 0; index < transfer.count; ++index) {
    int64_t position = positionInTransfer(transfer, transfer.target, index);
    machine.memory.touch(target, position, true);
    // The mark goes where the elements are: all views see it there, and the wait overwrites it.
    int64_t first = target.firstInHost + position * target.hostWidth;
    for (int64_t part = 0; part < target.hostWidth; ++part)
      target.owner().states[first + part] = ElementState::AwaitingDma;
    target.wasWritten = true;
  }
  for (int64_t index = 0; index < transfer.count; ++index)
    machine.memory.touch(source, positionInTransfer(transfer, transfer.source, index), false);
  machine.transfers.push_back(std::move(transfer));
}

void completeTransfer(const Transfer& transfer, Statistics& statistics) {
  Buffer &source = *transfer.source.view->buffer, &target = *transfer.target.view->buffer;
  requireLive(source);
  requireLive(target);
  statistics.copiedBytes += transfer.count * source.elementBytes;
  Datum element;
  for (int64_t index = 0; index < transfer.count; ++index) {
    source.get(positionInTransfer(transfer, transfer.source, index), element);
    target.set(positionInTransfer(transfer, transfer.target, index), element);
  }
}

/// Reads a buffer and its subscripts from the inputs at `next`, and moves past them.
Transfer::Place readPlace(MachineOp& op, size_t& next, bool isUsed) {
  const View& view = op.view(next);
  Transfer::Place place{.view = op.input(next++).view};
  std::vector<int64_t> subscripts = op.integers(next, view.rank());
  next += view.rank();
  if (!isUsed) return place;
  requireInBounds(view, subscripts, [&] { return view.buffer->name(); });
  for (unsigned dim = 0; dim < view.rank(); ++dim)
    place.ordinal = (CheckedInt(place.ordinal) * view.sizes[dim] + subscripts[dim]).orMax();
  return place;
}

/// The inputs are the tag and its subscripts.
void waitForTransfers(MachineOp& op) {
  size_t next = 0;
  Transfer::Place tag = readPlace(op, next, true);
  requireLive(*tag.view->buffer);
  op.machine.meter.countElements(std::ssize(op.machine.transfers));
  auto hasTag = [&](const Transfer& transfer) {
    return transfer.tag.view->buffer == tag.view->buffer &&
           transfer.tag.view->positionOf(transfer.tag.ordinal) == tag.view->positionOf(tag.ordinal);
  };
  for (const Transfer& transfer : op.machine.transfers)
    if (hasTag(transfer) && transfer.count > 0)
      completeTransfer(transfer, op.machine.meter.statistics);
  std::erase_if(op.machine.transfers, hasTag);
}

int64_t memorySpaceNumber(Type type) {
  auto space = type.as<MemRefType>().memorySpace().as<IntegerAttr>();
  return space ? space.value() : 0;
}

Registers appendPlace(CodeBuilder& code, IndexedBuffer place) {
  return code.list(place.buffer, place.indices);
}

Registers appendPlace(CodeBuilder& code, const Subscripted& place) {
  return code.list(place.buffer, appendMap(code, place.map, code.of(place.operands)));
}

/// `amounts` is the number of elements, and perhaps a stride and the number of elements at each.
template <class Place>
void appendTransferStart(CodeBuilder& code, Place source, Place target, Place tag,
                         Registers amounts) {
  Type from = source.buffer->type(), to = target.buffer->type();
  if (from.elementTypeOrSelf() != to.elementTypeOrSelf()) return code.refuse();
  bool stridesTarget = memorySpaceNumber(to) < memorySpaceNumber(from);
  Registers inputs = amounts;
  for (const Place& place : {source, target, tag}) append(inputs, appendPlace(code, place));
  code.perform(inputs, [stridesTarget, numAmounts = amounts.size()](MachineOp& op) {
    size_t next = numAmounts;
    Transfer transfer{.count = op.integer(0)};
    transfer.source = readPlace(op, next, transfer.count > 0);
    transfer.target = readPlace(op, next, transfer.count > 0);
    transfer.tag = readPlace(op, next, true);
    if (numAmounts > 1) {
      transfer.stride = op.integer(1);
      transfer.run = op.integer(2);
      (stridesTarget ? transfer.target : transfer.source).isStrided = true;
    }
    startTransfer(std::move(transfer), op.machine);
  });
}

void decodeDmaStart(DmaStartOp dma, CodeBuilder& code) {
  appendTransferStart(code, dma.source(), dma.target(), dma.tag(),
                      code.list(dma.numElements(), dma.strides()));
}

void decodeAffineDmaStart(AffineDmaStartOp dma, CodeBuilder& code) {
  appendTransferStart(code, dma.source(), dma.destination(), dma.tag(), code.of(dma.afterTag()));
}

template <class WaitOp>
void decodeDmaWait(WaitOp wait, CodeBuilder& code) {
  code.perform(appendPlace(code, wait.tag()), waitForTransfers);
}

}  // namespace

void addDmaModels(ModelTable models) {
  models.addEach(decodeDmaStart, decodeAffineDmaStart, &decodeDmaWait<DmaWaitOp>,
                 &decodeDmaWait<AffineDmaWaitOp>);
}

}  // namespace minir::execution
