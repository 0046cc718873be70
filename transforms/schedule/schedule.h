// The scheduler: chooses steps that make loop nests fast, and takes them.
//
// It never rewrites the IR itself. A cost model (kernel.h) proposes a recipe, which is a short
// sequence of public steps; the recipe is tried on a copy of the nest, and taken if no step refuses
// (script.h). So legality is decided by the steps, and what was taken is a script that replays.
//
// The recipes come in three rounds, each over all nests:
//
//   1. Reshape   register_tiles.cpp   a product of matrices, or the like, gets a micro-kernel
//                windows.cpp          a filter computes neighbouring outputs at once
//                loop_order.cpp       any other kernel gets the best innermost loop
//   2. Combine   streams.cpp          neighbours are fused, and stencils are tiled in time
//   3. Polish    inner_loops.cpp      innermost loops are vectorized, or their chains overlapped
//
// and with `parallel`, parallel_loops.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "ir/operation.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

struct CacheLevel {
  int64_t bytes = 0;
  int64_t ways = 0;
  int64_t lineBytes = 0;

  /// What data can count on: one way is left to whatever else passes through.
  double room() const { return static_cast<double>(ways > 1 ? bytes - bytes / ways : bytes / 2); }
};

/// The machine to schedule for. Nothing is asked of the one that minir runs on.
struct ScheduleOptions {
  CacheLevel cache = {32 << 10, 8, 64};
  CacheLevel cache2 = {1 << 20, 16, 64};
  int64_t vectorBytes = 64;
  /// Also make the outermost loop that is worth it an `affine.parallel`.
  bool parallel = false;

  int64_t vectorRegisters() const { return vectorBytes >= 64 ? 32 : 16; }
};

/// Runs a step that is given as text, in which `%0`, `%1` and so on stand for `values`. It has a
/// reason unless it is only being tried.
using TakeStep = std::function<std::optional<Refusal>(std::string_view text, ValueRange values,
                                                      std::string_view reason, PassContext&)>;

/// `--affine-loop-schedule`: every nest under `root`. One that is left alone gets a remark.
void scheduleLoops(Operation& root, const ScheduleOptions& options, const TakeStep& takeStep,
                   PassContext& context);
/// `schedule %i`: the outermost nest that holds this loop. Refuses if it is left alone.
std::optional<Refusal> scheduleNest(Operation& loop, const ScheduleOptions& options,
                                    const TakeStep& takeStep, PassContext& context);

}  // namespace minir
