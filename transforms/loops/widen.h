// The rewrite of vectorize.h: making a loop's body do several iterations at once.
#pragma once

#include "transforms/loops/vectorize.h"

namespace minir {

/// The loop keeps its bounds and its step, which the caller multiplies. Unless the plan is masked,
/// the trip count has to be a multiple of the lanes.
void widenLoopBody(const VectorizePlan& plan, ConstantPool& constants);

}  // namespace minir
