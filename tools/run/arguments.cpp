#include "tools/run/arguments.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

#include "analysis/execution/input_search.h"
#include "ir/float_text.h"
#include "ir/symbol_table.h"
#include "tools/lookup.h"
#include "tools/names.h"

namespace minir {
namespace {

constexpr int64_t kTriesForArguments = 40;
constexpr int64_t kStepsToTryArguments = 200'000;

/// Reads the value in one `--arg`.
class ArgumentParser {
 public:
  ArgumentParser(Value* argument, std::string_view text) : argument_(argument), text_(text) {}

  execution::Input parse() {
    std::string_view name = text_.substr(0, text_.find(':'));
    auto pattern = std::ranges::find(execution::kPatternNames, name);
    if (text_.starts_with('[')) {
      parseNestedLists();
    } else {
      if (pattern == execution::kPatternNames.end() || name == "literal") {
        input_.pattern = execution::Pattern::Literal;
        input_.literal.push_back(parseNumber(name));
      } else {
        input_.pattern =
            static_cast<execution::Pattern>(pattern - execution::kPatternNames.begin());
      }
      if (name.size() < text_.size()) parseShape(text_.substr(name.size() + 1));
    }
    if (!input_.shape.empty()) checkShape();
    return input_;
  }

 private:
  [[noreturn]] void reject(const std::string& reason) const {
    throw UsageError(fmt::format("cannot give `{}` for {} of type `{}`: {}", text_,
                                 argument_->label(), argument_->type(), reason));
  }

  int64_t parseNumber(std::string_view word) const {
    Type element = argument_->type().elementTypeOrSelf();
    execution::NumberType type = execution::NumberType::of(element);
    auto readsAs = [&](auto& number) {
      auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), number);
      return fault == std::errc() && end == word.data() + word.size();
    };
    std::optional<double> real = parseDouble(word);
    int64_t integer = 0;
    uint64_t natural = 0;
    if (type.isFloat() && real) return type.fromDouble(*real);
    if (type.width == 1 && (word == "true" || word == "false")) return word == "true" ? -1 : 0;
    if (readsAs(integer) && type.wrap(integer) == integer) return integer;
    if (readsAs(natural) && type.toUnsigned(type.wrap(natural)) == natural)
      return type.wrap(natural);
    std::vector<std::string> patterns(execution::kPatternNames.begin(),
                                      execution::kPatternNames.end());
    std::erase(patterns, "literal");
    reject(fmt::format("`{}` is not a value of `{}`{}", word, element, didYouMean(word, patterns)));
  }

  void parseShape(std::string_view text) {
    for (std::string_view size : split(text, "x"))
      input_.shape.push_back(parseInteger(size, fmt::format("a size in `{}`", text_), 0));
  }

  /// `[[1, 2], [3, 4]]`. The first list to close at each depth gives that dimension its size.
  void parseNestedLists() {
    input_.pattern = execution::Pattern::Literal;
    std::vector<int64_t> counts;  // Of the entries so far, in each open list.
    for (size_t at = 0; at < text_.size(); ++at) {
      char next = text_[at];
      if (next == ',' || next == ' ') continue;
      if (counts.empty() && at > 0) reject("there is text after the last bracket");
      if (next == ']') {
        int64_t& size = input_.shape[counts.size() - 1];
        if (size != kDynamic && size != counts.back()) reject("the rows differ in length");
        size = counts.back();
        counts.pop_back();
        continue;
      }
      if (!counts.empty()) ++counts.back();
      if (next == '[') {
        counts.push_back(0);
        if (counts.size() <= input_.shape.size()) continue;
        if (!input_.literal.empty()) reject("the rows differ in depth");
        input_.shape.push_back(kDynamic);
        continue;
      }
      if (counts.size() != input_.shape.size()) reject("the rows differ in depth");
      std::string_view word = text_.substr(at, text_.find_first_of("[], ", at) - at);
      input_.literal.push_back(parseNumber(word));
      at += word.size() - 1;
    }
    if (!counts.empty()) reject("a bracket is not closed");
  }

  void checkShape() const {
    auto type = argument_->type().as<ShapedType>();
    if (!type) reject("it has no shape");
    auto fits = [](int64_t stated, int64_t size) { return stated == kDynamic || stated == size; };
    if (type.hasRank() && !std::ranges::equal(type.shape(), input_.shape, fits))
      reject(fmt::format("the shape {} does not fit", execution::formatShape(input_.shape)));
  }

  Value* argument_;
  std::string_view text_;
  execution::Input input_;
};

/// By name, with or without its `%`, or else by position from 0.
Value* findArgument(ValueRange arguments, std::string_view name) {
  std::string label = fmt::format("{}{}", name.starts_with('%') ? "" : "%", name);
  for (Value* argument : arguments)
    if (argument->label() == label) return argument;
  for (Value* argument : arguments)
    if (fmt::format("{}", argument->index()) == name) return argument;
  auto labels = mapToVector(arguments, [](Value* argument) { return argument->label(); });
  throw UsageError(fmt::format("there is no argument `{}`{}", name, suggestion(label, labels)));
}

std::vector<std::optional<execution::Input>> parseArguments(ValueRange arguments,
                                                            Span<std::string> words) {
  std::vector<std::optional<execution::Input>> given(arguments.size());
  size_t nextPosition = 0;
  for (std::string_view word : words) {
    size_t equals = word.find('=');
    bool isNamed = equals != std::string_view::npos;
    Value* argument = findArgument(
        arguments, isNamed ? std::string(word.substr(0, equals)) : std::to_string(nextPosition++));
    given[argument->index()] =
        ArgumentParser(argument, word.substr(isNamed ? equals + 1 : 0)).parse();
  }
  return given;
}

/// What was given, with the sizes that it leaves open and all the rest taken from `generated`.
std::vector<execution::Input> overlay(std::vector<execution::Input> generated,
                                      Span<std::optional<execution::Input>> given) {
  for (size_t index = 0; index < given.size(); ++index) {
    execution::Input& input = generated[index];
    input.leavesGaps = false;
    if (!given[index]) continue;
    input.pattern = given[index]->pattern;
    input.literal = given[index]->literal;
    if (!given[index]->shape.empty()) input.shape = given[index]->shape;
  }
  return generated;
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
  return !given || (shaped && !shaped.hasStaticShape() && given->shape.empty());
}

/// The first generated inputs on which a short run does not trap; or else the very first.
std::vector<execution::Input> searchArguments(Operation& function,
                                              Span<std::optional<execution::Input>> given,
                                              uint64_t seed) {
  execution::InputSearch search(function, seed, /*hasRoundFloats=*/true);
  search.startWith(suggestedSize(function.region().arguments(), given));
  execution::Interpreter interpreter;
  std::optional<std::vector<execution::Input>> first;
  for (int64_t tries = 0; tries < kTriesForArguments; ++tries) {
    std::optional<std::vector<execution::Input>> generated = search.next();
    if (!generated) break;
    std::vector<execution::Input> inputs = overlay(*generated, given);
    if (!first) first = inputs;
    std::optional<execution::Stop> stop =
        interpreter.run(function, inputs, {.limits = {.steps = kStepsToTryArguments}, .seed = seed})
            .stop;
    if (!stop || stop->kind != execution::StopKind::Trap) return inputs;
    // A fresh start would in time find a size of 0, and hide the trap behind a run of nothing.
    if (!search.report(stop)) break;
  }
  if (first) return *first;
  std::vector<execution::Input> plain;
  for (execution::RandomBits random(seed); plain.size() < given.size();)
    plain.push_back({.seed = random.next(), .least = 1, .most = execution::Input::kDefaultSize});
  return overlay(plain, given);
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
  throw UsageError(fmt::format("there is no @main; pick a function with -f: {}{}", joined(names),
                               names.size() < candidates.size() ? ", ..." : ""));
}

RunArguments chooseArguments(Operation& function, Span<std::string> words, uint64_t seed) {
  ValueRange arguments = function.region().arguments();
  std::vector<std::optional<execution::Input>> given = parseArguments(arguments, words);
  if (arguments.empty()) return {};
  RunArguments chosen{.inputs = searchArguments(function, given, seed)};
  std::vector<std::string> generated;
  for (Value* argument : arguments)
    if (leavesNumbersOpen(argument, given[argument->index()]))
      generated.push_back(
          fmt::format("{} = {}", argument->label(),
                      execution::formatInput(argument->type(), chosen.inputs[argument->index()])));
  chosen.generated = joined(generated);
  return chosen;
}

}  // namespace minir
