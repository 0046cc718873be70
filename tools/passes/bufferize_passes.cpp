// `--one-shot-bufferize`, whose options `show copies` takes too.
#include <bit>
#include <cstdint>
#include <vector>

#include "analysis/bufferization/one_shot_analysis.h"
#include "tools/passes/all.h"
#include "transforms/bufferize/annotate.h"
#include "transforms/bufferize/one_shot_bufferize.h"

namespace minir {
namespace {

std::vector<Option> bufferizeOptionTable() {
  return {
      flagOption("bufferize-function-boundaries", "give signatures, calls and returns buffers too"),
      flagOption("allow-unknown-ops", "let ops that cannot be bufferized keep their tensors"),
      flagOption("copy-before-write", "skip the analysis, and copy before every write"),
      choiceOption("function-boundary-type-conversion", "the layout of arguments and results",
                   {"infer-layout-map", "fully-dynamic-layout-map", "identity-layout-map"}),
      choiceOption("unknown-type-conversion",
                   "the layout of a buffer from an op that keeps tensors",
                   {"fully-dynamic-layout-map", "identity-layout-map"}),
      integerOption("buffer-alignment", "of new buffers, in bytes; 0 for none", "64"),
      choiceOption("analysis-heuristic", "the order in which operands are put in place",
                   {"bottom-up", "top-down"}),
      flagOption("test-analysis-only", "mark the decisions on the ops, and change nothing else"),
      flagOption("print-conflicts", "with test-analysis-only, mark each conflict"),
      flagOption("dump-alias-sets", "with test-analysis-only, list each tensor's alias set"),
      flagOption("allow-return-allocs-from-loops", "accepted; loops may always yield any tensor"),
      flagOption("cache", "remember the answers to repeated queries", true),
  };
}

LayoutChoice layoutChoiceNamed(std::string_view name) {
  if (name == "identity-layout-map") return LayoutChoice::Identity;
  return name == "infer-layout-map" ? LayoutChoice::Infer : LayoutChoice::FullyDynamic;
}

BufferizationOptions toBufferizationOptions(const OptionValues& given) {
  int64_t alignment = given.integer("buffer-alignment");
  if (alignment != 0 && !std::has_single_bit(static_cast<uint64_t>(alignment)))
    throw UsageError("`buffer-alignment` of --one-shot-bufferize must be a power of two, or 0");
  bool isTopDown = given.text("analysis-heuristic") == "top-down";
  return {
      .bufferizeFunctionBoundaries = given.flag("bufferize-function-boundaries"),
      .allowUnknownOps = given.flag("allow-unknown-ops"),
      .copyBeforeWrite = given.flag("copy-before-write"),
      .functionBoundaryLayout = layoutChoiceNamed(given.text("function-boundary-type-conversion")),
      .unknownLayout = layoutChoiceNamed(given.text("unknown-type-conversion")),
      .bufferAlignment = alignment,
      .heuristic = isTopDown ? AnalysisHeuristic::TopDown : AnalysisHeuristic::BottomUp,
      .cache = given.flag("cache")};
}

void runBufferizePass(Operation& root, const OptionValues& given, PassContext& context) {
  bool onlyAnalyses = given.flag("test-analysis-only");
  for (std::string_view name : {"print-conflicts", "dump-alias-sets"})
    if (given.flag(name) && !onlyAnalyses)
      throw UsageError(
          fmt::format("`{}` of --one-shot-bufferize needs `test-analysis-only`", name));

  BufferizationOptions options = toBufferizationOptions(given);
  options.argumentsMayAlias = context.argumentsMayAlias;
  prepareForBufferization(root);
  OrError<BufferizationPlan> plan = planBufferization(root, options);
  if (!plan) throw Error(plan.failure());
  CacheStatistics cache = plan->state->statistics();
  context.statistics.emplace_back("cache hits", cache.hits);
  context.statistics.emplace_back("cache misses", cache.misses);
  context.statistics.emplace_back("regions visited", cache.regionVisits);
  for (Operation* function : plan->keptFunctions)
    context.remarks.refused(
        "bufferize the signature",
        unsupported(function->loc(), "something other than a call refers to this function"));
  if (context.remarks.wantsAll())
    for (ExplainedCopy& copy : explainCopies(*plan)) context.remarks.add(copy.explanation);

  if (!onlyAnalyses) return applyBufferization(root, *plan);
  annotateInPlace(*plan);
  if (given.flag("print-conflicts")) annotateConflicts(*plan);
  if (given.flag("dump-alias-sets")) annotateAliasSets(*plan);
}

}  // namespace

BufferizationOptions parseBufferizationOptions(std::string_view text) {
  std::vector<Option> table = bufferizeOptionTable();
  OptionValues given(table, "--one-shot-bufferize");
  given.parse(text);
  return toBufferizationOptions(given);
}

void registerBufferizePasses(Registry& registry) {
  registry.passes.push_back({"one-shot-bufferize", "replace tensors by buffers, with few copies",
                             bufferizeOptionTable(), runBufferizePass});
}

}  // namespace minir
