// Seeded generators of random programs that are well defined: no access is out of bounds, and
// nothing is read before it is written. Each has a `@kernel`, and a `@main() -> i64` that calls it
// a few times and returns a hash of all that it computed.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace minir {

struct RandomProgram {
  std::string text;
  /// For steps to name: the induction variables along each path into `@kernel`'s loop nests.
  std::vector<std::vector<std::string>> nests;
  /// Its buffers.
  std::vector<std::string> buffers;
};

/// Loop nests with steps, min and max bounds, empty ranges, guards, carried values, views and
/// calls.
RandomProgram affineProgram(uint64_t seed);
/// Updates and reads of old and new tensors, with loops, branches, slices and calls.
RandomProgram tensorProgram(uint64_t seed);
/// Allocations, with and without deallocs, in loops and branches, that are viewed, passed and kept.
RandomProgram bufferProgram(uint64_t seed);

/// What the generators write with. Draw random numbers in statements of their own, never in two
/// arguments of one call: compilers differ in the order in which they evaluate those.
class ProgramWriter {
 public:
  /// Indents by the braces that lines open and close.
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    std::string text = fmt::format(format, std::forward<Args>(args)...);
    if (text.starts_with('}')) indent_ -= 2;
    text_ += std::string(indent_, ' ') + text + '\n';
    if (text.ends_with('{')) indent_ += 2;
  }
  /// Writes `%vN = ...`, and returns the name.
  template <class... Args>
  std::string value(fmt::format_string<Args...> format, Args&&... args) {
    std::string name = fresh("v");
    line("{} = {}", name, fmt::format(format, std::forward<Args>(args)...));
    return name;
  }
  std::string fresh(std::string_view stem) { return fmt::format("%{}{}", stem, names_++); }
  /// `hash * 31 + term`, in `i64`; `%k31` must be in scope.
  std::string mix(const std::string& hash, const std::string& term) {
    return value("arith.addi {}, {} : i64", value("arith.muli {}, %k31 : i64", hash), term);
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  size_t indent_ = 0;
  int names_ = 0;
};

}  // namespace minir
