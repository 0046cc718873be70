#include "ir/threads.h"

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <list>
#include <mutex>
#include <vector>

#include "ir/context.h"
#include "ir/platform/thread.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// About half a millisecond of work, which is several times the cost of waking a thread.
constexpr size_t kOpsInRun = 4096;
constexpr size_t kLeastRunsForThread = 2;

/// The op after the run that starts at `op`.
Operation* endOfRun(Operation* op) {
  size_t size = 0;
  auto count = [&](Operation&) {
    return ++size < kOpsInRun ? WalkAction::Continue : WalkAction::Stop;
  };
  for (; op && size < kOpsInRun; op = op->nextInWalk()) walk(*op, count);
  return op;
}

/// Thrown to end a run whose turn will never come.
struct AbandonedRun {};

}  // namespace

/// What the workers share.
class Team {
 public:
  /// From `first` up to `end`; empty when there are no more.
  struct Run {
    Operation* first = nullptr;
    Operation* end = nullptr;
  };

  explicit Team(FunctionRef<Run()> cutNextRun) : cutNextRun_(cutNextRun) {}

  /// The calling thread is one of the `numThreads`.
  void perform(Context& context, size_t numThreads, FunctionRef<void(Worker&)> work) {
    std::list<platform::Thread> helpers;
    if (numThreads > 1) context.beginSharing(numThreads - 1);
    guarded([&](Worker& worker) {
      for (size_t helper = 0; helper + 1 < numThreads; ++helper)
        helpers.emplace_back([&, helper] {
          context.joinSharing(helper);
          guarded(work);
        });
      work(worker);
    });
    helpers.clear();  // Waits for them.
    if (numThreads > 1) context.endSharing();
    if (failure_) std::rethrow_exception(failure_);
  }

  bool handOutRun(Worker& worker) {
    std::lock_guard lock(mutex_);
    if (worker.hasRun_) {
      taken_[worker.run_] = {.hasEnded = true, .finish = std::exchange(worker.finish_, {})};
      for (; turn_ < taken_.size() && taken_[turn_].hasEnded; ++turn_)
        if (taken_[turn_].finish) std::exchange(taken_[turn_].finish, {})();
      changed_.notify_all();
    }
    Run run = failure_ ? Run() : cutNextRun_();
    worker.hasRun_ = run.first != nullptr;
    if (!worker.hasRun_) return false;
    worker.run_ = taken_.size();
    worker.next_ = run.first;
    worker.end_ = run.end;
    taken_.emplace_back();
    return true;
  }

  void awaitTurn(size_t run) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return turn_ == run || failedRun_ < run; });
    if (failedRun_ < run) throw AbandonedRun();
  }

 private:
  struct TakenRun {
    bool hasEnded = false;
    std::function<void()> finish;
  };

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

  std::mutex mutex_;  // For all that follows.
  std::condition_variable changed_;
  FunctionRef<Run()> cutNextRun_;
  std::vector<TakenRun> taken_;
  size_t turn_ = 0;  // The first run that has not ended.
  size_t failedRun_ = SIZE_MAX;
  std::exception_ptr failure_;
};

bool Worker::takeRun() { return team_.handOutRun(*this); }
void Worker::awaitTurn() { team_.awaitTurn(run_); }

bool shareAmongThreads(const Region& region, FunctionRef<void(Worker&)> work) {
  if (!region.parentOp()->has(Trait::IsolatedFromAbove) || !region.hasOneBlock()) return false;
  Context& context = region.parentOp()->context();
  if (context.threads() < 2) return false;
  size_t numRuns = 0;
  Operation* next = region.front().front();
  for (Operation* op = next; op && numRuns < context.threads() * kLeastRunsForThread; ++numRuns)
    op = endOfRun(op);
  if (numRuns < 2 * kLeastRunsForThread) return false;

  // A run is cut by the thread that takes it, and is then in that thread's cache.
  auto cutNextRun = [&] {
    Operation* first = std::exchange(next, endOfRun(next));
    return Team::Run{first, next};
  };
  Team(cutNextRun).perform(context, numRuns / kLeastRunsForThread, work);
  return true;
}

void shareAmongThreads(Span<Operation*> ops, FunctionRef<void(Worker&)> work) {
  Context& context = ops.front()->context();
  size_t next = 0;
  auto takeNext = [&] { return Team::Run{next < ops.size() ? ops[next++] : nullptr}; };
  Team(takeNext).perform(context, std::min<size_t>(context.threads(), ops.size()), work);
}

}  // namespace minir
