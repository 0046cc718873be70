// A thread with a stack of known size, which `std::thread` does not offer.
#pragma once

#include <pthread.h>

#include <functional>

namespace minir::platform {

/// How many threads the machine runs at once, and the process has the addresses for; at least 1.
unsigned numUsefulThreads();

/// Runs `work`, which must not throw, and waits for it when destroyed. If the system has no thread
/// to give, the work is left undone: it should be help that the caller can do without.
class Thread {
 public:
  explicit Thread(std::function<void()> work);
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread();

 private:
  std::function<void()> work_;
  pthread_t handle_{};
  bool hasStarted_ = false;
};

}  // namespace minir::platform
