// The values that a buffer goes on to be, and the ways in which it gets out of sight.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ir/operation.h"

namespace minir {

enum class EscapeKind : uint8_t {
  Return,   ///< The function returns it.
  Yield,    ///< A terminator passes it out of a region, or on to the next iteration.
  Store,    ///< It is itself stored in memory, or becomes a tensor.
  Call,     ///< A callee may keep it or free it.
  Unknown,  ///< An op that does not say what it does with it.
};

struct Escape {
  EscapeKind kind = EscapeKind::Unknown;
  Use* use = nullptr;  ///< The operand through which it leaves.

  Operation& op() const { return *use->owner(); }
  /// For messages, after the buffer's name: "is returned", "is stored in memory".
  std::string describe() const;
};

struct Aliases {
  /// The value itself, then its views, the selects, arguments and results that it flows to, and the
  /// results of calls that return it.
  std::vector<Value*> values;
  /// Those of every kind but `Yield`. If there are any, it may have more aliases than `values`.
  std::vector<Escape> escapes;
};

}  // namespace minir
