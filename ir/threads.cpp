#include "ir/threads.h"

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <list>
#include <mutex>
#include <vector>

#include "ir/context.h"
#include "ir/interner.h"
#include "ir/platform/thread.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// About half a millisecond of work, which is several times the cost of waking a thread.
constexpr size_t kOpsInRun = 4096;
constexpr size_t kLeastRunsForThread = 2;

/// The first op of each run. To count all nested ops would be much of the work that is to be
/// shared, so the first op with regions in a run is taken as a sample of the rest.
std::vector<Operation*> cutIntoRuns(const Block& block) {
  std::vector<Operation*> starts;
  size_t size = kOpsInRun, sample = 0;
  for (Operation& op : block.ops()) {
    if (size >= kOpsInRun) {
      starts.push_back(&op);
      size = sample = 0;
    }
    if (op.numRegions() > 0 && sample == 0)
      walk(op, [&](Operation&) {
        return ++sample < kOpsInRun ? WalkAction::Continue : WalkAction::Stop;
      });
    size += op.numRegions() > 0 ? sample : 1;
  }
  return starts;
}

/// Thrown to end a run whose turn will never come.
struct AbandonedRun {};

}  // namespace

/// What the workers share.
class Team {
 public:
  explicit Team(std::vector<Operation*> starts)
      : starts_(std::move(starts)), hasEnded_(starts_.size()) {}

  /// The calling thread is one of the `numThreads`. Returns the exception to pass on, if any.
  std::exception_ptr perform(size_t numThreads, FunctionRef<void(Worker&)> work) {
    std::list<platform::Thread> helpers;
    guarded([&](Worker& worker) {
      while (helpers.size() + 1 < numThreads) helpers.emplace_back([&] { guarded(work); });
      work(worker);
    });
    helpers.clear();  // Waits for them.
    return failure_;
  }

  bool handOutRun(Worker& worker) {
    std::lock_guard lock(mutex_);
    if (worker.hasRun_) {
      hasEnded_[worker.run_] = true;
      while (turn_ < numTaken_ && hasEnded_[turn_]) ++turn_;
      changed_.notify_all();
    }
    worker.hasRun_ = numTaken_ < starts_.size() && !failure_;
    if (!worker.hasRun_) return false;
    worker.run_ = numTaken_++;
    worker.next_ = starts_[worker.run_];
    worker.end_ = numTaken_ < starts_.size() ? starts_[numTaken_] : nullptr;
    return true;
  }

  void awaitTurn(size_t run) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return turn_ == run || failedRun_ < run; });
    if (failedRun_ < run) throw AbandonedRun();
  }

 private:
  void guarded(FunctionRef<void(Worker&)> work) {
    Worker worker(*this);
    try {
      work(worker);
    } catch (...) {
      std::lock_guard lock(mutex_);
      if (worker.run_ >= failedRun_) return;
      failedRun_ = worker.run_;
      failure_ = std::current_exception();
      changed_.notify_all();
    }
  }

  const std::vector<Operation*> starts_;
  std::mutex mutex_;  // For all that follows.
  std::condition_variable changed_;
  std::vector<bool> hasEnded_;
  size_t numTaken_ = 0;
  size_t turn_ = 0;  // The first run that has not ended.
  size_t failedRun_ = SIZE_MAX;
  std::exception_ptr failure_;
};

bool Worker::takeRun() { return team_.handOutRun(*this); }
void Worker::awaitTurn() { team_.awaitTurn(run_); }

bool shareAmongThreads(const Region& region, FunctionRef<void(Worker&)> work) {
  if (!region.parentOp()->has(Trait::IsolatedFromAbove) || !region.hasOneBlock()) return false;
  Context& context = region.parentOp()->context();
  if (context.threads() < 2 || context.interner().isShared()) return false;
  std::vector<Operation*> starts = cutIntoRuns(region.front());
  size_t numThreads = std::min<size_t>(context.threads(), starts.size() / kLeastRunsForThread);
  if (numThreads < 2) return false;

  Team team(std::move(starts));
  context.interner().beginSharing();
  std::exception_ptr failure = team.perform(numThreads, work);
  context.interner().endSharing();
  if (failure) std::rethrow_exception(failure);
  return true;
}

}  // namespace minir
