#include "ir/interfaces/loop_like.h"

namespace minir {

std::optional<LoopBoundMaps> LoopLike::bounds(Operation& op, unsigned variable) const {
  std::optional<LoopRange> values = range(op, variable);
  if (!values) return std::nullopt;
  auto asMap = [&](MixedIndex end) {
    return end.value ? AppliedMap::ofDims(op.context(), {end.value})
                     : AppliedMap::constant(op.context(), end.number);
  };
  return LoopBoundMaps{asMap(values->lower), asMap(values->upper), values->step};
}

std::optional<uint64_t> LoopLike::constantTripCount(Operation& op) const {
  size_t numVariables = inductionVariables(op).size();
  if (numVariables == 0) return std::nullopt;
  uint64_t total = 1;
  for (unsigned variable = 0; variable < numVariables; ++variable) {
    std::optional<LoopRange> values = range(op, variable);
    if (!values) return std::nullopt;
    std::optional<int64_t> lower = values->lower.constant();
    std::optional<int64_t> upper = values->upper.constant();
    std::optional<int64_t> step = values->step.constant();
    if (!lower || !upper || !step || *step < 1 ||
        __builtin_mul_overflow(total, tripCount(*lower, *upper, *step), &total))
      return std::nullopt;
  }
  return total;
}

}  // namespace minir
