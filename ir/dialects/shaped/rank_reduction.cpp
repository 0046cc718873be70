#include "ir/dialects/rank_reduction.h"

#include <algorithm>
#include <cstdint>

namespace minir {

bool followsRankReductionRule(MemRefType full, MemRefType reduced) {
  if (full.rank() == reduced.rank() || !contains(reduced.shape(), 1)) return true;
  SmallVector<int64_t> left = full.stridedLayout()->strides;
  SmallVector<int64_t> wanted = reduced.stridedLayout()->strides;
  size_t position = 0;
  for (int64_t size : full.shape()) {
    int64_t stride = left[position];
    if (size == 1 && std::ranges::count(left, stride) > std::ranges::count(wanted, stride))
      left.erase(left.begin() + position);
    else
      ++position;
  }
  return left == wanted;
}

}  // namespace minir
