// Finds races exactly, although the iterations of a parallel loop run one after another.
//
// A clock ticks at the start of each parallel iteration. An earlier access could run at the same
// time as the present one just if it was made in an earlier iteration of a loop that is still open:
//
//   time   1    2    3    4    5        at time 5, the accesses of times 1 to 3 are in another
//   outer  |--- i=0 ----|--- i=1 ---    iteration of the outer loop, and those of time 4 in
//   inner       j=0  j=1  j=0  j=1      another one of the inner
//
// Each element remembers its last write, and one read. A read gives way to a later one only if it
// is ordered before it, since whatever then races with the old read races with the new one too.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/execution/datum.h"

namespace minir::execution {

class RaceDetector {
 public:
  void enterLoop() { loops_.push_back({++clock_, clock_}); }
  void startIteration() { loops_.back().iterationStart = ++clock_; }
  void leaveLoop() { loops_.pop_back(); }

  bool isInLoop() const { return !loops_.empty(); }
  uint64_t now() const { return clock_; }
  /// When the outermost open loop started; 0 if there is none.
  uint64_t outermostStart() const { return loops_.empty() ? 0 : loops_.front().start; }
  /// Whether what happened at `time` could also happen after, or during, what happens now.
  bool isConcurrent(uint64_t time) const;

  /// Records an access, and traps if it races with an earlier one.
  void access(Buffer& buffer, int64_t position, bool isWrite, Operation* op);

 private:
  struct OpenLoop {
    uint64_t start;
    uint64_t iterationStart;
  };

  std::vector<OpenLoop> loops_;
  uint64_t clock_ = 0;
};

}  // namespace minir::execution
