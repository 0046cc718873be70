// The statements of one C function, with the names that are in scope at each.
//
// A variable that nothing reads draws a warning. Whether anything will is only known at the end of
// its scope, so the text of each line is searched for names, and `(void)name;` is added afterwards.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/containers/hash_map.h"
#include "ir/interned.h"
#include "tools/native/c/file.h"

namespace minir::native {

class Body {
 public:
  explicit Body(File& file) : file(file) {}

  void line(const std::string& text);
  void statement(const Expr& expr) { line(expr.text + ';'); }
  void assign(const Expr& target, const Expr& value);

  /// `head {`, which begins a scope; `} head {`; and `}`.
  void open(const std::string& head);
  void reopen(const std::string& head);
  void close();
  /// For the counter of a loop, whose name is free again after the loop.
  void beginScope() { scopes_.push_back(visible_.size()); }
  void endScope();

  /// Like `wanted`, and hiding nothing.
  std::string newName(std::string_view wanted);
  std::string newLabel(std::string_view wanted);
  /// Writes the declaration of a name from `newName`; for a parameter, `text` is empty. To store
  /// through an indirect variable, a pointer or descriptor, counts as reading it.
  void declare(const std::string& name, const std::string& text, bool isIndirect);
  /// A new variable. `value` may be empty.
  Expr variable(Type type, std::string_view wanted, const Expr& value = {});

  /// Loops from 0 up to each of `sizes`, around what `writeBody` writes for these indices.
  void loops(Span<Expr> sizes, FunctionRef<void(Span<Expr>)> writeBody);

  /// All the lines, indented as in a function.
  std::string text() const;

  File& file;

 private:
  struct Line {
    size_t depth = 0;
    std::string text;
    std::vector<size_t> declared;  // In `variables_`.
  };
  struct Variable {
    std::string name;
    bool isRead = false;
    bool isIndirect = false;
  };

  void noteReads(std::string_view text);

  std::vector<Line> lines_ = {{.depth = 1}};  // The first stands for the parameters.
  size_t depth_ = 1;
  std::vector<Variable> variables_;
  std::vector<size_t> visible_;  // Of those, in order,
  std::vector<size_t> scopes_;   // and how many were when each scope began.
  HashMap<std::string, size_t> byName_;
  HashMap<std::string, int> lastSuffixes_;
  NameSet labels_;
};

}  // namespace minir::native
