// Functions and the calls between them.
#pragma once

#include <string_view>

#include "ir/operation.h"

namespace minir {

/// A symbol that can be called. Its body is its first region, which is empty if it is only
/// declared; it returns the operands of the terminators there that have no successors.
class FunctionLike {
 public:
  static constexpr unsigned kSlot = 6;
  /// The attribute of an argument whose elements the function reaches in no other way, if they are
  /// written: not through another argument, a global or a second subscript.
  static constexpr std::string_view kNoAlias = "llvm.noalias";
  virtual ~FunctionLike() = default;

  virtual FunctionType functionType(Operation& op) const = 0;
  /// The caller keeps the body and the calls in step.
  virtual void setFunctionType(Operation& op, FunctionType type) const = 0;
  /// Null where there are none.
  virtual DictionaryAttr argumentAttrs(Operation&, unsigned /*index*/) const { return {}; }
  /// Whether `setArgumentAttrs` works. If not, no transform takes outside arguments to be distinct.
  virtual bool holdsArgumentAttrs() const { return false; }
  virtual void setArgumentAttrs(Operation&, unsigned /*index*/, DictionaryAttr) const {}
};

/// An op that calls a function by name, and has its results.
class CallLike {
 public:
  static constexpr unsigned kSlot = 7;
  virtual ~CallLike() = default;

  virtual SymbolRefAttr callee(Operation& op) const = 0;
  virtual UseRange arguments(Operation& op) const { return op.uses(); }
};

}  // namespace minir
