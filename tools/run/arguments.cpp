#include "tools/run/arguments.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "analysis/execution/comparison/input_search.h"
#include "analysis/execution/inputs.h"
#include "ir/symbol_table.h"
#include "tools/lookup.h"
#include "tools/names.h"
#include "tools/run/values.h"

namespace minir {
namespace {

constexpr int64_t kTriesForArguments = 40;
constexpr int64_t kStepsToTryArguments = 200'000;

struct GivenArgument {
  std::string name;  ///< Or its position.
  std::string_view value;
};

/// A word without a name is for the next position.
std::vector<GivenArgument> nameArguments(Span<std::string> words) {
  size_t nextPosition = 0;
  return mapToVector(words, [&](std::string_view word) -> GivenArgument {
    size_t equals = word.find('=');
    if (equals == std::string_view::npos) return {std::to_string(nextPosition++), word};
    return {std::string(word.substr(0, equals)), word.substr(equals + 1)};
  });
}

/// By name, with or without its `%`, or else by position from 0. Null if there is none.
Value* findArgument(Operation& function, std::string_view name) {
  ValueRange arguments = function.region().arguments();
  for (Value* argument : arguments)
    if (argument->label() == name || argument->label().substr(1) == name) return argument;
  for (Value* argument : arguments)
    if (fmt::format("{}", argument->index()) == name) return argument;
  return nullptr;
}

[[noreturn]] void failOnName(std::string_view name, Span<Operation*> functions) {
  std::vector<std::string> labels;
  for (Operation* function : functions)
    for (Value* argument : function->region().arguments())
      if (labels.size() < 1000 && !contains(labels, argument->label()))
        labels.push_back(argument->label());
  std::string label = fmt::format("{}{}", name.starts_with('%') ? "" : "%", name);
  throw UsageError(fmt::format("there is no argument `{}`{}", name, suggestion(label, labels)));
}

/// For each of the functions. An argument is given to all that have one of that name which can take
/// the value; it is an error if there is none.
std::vector<execution::GivenInputs> parseArguments(Span<Operation*> functions,
                                                   Span<std::string> words) {
  std::vector<execution::GivenInputs> all(functions.size());
  for (const auto& [name, value] : nameArguments(words)) {
    std::optional<UsageError> refusal;
    bool isTaken = false;
    for (size_t index = 0; index < functions.size(); ++index) {
      Value* argument = findArgument(*functions[index], name);
      if (!argument) continue;
      try {
        execution::Input input = parseArgumentValue(argument, value);
        all[index].resize(functions[index]->region().arguments().size());
        all[index][argument->index()] = std::move(input);
        isTaken = true;
      } catch (const UsageError& fault) {
        if (!refusal) refusal = fault;
      }
    }
    if (!isTaken && refusal) throw UsageError(*refusal);
    if (!isTaken) failOnName(name, functions);
  }
  for (const execution::GivenInputs& given : all)
    for (const std::optional<execution::Input>& input : given)
      if (input && input->sameAs && given[*input->sameAs] && given[*input->sameAs]->sameAs)
        throw UsageError("an argument that another one stands for needs a buffer of its own");
  return all;
}

/// The size that open dimensions and integers most likely have: the largest that was given.
int64_t suggestedSize(ValueRange arguments, Span<std::optional<execution::Input>> given) {
  int64_t size = 0;
  for (Value* argument : arguments) {
    const std::optional<execution::Input>& input = given[argument->index()];
    if (!input) continue;
    for (int64_t dim : input->shape) size = std::max(size, dim);
    if (argument->type().isIntegerOrIndex() && !input->literal.empty())
      size = std::max(size, input->literal.front());
  }
  return size > 0 && size <= execution::kMaxGeneratedElements ? size
                                                              : execution::Input::kDefaultSize;
}

bool leavesNumbersOpen(Value* argument, const std::optional<execution::Input>& given) {
  auto shaped = argument->type().as<ShapedType>();
  return !given || (shaped && !shaped.hasStaticShape() && given->shape.empty() && !given->sameAs);
}

/// The first generated inputs on which a short run does not trap; or else the very first.
std::vector<execution::Input> searchArguments(Operation& function,
                                              const execution::GivenInputs& given, uint64_t seed) {
  std::vector<execution::Parameter> parameters = execution::parametersOf(function, given);
  SymbolTables symbols;
  execution::InputSearch search(function, parameters,
                                {.seed = seed,
                                 .hasRoundFloats = true,
                                 .mayBeHuge = true,
                                 .given = given,
                                 .integers = execution::Survey(function, symbols).integers});
  search.startWith(suggestedSize(function.region().arguments(), given));
  execution::Interpreter interpreter;
  std::vector<execution::Input> first = *search.next();
  std::vector<execution::Input> inputs = first;
  for (int64_t tries = 0; tries < kTriesForArguments; ++tries, inputs = *search.next()) {
    std::optional<execution::Stop> stop =
        interpreter.run(function, inputs, {.limits = {.steps = kStepsToTryArguments}, .seed = seed})
            .stop;
    if (!stop || stop->kind != execution::StopKind::Trap) return inputs;
    // A fresh start would in time find a size of 0, and hide the trap behind a run of nothing.
    if (!search.report(stop)) break;
  }
  return first;
}

}  // namespace

Operation& entryFunction(const Invocation& invocation, Operation& module) {
  std::vector<Operation*> candidates = functionsWithBodies(invocation.scope(module));
  if (candidates.empty()) fail(invocation.scope(module).loc(), "there is no function body to run");
  std::vector<std::string_view> names;
  for (Operation* function : candidates) {
    StringAttr name = symbolName(*function);
    if (candidates.size() == 1 || (name && name.value() == "main")) return *function;
    if (name && names.size() < 8) names.push_back(name.value());
  }
  auto isPublic = [](Operation* function) { return isPublicSymbol(*function); };
  if (std::ranges::count_if(candidates, isPublic) == 1)
    return **std::ranges::find_if(candidates, isPublic);
  throw UsageError(fmt::format("there is no @main; pick a function with -f: {}{}", joined(names),
                               names.size() < candidates.size() ? ", ..." : ""));
}

RunArguments chooseArguments(Operation& function, Span<std::string> words, uint64_t seed) {
  ValueRange arguments = function.region().arguments();
  execution::GivenInputs given = parseArguments({&function}, words).front();
  given.resize(arguments.size());
  if (arguments.empty()) return {};
  RunArguments chosen{.inputs = searchArguments(function, given, seed)};
  std::vector<std::string> generated;
  for (Value* argument : arguments)
    if (leavesNumbersOpen(argument, given[argument->index()]))
      generated.push_back(
          fmt::format("{} = {}", argument->label(),
                      execution::formatInput(argument->type(), chosen.inputs[argument->index()])));
  chosen.generated = joined(generated);
  for (const execution::Parameter& parameter : execution::parametersOf(function, given))
    chosen.hasOpenSizes |= parameter.isSizeLike && !parameter.given;
  return chosen;
}

std::function<execution::GivenInputs(Operation&)> givenInputsOf(const Invocation& invocation,
                                                                Operation& module) {
  if (!invocation.flags.has("arg")) return nullptr;
  std::vector<Operation*> functions = functionsWithBodies(invocation.scope(module));
  // By place and name, which is all that a copy of a function keeps, or a transformed one.
  auto identify = [](Operation& function) {
    return std::pair(function.loc(), Attr(symbolName(function)));
  };
  return [identify, all = parseArguments(functions, invocation.flags.all("arg")),
          identities = mapToVector(functions, [&](Operation* one) { return identify(*one); })](
             Operation& function) {
    size_t index = std::ranges::find(identities, identify(function)) - identities.begin();
    bool fits = index < all.size() && all[index].size() == function.region().arguments().size();
    return fits ? all[index] : execution::GivenInputs();
  };
}

}  // namespace minir
