// `minir show`: the table of topics, and what they share.
#include <utility>

#include "analysis/memory/memory_model.h"
#include "ir/builder.h"
#include "ir/interfaces/loop_like.h"
#include "ir/symbol_table.h"
#include "tools/lookup.h"
#include "tools/picture/deps_picture.h"
#include "tools/pipeline.h"
#include "tools/show/topic.h"
#include "tools/table.h"

namespace minir {
namespace {

constexpr Topic kTopics[] = {
    {"regions", "each op's region graph, and which regions repeat", showRegions, drawRegions},
    {"dominance", "the dominators and post-dominators of blocks", showDominance, drawDominance},
    {"liveness", "the values that are live in each block, and their last uses", showLiveness},
    {"aliases", "the buffers that each memref may be, and how they escape", showAliases,
     drawAliases},
    {"loops", "loops by depth, with trip counts and perfect bands", showLoops},
    {"reductions", "for each carried value, its combiner, or why it has none", showReductions},
    {"bounds", "lower and upper bounds of indices and dimensions", showBounds},
    {"copies", "each copy that bufferization would make, and why", showCopies},
    {"deps", "dependences with their distances, and which loops are parallel", showDeps},
    {"footprint", "the region of each buffer that a loop reads and writes", showFootprint},
};

std::vector<std::string> topicNames() {
  return mapToVector(Span<Topic>(kTopics),
                     [](const Topic& topic) { return std::string(topic.name); });
}

const Topic& findTopic(std::string_view name) {
  for (const Topic& topic : kTopics)
    if (topic.name == name) return topic;
  std::vector<std::string> names = topicNames();
  std::string advice = didYouMean(name, names);
  throw UsageError(fmt::format("there is no topic `{}`{}", name,
                               advice.empty() ? "; the topics are " + joined(names) : advice));
}

ExitStatus runShow(Invocation& invocation) {
  const Topic& topic = findTopic(invocation.arguments[0]);
  bool draws = invocation.flags.flag("dot");
  if (draws && !topic.draw)
    throw UsageError(fmt::format("`show {}` has no picture for --dot", topic.name));

  bool drawsSvg = invocation.flags.has("svg");
  if (drawsSvg && topic.show != showDeps) throw UsageError("only `show deps` draws with --svg");
  if (!drawsSvg && (invocation.flags.has("loops") || invocation.flags.has("corner")))
    throw UsageError("--loops and --corner need --svg FILE");

  Operation& module = *invocation.load(invocation.arguments[1]).module;
  CloneMap copies;
  Operation* original = drawsSvg ? clone(module, copies) : nullptr;
  runPipeline(invocation, module);
  if (drawsSvg) {
    writeDepsPicture(invocation, *original, module);
    return kDone;
  }
  MemoryModel memory(invocation.flags.flag("arguments-may-alias"));
  (draws ? topic.draw : topic.show)({invocation, module, invocation.scope(module), memory});
  return kDone;
}

}  // namespace

Command showCommand() {
  Table topics;
  for (const Topic& topic : kTopics)
    topics.addRow({std::string(topic.name), std::string(topic.summary)});
  std::vector<Option> flags{
      functionFlag(),
      textOption("bufferize-options", "TEXT", "for copies: options of --one-shot-bufferize"),
      flagOption("dot", "draw regions, dominance or aliases, for Graphviz"),
  };
  append(flags, pictureFlags());
  append(flags, pipelineFlags());
  return {.name = "show",
          .usage = "TOPIC FILE [passes] [-e STEPS]",
          .summary = "one analysis, as a table or a picture",
          .details = "Topics:\n" + topics.render(2) +
                     "\nTo draw what a refused step would break, force it:\n\n"
                     "  minir show deps FILE -e 'tile %i,%j 4,4' --force --svg tiled.svg\n",
          .leastArguments = 2,
          .mostArguments = 2,
          .flags = std::move(flags),
          .takesStages = true,
          .run = runShow,
          .topics = topicNames()};
}

std::vector<Operation*> ShowRequest::functions() const {
  std::vector<Operation*> functions = functionsIn(scope);
  std::erase_if(functions, [](Operation* function) { return function->region().empty(); });
  if (functions.empty()) functions.push_back(&scope);
  return functions;
}

void ShowRequest::printEachFunction(FunctionRef<std::string(Operation&)> describe,
                                    std::string_view ifEmpty) const {
  std::string_view gap;
  for (Operation* function : functions()) {
    std::string text = describe(*function);
    if (text.empty()) text = fmt::format("  {}\n", ifEmpty);
    print(fmt::format("{}{}\n{}", std::exchange(gap, "\n"), titleOf(*function), text));
  }
}

std::string titleOf(const Operation& op) {
  StringAttr name = symbolName(op);
  return name ? SymbolRefAttr::get(op.context(), name.value()).str() : std::string(op.name());
}

std::string lineOf(const Operation& op) {
  unsigned line = op.context().sources().line(op.loc());
  return line > 0 ? fmt::format("line {}", line) : "";
}

std::string labelOf(Operation& op) {
  if (const LoopLike* loop = op.as<LoopLike>(); loop && !loop->inductionVariables(op).empty())
    return fmt::format("{} {}", op.name(), labelsOf(loop->inductionVariables(op)));
  if (op.numResults() == 0 || !op.result()->name()) return titleOf(op);
  return fmt::format("%{} = {}", op.result()->name().text(), op.name());
}

std::string labelOf(const Block& block) {
  if (block.name()) return fmt::format("^{}", block.name().text());
  return block.isEntry() ? "entry" : fmt::format("block {}", block.id());
}

void forEachLoopWithLabel(Operation& op, FunctionRef<void(Operation&, const std::string&)> visit,
                          unsigned depth) {
  if (op.is<LoopLike>()) visit(op, std::string(2 * depth++, ' ') + labelOf(op));
  for (Region& region : op.regions())
    for (Block& block : region.blocks())
      for (Operation& nested : block.ops()) forEachLoopWithLabel(nested, visit, depth);
}

std::string labelsOf(ValueRange values) {
  return joined(mapToVector(values, [](Value* value) { return value->label(); }));
}

}  // namespace minir
