#include "tools/html/page.h"

#include <array>
#include <utility>

#include "tools/html/json.h"
#include "tools/html/nests.h"
#include "tools/html/places.h"
#include "tools/native/emit.h"
#include "tools/pipeline.h"
#include "tools/show/lifetimes.h"

namespace minir {
namespace {

constexpr size_t kMostBytesOfC = 200'000;
constexpr size_t kLongestQuotedLine = 160;
constexpr std::string_view kDataMarker = "{{data}}";

/// A message with its line in the source, that line's text, and its line `at` in the listing.
std::string noteToJson(const Sources& sources, Location loc, std::string_view message, int64_t at) {
  SourcePosition place = sources.position(loc).value_or(SourcePosition());
  return jsonObject({{"line", std::to_string(place.line)},
                     {"at", std::to_string(at)},
                     {"quote", jsonString(place.lineText.substr(0, kLongestQuotedLine))},
                     {"text", jsonString(message)}});
}

std::string diagnosticToJson(const Sources& sources, const Diagnostic& diagnostic,
                             const MessageLines& lines) {
  std::vector<std::string> parts = {
      noteToJson(sources, diagnostic.loc, diagnostic.message, lines[0])};
  for (const Note& note : diagnostic.notes)
    parts.push_back(noteToJson(sources, note.loc, note.message, lines[parts.size()]));
  std::string_view kind = diagnostic.severity == Severity::Error     ? "error"
                          : diagnostic.severity == Severity::Warning ? "warning"
                          : isRefusalRemark(diagnostic)              ? "refusal"
                                                                     : "remark";
  return jsonObject({{"kind", jsonString(kind)},
                     {"parts", jsonArray(parts)},
                     {"help", jsonString(diagnostic.help)}});
}

std::string checkToJson(const StageCheck& check) {
  constexpr std::array<std::string_view, 3> kVerdictNames = {"same", "different", "unchecked"};
  std::vector<std::string> details;
  for (const execution::FunctionComparison& function : check.functions)
    if (function.verdict == execution::Verdict::NotChecked)
      details.push_back(jsonString(fmt::format("{} is {}", function.name, function.summary)));
  return jsonObject({{"verdict", jsonString(kVerdictNames[static_cast<size_t>(check.verdict)])},
                     {"summary", jsonString(check.summary)},
                     {"details", jsonArray(details)}});
}

std::string missesToJson(const CacheMeasurement& measurement) {
  auto buffer = [](const execution::CacheCounts& counts) {
    return fmt::format("[{},{}]", jsonString(counts.buffer), counts.misses);
  };
  return jsonObject({{"function", jsonString(measurement.function)},
                     {"failure", jsonString(measurement.failure)},
                     {"accesses", std::to_string(measurement.total.accesses)},
                     {"total", std::to_string(measurement.total.misses)},
                     {"deeper", fmt::format("[{}]", joined(measurement.deeperMisses, ","))},
                     {"buffers", jsonArray(mapToVector(measurement.byBuffer, buffer))}});
}

std::string timeToJson(const native::StageTime& stage) {
  return jsonObject({{"failure", jsonString(stage.failure)},
                     {"seconds", fmt::format("{}", stage.time.seconds)},
                     {"duration", jsonString(stage.time.duration())},
                     {"method", jsonString(stage.time.method())},
                     {"speedUp", fmt::format("{}", stage.speedUp)}});
}

std::string pictureToJson(const NestPictures::Picture& picture) {
  return jsonObject({{"svg", jsonString(picture.svg)},
                     {"notes", jsonArray(mapToVector(picture.notes, jsonString))}});
}

/// The program as C, or why it cannot be written so. Weights are cut off.
std::string cToJson(Operation& module) {
  try {
    std::string text = native::emitC(module);
    if (text.size() > kMostBytesOfC)
      text = text.substr(0, kMostBytesOfC) + "\n// ... `minir emit` writes the rest.";
    return jsonObject({{"text", jsonString(text)}});
  } catch (const Error& error) {
    return jsonObject({{"failure", jsonString(error.diagnostic().message)}});
  }
}

}  // namespace

PipelinePage::PipelinePage(const Invocation& invocation, const SourceFile& file, Operation& module,
                           const PrintOptions& options)
    : invocation_(invocation),
      file_(file),
      options_(options),
      versions_{{&snapshot(module), listingOf(module, options)}},
      entries_(1) {}

void PipelinePage::endStage(Operation& module, std::vector<Diagnostic> remarks) {
  std::string listing = listingOf(module, options_);
  if (listing != versions_.back().listing)
    versions_.push_back({&snapshot(module), std::move(listing)});
  current().version = versions_.size() - 1;
  current().messages = std::move(remarks);
}

void PipelinePage::stoppedBy(const Diagnostic& error) {
  Entry& entry = current();
  entry.messages.insert(entry.messages.begin(), error);
  // Forcing a step that was refused for its size could take very long.
  bool isAboutOrder = error.message.find("(illegal)") != std::string::npos ||
                      error.message.find("(unknown)") != std::string::npos;
  if (isRefusalRemark(error) && isAboutOrder && entry.stage && entry.stage->step)
    entry.forced = tryWithForce(invocation_, *entry.stage, *versions_.back().module);
}

std::vector<Operation*> PipelinePage::newModules() const {
  std::vector<Operation*> modules{versions_.front().module};
  for (size_t index = 1; index < entries_.size(); ++index) {
    const Entry& entry = entries_[index];
    bool isNew = entry.version != entries_[index - 1].version;
    modules.push_back(isNew ? versions_[entry.version].module : entry.forced);
  }
  return modules;
}

std::string PipelinePage::messagesToJson(const Entry& entry, Operation& before) const {
  std::vector<std::string> messages;
  for (const MessageLines& lines :
       placeMessages(invocation_, file_, entry.stage, before, options_, entry.messages))
    messages.push_back(
        diagnosticToJson(invocation_.context.sources(), entry.messages[messages.size()], lines));
  return jsonArray(messages);
}

std::string PipelinePage::toHtml() const {
  NestPictures nests = drawNests(invocation_.scope(*versions_.front().module), newModules(),
                                 static_cast<size_t>(invocation_.flags.integer("html-nests")));
  auto pair = [](NestPictures::Pair each) {
    return fmt::format("[{},{}]", each.before, each.after);
  };
  std::vector<std::string> stages;
  for (size_t version = 0; const Entry& entry : entries_) {
    Operation& before = *versions_[std::exchange(version, entry.version)].module;
    stages.push_back(jsonObject({
        {"title", jsonString(entry.stage ? entry.stage->title : "input")},
        {"version", std::to_string(entry.version)},
        {"messages", messagesToJson(entry, before)},
        {"pictures", jsonArray(mapToVector(nests.byStage[stages.size()], pair))},
        {"check", entry.check ? checkToJson(*entry.check) : "null"},
        {"misses", entry.misses ? missesToJson(*entry.misses) : "null"},
        {"time", entry.time ? timeToJson(*entry.time) : "null"},
    }));
  }
  Span<Stage> notRun = Span<Stage>(invocation_.stages).dropFront(entries_.size() - 1);
  auto title = [](const Stage& stage) { return jsonString(stage.title); };
  auto listing = [](const Version& version) { return version.listing; };
  auto lifetimes = [&](const Version& version) {
    return jsonString(drawLifetimes(invocation_.scope(*version.module)));
  };
  std::string data = jsonObject({
      {"file", jsonString(file_.name)},
      {"isForced", invocation_.flags.flag("force") ? "true" : "false"},
      {"cache", jsonString(joined(invocation_.flags.all("cache"), " --cache "))},
      {"stages", jsonArray(stages)},
      {"notRun", jsonArray(mapToVector(notRun, title))},
      {"versions", jsonArray(mapToVector(versions_, listing))},
      {"c", jsonArray(mapToVector(
                versions_, [](const Version& version) { return cToJson(*version.module); }))},
      {"lifetimes", jsonArray(mapToVector(versions_, lifetimes))},
      {"pictures", jsonArray(mapToVector(nests.pictures, pictureToJson))},
  });
  std::string html(kPageTemplate);
  return html.replace(html.find(kDataMarker), kDataMarker.size(), data);
}

}  // namespace minir
