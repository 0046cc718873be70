// What remainder.h does, for `scf.for`, whose bounds are ordinary integers that may wrap around.
//
//                                 %middle = %lo + (trips - trips mod 4) * %step
//   scf.for %i = %lo to %hi  =>   scf.for %i = %lo to %middle { ... }
//                                 scf.for %i = %middle to %hi { ... }
//
// The trip count is worked out in unsigned arithmetic, in which the distance between any two bounds
// fits. The main loop's new step may not: from -100 to 100 in steps of 4 * 50 is too much for `i8`.
// Wherever that could happen, the main loop counts groups from 0 and computes the index from that.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/dialects/scf.h"
#include "ir/refusal.h"
#include "transforms/constant_pool.h"

namespace minir {

std::optional<Refusal> checkRemainderSplit(ForOp loop, int64_t factor);

struct ScfSplit {
  ForOp remainder;          ///< Null if there is never one.
  Value* groups = nullptr;  ///< How many whole groups the main loop has.
};

ScfSplit splitOffRemainder(ForOp loop, int64_t factor, ConstantPool& constants);
/// Makes the main loop visit only the first index of each group.
void stepOverGroups(ForOp loop, int64_t factor, const ScfSplit& split, ConstantPool& constants);

/// `index` moved on by so many of the loop's steps, folded where it can be.
Value* advanceIndex(Builder& builder, ConstantPool& constants, ForOp loop, Value* index,
                    int64_t steps);

}  // namespace minir
