// The entry to minir in the browser. worker.js puts the words of a request in one file, with a zero
// byte after each, and reads the answer, as JSON, from another. engine.js has the answers' types.
//
//   minir WORD...                          the command itself
//   catalog                                its steps, passes, topics and flags
//   inspect PROGRAM SCRIPT FLAG...         see edited_program.h
//   offer PROGRAM SCRIPT NAME LINE FLAG...
#include <string>
#include <string_view>
#include <vector>

#include "tools/commands/command_line.h"
#include "tools/files.h"
#include "tools/html/json.h"
#include "tools/playground/edited_program.h"

namespace minir {
namespace {

/// Keeps both streams together, as a terminal shows them.
class Screen final : public Console {
 public:
  void out(std::string_view more) override {
    constexpr size_t kMostBytes = 32 << 20;
    if (text.size() + more.size() > kMostBytes)
      fail({}, "the output passes the playground's limit, 32 MiB");
    text += more;
  }
  void err(std::string_view more) override { text += more; }
  std::string readStandardInput() override { return ""; }

  std::string text;
};

std::string runOnScreen(const Registry& registry, Span<std::string> words) {
  Screen screen;
  int status = runCommandLine(registry, words, screen);
  return jsonObject({{"status", std::to_string(status)}, {"text", jsonString(screen.text)}});
}

std::string optionsToJson(Span<Option> options) {
  return jsonArray(mapToVector(options, [](const Option& option) {
    return jsonObject({{"name", jsonString(option.name)},
                       {"summary", jsonString(option.help)},
                       {"standsAlone", fmt::to_string(option.standsAlone())},
                       {"isOutputFile", fmt::to_string(option.isOutputFile)}});
  }));
}

std::string catalogOf(const Registry& registry) {
  auto row = [](const auto& each, std::string_view key, const std::string& value) {
    return jsonObject(
        {{"name", jsonString(each.name)}, {"summary", jsonString(each.summary)}, {key, value}});
  };
  auto step = [&](const Step& each) { return row(each, "usage", jsonString(each.usage)); };
  auto pass = [&](const Pass& each) { return row(each, "options", optionsToJson(each.options)); };
  auto command = [&](const Command& each) { return row(each, "flags", optionsToJson(each.flags)); };
  auto topic = [&](const Topic& each) {
    return row(each, "hasPicture", fmt::to_string(each.writeSvg != nullptr));
  };
  return jsonObject({{"steps", jsonArray(mapToVector(registry.steps, step))},
                     {"passes", jsonArray(mapToVector(registry.passes, pass))},
                     {"topics", jsonArray(mapToVector(registry.topics, topic))},
                     {"commands", jsonArray(mapToVector(commands(), command))}});
}

std::string answerTo(const Registry& registry, Span<std::string> words) {
  if (words[0] == "minir") return runOnScreen(registry, words.dropFront());
  if (words[0] == "catalog") return catalogOf(registry);
  if (words[0] == "inspect")
    return EditedProgram(registry, words[1], words[2], words.dropFront(3)).describe();
  return EditedProgram(registry, words[1], words[2], words.dropFront(5)).offer(words[3], words[4]);
}

}  // namespace

extern "C" void answerRequest() {
  static const Registry registry = builtinRegistry();
  std::vector<std::string> words(1);
  for (char c : readFile("/request"))
    if (c == '\0')
      words.emplace_back();
    else
      words.back() += c;
  words.pop_back();
  writeFile("/answer", answerTo(registry, words));
}

}  // namespace minir
