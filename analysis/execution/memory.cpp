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

void endLife(Buffer& buffer, Location at) {
  buffer.isLive = buffer.isPlain = false;
  buffer.endedAt = at;
  buffer.bytes = {};
  buffer.states = {};
  buffer.culprits = {};
  buffer.history = {};
  buffer.boxes = {};
  for (const std::weak_ptr<Buffer>& overlay : buffer.overlays)
    if (std::shared_ptr<Buffer> live = overlay.lock()) endLife(*live, at);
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
           source.buffer->name());
  return false;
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
  requireNoneNegative(sizes);
  View view{.sizes = std::move(sizes)};
  Placement placement = layOut(type, view, choice, meter_);
  Type element = type.elementType();
  int64_t elementBytes = std::max<int64_t>(sizeInBytes(element).value_or(8), 1);
  view.buffer = newBuffer(storage, (CheckedInt(placement.size) * elementBytes).orMax());
  meter_.countElements(kStepsToAllocate + placement.size / kElementsClearedInAStep);
  if (storage != Storage::Outside && storage != Storage::Global && !type.is<VectorType>())
    ++meter_.statistics.allocations;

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
    buffer.isPlain = buffer.positions.empty();
  }
  return view;
}

void Memory::free(Buffer& buffer, Location at) {
  if (buffer.storage == Storage::Stack || buffer.storage == Storage::Global)
    trapOnBuffer(buffer, fmt::format("free of {}, which is {}", buffer.name(),
                                     buffer.global ? "a global" : "on the stack"));
  if (!buffer.isLive) trapOnBuffer(buffer, fmt::format("double free of {}", buffer.name()));
  *heapBytes_ -= bytesOf(buffer);
  if (buffer.storage == Storage::Heap) {
    --unfreed_;
    unfreedBytes_ -= bytesOf(buffer);
    if (buffer.hasEscaped) --unfreedEscaped_;
  }
  ++meter_.statistics.frees;
  endLife(buffer, at);
}

void Memory::escape(Buffer& buffer) {
  if (buffer.host) return escape(*buffer.host);
  if (buffer.storage == Storage::Heap && buffer.isLive && !std::exchange(buffer.hasEscaped, true))
    ++unfreedEscaped_;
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
    trapOnBuffer(buffer, fmt::format("write to the constant {}", buffer.name()));
  if (buffer.states[position] == ElementState::AwaitingDma)
    trap("element {} of {} is {} before the wait for the DMA that fills it", position,
         buffer.name(), isWrite ? "written" : "read");
  if (buffer.host) return touchInHost(buffer, position, isWrite);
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

void Memory::countLeaks(Span<Datum> roots) {
  Statistics& statistics = meter_.statistics;
  statistics.leaks = unfreed_;
  statistics.leakedBytes = unfreedBytes_;
  statistics.escapedLeaks = unfreedEscaped_;
  auto pending = mapToVector(roots, [](const Datum& root) { return root.view.get(); });
  HashMap<int64_t, bool> isSeen;
  while (!pending.empty()) {
    const View* view = pending.back();
    pending.pop_back();
    if (!view || !view->buffer->isLive || !isSeen.insert(view->buffer->id).second) continue;
    const Buffer& buffer = view->buffer->owner();
    for (const auto& box : buffer.boxes) pending.push_back(box.get());
    if (buffer.storage != Storage::Heap) continue;
    --statistics.leaks;
    if (buffer.hasEscaped) --statistics.escapedLeaks;
    statistics.leakedBytes -= bytesOf(buffer);
  }
}

}  // namespace minir::execution
