#include "tools/lookup.h"

#include <algorithm>
#include <string>

#include "ir/context.h"
#include "ir/diagnostic.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"
#include "tools/names.h"

namespace minir {
namespace {

/// `%name@LINE.COPY`, where the line and the copy are 0 if they were left out.
struct ValueReference {
  explicit ValueReference(std::string_view text) {
    size_t at = text.find('@');
    label = fmt::format("{}{}", text.starts_with('%') ? "" : "%", text.substr(0, at));
    if (at == std::string_view::npos) return;
    std::string_view place = text.substr(at + 1);
    size_t dot = place.find('.');
    line = parseInteger(place.substr(0, dot), fmt::format("the line in `{}`", text), 1);
    if (dot != std::string_view::npos)
      copy = parseInteger(place.substr(dot + 1), fmt::format("the copy in `{}`", text), 1);
  }

  std::string label;
  int64_t line = 0;
  int64_t copy = 0;
};

void forEachNamedValue(Operation& scope, FunctionRef<void(Value*)> visit) {
  walk(scope, [&](Operation& op) {
    for (Value* result : op.results())
      if (result->name()) visit(result);
    for (Region& region : op.regions())
      for (Block& block : region.blocks())
        for (Value* argument : block.arguments())
          if (argument->name()) visit(argument);
  });
}

unsigned lineOfValue(const Value* value) { return value->context().sources().line(value->loc()); }

/// How to name each of several values: by line, and by number where a line has been copied.
std::string choicesAmong(const std::vector<Value*>& values) {
  constexpr size_t kMostChoices = 8;
  std::vector<std::string> choices;
  for (Value* value : Span<Value*>(values).takeFront(std::min(values.size(), kMostChoices))) {
    std::vector<Value*> twins = values;
    std::erase_if(twins, [&](Value* other) { return lineOfValue(other) != lineOfValue(value); });
    choices.push_back(fmt::format("{}@{}", value->label(), lineOfValue(value)));
    if (twins.size() > 1)
      choices.back() += fmt::format(".{}", std::ranges::find(twins, value) - twins.begin() + 1);
  }
  return joined(choices) + (values.size() > kMostChoices ? ", ..." : "");
}

[[noreturn]] void failNoSuchValue(Operation& scope, const std::string& label) {
  std::vector<std::string> labels;
  forEachNamedValue(scope, [&](Value* value) { labels.push_back(value->label()); });
  std::string advice = didYouMean(label, labels);
  if (contains(labels, label + "#0")) advice = fmt::format("; did you mean `{}#0`?", label);
  fail({}, "there is no value `{}`{}", label, advice);
}

/// The one value of that name. If several fit, those that `isPreferred` does not accept drop out.
Value* findNamedValue(Operation& scope, std::string_view text, bool (*isPreferred)(const Value*)) {
  ValueReference reference(text);
  std::string_view name =
      std::string_view(reference.label).substr(1, reference.label.find('#') - 1);
  std::vector<Value*> named;
  forEachNamedValue(scope, [&](Value* value) {
    if (value->name().text() == name && value->label() == reference.label) named.push_back(value);
  });
  if (named.empty()) failNoSuchValue(scope, reference.label);
  if (std::ranges::any_of(named, isPreferred))
    std::erase_if(named, [&](Value* value) { return !isPreferred(value); });

  std::vector<Value*> fitting = named;
  if (reference.line != 0)
    std::erase_if(fitting, [&](Value* value) { return lineOfValue(value) != reference.line; });
  if (fitting.empty() || reference.copy > std::ssize(fitting))
    fail(named.front()->loc(), "there is no `{}`; the choices are {}", text, choicesAmong(named));
  if (reference.copy > 0) return fitting[reference.copy - 1];
  if (fitting.size() > 1)
    fail(fitting.front()->loc(), "`{}` names {} values; the choices are {}", text, fitting.size(),
         choicesAmong(fitting));
  return fitting.front();
}

bool namesLoop(const Value* value) {
  if (!value->isBlockArgument()) return false;
  Operation& owner = *value->parentBlock()->parentOp();
  const LoopLike* loop = owner.as<LoopLike>();
  // A loop with no induction variable, such as `scf.while`, goes by any of its arguments.
  return loop && (loop->inductionVariables(owner).empty() ||
                  contains(loop->inductionVariables(owner), value));
}

}  // namespace

Value* findValue(Operation& scope, std::string_view reference) {
  return findNamedValue(scope, reference, [](const Value*) { return true; });
}

Operation* findLoop(Operation& scope, std::string_view reference) {
  Value* value = findNamedValue(scope, reference, namesLoop);
  if (!namesLoop(value))
    fail(value->loc(), "{} is not the induction variable of a loop", value->label());
  return value->parentBlock()->parentOp();
}

Operation* findOpOnLine(Operation& scope, unsigned line) {
  const Sources& sources = scope.context().sources();
  Operation* found = nullptr;
  walk(scope, [&](Operation& op) {
    if (op.block() && sources.line(op.loc()) == line) found = &op;
    return found ? WalkAction::Stop : WalkAction::Continue;
  });
  if (!found) fail({}, "no op starts on line {}", line);
  return found;
}

std::vector<Operation*> functionsIn(Operation& scope) {
  std::vector<Operation*> functions;
  walk(scope, [&](Operation& op) {
    if (!op.is<FunctionLike>()) return WalkAction::Continue;
    functions.push_back(&op);
    return WalkAction::Skip;
  });
  return functions;
}

std::vector<Operation*> functionsWithBodies(Operation& scope) {
  std::vector<Operation*> functions = functionsIn(scope);
  std::erase_if(functions, [](Operation* function) { return function->region().empty(); });
  return functions;
}

Operation* findFunction(Operation& module, std::string_view name) {
  if (name.starts_with('@')) name.remove_prefix(1);
  std::vector<std::string> names;
  for (Operation* function : functionsIn(module)) {
    StringAttr symbol = symbolName(*function);
    if (symbol && symbol.value() == name) return function;
    if (symbol) names.emplace_back(symbol.value());
  }
  fail({}, "there is no function @{}{}", name, suggestion(name, names));
}

}  // namespace minir
