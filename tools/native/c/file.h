// What stands at the top of a C file: its includes, and the types and small functions that the
// program turns out to need. Each is written when it is first asked for, after those that it uses.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/diagnostic.h"
#include "tools/native/c/expr.h"

namespace minir::native {

using NameSet = std::set<std::string, std::less<>>;

class File {
 public:
  /// The program's own things are to get none of the names in `reserved`.
  explicit File(NameSet reserved) : ownNames_(std::move(reserved)) {}

  /// Returns `name`, after adding what `text` gives unless that has been done.
  std::string define(const std::string& name, FunctionRef<std::string()> text);
  /// A function of the C library or of support.cpp.
  std::string use(std::string_view function);
  Expr call(std::string_view function, Span<Expr> arguments) {
    return callOf(use(function), arguments);
  }
  void include(std::string_view header) { headers_.emplace(header); }
  void addPragma(std::string_view lines) { pragmas_.emplace(lines); }

  /// A name for a function or global of the program.
  std::string nameSymbol(std::string_view wanted);
  /// Whether a local variable may have this name. If so, it is taken to get it.
  bool mayNameLocal(const std::string& name);
  /// All that was defined or used. If the program got one of these names before it was needed, the
  /// file has to be written again with them reserved.
  const NameSet& ownNames() const { return ownNames_; }
  bool hasClash() const;

  /// Throws the error for something that C cannot say, at `loc`.
  [[noreturn]] void refuse(std::string_view what) const { fail(loc, "cannot write {} in C", what); }

  std::string text() const;

  static constexpr unsigned kLeastRoomForDims = 8;

  Location loc;                           ///< Of the op that is being written.
  unsigned mostDims = kLeastRoomForDims;  ///< The rank that an unranked memref has room for.
  bool punsTypes = false;  ///< Whether one buffer may be seen with elements of several types.

 private:
  NameSet ownNames_, defined_, symbols_, locals_, headers_, pragmas_;
  std::vector<std::string> definitions_;
};

/// The definition of one of the functions in support.cpp; "" for any other name.
std::string_view supportFunction(std::string_view name);

}  // namespace minir::native
