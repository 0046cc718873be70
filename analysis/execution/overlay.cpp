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

std::shared_ptr<Buffer> overlayOf(const std::shared_ptr<Buffer>& under, int64_t first, Type element,
                                  int64_t size) {
  auto overlay = std::make_shared<Buffer>();
  static_cast<ObservedBuffer&>(*overlay) = *under;
  overlay->host = under->host ? under->host : under;
  overlay->firstInHost = under->firstInHost + first * under->hostWidth;
  overlay->hostWidth = under->hostWidth;
  if (element != under->elementType)
    overlay->elementBytes = overlay->hostWidth =
        std::bit_ceil((NumberType::of(element).width + 7U) / 8);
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
  uint64_t bits = 0;
  for (int64_t byte = hostWidth; byte-- > 0;) {
    host->get(first + byte, element);
    if (!element.isDefined) return;
    bits = bits << 8 | static_cast<uint8_t>(element.bits);
  }
  element.bits = NumberType::of(elementType).wrap(bits);
}

void Buffer::setInHost(int64_t position, const Datum& element) {
  int64_t first = firstInHost + position * hostWidth;
  bool isSplit = elementType != host->elementType && element.isDefined;
  // The one bit of an `i1` is stored as 1, and a wider integer with its sign.
  int64_t bits = elementType.isSignlessInteger(1) ? element.bits & 1 : element.bits;
  host->wasWritten = true;
  for (int64_t byte = 0; byte < hostWidth; ++byte)
    host->set(first + byte, isSplit ? Datum::ofBits(bits >> 8 * byte) : element);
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
