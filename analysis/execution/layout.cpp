// Where the elements of a new buffer go.
//
//   memref<2x3xf32>                               x x x x x x
//   memref<2x3xf32, strided<[4, 1], offset: 1>>   . x x x . x x x
#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include "analysis/execution/memory.h"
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

}  // namespace

Placement layOut(ShapedType type, View& view, const LayoutChoice& choice, Meter& meter) {
  view.strides = rowMajorStrides(view.sizes);
  auto memref = type.as<MemRefType>();
  if (!memref || !memref.layout()) return {.size = view.numElements()};
  std::optional<StridedLayout> layout = memref.stridedLayout();
  auto map = memref.layout().as<AffineMap>();
  if (!layout) return placeByMap(map, view, choice.symbols, meter);

  view.offset = layout->offset;
  view.strides = toVector(layout->strides);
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

}  // namespace minir::execution
