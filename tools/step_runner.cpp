#include "tools/step_runner.h"

#include <algorithm>

#include "ir/interfaces/function_like.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"
#include "parser/printer.h"
#include "tools/lookup.h"
#include "tools/loop_names.h"
#include "tools/stages.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// `step` with each `%N` replaced by a reference to that one of `values`.
std::string spellStep(std::string_view step, ValueRange values, Operation& scope) {
  std::string text;
  for (size_t at = step.find('%'); at != std::string_view::npos; at = step.find('%')) {
    size_t end = std::min(step.find_first_not_of("0123456789", at + 1), step.size());
    int64_t number = parseInteger(step.substr(at + 1, end - at - 1), "a value's number", 0,
                                  std::ssize(values) - 1);
    text.append(step.substr(0, at)).append(referenceTo(scope, values[number]));
    step.remove_prefix(end);
  }
  return text.append(step);
}

/// If there are several functions, those whose name is plain and finds them.
OpSet functionsToName(Operation& scope) {
  OpSet named;
  if (functionsWithBodies(scope).size() < 2) return named;
  HashMap<std::string_view, bool> seen;
  for (Operation* function : functionsIn(scope))
    if (StringAttr name = symbolName(*function); name && seen.insert(name.value()).second)
      if (!name.value().empty() && std::ranges::all_of(name.value(), Name::isNameCharacter))
        named.insert(function);
  return named;
}

}  // namespace

StepRunner::StepRunner(const Registry& registry, Operation& scope, PassContext& context,
                       bool savesScript)
    : registry_(registry), scope_(scope), context_(context), savesScript_(savesScript) {}

void StepRunner::run(const Stage& stage) {
  Operation& scope = stage.function.empty() ? scope_ : *findFunction(scope_, stage.function);
  adoptPrintedNames(scope);
  size_t numBefore = applied_.size();
  // For the sake of a user's step that applies its plan directly.
  commit(scope, context_,
         [&] { StepArguments::run(*stage.step, stage.words, scope, context_, this); });
  numberCopiedLoops(scope);
  if (applied_.size() == numBefore) applied_.push_back({stage.title, stage.comment});
}

std::optional<Refusal> StepRunner::apply(std::string_view step, ValueRange values,
                                         std::string_view reason) {
  constexpr int64_t kMostOpsToName = 3000;
  // Steps make a program grow, so its size is looked at again until it is too large.
  if (keepsScript_ != false) keepsScript_ = savesScript_ || countOps(scope_) <= kMostOpsToName;
  if (!*keepsScript_) return attempt(step, values, context_);

  Operation& scope = scopeOf(values.front());
  adoptPrintedNames(scope);
  std::string text = spellStep(step, values, scope);
  if (&scope != &scope_) text = fmt::format("@{}: {}", symbolName(scope).value(), text);
  // As a step of the command line would, it starts with a new model of memory.
  context_.memoryModel = nullptr;
  std::optional<Refusal> refusal;
  commit(scope, context_, [&] { refusal = attempt(step, values, context_); });
  if (refusal) return refusal;
  numberCopiedLoops(scope);
  applied_.push_back({text, std::string(reason)});
  return std::nullopt;
}

std::optional<Refusal> StepRunner::attempt(std::string_view step, ValueRange values,
                                           PassContext& context) const {
  std::vector<Stage> stages = parseSteps(registry_, step);
  if (stages.size() != 1 || !stages[0].step)
    throw UsageError(fmt::format("expected one step, not `{}`", step));
  return StepArguments::runOn(*stages[0].step, stages[0].words, values, context);
}

Operation& StepRunner::scopeOf(const Value* value) {
  if (!namedFunctions_) namedFunctions_ = functionsToName(scope_);
  Operation* function = value->parentBlock()->parentOp();
  if (!function->is<FunctionLike>()) function = function->enclosing<FunctionLike>();
  return function && namedFunctions_->contains(function) ? *function : scope_;
}

}  // namespace minir
