#include "analysis/execution/layout.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <optional>
#include <utility>

#include "ir/affine_map.h"
#include "ir/checked.h"

namespace minir::execution {
namespace {

constexpr int64_t kOffsetWithGaps = 3;

/// The distance from the first element of a dimension to its last.
CheckedInt reachOf(const View& view, unsigned dim) {
  return CheckedInt(std::max<int64_t>(view.sizes[dim] - 1, 0)) * view.strides[dim];
}

CheckedInt lengthOf(const View& view, unsigned dim) {
  return view.strides[dim] < 0 ? -reachOf(view, dim) : reachOf(view, dim);
}

int64_t evaluateLayout(AffineExpr expr, Span<int64_t> subscripts, Span<int64_t> symbols) {
  std::optional<int64_t> value = evaluate(expr, subscripts, symbols);
  if (!value) trap("the layout `{}` overflows, or divides by a number below 1", expr);
  return *value;
}

/// The symbols of `strided<...>` are its `?`s, the offset's first.
void bindStrideSymbols(View& view, Span<int64_t> symbols) {
  size_t next = 0;
  auto bind = [&](int64_t& number) {
    if (number == kDynamic && next < symbols.size()) number = symbols[next++];
  };
  bind(view.offset);
  for (int64_t& stride : view.strides) bind(stride);
}

/// For a map that is linear once its symbols are known.
void measureStrides(View& view, AffineExpr place, Span<int64_t> symbols) {
  std::vector<int64_t> subscripts(view.rank());
  view.offset = evaluateLayout(place, subscripts, symbols);
  for (unsigned dim = 0; dim < view.rank(); ++dim) {
    subscripts[dim] = 1;
    view.strides[dim] =
        (CheckedInt(evaluateLayout(place, subscripts, symbols)) - view.offset).orMax();
    subscripts[dim] = 0;
  }
}

/// Each open stride, from the innermost, steps over all that the others cover.
void chooseOpenStrides(View& view, bool leavesGaps) {
  CheckedInt covered = 1, below = 0;
  for (unsigned dim = 0; dim < view.rank(); ++dim) {
    if (view.strides[dim] == kDynamic) continue;
    covered += lengthOf(view, dim);
    if (view.strides[dim] < 0) below += lengthOf(view, dim);
  }
  if (leavesGaps) covered += 1;
  for (unsigned dim = view.rank(); dim-- > 0;) {
    if (view.strides[dim] != kDynamic) continue;
    view.strides[dim] = covered.orMax();
    covered += lengthOf(view, dim);
  }
  if (view.offset == kDynamic) view.offset = (below + (leavesGaps ? kOffsetWithGaps : 0)).orMax();
}

int64_t sizeForStrides(const View& view) {
  if (view.numElements() == 0) return 0;
  CheckedInt first = view.offset, last = view.offset;
  for (unsigned dim = 0; dim < view.rank(); ++dim)
    (view.strides[dim] < 0 ? first : last) += reachOf(view, dim);
  if (first.get().value_or(-1) < 0) trap("the layout puts an element before its buffer's start");
  return (last + 1).orMax();
}

/// The map's results are subscripts of a row-major array that is just large enough for them.
Placement placeByMap(AffineMap map, const View& view, std::vector<int64_t> symbols, Meter& meter) {
  int64_t count = view.numElements();
  meter.countElements((CheckedInt(count) * (10 * map.numResults() + 1)).orMax());
  symbols.resize(map.numSymbols(), 1);
  Placement placement{.size = 1, .positions = std::vector<int64_t>(count)};
  std::vector<int64_t> results(count);
  for (AffineExpr result : map.results()) {
    CheckedInt extent = 0;
    for (int64_t ordinal = 0; ordinal < count; ++ordinal) {
      results[ordinal] = evaluateLayout(result, view.subscriptsOf(ordinal), symbols);
      if (results[ordinal] < 0) trap("the layout puts an element before its buffer's start");
      if (results[ordinal] >= extent.orMax()) extent = CheckedInt(results[ordinal]) + 1;
    }
    placement.size = (extent * placement.size).orMax();
    for (int64_t ordinal = 0; ordinal < count; ++ordinal)
      placement.positions[ordinal] =
          (extent * placement.positions[ordinal] + results[ordinal]).orMax();
  }
  return placement;
}

Stop outOfBounds(int64_t index, int64_t size, const std::string& message) {
  return {.diagnostic = {.message = message},
          .actualSize = size,
          .neededSize = (CheckedInt(index) + 1).orMax()};
}

void wantShape(Stop& stop, const View& view, Span<int64_t> shape) {
  for (unsigned dim = 0; dim < view.rank() && view.rank() == shape.size(); ++dim)
    if (shape[dim] != kDynamic && shape[dim] != view.sizes[dim])
      stop.wantedSizes.push_back({view.buffer->origin, dim, shape[dim]});
}

bool hasLayoutOf(const View& view, MemRefType type) {
  if (view.numElements() == 0 || !view.buffer->positions.empty()) return true;
  std::optional<StridedLayout> layout =
      type.layout() ? type.stridedLayout() : StridedLayout{0, rowMajorStrides(view.sizes)};
  if (!layout) return true;
  for (unsigned dim = 0; dim < view.rank(); ++dim) {
    int64_t stride = layout->strides[dim];
    if (stride != kDynamic && stride != view.strides[dim] && view.sizes[dim] > 1) return false;
  }
  return layout->offset == kDynamic || layout->offset == view.offset;
}

}  // namespace

Placement layOut(ShapedType type, View& view, const LayoutChoice& choice, Meter& meter) {
  view.strides = rowMajorStrides(view.sizes);
  auto memref = type.as<MemRefType>();
  if (!memref || !memref.layout()) return {.size = view.numElements()};
  std::optional<StridedLayout> layout = memref.stridedLayout();
  auto map = memref.layout().as<AffineMap>();
  if (!layout) return placeByMap(map, view, choice.symbols, meter);

  view.offset = layout->offset;
  view.strides = layout->strides;
  if (!map)
    bindStrideSymbols(view, choice.symbols);
  else if (!choice.symbols.empty() && map.numResults() == 1)
    measureStrides(view, map.result(0), choice.symbols);
  chooseOpenStrides(view, choice.leavesGaps);
  return {.size = sizeForStrides(view)};
}

bool mayOverlapItself(const View& view) {
  if (view.numElements() == 0) return false;
  std::vector<std::pair<int64_t, unsigned>> dimsByStride;
  for (unsigned dim = 0; dim < view.rank(); ++dim)
    if (view.sizes[dim] > 1) dimsByStride.emplace_back(std::abs(view.strides[dim]), dim);
  std::ranges::sort(dimsByStride);
  CheckedInt covered = 1;
  for (auto [stride, dim] : dimsByStride) {
    if (stride < covered.orMax()) return true;
    covered += lengthOf(view, dim);
  }
  return false;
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

void trapOutOfBounds(const View& view, const std::string& name, Span<int64_t> subscripts) {
  unsigned dim = 0;
  while (subscripts[dim] >= 0 && subscripts[dim] < view.sizes[dim]) ++dim;
  throw outOfBounds(subscripts[dim], view.sizes[dim],
                    fmt::format("{}[{}] is out of bounds: the shape is {}", name,
                                joined(subscripts), formatShape(view.sizes)));
}

View sliceOf(const View& whole, Span<int64_t> numbers, const std::vector<bool>& droppedDims) {
  unsigned rank = whole.rank();
  Span<int64_t> sizes = numbers.slice(rank, rank);
  View part{.buffer = whole.buffer, .offset = whole.offset};
  for (unsigned dim = 0; dim < rank; ++dim) {
    int64_t first = numbers[dim], size = sizes[dim], stride = numbers[2 * rank + dim];
    if (size < 0) trap("negative size: dimension {} of the slice comes to {}", dim, size);
    // An empty slice has no element that could be out of bounds.
    bool isEmpty = contains(sizes, 0);
    if (!isEmpty) {
      for (int64_t index : {first, (CheckedInt(size - 1) * stride + first).orMax()})
        if (index < 0 || index >= whole.sizes[dim])
          throw outOfBounds(
              index, whole.sizes[dim],
              fmt::format("the slice is out of bounds: it reaches index {} in dimension {} of {}",
                          index, dim, formatShape(whole.sizes)));
      part.offset += first * whole.strides[dim];
    }
    if (droppedDims[dim]) continue;
    part.sizes.push_back(size);
    part.strides.push_back(size > 1 && !isEmpty ? stride * whole.strides[dim] : 1);
  }
  return part;
}

View expanded(const View& source, const Reassociation& groups, std::vector<int64_t> sizes) {
  View result{source.buffer, source.offset, sizes, std::vector<int64_t>(sizes.size(), 1)};
  for (int64_t size : sizes)
    if (size < 0) trap("negative size: a dimension comes to {}", size);
  for (size_t group = 0; group < groups.size(); ++group) {
    CheckedInt product = 1;
    for (size_t index = groups[group].size(); index-- > 0;) {
      unsigned dim = groups[group][index];
      result.strides[dim] = (product * source.strides[group]).orMax();
      product *= sizes[dim];
    }
    if (product.get() != source.sizes[group])
      trap("cannot expand the shape {} to {}", formatShape(source.sizes), formatShape(sizes));
  }
  if (result.numElements() != source.numElements())
    trap("cannot expand the shape {} to {}", formatShape(source.sizes), formatShape(sizes));
  return result;
}

View collapsed(const View& source, const Reassociation& groups) {
  View result{.buffer = source.buffer, .offset = source.offset};
  bool isEmpty = source.numElements() == 0;
  for (const std::vector<unsigned>& group : groups) {
    CheckedInt size = 1;
    int64_t stride = 1;
    for (size_t index = group.size(); index-- > 0; size *= source.sizes[group[index]]) {
      unsigned dim = group[index];
      if (source.sizes[dim] == 1 || isEmpty) continue;
      if (size.get() == 1) stride = source.strides[dim];
      if ((size * stride).get() != source.strides[dim])
        trap(
            "cannot collapse dimensions that are not contiguous: the sizes are {}, the strides "
            "[{}]",
            formatShape(source.sizes), joined(source.strides));
    }
    result.sizes.push_back(size.orMax());
    result.strides.push_back(stride);
  }
  if (result.numElements() != source.numElements())
    trap("cannot collapse the shape {} to a single element", formatShape(source.sizes));
  return result;
}

}  // namespace minir::execution
