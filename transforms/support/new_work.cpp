#include "transforms/support/new_work.h"

#include <algorithm>

#include "analysis/bounds/value_bounds.h"
#include "analysis/memory/call_graph.h"
#include "analysis/memory/unset_values.h"

namespace minir {
namespace {

/// A memref in memory is two pointers, an offset, and a size and a stride for each dimension.
std::optional<int64_t> bufferElementBytes(Type element) {
  if (auto memref = element.as<MemRefType>()) return 8 * (3 + 2 * int64_t{memref.rank()});
  return sizeInBytes(element);
}

std::optional<Refusal> checkAreSet(ValueRange indices, Location loc, PassContext& context) {
  for (Value* index : indices)
    if (context.memory().callGraph().unsetValues().mayBeUnset(index))
      return unknown(loc, "{} would be used where the program does not look at it", index->label())
          .note(index->loc(), "it may not have been set");
  return std::nullopt;
}

}  // namespace

std::optional<Refusal> checkNewWork(const NewWork& work, PassContext& context) {
  if (context.force) return std::nullopt;
  for (const NewWork::HeapBuffer& buffer : work.buffers) {
    std::optional<int64_t> bytes;
    if (buffer.type.numLayoutSymbols() == 0)
      bytes = mostBytesAt(buffer.type, buffer.dynamicSizes, *buffer.before, /*mustBeValid=*/true);
    if (!bytes || *bytes > kMostSpeculativeHeapBytes)
      return unknown(
          work.loc, "{} would be allocated where it may not be needed, and {}", buffer.label,
          bytes
              ? fmt::format("may take {} bytes; the limit is {}", *bytes, kMostSpeculativeHeapBytes)
              : "its size is not bounded there");
    if (auto refusal = checkAreSet(buffer.dynamicSizes, work.loc, context)) return refusal;
  }
  return checkAreSet(work.indices, work.loc, context);
}

std::optional<int64_t> bufferBytes(MemRefType type) {
  std::optional<int64_t> count = type.numElements();
  std::optional<int64_t> elementBytes = bufferElementBytes(type.elementType());
  if (!count || !elementBytes) return std::nullopt;
  CheckedInt extent = 1;
  if (std::optional<StridedLayout> layout = type.layout() ? type.stridedLayout() : std::nullopt) {
    extent += std::max<int64_t>(layout->offset, 0);
    for (unsigned dim = 0; dim < type.rank(); ++dim)
      extent += CheckedInt(type.shape()[dim] - 1) * std::max<int64_t>(layout->strides[dim], 0);
  }
  return (CheckedInt(std::max(*count, extent.orMax())) * *elementBytes).get();
}

std::optional<int64_t> mostBytesAt(MemRefType type, ValueRange dynamicSizes, const Operation& place,
                                   bool mustBeValid) {
  if (type.hasStaticShape()) return bufferBytes(type);
  if (dynamicSizes.size() != type.numDynamicDims()) return std::nullopt;
  std::vector<int64_t> shape = toVector(type.shape());
  for (unsigned dim = 0; dim < type.rank(); ++dim) {
    if (!type.isDynamicDim(dim)) continue;
    Interval range = computeConstantRange(dynamicSizes[type.dynamicDimIndex(dim)], &place);
    if (!range.upper || (mustBeValid && range.lower < 0)) return std::nullopt;
    shape[dim] = std::max<int64_t>(*range.upper, 0);
  }
  return bufferBytes(type.withShape(shape).as<MemRefType>());
}

}  // namespace minir
