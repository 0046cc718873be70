// The scheduler's recipes. Each looks at a kernel, and takes steps if its cost model says that they
// pay and none of them refuses. Each file beside this one opens with an example.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "transforms/schedule/kernel.h"
#include "transforms/schedule/script.h"

namespace minir::schedule {

/// A change has to promise to be so many times as fast.
constexpr double kLeastGain = 1.2;
/// The cost model compares every pair of references.
constexpr int64_t kMostOpsOfNest = 2000;

// These return whether they took steps.

bool makeRegisterTiles(const Kernel& kernel, Script& script);
bool vectorizeWindows(const Kernel& kernel, Script& script);
bool chooseLoopOrder(const Kernel& kernel, Script& script);
bool tileTransposition(const Kernel& kernel, Script& script);
bool tileInTime(AffineForOp time, Script& script);
bool polishInnerLoop(const Kernel& kernel, Script& script);

void fuseStreams(const Stretch& stretch, Script& script);

/// What has come of the search for parallel loops, over one stretch or several.
struct ParallelMarks {
  bool hasAny = false;
  /// Why the first loop that is worth threads cannot have them, or else that none is worth them.
  std::optional<Refusal> obstacle;
};
void markParallelLoops(const Stretch& stretch, Script& script, ParallelMarks& marks);
/// Whether the loop is worth threads, and free to use them.
bool wouldRunInParallel(AffineForOp loop, Script& script);
/// Whether `markParallelLoops` would mark this loop, or one in it.
bool wouldGetThreads(AffineForOp nest, Script& script);

// What the recipes share. A recipe finds its loops from the innermost one, which most steps keep.

/// The variables of the last `count` loops down to `innermost`.
std::vector<Value*> innerIndices(AffineForOp innermost, size_t count);
/// Splits off all that keeps the last `count` loops down to `innermost` from being a perfect nest.
bool isolate(AffineForOp innermost, size_t count, Script& script);
/// Takes `permute`, if the loops are not in this order already. `order` numbers the last loops down
/// to `innermost` from 0.
bool reorder(AffineForOp innermost, Span<size_t> order, std::string_view reason, Script& script);
/// Takes `vectorize` on `index`, the variable of what was the kernel's loop at `depth`.
bool vectorizeAlongRows(Value* index, int64_t lanes, const Kernel& kernel, Depth depth,
                        Script& script);
/// Gives each iteration of `loop` its own copy of the local variables that it writes.
void privatizeScalars(AffineForOp loop, Script& script);
/// Takes `carry` on each loop in `stretch` that updates elements, from the inside out.
void carryAccumulators(const Stretch& stretch, size_t levels, Script& script);

}  // namespace minir::schedule
