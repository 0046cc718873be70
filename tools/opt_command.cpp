// `minir opt`: read, transform, print.
#include <optional>
#include <string>
#include <utility>

#include "parser/printer.h"
#include "tools/command.h"
#include "tools/files.h"
#include "tools/html/page.h"
#include "tools/pipeline.h"
#include "tools/run/check.h"
#include "tools/run/flags.h"
#include "tools/timing.h"

namespace minir {
namespace {

constexpr std::string_view kSplitMarker = "// -----";

/// The parts of `text` between lines that start with the marker.
std::vector<std::string_view> splitAtMarkers(std::string_view text) {
  std::vector<std::string_view> parts;
  size_t start = 0;
  for (size_t at = 0; (at = text.find(kSplitMarker, at)) != std::string_view::npos; ++at) {
    std::string_view line = text.substr(at, text.find('\n', at) - at);
    if (line.find_first_not_of(" \t\r", kSplitMarker.size()) != std::string_view::npos) continue;
    parts.push_back(text.substr(start, at - start));
    start = at + kSplitMarker.size();
  }
  parts.push_back(text.substr(start));
  return parts;
}

/// `--mlir-print-ir-after-all`
class StagePrinter final : public StageObserver {
 public:
  StagePrinter(Console& console, const PrintOptions& options)
      : console_(console), options_(options) {}

  void afterStage(const Stage& stage, Operation& module, Span<Diagnostic>,
                  const PassContext&) override {
    console_.err(fmt::format("// ----- after {}\n", stage.title));
    print(module, options_, [&](std::string_view text) { console_.err(text); });
  }

 private:
  Console& console_;
  const PrintOptions& options_;
};

class OptRun {
 public:
  explicit OptRun(Invocation& invocation) : invocation_(invocation), flags_(invocation.flags) {}

  ExitStatus run() {
    if (flags_.has("html") && flags_.flag("split-input-file"))
      throw UsageError("--html shows one program, so it does not go with --split-input-file");
    const SourceFile& file = invocation_.read(invocation_.arguments.front());
    ExitStatus status = kDone;
    if (flags_.flag("split-input-file"))
      status = processEachPart(file);
    else
      process(file, file.text);
    if (output_ && status == kDone) output_->commit();
    if (flags_.flag("mlir-timing")) invocation_.console.err(timing_.report());
    return status;
  }

 private:
  /// A part that fails is reported and left out, and the rest go on.
  ExitStatus processEachPart(const SourceFile& file) {
    ExitStatus status = kDone;
    std::string separator;
    // An open output file holds interrupts back, so it waits for the work on all parts.
    if (writesFile()) pending_.emplace();
    for (std::string_view part : splitAtMarkers(file.text)) {
      write(std::exchange(separator, fmt::format("{}\n", kSplitMarker)));
      try {
        process(file, part);
      } catch (const Error& fault) {
        invocation_.console.report(invocation_.context.sources(), fault.diagnostic());
        status = kFailed;
      }
    }
    if (pending_ && status == kDone) write(*std::exchange(pending_, std::nullopt));
    return status;
  }

  void process(const SourceFile& file, std::string_view text) {
    timing_.start();
    OrError<ParsedModule> parsed = parseModule(invocation_.context, file, text);
    if (!parsed) throw Error(std::move(parsed.failure()));
    timing_.stop("parse");

    PrintOptions options{.renumber = flags_.flag("renumber"),
                         .generic = flags_.flag("mlir-print-op-generic"),
                         .localScope = flags_.flag("mlir-print-local-scope"),
                         .locations = flags_.flag("mlir-print-debuginfo"),
                         .aliases = parsed->aliases};
    transform(file, *parsed->module, options);

    timing_.start();
    print(*parsed->module, options, [&](std::string_view piece) { write(piece); });
    timing_.stop("print");
  }

  void transform(const SourceFile& file, Operation& module, const PrintOptions& options) {
    std::vector<StageObserver*> observers{&timing_};
    StagePrinter stagePrinter(invocation_.console, options);
    if (flags_.flag("mlir-print-ir-after-all")) observers.push_back(&stagePrinter);
    std::optional<PipelinePage> page;
    if (flags_.has("html")) observers.push_back(&page.emplace(invocation_, file, module, options));
    std::optional<execution::CacheShape> cache = cacheShapeOf(flags_);
    CacheProfiler profiler(invocation_, cache.value_or(execution::CacheShape()));
    if (cache) {
      profiler.measureInput(module);
      observers.push_back(&profiler);
    }
    Checker checker(invocation_);
    if (flags_.flag("check")) observers.push_back(&checker);

    // The page is wanted most of all when something has gone wrong.
    std::optional<Diagnostic> failure;
    try {
      runPipeline(invocation_, module, observers);
    } catch (const Error& error) {
      failure = error.diagnostic();
    }
    if (page) {
      if (failure) page->stoppedBy(*failure);
      writeFile(std::string(flags_.text("html")),
                page->toHtml(checker.checks(), profiler.measurements()));
    }
    if (failure) throw Error(std::move(*failure));
  }

  bool writesFile() const { return flags_.has("o") && flags_.text("o") != "-"; }

  void write(std::string_view text) {
    if (!writesFile()) return invocation_.console.out(text);
    if (pending_) {
      *pending_ += text;
      return;
    }
    if (!output_) output_.emplace(std::string(flags_.text("o")));
    output_->write(text);
  }

  Invocation& invocation_;
  const OptionValues& flags_;
  Timing timing_;
  std::optional<std::string> pending_;
  std::optional<OutputFile> output_;
};

}  // namespace

Command optCommand() {
  std::vector<Option> flags{
      textOption("o", "FILE", "write here; on any failure, the file stays as it was"),
      functionFlag(),
  };
  append(flags, pipelineFlags());
  flags.push_back(flagOption("check", "run the program before and after each pass or step"));
  flags.push_back(textOption("html", "FILE", "write the whole pipeline as one page"));
  flags.push_back(cacheFlag());
  append(flags, comparisonFlags());
  append(
      flags,
      std::vector{
          flagOption("renumber", "print what mlir-opt would, not the source's names"),
          flagOption("mlir-print-op-generic", "print every op in generic form"),
          flagOption("mlir-print-local-scope", "print no aliases"),
          flagOption("mlir-print-debuginfo", "print locations"),
          flagOption("mlir-print-ir-after-all", "print the program after each pass or step"),
          flagOption("mlir-timing", "report the time of each pass, and its counters"),
          flagOption("split-input-file", "treat the parts between `// -----` lines separately"),
          flagOption("allow-unregistered-dialect", "has no effect: unknown ops are always allowed"),
      });
  return {.name = "opt",
          .usage = "FILE [passes] [-e STEPS]",
          .summary = "transform and print",
          .flags = std::move(flags),
          .takesStages = true,
          .run = [](Invocation& invocation) { return OptRun(invocation).run(); }};
}

}  // namespace minir
