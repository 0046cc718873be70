// Why a transform was not done. Planning returns a plan or a refusal, and leaves the IR as it was.
//
//   if (!trips) return unsupported(loop.loc(), "loop bounds are not constant");
//
// is shown as "cannot unroll (unsupported): loop bounds are not constant".
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/diagnostic.h"

namespace minir {

enum class RefusalKind {
  Illegal,       ///< It would change what the program computes; the notes give a witness.
  Unknown,       ///< The analysis could not tell; a note points at what blocks it.
  Unsupported,   ///< The transform does not handle this shape of program.
  Unprofitable,  ///< It would gain nothing, or pass a threshold.
};

struct Refusal {
  RefusalKind kind = RefusalKind::Unsupported;
  Location loc;
  std::string reason;
  std::vector<Note> notes;
  std::string help;

  template <class... Args>
  Refusal note(Location at, fmt::format_string<Args...> format, Args&&... args) && {
    notes.push_back({at, fmt::format(format, std::forward<Args>(args)...)});
    return std::move(*this);
  }
  /// "cannot ACTION (KIND): REASON", with the notes.
  Diagnostic toDiagnostic(std::string_view action, Severity severity) const;
};

template <class T>
using OrRefusal = Expected<T, Refusal>;

template <class... Args>
Refusal illegal(Location loc, fmt::format_string<Args...> format, Args&&... args) {
  return {RefusalKind::Illegal, loc, fmt::format(format, std::forward<Args>(args)...)};
}
template <class... Args>
Refusal unknown(Location loc, fmt::format_string<Args...> format, Args&&... args) {
  return {RefusalKind::Unknown, loc, fmt::format(format, std::forward<Args>(args)...)};
}
template <class... Args>
Refusal unsupported(Location loc, fmt::format_string<Args...> format, Args&&... args) {
  return {RefusalKind::Unsupported, loc, fmt::format(format, std::forward<Args>(args)...)};
}
template <class... Args>
Refusal unprofitable(Location loc, fmt::format_string<Args...> format, Args&&... args) {
  return {RefusalKind::Unprofitable, loc, fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace minir
