#include "tools/step_arguments.h"

#include "ir/diagnostic.h"
#include "tools/lookup.h"
#include "tools/options.h"

namespace minir {

std::string_view StepArguments::take(std::string_view what) {
  if (atEnd()) throw UsageError(fmt::format("missing {} in a step; write `{}`", what, usage_));
  return words_[next_++];
}

bool StepArguments::accept(std::string_view word) {
  if (atEnd() || words_[next_] != word) return false;
  ++next_;
  return true;
}

Value* StepArguments::value() { return findValue(*scope_, take("value")); }

std::vector<Value*> StepArguments::values() {
  return mapToVector(takeList("value"),
                     [&](std::string_view name) { return findValue(*scope_, name); });
}

Operation* StepArguments::loop() { return findLoop(*scope_, take("loop")); }

std::vector<Operation*> StepArguments::loops() {
  return mapToVector(takeList("loop"),
                     [&](std::string_view name) { return findLoop(*scope_, name); });
}

int64_t StepArguments::integer(std::string_view what, int64_t least, int64_t most) {
  return parseInteger(take(what), fmt::format("the {}", what), least, most);
}

std::vector<int64_t> StepArguments::integers(std::string_view what, int64_t least, int64_t most) {
  return mapToVector(takeList(what), [&](std::string_view text) {
    return parseInteger(text, fmt::format("the {}", what), least, most);
  });
}

std::vector<std::string_view> StepArguments::takeList(std::string_view what) {
  std::vector<std::string_view> elements = split(take(what), ",");
  if (elements.empty())
    throw UsageError(fmt::format("missing {} in a step; write `{}`", what, usage_));
  return elements;
}

void StepArguments::finish() const {
  if (!atEnd())
    throw UsageError(fmt::format("unexpected `{}` in a step; write `{}`", words_[next_], usage_));
}

}  // namespace minir
