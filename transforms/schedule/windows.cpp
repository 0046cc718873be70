// Filters: each output is a short sum over a window, and neighbouring outputs have neighbouring
// windows. The loop over the outputs is vectorized where it stands, so the sums stay in registers.
//
//   for x:                                       for x step 32:
//     for dx:  out[x] += in[x + dx] * w[dx]  =>    for dx:  two vectors of sums += ...
#include <algorithm>
#include <string>

#include "transforms/schedule/recipes.h"

namespace minir::schedule {
namespace {

/// A longer sum reads from so many rows that it is better run row by row, with its loop outside.
constexpr double kMostTermsOfWindow = 128;
constexpr int64_t kMostVectorsOfSums = 4;

}  // namespace

bool vectorizeWindows(const Kernel& kernel, Script& script) {
  Depth sums = kernel.firstOfInnerReductions();
  if (sums == 0 || sums == kernel.loops.size() || kernel.iterations(sums) > kMostTermsOfWindow)
    return false;
  Depth output = sums - 1;
  auto fitsVectors = [&](const Reference& reference) {
    return reference.isContiguousIn(output) || !reference.variesWith(output);
  };
  if (!kernel.suitsVectors(output) || !std::ranges::all_of(kernel.references, fitsVectors))
    return false;
  for (Depth loop = sums; loop < kernel.loops.size(); ++loop)
    if (kernel.areEntangled(output, loop)) return false;
  // Few outputs should be left for the scalar remainder.
  auto outputs = static_cast<int64_t>(kernel.trips[output].average);
  int64_t lanes = kernel.lanes();
  while (lanes > 1 && outputs % lanes * 16 > outputs) lanes /= 2;
  if (lanes < 2) return false;
  int64_t vectors = std::min(kMostVectorsOfSums, outputs / lanes);

  std::string reason = fmt::format("neighbouring windows lie side by side in {}",
                                   kernel.buffersWhere([&](const Reference& reference) {
                                     return !reference.isWrite && reference.variesWith(output);
                                   }));
  return script.attempt(kernel.loops[output], [&](AffineForOp loop) {
    privatizeScalars(loop, script);
    Stretch result(*loop);
    if (!script.take("vectorize", {{loop.inductionVariable()}}, std::to_string(lanes), reason))
      return false;
    if (vectors > 1)
      script.take("jam", {{result.outermostLoops().front().inductionVariable()}},
                  std::to_string(vectors), "the sums of several vectors overlap");
    carryAccumulators(result, kernel.loops.size() - sums, script);
    script.finish(result);
    return true;
  });
}

}  // namespace minir::schedule
