// Ending a run early. A `Stop` is thrown where the fault is seen, and the machine adds the op's
// place, the loop indices and the calls.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "analysis/execution/datum.h"
#include "ir/containers/function_ref.h"

namespace minir::execution {

template <class... Args>
[[noreturn]] void stop(StopKind kind, fmt::format_string<Args...> format, Args&&... args) {
  throw Stop{kind, error({}, format, std::forward<Args>(args)...)};
}

template <class... Args>
[[noreturn]] void trap(fmt::format_string<Args...> format, Args&&... args) {
  stop(StopKind::Trap, format, std::forward<Args>(args)...);
}

/// `index` is outside a dimension of that size.
[[noreturn]] void trapOutOfBounds(int64_t index, int64_t size, const std::string& message);
/// With notes on where the buffer began and ended.
[[noreturn]] void trapOnBuffer(const Buffer& buffer, const std::string& message);

// Each of these traps unless what it names holds.
void requireLive(const Buffer& buffer);
void requireNoneNegative(Span<int64_t> sizes);
void requireInBounds(const View& view, Span<int64_t> subscripts, FunctionRef<std::string()> name);
/// The view has the sizes, strides and offset that `type` states.
void requireType(const View& view, ShapedType type);
/// One can be copied to the other.
void requireSameShape(const View& source, const View& target);

}  // namespace minir::execution
