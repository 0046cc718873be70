#include "analysis/execution/memory.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "ir/checked.h"
#include "ir/containers/hash_map.h"

namespace minir::execution {
namespace {

/// What a buffer costs in steps, however small, and how many of its elements cost one more.
constexpr int64_t kStepsToAllocate = 80;
constexpr int64_t kElementsClearedInAStep = 64;

int64_t bytesOf(const Buffer& buffer) { return buffer.size * buffer.elementBytes; }

[[noreturn]] void trapOnBuffer(const Buffer& buffer, const std::string& message) {
  Diagnostic diagnostic{.message = message};
  if (buffer.origin) diagnostic.notes.push_back({buffer.origin->loc(), "it was allocated here"});
  if (buffer.global) diagnostic.notes.push_back({buffer.global->loc(), "it is defined here"});
  if (!buffer.isLive)
    diagnostic.notes.push_back({buffer.endedAt, buffer.storage == Storage::Stack
                                                    ? "it was released here"
                                                    : "it was freed here"});
  throw Stop{StopKind::Trap, std::move(diagnostic)};
}

void requireLive(const Buffer& buffer) {
  if (buffer.isLive) return;
  trapOnBuffer(buffer, buffer.storage == Storage::Stack
                           ? fmt::format("use of the alloca {} after its release", nameOf(buffer))
                           : fmt::format("use of {} after it was freed", nameOf(buffer)));
}

void endLife(Buffer& buffer, Location at) {
  buffer.isLive = false;
  buffer.endedAt = at;
  buffer.bytes = {};
  buffer.states = {};
  buffer.history = {};
  buffer.boxes = {};
}

std::vector<int64_t> allPositions(const View& view) {
  std::vector<int64_t> positions(view.numElements());
  Cursor cursor(view);
  for (int64_t& position : positions) position = cursor.next();
  return positions;
}

/// For two views of one buffer. Traps if they share some elements but are not the same.
bool isCopyOntoItself(const View& source, const View& target) {
  std::vector<int64_t> from = allPositions(source), to = allPositions(target);
  if (from == to) return true;
  std::ranges::sort(from);
  for (int64_t position : to)
    if (std::ranges::binary_search(from, position))
      trap("the source and the target of the copy overlap, at element {} of {}", position,
           nameOf(*source.buffer));
  return false;
}

/// Where the transfer's element number `index` is on one of its sides.
int64_t positionInTransfer(const Transfer& transfer, const Transfer::Place& place, int64_t index) {
  CheckedInt distance = index;
  if (place.isStrided)
    distance = CheckedInt(index / transfer.run) * transfer.stride + index % transfer.run;
  int64_t ordinal = (distance + place.ordinal).orMax();
  if (ordinal < 0 || ordinal >= place.view->numElements())
    trap("the transfer goes out of bounds: it reaches element {} of {}, which has {}", ordinal,
         nameOf(*place.view->buffer), place.view->numElements());
  return place.view->positionOf(ordinal);
}

}  // namespace

void Memory::reserve(Storage storage, int64_t bytes) {
  Statistics& statistics = meter_.statistics;
  if (storage == Storage::Stack) {
    if (bytes > meter_.limits.stackBytes - stackBytes_)
      stop(StopKind::StackLimit, "stack overflow: allocas need more than {} bytes, the limit",
           meter_.limits.stackBytes);
    statistics.peakStackBytes = std::max(statistics.peakStackBytes, stackBytes_ += bytes);
    return;
  }
  if (bytes > meter_.limits.heapBytes - *heapBytes_)
    stop(StopKind::HeapLimit, "the heap needs more than {} bytes, the limit",
         meter_.limits.heapBytes);
  statistics.peakHeapBytes = std::max(statistics.peakHeapBytes, *heapBytes_ += bytes);
}

std::shared_ptr<Buffer> Memory::newBuffer(Storage storage, int64_t bytes) {
  reserve(storage, bytes);
  if (storage == Storage::Value)
    return {new Buffer, [heapBytes = heapBytes_, bytes](Buffer* buffer) {
              *heapBytes -= bytes;
              delete buffer;
            }};
  auto buffer = std::make_shared<Buffer>();
  if (storage == Storage::Stack && bytes > 0) stack_.push_back(buffer);
  if (storage == Storage::Heap) {
    ++unfreed_;
    unfreedBytes_ += bytes;
  }
  return buffer;
}

View Memory::allocate(ShapedType type, std::vector<int64_t> sizes, Storage storage, Value* origin,
                      const LayoutChoice& choice) {
  for (int64_t size : sizes)
    if (size < 0) trap("negative size: a dimension comes to {}", size);
  View view{.sizes = std::move(sizes)};
  Placement placement = layOut(type, view, choice, meter_);
  Type element = type.elementType();
  int64_t elementBytes = std::max<int64_t>(sizeInBytes(element).value_or(8), 1);
  view.buffer = newBuffer(storage, (CheckedInt(placement.size) * elementBytes).orMax());
  meter_.countElements(kStepsToAllocate + placement.size / kElementsClearedInAStep);
  if (storage != Storage::Outside && storage != Storage::Global) ++meter_.statistics.allocations;

  Buffer& buffer = *view.buffer;
  buffer.elementType = element;
  buffer.elementBytes = elementBytes;
  buffer.id = nextId_++;
  buffer.storage = storage;
  buffer.origin = origin;
  buffer.size = placement.size;
  buffer.positions = std::move(placement.positions);
  buffer.states = ZeroedArray<ElementState>(buffer.size);
  if (element.is<ShapedType>()) {
    meter_.countElements(buffer.size);
    buffer.boxes.resize(buffer.size);
  } else {
    buffer.storedBytes = std::bit_ceil((NumberType::of(element).width + 7U) / 8);
    buffer.bytes = ZeroedArray<char>(buffer.size * buffer.storedBytes);
  }
  return view;
}

void Memory::free(Buffer& buffer, Location at) {
  if (buffer.storage == Storage::Stack || buffer.storage == Storage::Global)
    trapOnBuffer(buffer, fmt::format("free of {}, which is {}", nameOf(buffer),
                                     buffer.global ? "a global" : "on the stack"));
  if (!buffer.isLive) trapOnBuffer(buffer, fmt::format("double free of {}", nameOf(buffer)));
  *heapBytes_ -= bytesOf(buffer);
  if (buffer.storage == Storage::Heap) {
    --unfreed_;
    unfreedBytes_ -= bytesOf(buffer);
  }
  endLife(buffer, at);
}

void Memory::releaseStack(size_t mark, Location at) {
  for (; stack_.size() > mark; stack_.pop_back()) {
    stackBytes_ -= bytesOf(*stack_.back());
    endLife(*stack_.back(), at);
  }
}

void Memory::touch(Buffer& buffer, int64_t position, bool isWrite) {
  requireLive(buffer);
  if (isWrite && buffer.isConstant)
    trapOnBuffer(buffer, fmt::format("write to the constant {}", nameOf(buffer)));
  if (buffer.states[position] == ElementState::AwaitingDma)
    trap("element {} of {} is {} before the wait for the DMA that fills it", position,
         nameOf(buffer), isWrite ? "written" : "read");
  if (watcher) watcher(buffer, position, isWrite);
}

void Memory::fill(const View& target, const Datum& element) {
  int64_t count = target.numElements();
  meter_.countElements(count);
  Cursor to(target);
  for (int64_t index = 0; index < count; ++index) store(*target.buffer, to.next(), element);
}

void Memory::copy(const View& source, const View& target) {
  requireSameShape(source, target);
  int64_t count = source.numElements();
  if (count == 0) return;
  meter_.countElements(count);
  requireLive(*source.buffer);
  if (source.buffer == target.buffer && isCopyOntoItself(source, target)) return;
  meter_.statistics.copiedBytes += count * source.buffer->elementBytes;
  Cursor from(source), to(target);
  Datum element;
  for (int64_t index = 0; index < count; ++index) {
    read(*source.buffer, from.next(), element);
    write(*target.buffer, to.next(), element);
  }
}

void Memory::startTransfer(Transfer transfer) {
  if (transfer.count < 0) trap("negative size: the transfer has {} elements", transfer.count);
  if (transfer.count > 0 && transfer.run < 1)
    trap("the transfer moves {} elements at each stride", transfer.run);
  meter_.countElements(transfer.count);
  requireLive(*transfer.tag.view->buffer);
  Buffer& target = *transfer.target.view->buffer;
  // The source is checked last, so that one which overlaps the target counts as read too early.
  for (int64_t index = 0; index < transfer.count; ++index) {
    int64_t position = positionInTransfer(transfer, transfer.target, index);
    touch(target, position, true);
    target.states[position] = ElementState::AwaitingDma;
    target.wasWritten = true;
  }
  for (int64_t index = 0; index < transfer.count; ++index)
    touch(*transfer.source.view->buffer, positionInTransfer(transfer, transfer.source, index),
          false);
  transfers_.push_back(std::move(transfer));
}

void Memory::waitForTransfers(const Transfer::Place& tag) {
  requireLive(*tag.view->buffer);
  meter_.countElements(static_cast<int64_t>(transfers_.size()));
  int64_t tagPosition = tag.view->positionOf(tag.ordinal);
  auto hasTag = [&](const Transfer& transfer) {
    return transfer.tag.view->buffer == tag.view->buffer &&
           transfer.tag.view->positionOf(transfer.tag.ordinal) == tagPosition;
  };
  for (const Transfer& transfer : transfers_) {
    if (!hasTag(transfer) || transfer.count == 0) continue;
    Buffer &source = *transfer.source.view->buffer, &target = *transfer.target.view->buffer;
    requireLive(source);
    requireLive(target);
    meter_.statistics.copiedBytes += transfer.count * source.elementBytes;
    Datum element;
    for (int64_t index = 0; index < transfer.count; ++index) {
      source.get(positionInTransfer(transfer, transfer.source, index), element);
      target.set(positionInTransfer(transfer, transfer.target, index), element);
    }
  }
  std::erase_if(transfers_, hasTag);
}

void Memory::countLeaks(std::vector<Datum> roots) {
  Statistics& statistics = meter_.statistics;
  statistics.leaks = unfreed_;
  statistics.leakedBytes = unfreedBytes_;
  std::vector<const View*> pending;
  for (const Datum& root : roots) pending.push_back(root.view.get());
  HashMap<int64_t, bool> isSeen;
  while (!pending.empty()) {
    const View* view = pending.back();
    pending.pop_back();
    if (!view || !view->buffer->isLive || !isSeen.insert(view->buffer->id).second) continue;
    for (const auto& box : view->buffer->boxes) pending.push_back(box.get());
    if (view->buffer->storage != Storage::Heap) continue;
    --statistics.leaks;
    statistics.leakedBytes -= bytesOf(*view->buffer);
  }
}

}  // namespace minir::execution
