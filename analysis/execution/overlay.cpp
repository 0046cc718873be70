// A buffer that has no elements of its own, and reads those of another in a new way.
//
//   host      | . . b b b b b b b b |     memref<10xi8>
//   overlay       |  f32  |  f32  |       memref.view %host[2][] : ... to memref<2xf32>
//
// An element is made of `hostWidth` neighbours in the host, the lowest bits first. Each access is
// checked and reported as one to those, so frees, races and the cache see a single buffer.
#include <bit>
#include <memory>
#include <utility>

#include "analysis/execution/memory.h"
#include "analysis/execution/traps.h"

namespace minir::execution {
namespace {

int64_t bytesOfNumber(Type type) { return std::bit_ceil((NumberType::of(type).width + 7U) / 8); }

Datum joinBytes(const Buffer& host, int64_t first, Type type) {
  uint64_t bits = 0;
  Datum byte;
  for (int64_t index = bytesOfNumber(type); index-- > 0;) {
    host.get(first + index, byte);
    if (!byte.isDefined) return byte;
    bits = bits << 8 | static_cast<uint8_t>(byte.bits);
  }
  return Datum::ofBits(NumberType::of(type).wrap(bits));
}

Datum joinLanes(const Buffer& host, int64_t first, VectorType type) {
  auto lanes = std::make_shared<Buffer>();
  lanes->elementType = type.elementType();
  lanes->size = *type.numElements();
  lanes->storage = Storage::Value;
  lanes->elementBytes = lanes->storedBytes = static_cast<uint8_t>(bytesOfNumber(type));
  lanes->bytes = ZeroedArray<char>(lanes->size * lanes->storedBytes);
  lanes->states = ZeroedArray<ElementState>(lanes->size);
  lanes->isPlain = true;
  for (int64_t lane = 0; lane < lanes->size; ++lane)
    lanes->set(lane, joinBytes(host, first + lane * lanes->storedBytes, type.elementType()));
  return toDatum({lanes, 0, toVector(type.shape()), rowMajorStrides(type.shape())});
}

/// The one bit of an `i1` is stored as 1, and a wider integer with its sign.
void splitIntoBytes(Buffer& host, int64_t first, Type type, const Datum& number) {
  int64_t bits = type.isSignlessInteger(1) ? number.bits & 1 : number.bits;
  for (int64_t index = 0; index < bytesOfNumber(type); ++index)
    host.set(first + index, number.isDefined ? Datum::ofBits(bits >> 8 * index) : number);
}

}  // namespace

std::shared_ptr<Buffer> overlayOf(const std::shared_ptr<Buffer>& under, int64_t first, Type element,
                                  int64_t size) {
  auto overlay = std::make_shared<Buffer>();
  static_cast<ObservedBuffer&>(*overlay) = *under;
  overlay->host = under->host ? under->host : under;
  overlay->firstInHost = under->firstInHost + first * under->hostWidth;
  overlay->hostWidth = under->hostWidth;
  if (auto vector = element.as<VectorType>(); element != under->elementType)
    overlay->elementBytes = overlay->hostWidth =
        bytesOfNumber(element) * (vector ? *vector.numElements() : 1);
  overlay->elementType = element;
  overlay->size = size;
  overlay->storage = under->storage;
  overlay->isLive = under->isLive;
  overlay->endedAt = under->endedAt;
  overlay->states = ZeroedArray<ElementState>(size);
  std::erase_if(overlay->host->overlays, [](const auto& other) { return other.expired(); });
  overlay->host->overlays.push_back(overlay);
  return overlay;
}

void Buffer::getFromHost(int64_t position, Datum& element) const {
  int64_t first = firstInHost + position * hostWidth;
  element = {};
  if (first + hostWidth > host->size) return;
  if (elementType == host->elementType) return host->get(first, element);
  element = elementType.is<VectorType>() ? joinLanes(*host, first, elementType.as<VectorType>())
                                         : joinBytes(*host, first, elementType);
}

void Buffer::setInHost(int64_t position, const Datum& element) {
  int64_t first = firstInHost + position * hostWidth;
  host->wasWritten = true;
  if (elementType == host->elementType) return host->set(first, element);
  Type number = elementType.elementTypeOrSelf();
  for (int64_t lane = 0, each = bytesOfNumber(number); lane < hostWidth / each; ++lane)
    splitIntoBytes(*host, first + lane * each, number,
                   element.view ? element.element(lane) : element);
}

void Memory::touchInHost(Buffer& overlay, int64_t position, bool isWrite) {
  Buffer& host = *overlay.host;
  int64_t first = overlay.firstInHost + position * overlay.hostWidth;
  if (first + overlay.hostWidth > host.size)
    trapOnBuffer(host, fmt::format("the view reaches past the end of {}, which has {}", host.name(),
                                   counted(host.size, "element")));
  for (int64_t part = 0; part < overlay.hostWidth; ++part) touch(host, first + part, isWrite);
}

}  // namespace minir::execution
