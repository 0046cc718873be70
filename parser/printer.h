// Text out: writes IR that verifies in a form that minir and MLIR both read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ir/containers/function_ref.h"
#include "ir/operation.h"
#include "parser/parser.h"

namespace minir {

struct PrintOptions {
  bool renumber = false;    ///< Name values, blocks and aliases as mlir-opt does.
  bool generic = false;     ///< Use no custom syntax. IR that does not verify can be printed so.
  bool localScope = false;  ///< Define no aliases.
  bool locations = false;   ///< Add `loc(...)`.
  Span<SourceAlias> aliases;
  /// A constant with more elements than this is printed as a placeholder, unless it is a splat.
  int64_t mostElements = INT64_MAX;
  Span<ExternalResource> externalResources;
};

/// Hands the text of `root`, after that of its aliases, to `write` in pieces. They come in order
/// and one at a time, but if the context has threads, from any of those.
void print(Operation& root, const PrintOptions& options, FunctionRef<void(std::string_view)> write);
std::string toString(Operation& root, const PrintOptions& options = {});

/// Gives each value under `root` the name that it would be printed with: `%x_1` where two `%x`
/// clash, and a number where it has none. The text stays the same.
void adoptPrintedNames(Operation& root);

/// Is told where things are in the text, as offsets from its start.
class PrintObserver {
 public:
  virtual void opBegins(const Operation&, size_t /*offset*/) {}
  virtual void opEnds(const Operation&, size_t /*offset*/) {}
  /// A definition or a use.
  virtual void valueWritten(const Value&, size_t /*begin*/, size_t /*end*/) {}

 protected:
  ~PrintObserver() = default;
};
std::string toString(Operation& root, const PrintOptions& options, PrintObserver& observer);

}  // namespace minir
