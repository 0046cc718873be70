#include "tools/stages.h"

#include "tools/names.h"

namespace minir {
namespace {

/// Reads `anchor(element, ...)`, where an element is `pass`, `pass{options}` or another anchor.
class PassPipelineReader {
 public:
  PassPipelineReader(const Registry& registry, std::string_view text)
      : registry_(registry), text_(text) {}

  std::vector<Stage> read() {
    std::vector<std::string> anchors{std::string(name())};
    if ((anchors[0] != "builtin.module" && anchors[0] != "any") || !accept('('))
      throw UsageError("--pass-pipeline must have the form `builtin.module(...)`");
    std::vector<Stage> stages;
    while (!anchors.empty()) {
      std::string_view word = name();
      if (!word.empty() && accept('(')) {
        anchors.emplace_back(word);
        continue;
      }
      if (!word.empty()) {
        const Pass& pass = pickRow(registry_.passes, word, "pass");
        stages.push_back(passStage(pass, accept('{') ? options() : ""));
        stages.back().anchors.assign(anchors.begin() + 1, anchors.end());
      }
      while (!anchors.empty() && accept(')')) anchors.pop_back();
      if (!anchors.empty() && !accept(',')) failAtRest("`,` or `)`");
    }
    if (text_.find_first_not_of(kBlanks) != std::string_view::npos) failAtRest("the end");
    return stages;
  }

 private:
  std::string_view options() {
    size_t end = 0;
    for (int depth = 1; depth > 0; ++end) {
      if (end == text_.size()) throw UsageError("--pass-pipeline has a `{` that is not closed");
      if (text_[end] == '{') ++depth;
      if (text_[end] == '}') --depth;
    }
    return take(end).substr(0, end - 1);
  }

  std::string_view take(size_t count) {
    std::string_view taken = text_.substr(0, count);
    text_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view name() {
    take(text_.find_first_not_of(kBlanks));
    return take(text_.find_first_of("(){}, \t\r\n"));
  }
  bool accept(char c) {
    take(text_.find_first_not_of(kBlanks));
    return text_.starts_with(c) && !take(1).empty();
  }
  [[noreturn]] void failAtRest(std::string_view expected) const {
    throw UsageError(
        fmt::format("expected {} in --pass-pipeline, {}", expected,
                    text_.empty() ? "which ends too soon" : fmt::format("at `{}`", text_)));
  }

  static constexpr std::string_view kBlanks = " \t\r\n";
  const Registry& registry_;
  std::string_view text_;
};

/// Splits at white space, except around a comma: `%i, %j` is one word.
std::vector<std::string> wordsOfStep(std::string_view text) {
  std::vector<std::string> words;
  for (std::string_view word : split(text, " \t\r\n")) {
    if (!words.empty() && (words.back().ends_with(',') || word.starts_with(',')))
      words.back() += word;
    else
      words.emplace_back(word);
  }
  return words;
}

}  // namespace

Stage passStage(const Pass& pass, std::string_view options) {
  std::string flag = fmt::format("--{}", pass.name);
  Stage stage{.title = flag, .pass = &pass, .options = OptionValues(pass.options, flag)};
  stage.options.parse(options);
  std::string_view quote = options.find(' ') == std::string_view::npos ? "" : "\"";
  if (!options.empty()) stage.title += fmt::format("={0}{1}{0}", quote, options);
  return stage;
}

std::vector<Stage> parsePassPipeline(const Registry& registry, std::string_view text) {
  return PassPipelineReader(registry, text).read();
}

std::vector<Stage> parseSteps(const Registry& registry, std::string_view text) {
  return mapToVector(split(text, ";"), [&](std::string_view stepText) {
    std::vector<std::string> words = wordsOfStep(stepText);
    return Stage{.title = std::string(stepText),
                 .step = &pickRow(registry.steps, words.front(), "step"),
                 .words = {words.begin() + 1, words.end()}};
  });
}

}  // namespace minir
