#include "transforms/locality/fusion_cost.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "analysis/loops/trip_count.h"
#include "ir/interfaces/loop_like.h"
#include "transforms/locality/fusion.h"

namespace minir {
namespace {

template <class Count>
double tripsOrUnknown(std::optional<Count> trips) {
  return trips ? static_cast<double>(*trips) : std::numeric_limits<double>::quiet_NaN();
}

double workOfRegions(Operation& op) {
  double work = 0;
  for (Region& region : op.regions())
    for (Block& block : region.blocks())
      for (Operation& nested : block.ops())
        if (nested.is<LoopLike>())
          work += tripsOrUnknown(getConstantTripCount(nested)) * workOfRegions(nested);
        else if (!nested.has(Trait::Terminator))
          work += 1 + workOfRegions(nested);
  return work;
}

std::string describeWork(double work) {
  return std::isnan(work) ? "an unknown number of" : fmt::format("{:.0f}", work);
}

}  // namespace

double workOfNest(AffineForOp nest) {
  return tripsOrUnknown(getConstantTripCount(nest)) * workOfRegions(*nest);
}

double workOfSlices(const ComputationSlice& slice) {
  double work = workOfRegions(*slice.loops().back().loop);
  for (unsigned depth = 0; depth < slice.hosts().size() + slice.loops().size(); ++depth)
    work *= tripsOrUnknown(slice.mostTrips(depth));
  return work;
}

double FusionPlan::addedWork() const {
  if (isReordering) return 0;
  return (sliceWork - (keepsSource ? 0 : sourceWork)) / std::max(sourceWork + destinationWork, 1.0);
}

Diagnostic FusionPlan::explain() const {
  Location here = slice.source().loc();
  Diagnostic remark{
      Severity::Remark, here,
      fmt::format("fused {}at depth {}, and {}", isProducer ? "into its consumer " : "",
                  slice.hosts().size(), keepsSource ? "also kept" : "removed")};
  remark.notes.push_back(
      {slice.hosts().back().loc(),
       isReordering
           ? "its slices go here; each iteration runs once, so no work is added"
           : fmt::format("its slices go here and run {} ops; it ran {} and the second nest "
                         "{} ops, so the work changes by {}",
                         describeWork(sliceWork), describeWork(sourceWork),
                         describeWork(destinationWork),
                         std::isnan(addedWork()) ? "an unknown amount"
                                                 : fmt::format("{:+.1f}%", addedWork() * 100))});
  if (!interchange.empty())
    remark.notes.push_back(
        {slice.hosts().front().loc(),
         fmt::format("these loops are first interchanged, to positions {}", joined(interchange))});
  for (const std::string& rejection : rejections) remark.notes.push_back({here, rejection});
  for (const PrivateBuffer& buffer : privateBuffers)
    remark.notes.push_back(
        {buffer.original->loc(), fmt::format("in the fused nest, {} shrinks to `{}`",
                                             buffer.original->label(), Type(buffer.type))});
  for (Operation* op : followers)
    remark.notes.push_back({op->loc(), "this moves below the fused nest"});
  return remark;
}

}  // namespace minir
