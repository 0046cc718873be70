// The options of a bufferization, and a cache for its most frequent question: which loop is this
// in?
//
//   scf.for ... {          <- the answer for all three regions
//     scf.if ... {
//       scf.if ... {
//         %t = ...         asking here visits three regions; asking anywhere in them again, none
//
// A walk up the ancestors records its answer, "none" included, for every region that it passes, and
// stops at the first that is already known. So all queries together visit each region once.
#pragma once

#include <cstdint>

#include "analysis/bufferization/options.h"
#include "ir/containers/hash_map.h"
#include "ir/operation.h"

namespace minir {

struct CacheStatistics {
  int64_t hits = 0;    ///< Queries that were answered at once.
  int64_t misses = 0;  ///< The others.
  int64_t regionVisits = 0;
};

class AnalysisState {
 public:
  explicit AnalysisState(const BufferizationOptions& options) : options_(options) {}
  AnalysisState(const AnalysisState&) = delete;
  AnalysisState& operator=(const AnalysisState&) = delete;
  virtual ~AnalysisState() = default;

  const BufferizationOptions& options() const { return options_; }
  const CacheStatistics& statistics() const { return statistics_; }

  /// The innermost region around it that may run more than once, or null. The search ends at an op
  /// that is isolated from above.
  Region* getEnclosingRepetitiveRegion(const Operation* op) {
    return repeating(op->parentRegion());
  }
  Region* getEnclosingRepetitiveRegion(const Value* value) {
    return repeating(value->parentRegion());
  }
  Region* getEnclosingRepetitiveRegion(const Block* block) { return repeating(block->region()); }
  /// The same for the op that has `region`.
  Region* getNextEnclosingRepetitiveRegion(const Region* region);

  /// Call this after changing the IR.
  virtual void resetCache() { repetitiveRegions_.clear(); }

 protected:
  void countQuery(bool isHit) { ++(isHit ? statistics_.hits : statistics_.misses); }

 private:
  Region* repeating(Region* start);

  BufferizationOptions options_;
  CacheStatistics statistics_;
  HashMap<const Region*, Region*> repetitiveRegions_;
};

}  // namespace minir
