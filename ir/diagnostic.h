// Messages about a program, as data; `tools` renders them.
//
// Bad input is a `Diagnostic`, an unsuitable transform a `Refusal` (refusal.h), and only our own
// bug an assertion. Deep inside a parser or verifier, bad input is thrown as an `Error`, so that
// each rule takes one line; entry points catch it and return the diagnostic.
//
//   fail(loc, "loop yields `{}` but carries `{}`", yielded, carried);
//   throw Error(error(loc, "redefinition of %{}", name).note(first, "first defined here"));
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <exception>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "ir/containers/span.h"
#include "ir/location.h"

namespace minir {

enum class Severity { Error, Warning, Remark };

struct Note {
  Location loc;
  std::string message;
};

/// A message says what was found, in lower case with no full stop.
struct Diagnostic {
  Severity severity = Severity::Error;
  Location loc;
  std::string message;
  std::vector<Note> notes;  ///< The other places involved.
  std::string help;         ///< What to try instead, if anything.

  template <class... Args>
  Diagnostic note(Location at, fmt::format_string<Args...> format, Args&&... args) && {
    notes.push_back({at, fmt::format(format, std::forward<Args>(args)...)});
    return std::move(*this);
  }
};

template <class... Args>
Diagnostic error(Location loc, fmt::format_string<Args...> format, Args&&... args) {
  return {.loc = loc, .message = fmt::format(format, std::forward<Args>(args)...)};
}

class Error : public std::exception {
 public:
  explicit Error(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}
  const Diagnostic& diagnostic() const { return diagnostic_; }
  const char* what() const noexcept override { return diagnostic_.message.c_str(); }

 private:
  Diagnostic diagnostic_;
};

[[noreturn]] void throwError(Location loc, std::string message);

template <class... Args>
[[noreturn]] void fail(Location loc, fmt::format_string<Args...> format, Args&&... args) {
  throwError(loc, fmt::format(format, std::forward<Args>(args)...));
}

/// A value, or the reason why there is none.
template <class T, class Failure>
class [[nodiscard]] Expected {
 public:
  Expected(T value) : state_(std::in_place_index<0>, std::move(value)) {}
  Expected(Failure failure) : state_(std::in_place_index<1>, std::move(failure)) {}

  bool ok() const { return state_.index() == 0; }
  explicit operator bool() const { return ok(); }
  T& operator*() { return std::get<0>(state_); }
  const T& operator*() const { return std::get<0>(state_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  Failure& failure() { return std::get<1>(state_); }
  const Failure& failure() const { return std::get<1>(state_); }

 private:
  std::variant<T, Failure> state_;
};

template <class T>
using OrError = Expected<T, Diagnostic>;

/// The candidates that `name` may be a misspelling of, nearest first; at most three.
std::vector<std::string> nearMisses(std::string_view name, Span<std::string> candidates);
/// "; did you mean `a` or `b`?" for the near misses, to end a message with; or "".
std::string didYouMean(std::string_view name, Span<std::string> candidates);
/// "1 operand", "2 operands"; "2 copies" if `plural` is given.
std::string counted(int64_t count, std::string_view noun, std::string_view plural = {});

/// The elements as `fmt` writes them, with a separator between.
template <class Range>
std::string joined(const Range& range, std::string_view separator = ", ") {
  std::string text;
  std::string_view before;
  for (const auto& element : range)
    text += fmt::format("{}{}", std::exchange(before, separator), element);
  return text;
}

/// Types, attributes, affine expressions and anything else with a `str()` format themselves.
template <class T>
concept SelfFormatting = requires(const T& value) {
  typename T::FormatsItself;
  value.str();
};

}  // namespace minir

template <minir::SelfFormatting T>
struct fmt::formatter<T, char> {
  constexpr auto parse(format_parse_context& context) { return context.begin(); }
  auto format(const T& value, format_context& context) const {
    // Not `format_to`, which Clang 19 cannot find in a libfmt 9 that another compiler built.
    std::string text = value.str();
    return std::copy(text.begin(), text.end(), context.out());
  }
};
