// Reading the words of a step, such as `%i,%j` and `4,4` in `tile %i,%j 4,4`. See registry.h.
#include "tools/lookup.h"
#include "tools/registry.h"

namespace minir {

void StepArguments::run(const Step& step, Span<std::string> words, Operation& scope,
                        PassContext& context) {
  StepArguments arguments(step, words, scope);
  std::optional<Refusal> refusal = step.run(arguments, context);
  if (!arguments.atEnd()) arguments.reject(fmt::format("unexpected `{}`", arguments.take("")));
  if (refusal) arguments.refuse(*refusal);
}

bool StepArguments::accept(std::string_view word) {
  if (atEnd() || words_.front() != word) return false;
  take(word);
  return true;
}

Value* StepArguments::value() { return findValue(scope_, take("value")); }

std::vector<Value*> StepArguments::values() {
  return mapToVector(takeList("value"),
                     [&](std::string_view name) { return findValue(scope_, name); });
}

Operation* StepArguments::loop() { return findLoop(scope_, take("loop")); }

std::vector<Operation*> StepArguments::loops() {
  return mapToVector(takeList("loop"),
                     [&](std::string_view name) { return findLoop(scope_, name); });
}

int64_t StepArguments::integer(std::string_view what, int64_t least, int64_t most) {
  return parseInteger(take(what), fmt::format("the {}", what), least, most);
}

std::vector<int64_t> StepArguments::integers(std::string_view what, int64_t least, int64_t most) {
  return mapToVector(takeList(what), [&](std::string_view text) {
    return parseInteger(text, fmt::format("the {}", what), least, most);
  });
}

std::string_view StepArguments::take(std::string_view what) {
  if (atEnd()) reject(fmt::format("missing {}", what));
  std::string_view word = words_.front();
  words_ = words_.dropFront();
  return word;
}

std::vector<std::string_view> StepArguments::takeList(std::string_view what) {
  std::vector<std::string_view> elements = split(take(what), ",");
  if (elements.empty()) reject(fmt::format("missing {}", what));
  return elements;
}

Operation& StepArguments::expectKind(Operation& loop, std::string_view name) const {
  if (loop.name() == name) return loop;
  refuse(unsupported(loop.loc(), "the loop is an `{}`, not an `{}`", loop.name(), name));
}

void StepArguments::refuse(const Refusal& refusal) const {
  std::string_view action = step_.action.empty() ? step_.name : step_.action;
  throw Error(refusal.toDiagnostic(action, Severity::Error));
}

void StepArguments::reject(const std::string& fault) const {
  throw UsageError(fmt::format("{} in a step; write `{} {}`", fault, step_.name, step_.usage));
}

}  // namespace minir
