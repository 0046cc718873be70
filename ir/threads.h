// Sharing work on a large program among threads.
//
// A long list of ops, be it the functions of a module or the body of one, is cut into runs of
// neighbours. Each thread takes the next run until none is left:
//
//   shareAmongThreads(region, [&](Worker& worker) {      // Once on each thread.
//     while (worker.takeRun()) {
//       while (Operation* op = worker.takeOp()) text += describe(*op);
//       worker.awaitTurn();
//       write(std::exchange(text, ""));
//     }
//   });
//
// Where a run's result is small, `leaveForTurn` saves the waiting.
//
// The outcome is that of one thread: runs take their turns in order, and of several exceptions,
// that of the earliest run is passed on. The work may make types and attributes. It may change ops
// only if no other run can see them (module_parts.h).
#pragma once

#include <cstddef>
#include <functional>
#include <utility>

#include "ir/containers/function_ref.h"
#include "ir/operation.h"

namespace minir {

class Team;

/// One thread's hold on the shared work.
class Worker {
 public:
  /// Ends the run that it had. False if none is left, or one has failed.
  bool takeRun();
  /// The next op of its run; null at the end.
  Operation* takeOp() {
    return next_ == end_ ? nullptr : std::exchange(next_, next_->nextInWalk());
  }
  /// Waits until all earlier runs have ended. Throws if one of them has failed.
  void awaitTurn();
  /// Without waiting: some thread will call `finish` once this run and all earlier ones have ended.
  void leaveForTurn(std::function<void()> finish) { finish_ = std::move(finish); }

 private:
  friend class Team;
  explicit Worker(Team& team) : team_(team) {}

  Team& team_;
  size_t run_ = 0;
  Operation* next_ = nullptr;
  Operation* end_ = nullptr;
  bool hasRun_ = false;
  std::function<void()> finish_;
};

/// Returns false, with nothing done, where threads would not pay or are not allowed: unless the
/// region is one long block of an isolated op, and the context has threads that are not at work.
bool shareAmongThreads(const Region& region, FunctionRef<void(Worker&)> work);
/// The same for ops that are in no block, each as a run. If need be, the caller does all the work.
void shareAmongThreads(Span<Operation*> ops, FunctionRef<void(Worker&)> work);

}  // namespace minir
