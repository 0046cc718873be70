// Checks that IR is well formed, in two walks. The first checks what is the same for all ops: their
// `OpSpec`, terminators, successors, dominance and isolation. The second runs each op's own
// `verify`, which can therefore rely on the shape of every op that it looks at, and checks the
// types along branches and region edges. Threads may share a long block (threads.h).
#pragma once

#include <optional>

#include "ir/containers/id_map.h"
#include "ir/diagnostic.h"
#include "ir/operation.h"
#include "ir/symbol_table.h"

namespace minir {

/// The first fault in `root` or the ops in it, if there is one.
std::optional<Diagnostic> verify(Operation& root);

/// What an op's `verify` is given. A failed check throws, so each rule is one statement:
///
///   check.that(step > 0, "needs a positive step, not {}", step);
///
/// is reported as "`affine.for` needs a positive step, not 0", at the op.
class OpVerifier {
 public:
  template <class... Args>
  void that(bool holds, fmt::format_string<Args...> format, Args&&... args) const {
    if (!holds) fail<Args...>(format, std::forward<Args>(args)...);
  }
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    failWith(fmt::format(format, std::forward<Args>(args)...));
  }

  /// The type of `value`, which must be a `T`; `what` is for the message, as in "a memref".
  template <class T>
  T typeOf(const Value* value, std::string_view what) const {
    if (!value->type().is<T>()) failType(value, what);
    return value->type().as<T>();
  }
  void areIndices(ValueRange values) const;
  /// `values` have exactly these types. `what` names them, as in "yielded value".
  void haveTypes(ValueRange values, Span<Type> types, std::string_view what) const;
  /// The region's only block, which must end in an op of that name.
  Block& singleBlock(const Region& region, std::string_view terminator) const;

  SymbolTables& symbols() { return symbols_; }
  /// Remembers which values are affine symbols, so that a long chain of them is followed once.
  ValueMap<bool>& affineSymbols() { return affineSymbols_; }
  ValueMap<bool>& affineDims() { return affineDims_; }

 private:
  friend class TreeVerifier;
  [[noreturn]] void failWith(std::string_view message) const;
  [[noreturn]] void failType(const Value* value, std::string_view what) const;

  Operation* op_ = nullptr;
  SymbolTables symbols_;
  ValueMap<bool> affineSymbols_;
  ValueMap<bool> affineDims_;
};

}  // namespace minir
