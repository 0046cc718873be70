// A topic of `minir show` is one function, declared here, and one row of the table in show.cpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ir/operation.h"
#include "tools/command.h"

namespace minir {

class MemoryModel;

/// What a topic is asked to show. The passes and steps of the command line have been applied.
struct ShowRequest {
  Invocation& invocation;
  Operation& module;
  Operation& scope;  ///< The function that `-f` names, or else the module.
  MemoryModel& memory;

  /// The functions under `scope` that have a body; or `scope` itself, if there are none.
  std::vector<Operation*> functions() const;
  /// Prints what `describe` gives for each function under that function's name, or else `ifEmpty`.
  /// The text is expected to be indented by two spaces, as by `Table::render(2)`.
  void printEachFunction(FunctionRef<std::string(Operation& function)> describe,
                         std::string_view ifEmpty) const;
  void print(std::string_view text) const { invocation.console.out(text); }
};

struct Topic {
  std::string_view name;
  std::string_view summary;
  void (*show)(const ShowRequest&) = nullptr;
  /// For `--dot`; null if the topic has no such picture.
  void (*draw)(const ShowRequest&) = nullptr;
};

/// `@name` for a symbol; otherwise the op's name.
std::string titleOf(const Operation& op);
/// "line 12", or "" for an op with no place in the source.
std::string lineOf(const Operation& op);
/// "scf.for %i" for a loop, "%r = scf.if" for an op with a result, otherwise the op's name.
std::string labelOf(Operation& op);
/// `^name`, or "entry".
std::string labelOf(const Block& block);
/// Visits each loop under `op`, with its label indented by its depth.
void forEachLoopWithLabel(Operation& op, FunctionRef<void(Operation&, const std::string&)> visit,
                          unsigned depth = 0);
/// "%a, %b"
std::string labelsOf(ValueRange values);

void showRegions(const ShowRequest& request);
void drawRegions(const ShowRequest& request);
void showDominance(const ShowRequest& request);
void drawDominance(const ShowRequest& request);
void showLiveness(const ShowRequest& request);
void showAliases(const ShowRequest& request);
void drawAliases(const ShowRequest& request);
void showLoops(const ShowRequest& request);
void showReductions(const ShowRequest& request);
void showBounds(const ShowRequest& request);
void showCopies(const ShowRequest& request);
void showDeps(const ShowRequest& request);
void showFootprint(const ShowRequest& request);

}  // namespace minir
