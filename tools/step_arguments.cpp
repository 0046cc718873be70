// Reading the words of a step, such as `%i,%j` and `4,4` in `tile %i,%j 4,4`. See registry.h.
#include "ir/interfaces/loop_like.h"
#include "tools/lookup.h"
#include "tools/registry.h"
#include "transforms/loops/any_for.h"
#include "transforms/loops/raise.h"

namespace minir {
namespace {

struct RefusedStep : Error {
  RefusedStep(const Refusal& refusal, std::string_view action)
      : Error(refusal.toDiagnostic(action, Severity::Error)), refusal(refusal) {}
  Refusal refusal;
};

/// Thrown where a step asks for an `affine.for` and the loop is of another kind.
struct LoopIsNotAffine {
  Operation* loop;
};

bool startsLikeInteger(std::string_view word) { return word.find_first_of("-0123456789") == 0; }

unsigned parseLine(std::string_view word) {
  return static_cast<unsigned>(parseInteger(word, "the line", 1, INT32_MAX));
}

}  // namespace

void StepArguments::run(const Step& step, Span<std::string> words, Operation& scope,
                        PassContext& context, StepRunner* runner) {
  StepArguments arguments(step, words, scope);
  arguments.runner_ = runner;
  arguments.runStep(context);
}

StepRunner& StepArguments::runner() const {
  if (!runner_) throw UsageError(fmt::format("`{}` cannot be run by another step", step_.name));
  return *runner_;
}

std::optional<Refusal> StepArguments::runOn(const Step& step, Span<std::string> words,
                                            ValueRange values, PassContext& context) {
  Operation* outermost = values.front()->parentBlock()->parentOp();
  while (outermost->parentOp()) outermost = outermost->parentOp();
  StepArguments arguments(step, words, *outermost);
  arguments.given_ = values;
  try {
    arguments.runStep(context);
  } catch (const RefusedStep& refused) {
    return refused.refusal;
  }
  return std::nullopt;
}

// A step reads its words before it changes anything. So if one names a loop that is not affine,
// that is raised, and the step starts again.
void StepArguments::runStep(PassContext& context) {
  std::optional<Refusal> refusal;
  for (Span<std::string> allWords = words_;; words_ = allWords, firstNamed_ = nullptr) {
    try {
      refusal = step_.run(*this, context);
      break;
    } catch (const LoopIsNotAffine& found) {
      Operation& loop = *found.loop;
      if (OrRefusal<AffineForOp> raised = raiseLoop(loop, context); !raised)
        refuse(std::move(raised.failure())
                   .note(loop.loc(), "so this `{}` cannot become an `affine.for`", loop.name()));
    }
  }
  if (!atEnd()) reject(fmt::format("unexpected `{}`", take("")));
  if (refusal) refuse(*refusal);
}

bool StepArguments::accept(std::string_view word) {
  if (atEnd() || words_.front() != word) return false;
  take(word);
  return true;
}

Value* StepArguments::value() { return valueNamed(take("value")); }

std::vector<Value*> StepArguments::values() {
  return mapToVector(takeList("value"), [&](std::string_view name) {
    if (startsLikeInteger(name)) reject(fmt::format("the number `{}` stands among values", name));
    return valueNamed(name);
  });
}

Operation* StepArguments::op(std::string_view what, bool (*fits)(const Operation&)) {
  auto counts = [&](const Operation& op) { return !fits || fits(op); };
  std::string_view word = take(what);
  if (startsLikeInteger(word)) {
    Operation* found = findOpOnLine(scope_, parseLine(word), what, counts);
    if (!firstNamed_) firstNamed_ = found;
    return found;
  }
  Value* result = valueNamed(word);
  if (!result->definingOp() || !counts(*result->definingOp()))
    refuse(unsupported(result->loc(), "{} is the result of no {}", result->label(), what));
  return result->definingOp();
}

Operation* StepArguments::opOnLineIn(Operation& parent) {
  return findOpOnLine(parent, parseLine(take("line")), fmt::format("op in the `{}`", parent.name()),
                      [&](const Operation& op) { return &op != &parent; });
}

Operation* StepArguments::loop() { return loopNamed(take("loop")); }

std::vector<Operation*> StepArguments::loops() {
  return mapToVector(takeList("loop"), [&](std::string_view name) { return loopNamed(name); });
}

std::variant<int64_t, Value*> StepArguments::integerOrValue(std::string_view what, int64_t least) {
  if (atValue()) return value();
  return integer(what, least);
}

Value* StepArguments::valueNamed(std::string_view name) {
  if (!given_.empty())
    return given_[parseInteger(name.substr(1), "a value's number", 0, std::ssize(given_) - 1)];
  Value* found = findValue(scope_, name, firstNamed_);
  if (!firstNamed_) firstNamed_ = found->parentBlock()->parentOp();
  return found;
}

Operation* StepArguments::loopNamed(std::string_view name) {
  if (!given_.empty() && name.starts_with('%')) return valueNamed(name)->parentBlock()->parentOp();
  Operation* found = startsLikeInteger(name)
                         ? findOpOnLine(scope_, parseLine(name), "loop",
                                        [](const Operation& op) { return op.is<LoopLike>(); })
                         : findLoop(scope_, name, firstNamed_);
  if (!firstNamed_) firstNamed_ = found;
  return found;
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
  if (name == AffineForOp::kName && AnyForOp::of(loop)) throw LoopIsNotAffine{&loop};
  refuse(unsupported(loop.loc(), "the loop is an `{}`, not an `{}`", loop.name(), name));
}

void StepArguments::refuse(const Refusal& refusal) const {
  std::string_view action = step_.action.empty() ? step_.name : step_.action;
  throw RefusedStep(refusal, action);
}

void StepArguments::reject(const std::string& fault) const {
  throw UsageError(fmt::format("{} in a step; write `{} {}`", fault, step_.name, step_.usage));
}

}  // namespace minir
