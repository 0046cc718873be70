// Unrolling as a step of other transforms. They have to `commit` themselves.
#pragma once

#include <cstdint>
#include <optional>

#include "transforms/loops/any_for.h"
#include "transforms/loops/loop_transforms.h"
#include "transforms/support/constant_pool.h"

namespace minir {

struct UnrollPlan {
  AnyForOp loop;
  int64_t copies = 0;
  bool isFull = false;  ///< Whether the copies are all the iterations.
};

OrRefusal<UnrollPlan> planFullUnroll(Operation& loop);
/// A loop that runs fewer than `factor` times is refused, unless `upToFactor` is set.
OrRefusal<UnrollPlan> planUnroll(Operation& loop, int64_t factor, bool upToFactor = false);
OrRefusal<UnrollPlan> planPromotion(Operation& loop);
void applyUnroll(const UnrollPlan& plan, ConstantPool& constants,
                 const UnrollOptions& options = {});

/// Replaces a loop by its body if it runs once or, with `anyConstantLength`, by all its iterations
/// if their number is known. Returns whether it did.
bool dissolveShortLoop(Operation& loop, ConstantPool& constants, bool anyConstantLength = false);

/// How many copies of the body `factor` gives: with `upToFactor`, fewer if the loop is shorter.
OrRefusal<int64_t> countCopies(Location loc, std::optional<uint64_t> trips, int64_t factor,
                               bool upToFactor);

}  // namespace minir
