#include "analysis/bufferization/analysis_state.h"

#include <vector>

#include "analysis/bufferization/bufferizable.h"
#include "analysis/control_flow/region_graph.h"

namespace minir {
namespace {

Region* regionAroundUnlessIsolated(const Region* region) {
  return region->parentOp()->has(Trait::IsolatedFromAbove) ? nullptr : region->parentRegion();
}

bool repeatsForBufferization(Region& region) {
  const Bufferizable* model = region.parentOp()->as<Bufferizable>();
  return model ? model->isRepetitiveRegion(region) : isRepetitiveRegion(region);
}

}  // namespace

Region* AnalysisState::getNextEnclosingRepetitiveRegion(const Region* region) {
  return repeating(regionAroundUnlessIsolated(region));
}

Region* AnalysisState::repeating(Region* start) {
  std::vector<Region*> passed;
  Region* answer = nullptr;
  for (Region* region = start; region && !answer; region = regionAroundUnlessIsolated(region)) {
    if (Region** known = repetitiveRegions_.find(region)) {
      answer = *known;
      break;
    }
    ++statistics_.regionVisits;
    passed.push_back(region);
    if (repeatsForBufferization(*region)) answer = region;
  }
  if (start) countQuery(passed.empty());
  if (options_.cache)
    for (Region* region : passed) repetitiveRegions_[region] = answer;
  return answer;
}

}  // namespace minir
