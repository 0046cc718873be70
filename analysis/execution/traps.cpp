#include "analysis/execution/traps.h"

#include <algorithm>
#include <optional>

#include "ir/checked.h"

namespace minir::execution {
namespace {

void wantShape(Stop& stop, const View& view, Span<int64_t> shape) {
  for (unsigned dim = 0; dim < view.rank() && view.rank() == shape.size(); ++dim)
    if (shape[dim] != kDynamic && shape[dim] != view.sizes[dim])
      stop.wantedSizes.push_back({view.buffer->origin, dim, shape[dim]});
}

bool hasLayoutOf(const View& view, MemRefType type) {
  if (view.numElements() == 0 || !view.buffer->positions.empty()) return true;
  std::optional<StridedLayout> layout =
      type.layout() ? type.stridedLayout()
                    : StridedLayout{0, SmallVector<int64_t>(rowMajorStrides(view.sizes))};
  if (!layout) return true;
  for (unsigned dim = 0; dim < view.rank(); ++dim) {
    int64_t stride = layout->strides[dim];
    if (stride != kDynamic && stride != view.strides[dim] && view.sizes[dim] > 1) return false;
  }
  return layout->offset == kDynamic || layout->offset == view.offset;
}

}  // namespace

void trapOutOfBounds(int64_t index, int64_t size, const std::string& message) {
  throw Stop{.diagnostic = {.message = message},
             .actualSize = size,
             .neededSize = (CheckedInt(index) + 1).orMax()};
}

void trapOnBuffer(const Buffer& buffer, const std::string& message) {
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
                           ? fmt::format("use of the alloca {} after its release", buffer.name())
                           : fmt::format("use of {} after it was freed", buffer.name()));
}

void requireNoneNegative(Span<int64_t> sizes) {
  for (int64_t size : sizes)
    if (size < 0) trap("negative size: a dimension comes to {}", size);
}

void requireInBounds(const View& view, Span<int64_t> subscripts, FunctionRef<std::string()> name) {
  for (unsigned dim = 0; dim < view.rank(); ++dim)
    if (subscripts[dim] < 0 || subscripts[dim] >= view.sizes[dim])
      trapOutOfBounds(subscripts[dim], view.sizes[dim],
                      fmt::format("{}[{}] is out of bounds: the shape is {}", name(),
                                  joined(subscripts), formatShape(view.sizes)));
}

void requireType(const View& view, ShapedType type) {
  if (!type.hasRank()) return;
  auto fits = [](int64_t stated, int64_t size) { return stated == kDynamic || stated == size; };
  if (!std::ranges::equal(type.shape(), view.sizes, fits)) {
    Stop stop{.diagnostic = error({}, "failed cast: the shape is {}, which does not fit `{}`",
                                  formatShape(view.sizes), type)};
    wantShape(stop, view, type.shape());
    throw stop;
  }
  if (auto memref = type.as<MemRefType>(); memref && !hasLayoutOf(view, memref))
    trap("failed cast: the strides are [{}] and the offset {}, which does not fit `{}`",
         joined(view.strides), view.offset, type);
}

void requireSameShape(const View& source, const View& target) {
  if (source.sizes == target.sizes) return;
  Stop stop{.diagnostic = error({}, "copy between different shapes: from {} to {}",
                                formatShape(source.sizes), formatShape(target.sizes))};
  wantShape(stop, source, target.sizes);
  wantShape(stop, target, source.sizes);
  throw stop;
}

}  // namespace minir::execution
