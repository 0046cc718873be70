#include "tools/playground/loop_steps.h"

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "analysis/loops/trip_count.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/loop_like.h"
#include "tools/lookup.h"

namespace minir {
namespace {

constexpr size_t kDeepestBand = 3;
constexpr uint64_t kMostCopies = 64;

Operation* firstLoopFrom(Operation* op) {
  while (op && !indexOfCountedLoop(*op)) op = op->next();
  return op;
}

Operation* firstLoopIn(Operation& loop) { return firstLoopFrom(loop.region().front().front()); }

/// True of the usages "%i" and "%i [%BUFFER] [dma]".
bool needsOnlyALoop(const Step& step) {
  return step.usage == "%i" || step.usage.starts_with("%i [");
}

}  // namespace

Value* indexOfCountedLoop(Operation& op) {
  const LoopLike* loop = op.as<LoopLike>();
  ValueRange indices = loop ? loop->inductionVariables(op) : ValueRange();
  return indices.empty() ? nullptr : indices.front();
}

std::vector<std::string> stepsForLoop(const Registry& registry, Operation& scope, Operation& loop) {
  auto nameOf = [&](Operation& each) { return referenceTo(scope, indexOfCountedLoop(each)); };
  std::string name = nameOf(loop);
  std::vector<std::string> steps = {fmt::format("tile {} 4", name)}, band = {name};
  for (Operation* inner = firstLoopIn(loop); inner && band.size() < kDeepestBand;
       inner = firstLoopIn(*inner)) {
    band.push_back(nameOf(*inner));
    steps.push_back(
        fmt::format("tile {} {}", joined(band, ","), joined(std::vector(band.size(), 4), ",")));
  }
  if (band.size() > 1) {
    steps.push_back(fmt::format("permute {},{}", band[1], name));
    steps.push_back(fmt::format("wavefront {},{}", name, band[1]));
    steps.push_back(fmt::format("coalesce {},{}", name, band[1]));
    steps.push_back(fmt::format("jam {} 2", name));
  }
  if (Operation& outer = *loop.parentOp(); indexOfCountedLoop(outer)) {
    steps.push_back(fmt::format("permute {},{}", name, nameOf(outer)));
    steps.push_back(fmt::format("skew {} {} 1", name, nameOf(outer)));
  }
  if (Operation* next = firstLoopFrom(loop.next()))
    steps.push_back(fmt::format("fuse {} {}", name, nameOf(*next)));
  for (Operation& op : loop.region().front().ops()) {
    const Allocation* allocation = op.as<Allocation>();
    if (!allocation) continue;
    std::string buffer = referenceTo(scope, op.result());
    if (!allocation->dynamicSizes(op).empty())
      steps.push_back(fmt::format("independent {} {}", buffer, name));
    steps.push_back(fmt::format("hoist {}", buffer));
    break;
  }
  steps.push_back(fmt::format("vectorize {} 4", name));
  steps.push_back(fmt::format("unroll {} 2", name));
  if (getConstantTripCount(loop).value_or(0) <= kMostCopies)
    steps.push_back(fmt::format("unroll {} full", name));
  steps.push_back(fmt::format("peel {} first 1", name));
  for (const Step& step : registry.steps)
    if (needsOnlyALoop(step)) steps.push_back(fmt::format("{} {}", step.name, name));
  return steps;
}

}  // namespace minir
