// `minir opt`: read, transform, print. Between the stages come the flags that watch them.
#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include "ir/platform/thread.h"
#include "parser/printer.h"
#include "tools/command.h"
#include "tools/commands/expected_diagnostics.h"
#include "tools/html/page.h"
#include "tools/native/stopwatch.h"
#include "tools/pipeline.h"
#include "tools/render/table.h"
#include "tools/run/check.h"
#include "tools/run/flags.h"

namespace minir {
namespace {

constexpr std::string_view kSplitMarker = "// -----";
/// Reading has one thread, so more than these would gain next to nothing.
constexpr unsigned kMostThreads = 8;

/// The parts of `text` between the markers that end a line.
std::vector<std::string_view> splitAtMarkers(std::string_view text) {
  std::vector<std::string_view> parts;
  size_t start = 0;
  for (size_t at = 0; (at = text.find(kSplitMarker, at)) != std::string_view::npos; ++at) {
    size_t next = text.find_first_not_of(" \t", at + kSplitMarker.size());
    if (next != std::string_view::npos && text[next] != '\n' && text[next] != '\r') continue;
    parts.push_back(text.substr(start, at - start));
    start = at + kSplitMarker.size();
  }
  parts.push_back(text.substr(start));
  return parts;
}

/// `--mlir-timing`: how long each part of a run took, with the counters that passes keep.
class Timing {
 public:
  void start() { started_ = std::chrono::steady_clock::now(); }
  /// Records the time since `start`.
  void stop(std::string title, std::vector<std::pair<std::string, int64_t>> counters = {}) {
    std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started_;
    parts_.push_back({std::move(title), taken.count(), std::move(counters)});
    total_ += taken.count();
  }

  std::string report() const {
    Table table;
    auto addTime = [&](double seconds, const std::string& title) {
      table.addRow({fmt::format("{:.4f} s", seconds),
                    fmt::format("{:5.1f}%", total_ > 0 ? 100 * seconds / total_ : 0), title});
    };
    for (const Part& part : parts_) {
      addTime(part.seconds, part.title);
      for (const auto& [name, count] : part.counters)
        table.addRow({"", "", fmt::format("  {}: {}", name, count)});
    }
    addTime(total_, "total");
    return "Wall time, with verification after each part:\n" + table.render(2);
  }

 private:
  struct Part {
    std::string title;
    double seconds = 0;
    std::vector<std::pair<std::string, int64_t>> counters;
  };

  std::chrono::steady_clock::time_point started_;
  std::vector<Part> parts_;
  double total_ = 0;
};

class OptRun {
 public:
  OptRun(const Invocation& invocation, const SourceFile& file)
      : invocation_(invocation),
        flags_(invocation.flags),
        output_(flags_.has("o") ? flags_.text("o") : "-"),
        file_(file) {}

  ExitStatus run() {
    ExitStatus status = kDone;
    if (flags_.flag("split-input-file"))
      status = processEachPart();
    else
      process(file_.text, [&](TextSource result) { invocation_.write(output_, result); });
    if (flags_.flag("mlir-timing")) invocation_.console.err(timing_.report());
    return status;
  }

 private:
  /// A part that fails is reported and left out, and the rest go on.
  ExitStatus processEachPart() {
    ExitStatus status = kDone;
    std::vector<std::string> results;
    for (std::string_view part : splitAtMarkers(file_.text)) {
      std::string& text = results.emplace_back();
      try {
        process(part,
                [&](TextSource result) { result([&](std::string_view piece) { text += piece; }); });
      } catch (const Error& fault) {
        invocation_.report(fault.diagnostic());
        status = kFailed;
      }
    }
    if (status == kDone || output_ == "-")
      invocation_.write(output_, joined(results, fmt::format("{}\n", kSplitMarker)));
    return status;
  }

  void process(std::string_view text, FunctionRef<void(TextSource)> deliver) {
    timing_.start();
    ParsedModule parsed = invocation_.parse(file_, text);
    timing_.stop("parse");

    Operation& module = *parsed.module;
    PrintOptions options{
        .renumber = flags_.flag("renumber"),
        .generic = flags_.flag("mlir-print-op-generic"),
        .localScope = flags_.flag("mlir-print-local-scope"),
        .locations = flags_.flag("mlir-print-debuginfo"),
        .aliases = parsed.aliases,
        .mostElements =
            flags_.optionalInteger("mlir-elide-elementsattrs-if-larger").value_or(INT64_MAX),
        .externalResources = parsed.externalResources};
    if (flags_.has("html"))
      transformWithPage(module, options);
    else
      transform(module, options, nullptr);

    timing_.start();
    deliver([&](TextSink sink) { print(module, options, sink); });
    timing_.stop("print");
  }

  /// The page is wanted most of all when something has gone wrong.
  void transformWithPage(Operation& module, const PrintOptions& options) {
    PipelinePage page(invocation_, file_, module, options);
    try {
      transform(module, options, &page);
    } catch (const Error& error) {
      page.stoppedBy(error.diagnostic());
      invocation_.write(flags_.text("html"), page.toHtml());
      throw;
    }
    invocation_.write(flags_.text("html"), page.toHtml());
  }

  void transform(Operation& module, const PrintOptions& options, PipelinePage* page) {
    PipelineChecker checker(invocation_, module, session_.comparingExecutors());
    CacheProfiler profiler(invocation_);
    auto countMisses = [&](std::string_view when) {
      std::optional<CacheMeasurement> misses = profiler.measure(module, when);
      if (page) page->current().misses = std::move(misses);
    };
    countMisses("at the start");
    native::Stopwatch stopwatch(invocation_, session_);
    auto takeTime = [&](const Stage* stage) {
      std::optional<native::StageTime> time = stopwatch.measure(module, stage);
      if (page) page->current().time = std::move(time);
    };
    takeTime(nullptr);

    Pipeline pipeline(invocation_, /*keepsAllRemarks=*/page || flags_.flag("check"));
    for (const Stage& stage : invocation_.stages) {
      Operation* before = flags_.flag("check") ? &snapshot(module) : nullptr;
      if (page) page->beginStage(stage);
      if (flags_.flag("mlir-print-ir-before-all")) dump("before", stage, toString(module, options));
      std::string unchanged =
          flags_.flag("mlir-print-ir-after-change") ? toString(module, options) : "";
      timing_.start();
      StageOutcome outcome = pipeline.run(stage, module);
      timing_.stop(stage.title, std::move(outcome.counters));

      if (page) page->endStage(module, outcome.remarks);
      if (flags_.flag("mlir-print-ir-after-all") || flags_.flag("mlir-print-ir-after-change"))
        if (std::string text = toString(module, options); text != unchanged)
          dump("after", stage, text);
      countMisses(fmt::format("after `{}`", stage.title));
      takeTime(&stage);
      if (!before) continue;
      StageCheck check = checker.check(stage, *before, module, outcome.remarks);
      before->erase();
      if (page) page->current().check = check;
      checker.report(stage, check);
    }
    pipeline.finish();
    if (flags_.flag("check")) checker.finish();
    if (flags_.has("save-script")) invocation_.write(flags_.text("save-script"), pipeline.script());
  }

  void dump(std::string_view when, const Stage& stage, std::string_view text) const {
    invocation_.console.err(fmt::format("// ----- {} {}\n{}", when, stage.title, text));
  }

  const Invocation& invocation_;
  const OptionValues& flags_;
  std::string_view output_;
  const SourceFile& file_;
  Timing timing_;
  native::Session session_{invocation_, flags_.flag("time")};
};

ExitStatus runExpectingDiagnostics(const Invocation& plain, const SourceFile& file) {
  ExpectedDiagnostics expected(plain.console, file, plain.flags.text("verify-diagnostics"));
  Invocation invocation{plain.registry, plain.context,   expected,
                        plain.flags,    plain.arguments, plain.stages};
  try {
    OptRun(invocation, file).run();
  } catch (const Error& fault) {
    invocation.report(fault.diagnostic());
  }
  return expected.finish(plain.context.sources()) ? kDone : kFailed;
}

/// Some flags only tell another how to work.
void warnOfIdleFlags(const Invocation& invocation) {
  const OptionValues& flags = invocation.flags;
  auto warnOf = [&](Span<std::string_view> names, std::string_view missing) {
    for (std::string_view name : names)
      if (flags.has(name))
        invocation.report({.severity = Severity::Warning,
                           .message = fmt::format("--{} does nothing without {}", name, missing)});
  };
  if (!flags.has("html")) warnOf({"html-nests"}, "--html");
  if (flags.flag("check")) return;
  warnOf({"trials", "tolerance"}, "--check");
  if (flags.has("cache")) return;
  warnOf({"max-heap", "max-stack", "max-call-depth"}, "--check or --cache");
  if (!flags.flag("time")) warnOf({"arg", "seed", "max-steps"}, "--check, --cache or --time");
}

ExitStatus runOpt(const Invocation& invocation) {
  if (invocation.flags.flag("native") && !invocation.flags.flag("check") &&
      !invocation.flags.flag("time"))
    throw UsageError("--native says how --check runs the program, and does nothing without it");
  if (invocation.flags.has("html") && invocation.flags.flag("split-input-file"))
    throw UsageError("--html shows one program, so it does not go with --split-input-file");
  warnOfIdleFlags(invocation);
  if (invocation.flags.flag("dump-pass-pipeline"))
    invocation.console.err(fmt::format("Pass Manager with {} passes:\n{}\n",
                                       std::ranges::count_if(invocation.stages, &Stage::pass),
                                       describePipeline(invocation.stages)));
  if (!invocation.flags.flag("mlir-disable-threading"))
    invocation.context.setThreads(std::min(platform::numUsefulThreads(), kMostThreads));
  const SourceFile& file = invocation.read(invocation.arguments.front());
  if (invocation.flags.has("verify-diagnostics")) return runExpectingDiagnostics(invocation, file);
  return OptRun(invocation, file).run();
}

}  // namespace

Command optCommand() {
  std::vector<Option> files{
      outputFileOption("o", "write here; on any failure, the file stays as it was"),
      outputFileOption("save-script", "write the steps that were applied, with their reasons"),
      functionFlag(),
  };
  std::vector<Option> watching{
      flagOption("check", "run the program before and after each pass or step"),
      outputFileOption("html", "write the whole pipeline as one page"),
      integerOption("html-nests", "draw the iterations of at most this many nests there", "4", 0,
                    64),
      cacheFlag(),
      native::timeFlag(),
  };
  std::vector<Option> fromMlir{
      flagOption("renumber", "print what mlir-opt would, not the source's names"),
      flagOption("mlir-print-op-generic", "print every op in generic form"),
      flagOption("mlir-print-local-scope", "print no aliases"),
      flagOption("mlir-print-debuginfo", "print locations"),
      integerOption("mlir-elide-elementsattrs-if-larger", "print no constant of more elements"),
      flagOption("mlir-print-ir-before-all", "print the program before each pass or step"),
      flagOption("mlir-print-ir-after-all", "print the program after each pass or step"),
      flagOption("mlir-print-ir-after-change", "print it after each one that changes it"),
      flagOption("dump-pass-pipeline", "print the passes with all their options"),
      choiceOption("verify-diagnostics", "check the file's `expected-error` comments",
                   {"", "all", "only-expected", "any-text"}),
      flagOption("mlir-timing", "report the time of each pass, and its counters"),
      flagOption("split-input-file", "treat the parts between `// -----` lines separately"),
      flagOption("mlir-disable-threading", "use one thread; the output is the same"),
      // minir always does what these ask for. With no help, they share a line of `--help`.
      flagOption("allow-unregistered-dialect", ""),
      flagOption("verify-each", ""),
      flagOption("mlir-print-ir-module-scope", ""),
  };
  return {.name = "opt",
          .usage = "[FILE] [passes] [-e STEPS]",
          .summary = "transform and print",
          .flags = joinFlags({files, pipelineFlags(), watching, comparisonFlags(),
                              native::nativeFlags(), fromMlir}),
          .takesStages = true,
          .run = runOpt,
          .readsStandardInput = true};
}

}  // namespace minir
