#include "tools/stages.h"

#include <algorithm>

#include "tools/mlir_passes.h"
#include "tools/names.h"

namespace minir {
namespace {

const Pass& pickPass(const Registry& registry, std::string_view name) {
  if (!findRow(registry.passes, name)) failIfPassOfMlir(name);
  return pickRow(registry.passes, name, "pass");
}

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
        const Pass& pass = pickPass(registry_, word);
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

/// A no-break space from a web page looks like a blank, so a message has to say what it is.
void requirePlainAscii(std::string_view text) {
  for (unsigned char byte : text)
    if ((byte < ' ' && byte != '\t') || byte > '~')
      throw UsageError(fmt::format(
          "unexpected byte 0x{:02X}; outside comments, a step must be plain ASCII", byte));
}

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

/// `unroll %i 4`, `@main: unroll %i 4`, or a pass, as in `--affine-loop-tile="tile-size=8"`.
Stage parseStep(const Registry& registry, std::string_view text) {
  size_t colon = text.starts_with('@') ? text.find(':') : std::string_view::npos;
  bool namesFunction = colon != std::string_view::npos;
  std::string_view step = namesFunction ? text.substr(colon + 1) : text;
  if (text.starts_with('#')) throw UsageError("a comment starts with `//`");
  requirePlainAscii(step);
  for (std::string_view word : split(text, " \t"))
    if (word.starts_with("--") && word.data() != text.data())
      throw UsageError(fmt::format("expected `;` or a new line before `{}`", word));
  if (text.starts_with("--")) {
    size_t equals = std::min(text.find('='), text.size());
    std::string_view options = text.substr(std::min(equals + 1, text.size()));
    if (options.size() > 1 && (options[0] == '"' || options[0] == '\'') &&
        options.ends_with(options[0]))
      options = options.substr(1, options.size() - 2);
    return passStage(pickPass(registry, text.substr(2, equals - 2)), options);
  }
  std::vector<std::string> words = wordsOfStep(step);
  if (words.empty()) throw UsageError(fmt::format("expected a step after `{}`", text));
  return {.title = std::string(text),
          .step = &pickRow(registry.steps, words.front(), "step"),
          .words = {words.begin() + 1, words.end()},
          .function = std::string(namesFunction ? text.substr(0, colon) : "")};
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

std::string describePipeline(Span<Stage> stages) {
  std::string text = "builtin.module(\n";
  auto numPasses = std::ranges::count_if(stages, &Stage::pass);
  for (const Stage& stage : stages) {
    if (!stage.pass) {
      text += fmt::format("  // step: {}\n", stage.title);
      continue;
    }
    std::vector<std::string> settings;
    for (const Option& option : stage.pass->options) {
      std::string_view value = stage.options.text(option.name);
      if (option.type == OptionType::Flag)
        value = stage.options.flag(option.name) ? "true" : "false";
      if (!value.empty()) settings.push_back(fmt::format("{}={}", option.name, value));
    }
    std::string pass(stage.pass->name);
    if (!settings.empty()) pass += fmt::format("{{{}}}", joined(settings, " "));
    for (size_t depth = stage.anchors.size(); depth-- > 0;)
      pass = fmt::format("{}({})", stage.anchors[depth], pass);
    text += fmt::format("  {}{}\n", pass, --numPasses > 0 ? "," : "");
  }
  return text + ")\n";
}

std::vector<Stage> parseSteps(const Registry& registry, std::string_view text,
                              const SourceFile* script) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::vector<Stage> stages;
  for (std::string_view line : split(text, "\r\n")) {
    size_t slashes = std::min(line.find("//"), line.size());
    for (std::string_view step : split(line.substr(0, slashes), ";")) {
      Location loc = script ? script->locationOf(step.data()) : Location();
      try {
        stages.push_back(parseStep(registry, step));
      } catch (UsageError& wrong) {
        wrong.loc = loc;
        throw;
      }
      stages.back().loc = loc;
      size_t comment = std::min(line.find_first_not_of("/ \t", slashes), line.size());
      stages.back().comment = line.substr(comment);
    }
  }
  return stages;
}

}  // namespace minir
