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

[[noreturn]] void failNoSuchValue(Operation& scope, const std::string& label) {
  std::vector<std::string> labels;
  forEachNamedValue(scope, [&](Value* value) { labels.push_back(value->label()); });
  std::string advice = didYouMean(label, labels);
  if (contains(labels, label + "#0")) advice = fmt::format("; did you mean `{}#0`?", label);
  fail({}, "there is no value `{}`{}", label, advice);
}

/// Whether `label` is `original`, or what a copy of that is called: `%j_2` for `%j`.
bool isOrCopies(std::string_view label, std::string_view original) {
  if (!label.starts_with(original)) return false;
  std::string_view suffix = label.substr(original.size());
  return suffix.empty() || (suffix.size() > 1 && suffix[0] == '_' &&
                            suffix.find_first_not_of("_0123456789") == std::string_view::npos);
}

/// Drops the values that `isPreferred` does not accept, unless none would be left.
void narrowTo(std::vector<Value*>& values, FunctionRef<bool(const Value*)> isPreferred) {
  if (std::ranges::any_of(values, isPreferred))
    std::erase_if(values, [&](Value* value) { return !isPreferred(value); });
}

/// In the order of the text. A numbered copy is counted among the renamed copies too.
std::vector<Value*> valuesNamed(Operation& scope, const ValueReference& reference) {
  std::string_view name =
      std::string_view(reference.label).substr(1, reference.label.find('#') - 1);
  std::vector<Value*> named;
  forEachNamedValue(scope, [&](Value* value) {
    if (!value->name().text().starts_with(name)) return;
    if (value->label() == reference.label ||
        (reference.copy > 0 && isOrCopies(value->label(), reference.label)))
      named.push_back(value);
  });
  return named;
}

/// `%x`; with its line if that is not enough, and with its number where the line has been copied.
std::string referenceAmong(Operation& scope, Value* value, bool (*isPreferred)(const Value*)) {
  ValueReference reference(value->label());
  auto rivals = [&] {
    std::vector<Value*> named = valuesNamed(scope, reference);
    narrowTo(named, isPreferred);
    if (reference.line != 0)
      std::erase_if(named, [&](Value* other) { return lineOfValue(other) != reference.line; });
    return named;
  };
  if (rivals().size() == 1) return reference.label;
  reference.line = lineOfValue(value);
  if (rivals().size() == 1) return fmt::format("{}@{}", reference.label, reference.line);
  reference.copy = 1;
  std::vector<Value*> copies = rivals();
  return fmt::format("{}@{}.{}", reference.label, reference.line,
                     std::ranges::find(copies, value) - copies.begin() + 1);
}

/// The one value of that name. If several fit, those that `isPreferred` does not accept drop out.
Value* findNamedValue(Operation& scope, std::string_view text, const Operation* near,
                      bool (*isPreferred)(const Value*)) {
  ValueReference reference(text);
  std::vector<Value*> named = valuesNamed(scope, reference);
  if (named.empty()) failNoSuchValue(scope, reference.label);
  narrowTo(named, isPreferred);

  auto choicesAmong = [&](Span<Value*> values) {
    constexpr size_t kMostChoices = 8;
    auto choices =
        mapToVector(values.takeFront(std::min(values.size(), kMostChoices)),
                    [&](Value* value) { return referenceAmong(scope, value, isPreferred); });
    return joined(choices) + (values.size() > kMostChoices ? ", ..." : "");
  };
  std::vector<Value*> fitting = named;
  if (reference.line != 0)
    std::erase_if(fitting, [&](Value* value) { return lineOfValue(value) != reference.line; });
  if (fitting.empty() || reference.copy > std::ssize(fitting))
    fail(named.front()->loc(), "there is no `{}`; the choices are {}", text, choicesAmong(named));
  if (reference.copy > 0) return fitting[reference.copy - 1];
  if (near && !near->is<FunctionLike>()) near = near->enclosing<FunctionLike>();
  if (near) narrowTo(fitting, [&](const Value* value) { return near->encloses(value); });
  if (fitting.size() == 1) return fitting.front();
  fail(fitting.front()->loc(), "`{}` names {} values; the choices are {}", text, fitting.size(),
       choicesAmong(fitting));
}

bool isAnyValue(const Value*) { return true; }

bool namesLoop(const Value* value) {
  if (!value->isBlockArgument()) return false;
  Operation& owner = *value->parentBlock()->parentOp();
  const LoopLike* loop = owner.as<LoopLike>();
  // A loop with no induction variable, such as `scf.while`, goes by any of its arguments.
  return loop && (loop->inductionVariables(owner).empty() ||
                  contains(loop->inductionVariables(owner), value));
}

}  // namespace

Value* findValue(Operation& scope, std::string_view reference, const Operation* near) {
  return findNamedValue(scope, reference, near, isAnyValue);
}

Operation* findLoop(Operation& scope, std::string_view reference, const Operation* near) {
  Value* value = findNamedValue(scope, reference, near, namesLoop);
  if (!namesLoop(value))
    fail(value->loc(), "{} is not the induction variable of a loop", value->label());
  return value->parentBlock()->parentOp();
}

std::string referenceTo(Operation& scope, Value* value) {
  return referenceAmong(scope, value, namesLoop(value) ? namesLoop : isAnyValue);
}

Operation* findOpOnLine(Operation& scope, unsigned line, std::string_view what,
                        FunctionRef<bool(const Operation&)> fits) {
  const Sources& sources = scope.context().sources();
  Operation* found = nullptr;
  walk(scope, [&](Operation& op) {
    if (op.block() && fits(op) && sources.line(op.loc()) == line) found = &op;
    return found ? WalkAction::Stop : WalkAction::Continue;
  });
  if (!found) fail({}, "no {} starts on line {}", what, line);
  return found;
}

Operation* findOpOnLine(Operation& scope, unsigned line) {
  return findOpOnLine(scope, line, "op", [](const Operation&) { return true; });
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
