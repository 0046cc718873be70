// Everything that the command can be extended with: ops, passes and steps.
//
//   int main(int argc, char** argv) {
//     minir::Registry registry = minir::builtinRegistry();
//     registry.ops.add<RepeatDef>();
//     registry.passes.push_back({.name = "peel-repeat", .summary = "...", .run = peelRepeat});
//     return minir::runMinir(registry, argc, argv);
//   }
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/op_registry.h"
#include "ir/operation.h"
#include "ir/refusal.h"
#include "tools/options.h"
#include "transforms/pass_context.h"

namespace minir {

class StepArguments;

/// Works everywhere that it can under `root`, and says in remarks where it cannot. It throws
/// `Error` only if the program cannot be left as it is.
struct Pass {
  std::string_view name;  ///< Without dashes.
  std::string_view summary;
  std::vector<Option> options;
  std::function<void(Operation& root, const OptionValues&, PassContext&)> run;
};

/// Works on what the user names. A refusal ends the run.
struct Step {
  std::string_view name;
  std::string_view usage;  ///< What follows the name, as in "%i,%j SIZE,SIZE".
  std::string_view summary;
  std::function<std::optional<Refusal>(StepArguments&, PassContext&)> run;
  /// Whether it changes what a call computes, on purpose, so that `--check` skips it.
  bool changesMeaning = false;
  /// What follows "cannot" in a refusal, if the name is no verb.
  std::string_view action = {};
};

/// The words that follow a step's name, to be read from left to right. Words that the step leaves
/// unread are an error.
///
///   // tile %i,%j 4,4
///   std::vector<AffineForOp> band = arguments.loops<AffineForOp>();
///   std::vector<int64_t> sizes = arguments.integers("tile size", 1);
///
/// A missing or malformed word throws `UsageError`; a name that the program lacks throws `Error`.
class StepArguments {
 public:
  /// Runs `step` on `words`, whose names are looked up under `scope`. Throws `Error` if it refuses.
  static void run(const Step& step, Span<std::string> words, Operation& scope,
                  PassContext& context);

  bool atEnd() const { return words_.empty(); }
  /// Whether the next word names a value.
  bool atValue() const { return !atEnd() && words_.front().starts_with('%'); }
  /// Consumes the next word if it is this one.
  bool accept(std::string_view word);

  /// `%x`, or `%x,%y`.
  Value* value();
  std::vector<Value*> values();
  /// Loops of any kind, each named by an induction variable.
  Operation* loop();
  std::vector<Operation*> loops();
  /// The same for one kind of loop. For any other, the step is refused.
  template <class Loop>
  Loop loop() {
    return expectKind(*loop(), Loop::kName).template as<Loop>();
  }
  template <class Loop>
  std::vector<Loop> loops() {
    return mapToVector(
        loops(), [&](Operation* op) { return expectKind(*op, Loop::kName).template as<Loop>(); });
  }
  /// `4`, or `4,8`. `what` names one in a message.
  int64_t integer(std::string_view what, int64_t least, int64_t most = INT64_MAX);
  std::vector<int64_t> integers(std::string_view what, int64_t least, int64_t most = INT64_MAX);

 private:
  StepArguments(const Step& step, Span<std::string> words, Operation& scope)
      : step_(step), words_(words), scope_(scope) {}

  std::string_view take(std::string_view what);
  std::vector<std::string_view> takeList(std::string_view what);
  Operation& expectKind(Operation& loop, std::string_view name) const;
  [[noreturn]] void refuse(const Refusal& refusal) const;
  [[noreturn]] void reject(const std::string& fault) const;

  const Step& step_;
  Span<std::string> words_;  // Those still to be read.
  Operation& scope_;
};

struct Registry {
  OpRegistry ops;
  std::vector<Pass> passes;
  std::vector<Step> steps;
};

/// All of minir's own ops, with their models, and its passes and steps.
Registry builtinRegistry();

/// The whole `minir` command. Returns the exit status.
int runMinir(const Registry& registry, int argc, const char* const* argv);

}  // namespace minir
