#include "tools/html/page.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ir/builder.h"
#include "ir/verifier.h"
#include "tools/html/json.h"
#include "tools/html/listing.h"
#include "tools/picture/nests.h"
#include "tools/picture/svg.h"

namespace minir {
namespace {

constexpr size_t kMostNestsOnPage = 4;
constexpr size_t kLongestQuotedLine = 160;
constexpr std::string_view kDataMarker = "{{data}}";

Operation* copyOfModule(Operation& module) {
  CloneMap copies;
  return clone(module, copies);
}

/// A message with its line in the source, and that line's text.
std::string noteToJson(const Sources& sources, Location loc, std::string_view message) {
  SourcePosition place = sources.position(loc).value_or(SourcePosition());
  return jsonObject({{"line", std::to_string(place.line)},
                     {"quote", jsonString(place.lineText.substr(0, kLongestQuotedLine))},
                     {"text", jsonString(message)}});
}

std::string diagnosticToJson(const Sources& sources, const Diagnostic& diagnostic) {
  std::vector<std::string> parts = {noteToJson(sources, diagnostic.loc, diagnostic.message)};
  for (const Note& note : diagnostic.notes)
    parts.push_back(noteToJson(sources, note.loc, note.message));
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
                     {"buffers", jsonArray(mapToVector(measurement.byBuffer, buffer))}});
}

}  // namespace

PipelinePage::PipelinePage(Invocation& invocation, const SourceFile& file, Operation& module,
                           const PrintOptions& options)
    : invocation_(invocation),
      file_(file),
      options_(options),
      versions_{{copyOfModule(module), listingOf(module, options)}} {}

void PipelinePage::afterStage(const Stage&, Operation& module, Span<Diagnostic> remarks,
                              const PassContext&) {
  std::string listing = listingOf(module, options_);
  if (listing != versions_.back().listing)
    versions_.push_back({copyOfModule(module), std::move(listing)});
  stages_.push_back({versions_.size() - 1, toVector(remarks)});
  running_ = nullptr;
}

void PipelinePage::stoppedBy(const Diagnostic& error) {
  if (running_) {
    // Forcing a step that was refused for its size could take very long.
    bool isAboutOrder = error.message.find("(illegal)") != std::string::npos ||
                        error.message.find("(unknown)") != std::string::npos;
    stages_.push_back({versions_.size() - 1, {}, isAboutOrder ? tryWithForce(*running_) : nullptr});
  }
  std::vector<Diagnostic>& messages = stages_.back().messages;
  messages.insert(messages.begin(), error);
}

Operation* PipelinePage::tryWithForce(const Stage& stage) const {
  if (!stage.step) return nullptr;
  Operation* module = copyOfModule(*versions_.back().module);
  PassContext context{.force = true, .remarks = Remarks(RemarkLevel::None)};
  invocation_.context.limitNewOps(invocation_.flags.integer("max-new-ops"));
  try {
    StepArguments arguments(invocation_.scope(*module), stage.words, "");
    if (stage.step->run(arguments, context) || verify(*module)) module = nullptr;
  } catch (const Error&) {
    module = nullptr;  // It has failed for a reason that force does not lift.
  }
  invocation_.context.limitNewOps(INT64_MAX);
  return module;
}

std::vector<Operation*> PipelinePage::nestsToDraw() const {
  std::vector<Operation*> nests = nestsIn(invocation_.scope(*versions_.front().module));
  putChangedFirst(nests, *versions_.back().module);
  if (!stages_.empty() && stages_.back().forced) putChangedFirst(nests, *stages_.back().forced);
  nests.resize(std::min(nests.size(), kMostNestsOnPage));
  return nests;
}

/// Adds to `pictures`, and returns for the input and each stage the picture of each nest after it.
/// A nest that looks as it did keeps its number.
std::vector<std::vector<std::string>> PipelinePage::drawNests(
    std::vector<std::string>& pictures) const {
  std::vector<Operation*> modules = {nullptr};
  for (size_t version = 0; const StageRecord& stage : stages_) {
    bool isNew = std::exchange(version, stage.version) != stage.version;
    modules.push_back(isNew ? versions_[version].module : stage.forced);
  }
  Operation* last = modules.back() ? modules.back() : versions_.back().module;

  std::vector<std::vector<std::string>> numbers(modules.size());
  for (Operation* nest : nestsToDraw()) {
    Plane plane = mostTellingPlane(planesOf(*nest), stages_.empty() ? nullptr : last);
    std::string title = fmt::format("at line {}", invocation_.context.sources().line(nest->loc()));
    for (size_t index = 0; index < modules.size(); ++index) {
      if (index == 0 || modules[index]) {
        std::string svg =
            jsonString(toSvg(traceIterations(plane, modules[index]), title, LegendPlace::Below));
        if (index == 0 || svg != pictures.back()) pictures.push_back(std::move(svg));
      }
      numbers[index].push_back(std::to_string(pictures.size() - 1));
    }
  }
  return numbers;
}

std::string PipelinePage::toHtml(Span<StageCheck> checks, Span<CacheMeasurement> misses) const {
  auto message = [&](const Diagnostic& diagnostic) {
    return diagnosticToJson(invocation_.context.sources(), diagnostic);
  };
  std::vector<std::string> pictures, stages;
  std::vector<std::vector<std::string>> drawn = drawNests(pictures);
  // The input comes first, as a stage that does nothing.
  for (size_t index = 0; index <= stages_.size(); ++index) {
    const StageRecord& stage = index == 0 ? StageRecord() : stages_[index - 1];
    stages.push_back(jsonObject({
        {"title", jsonString(index == 0 ? "input" : invocation_.stages[index - 1].title)},
        {"version", std::to_string(stage.version)},
        {"messages", jsonArray(mapToVector(stage.messages, message))},
        {"pictures", jsonArray(drawn[index])},
        {"check", index > 0 && index <= checks.size() ? checkToJson(checks[index - 1]) : "null"},
        {"misses", index < misses.size() ? missesToJson(misses[index]) : "null"},
    }));
  }
  auto title = [](const Stage& stage) { return jsonString(stage.title); };
  std::string data = jsonObject({
      {"file", jsonString(file_.name)},
      {"isForced", invocation_.flags.flag("force") ? "true" : "false"},
      {"cache", jsonString(invocation_.flags.text("cache"))},
      {"stages", jsonArray(stages)},
      {"notRun",
       jsonArray(mapToVector(Span<Stage>(invocation_.stages).dropFront(stages_.size()), title))},
      {"versions",
       jsonArray(mapToVector(versions_, [](const Version& each) { return each.listing; }))},
      {"pictures", jsonArray(pictures)},
  });
  std::string html(kPageTemplate);
  return html.replace(html.find(kDataMarker), kDataMarker.size(), data);
}

}  // namespace minir
