// `minir show`: the table of topics. Each is shown function by function, after the pipeline.
#include <utility>

#include "ir/data_layout.h"
#include "parser/printer.h"
#include "tools/lookup.h"
#include "tools/names.h"
#include "tools/pipeline.h"
#include "tools/show/lifetimes.h"
#include "tools/show/topic.h"

namespace minir {
namespace {

std::vector<Topic> builtinTopics() {
  return {
      {"regions", "each op's region graph, and which regions repeat", describeRegions,
       "no op has a region", drawRegions},
      {"dominance", "the dominators and post-dominators of blocks", describeDominance,
       "each region has one block, so an op dominates the ops after it and the ops in it",
       drawDominance},
      {"liveness", "the values that are live in each block, and their last uses", describeLiveness,
       "no blocks"},
      {"aliases", "the buffers that each memref may be, and how they escape", describeAliases,
       "no memrefs", drawAliases},
      {"loops", "loops by depth, with trip counts and perfect bands", describeLoops, "no loops"},
      {"reductions", "for each carried value, its combiner, or why it has none", describeReductions,
       "no carried values"},
      {"bounds", "lower and upper bounds of indices and dimensions", describeBounds,
       "no indices or dimensions that vary"},
      {"copies", "each copy that bufferization would make, and why", describeCopies, "no copies"},
      {"deps", "dependences with their distances, and which loops are parallel", describeDeps,
       "no loops", nullptr, writeDepsPicture},
      {"footprint", "the region of each buffer that a loop reads and writes", describeFootprints,
       "no loops"},
      {"lifetimes", "each buffer's allocation, last use and free, and the peak of memory",
       describeLifetimes, "no buffers are allocated", nullptr, writeLifetimesChart},
  };
}

void checkFlagsFit(const Topic& topic, const OptionValues& flags) {
  if (flags.flag("dot") && !topic.draw)
    throw UsageError(fmt::format("`show {}` has no picture for --dot", topic.name));
  if (flags.has("svg") && !topic.writeSvg)
    throw UsageError(fmt::format("`show {}` has no picture for --svg", topic.name));
  if (!flags.has("svg") && (flags.has("svg-loops") || flags.has("svg-side")))
    throw UsageError("--svg-loops and --svg-side need --svg FILE");
  if (flags.has("bufferize-options") && topic.name != "copies")
    throw UsageError("only `show copies` takes --bufferize-options");
}

void showTopic(const Invocation& invocation, const Topic& topic, Operation& module) {
  ModuleFacts facts{MemoryModel(invocation.flags.flag("arguments-may-alias"))};
  if (topic.name == "copies")
    facts.copies = copiesByFunction(module, invocation.flags.text("bufferize-options"),
                                    invocation.flags.flag("arguments-may-alias"));
  Operation& scope = invocation.scope(module);
  std::vector<Operation*> functions = functionsWithBodies(scope);
  if (functions.empty()) functions.push_back(&scope);

  if (invocation.flags.flag("dot")) {
    DotGraph graph;
    for (Operation* function : functions) topic.draw(*function, facts, graph);
    return invocation.console.out(graph.text());
  }
  std::string_view gap;
  for (Operation* function : functions) {
    std::string text = topic.describe(*function, facts);
    if (text.empty()) text = fmt::format("  {}\n", topic.ifEmpty);
    invocation.console.out(
        fmt::format("{}{}\n{}", std::exchange(gap, "\n"), titleOf(*function), text));
  }
  if (functions.front() != &scope && !facts.copies[&scope].empty())
    invocation.console.out("\noutside functions\n" + describeCopies(scope, facts));
}

ExitStatus runShow(const Invocation& invocation) {
  const Topic& topic = pickRow(invocation.registry.topics, invocation.arguments[0], "topic");
  checkFlagsFit(topic, invocation.flags);
  Operation& module = *invocation.load(invocation.arguments[1]).module;
  requireDefaultIndexWidth(invocation.scope(module));
  Operation* original = invocation.flags.has("svg") ? &snapshot(module) : nullptr;

  Pipeline pipeline(invocation);
  for (const Stage& stage : invocation.stages) pipeline.run(stage, module);
  pipeline.finish();
  if (!invocation.stages.empty()) adoptPrintedNames(module);

  if (original)
    topic.writeSvg(invocation, *original, module);
  else
    showTopic(invocation, topic, module);
  return kDone;
}

}  // namespace

void registerTopics(Registry& registry) { append(registry.topics, builtinTopics()); }

Command showCommand() {
  std::vector<Option> flags{
      functionFlag(),
      textOption("bufferize-options", "TEXT", "for copies: options of --one-shot-bufferize"),
      flagOption("dot", "draw regions, dominance or aliases, for Graphviz"),
      outputFileOption(
          "svg",
          "draw lifetimes; or, for deps, a nest's iterations in their order after any steps"),
      textOption("svg-loops", "%i,%j", "the loops to draw, as the input names them"),
      integerOption("svg-side", "the most iterations to draw on a side", {}, 1, 64),
  };
  return {.name = "show",
          .usage = "TOPIC FILE [passes] [-e STEPS]",
          .summary = "one analysis, as a table or a picture",
          .details =
              "To draw what a refused step would break, force it:\n\n"
              "  minir show deps FILE -e 'tile %i,%j 4,4' --force --svg tiled.svg\n",
          .numArguments = 2,
          .flags = joinFlags({flags, pipelineFlags()}),
          .takesStages = true,
          .run = runShow,
          .takesTopic = true};
}

}  // namespace minir
