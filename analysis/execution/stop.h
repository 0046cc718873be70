// Why a run can end early: the program did something undefined (a trap), it passed a limit, or it
// reached an op that cannot be executed.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "ir/diagnostic.h"
#include "ir/value.h"

namespace minir::execution {

struct Limits {
  /// A step is an op, or one element of an op that handles many.
  int64_t steps = 10'000'000'000;
  int64_t heapBytes = int64_t{2} << 30;
  int64_t stackBytes = int64_t{8} << 20;
  int64_t callDepth = 10'000;
};

enum class StopKind { Trap, StackLimit, StepLimit, HeapLimit, CallDepthLimit, NotExecutable };

/// A size that would have avoided a trap, for one dimension of the buffer that `origin` made.
struct WantedSize {
  const Value* origin = nullptr;
  unsigned dim = 0;
  int64_t size = 0;
};

/// Is thrown inside the interpreter, which adds the op's place, the loop indices and the calls.
struct Stop {
  StopKind kind = StopKind::Trap;
  Diagnostic diagnostic;
  /// For an access out of bounds: the size that the dimension has, and the one that it would need.
  int64_t actualSize = -1;
  int64_t neededSize = -1;
  /// For shapes that do not match: each is one way to make them.
  std::vector<WantedSize> wantedSizes;
};

template <class... Args>
[[noreturn]] void stop(StopKind kind, fmt::format_string<Args...> format, Args&&... args) {
  throw Stop{kind, error({}, format, std::forward<Args>(args)...)};
}

template <class... Args>
[[noreturn]] void trap(fmt::format_string<Args...> format, Args&&... args) {
  stop(StopKind::Trap, format, std::forward<Args>(args)...);
}

}  // namespace minir::execution
