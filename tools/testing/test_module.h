// What most tests start from: a program given as text, and the command run on strings.
// It needs no test framework.
//
//   TestModule module("%x = arith.constant 1 : i32");
//   myPass(module.root());
//   CHECK(module.count("arith.constant") == 0);
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ir/context.h"
#include "ir/walk.h"
#include "tools/registry.h"

namespace minir {

/// One `builtinRegistry()` for all tests that add nothing to it.
const Registry& testRegistry();

/// Parses and verifies a program; throws if it is not valid.
class TestModule {
 public:
  explicit TestModule(std::string_view text, const Registry& registry = testRegistry());

  Context& context() { return context_; }
  Operation& root() const { return *root_; }
  /// By name as on the command line: "%x", "%x@3", "@main".
  Value* value(std::string_view name) const;
  Operation& definer(std::string_view name) const { return *value(name)->definingOp(); }
  Operation& loop(std::string_view inductionVariable) const;
  Operation& function(std::string_view name) const;
  template <class Handle>
  std::vector<Handle> all() const {
    return collect<Handle>(*root_);
  }
  template <class Handle>
  Handle first() const {
    return all<Handle>().at(0);
  }
  /// How many ops have this name.
  int count(std::string_view opName) const;
  /// Verifies, throwing on a fault, and prints without aliases.
  std::string text() const;

 private:
  Context context_;
  Operation* root_ = nullptr;
};

/// The message with which `text` is rejected, as "LINE:COLUMN: message"; "" if it is valid.
std::string errorOf(std::string_view text, const Registry& registry = testRegistry());

struct CommandResult {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs `minir ARGUMENTS` in this process, with `input` as standard input.
CommandResult runCommand(const std::vector<std::string>& arguments, std::string_view input = {},
                         const Registry& registry = testRegistry());

}  // namespace minir
