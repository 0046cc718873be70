// A pointer in 32 bits: the distance to its target, in steps of 8 bytes.
//
// Most of an op is pointers to its neighbours, and a large program spends much of its time waiting
// for memory. An arena keeps all its pieces within `kNearBytes` of each other, so one piece can
// point to another with half a pointer. A `Near` cannot be copied to the stack; convert it to a
// `T*`.
#pragma once

#include <cassert>
#include <cstdint>

namespace minir {

constexpr int64_t kNearStep = 8;
constexpr int64_t kNearBytes = kNearStep << 31;

/// The target is aligned to a step, and is not the step in which this lies: that stands for null.
template <class T>
class Near {
 public:
  Near() = default;
  explicit Near(T* target) { *this = target; }
  Near(const Near&) = delete;

  Near& operator=(T* target) {
    auto distance = static_cast<intptr_t>(reinterpret_cast<uintptr_t>(target) - origin());
    steps_ = static_cast<int32_t>(target ? distance >> kShift : 0);
    assert(*this == target);
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  Near& operator=(const Near& other) { return *this = static_cast<T*>(other); }

  explicit operator bool() const { return steps_ != 0; }
  operator T*() const { return steps_ != 0 ? &**this : nullptr; }
  T* operator->() const { return &**this; }
  T& operator*() const {
    assert(steps_ != 0);
    return *reinterpret_cast<T*>(origin() + (static_cast<uintptr_t>(steps_) << kShift));
  }

 private:
  /// Where a pointer has only 32 bits anyway, this comes down to a plain one.
  static constexpr bool kIsPlain = sizeof(void*) == sizeof(int32_t);
  static constexpr int kShift = kIsPlain ? 0 : 3;
  uintptr_t origin() const { return kIsPlain ? 0 : reinterpret_cast<uintptr_t>(this) & -kNearStep; }

  int32_t steps_ = 0;
};

}  // namespace minir
