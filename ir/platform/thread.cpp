#include "ir/platform/thread.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "ir/platform/posix.h"

namespace minir::platform {

unsigned numUsefulThreads() {
  // `malloc` sets addresses aside for each thread, and is slow where it cannot.
  constexpr uint64_t kAddressesForThread = uint64_t{1} << 30;
  rlimit addresses{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addresses);
  uint64_t processors = std::max(1L, sysconf(_SC_NPROCESSORS_ONLN));
  return std::clamp<uint64_t>(addresses.rlim_cur / kAddressesForThread, 1, processors);
}

Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
  // That of a usual main thread, which `kMaxNesting` is chosen to fit.
  constexpr size_t kStackBytes = size_t{8} << 20;
  auto run = [](void* self) -> void* {
    static_cast<Thread*>(self)->work_();
    return nullptr;
  };
  // The thread inherits this for life, so it takes no interrupt that its maker means to hold.
  HeldInterrupts held;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  hasStarted_ = pthread_attr_setstacksize(&attributes, kStackBytes) == 0 &&
                pthread_create(&handle_, &attributes, run, this) == 0;
  pthread_attr_destroy(&attributes);
}

Thread::~Thread() {
  if (hasStarted_) pthread_join(handle_, nullptr);
}

}  // namespace minir::platform
