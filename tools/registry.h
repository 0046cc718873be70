// Everything that the command can be extended with: ops, passes, steps and topics of `show`.
//
//   int main(int argc, char** argv) {
//     minir::Registry registry = minir::builtinRegistry();
//     registry.ops.add<RepeatDef>();
//     registry.passes.push_back({.name = "peel-repeat", .summary = "...", .run = peelRepeat});
//     return minir::runMinir(registry, argc, argv);
//   }
//
// Of two passes, steps or topics with one name, the later one counts. So a user's wins over
// minir's.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ir/op_registry.h"
#include "ir/operation.h"
#include "ir/refusal.h"
#include "tools/options.h"
#include "transforms/pass_context.h"

namespace minir {

class DotGraph;
class StepArguments;
class StepRunner;
struct Invocation;
struct ModuleFacts;

/// Works everywhere that it can under `root`, and says in remarks where it cannot. It throws
/// `Error` only if the program cannot be left as it is.
struct Pass {
  std::string_view name;  ///< Without dashes.
  std::string_view summary;
  std::vector<Option> options;
  std::function<void(Operation& root, const OptionValues&, PassContext&)> run;
  /// In the place of `run`, for a pass that does its work by steps: see `tools/step_runner.h`.
  std::function<void(Operation& root, const OptionValues&, PassContext&, StepRunner&)> runWithSteps;
  /// Called once, after the last stage of a pipeline that ran this pass. Its remarks are shown
  /// unless `--remarks=none` is given.
  std::function<void(Operation& module, PassContext&)> finish;
  /// Promises that `run` changes only the functions under `root`, is right whatever else the
  /// module holds but their callers and callees, and keeps no state of its own. A large module is
  /// then given to it in parts (ir/module_parts.h), on several threads.
  bool staysInFunctions = false;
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
  static void run(const Step& step, Span<std::string> words, Operation& scope, PassContext& context,
                  StepRunner* runner = nullptr);
  /// The same, but `%0`, `%1` and so on stand for `values`, and a refusal is returned.
  static std::optional<Refusal> runOn(const Step& step, Span<std::string> words, ValueRange values,
                                      PassContext& context);

  /// For a step that does its work by other steps. Only a step of the command line has one.
  StepRunner& runner() const;

  bool atEnd() const { return words_.empty(); }
  /// Whether the next word names a value.
  bool atValue() const { return !atEnd() && words_.front().starts_with('%'); }

  /// Consumes the next word if it is this one.
  bool accept(std::string_view word);

  /// `%x`, or `%x,%y`. Of several values with that name, those in the function of the step's first
  /// argument are preferred.
  Value* value();
  std::vector<Value*> values();
  /// `%r` for the op with that result, or `LINE` for the outermost op that starts on that line.
  /// With `fits`, only ops that it accepts count, and `what` names them, as in "call".
  Operation* op(std::string_view what = "op", bool (*fits)(const Operation&) = nullptr);
  /// `LINE`, for the outermost op inside `parent` that starts on that line.
  Operation* opOnLineIn(Operation& parent);
  /// Loops of any kind, each named by an induction variable or by its line.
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
  /// `16`, or `%n`.
  std::variant<int64_t, Value*> integerOrValue(std::string_view what, int64_t least = INT64_MIN);

 private:
  StepArguments(const Step& step, Span<std::string> words, Operation& scope)
      : step_(step), words_(words), scope_(scope) {}

  void runStep(PassContext& context);
  std::string_view take(std::string_view what);
  std::vector<std::string_view> takeList(std::string_view what);
  Value* valueNamed(std::string_view name);
  Operation* loopNamed(std::string_view name);
  Operation& expectKind(Operation& loop, std::string_view name) const;
  [[noreturn]] void refuse(const Refusal& refusal) const;
  [[noreturn]] void reject(const std::string& fault) const;

  const Step& step_;
  Span<std::string> words_;  // Those still to be read.
  Operation& scope_;
  StepRunner* runner_ = nullptr;
  ValueRange given_;                 // By `runOn`.
  Operation* firstNamed_ = nullptr;  // The op that the first argument stands for, or lies in.
};

/// What `minir show NAME` prints. `ModuleFacts` is in `tools/module_facts.h`.
struct Topic {
  std::string_view name;
  std::string_view summary;
  /// The text for one function, indented by two spaces; or "" if there is nothing to say.
  std::function<std::string(Operation& function, ModuleFacts&)> describe;
  std::string_view ifEmpty = "nothing to show";  ///< Is said where `describe` gives "".
  /// For `--dot`: adds the function's part to a graph.
  void (*draw)(Operation& function, ModuleFacts&, DotGraph&) = nullptr;
  /// For `--svg`: writes that file, from the program as it was read and as the pipeline left it.
  void (*writeSvg)(const Invocation&, Operation& original, Operation& transformed) = nullptr;
};

struct Registry {
  OpRegistry ops;
  std::vector<Pass> passes;
  std::vector<Step> steps;
  std::vector<Topic> topics;
};

/// All of minir's own ops, with their models, and its passes, steps and topics.
Registry builtinRegistry();

/// The whole `minir` command. Returns the exit status.
int runMinir(const Registry& registry, int argc, const char* const* argv);

}  // namespace minir
