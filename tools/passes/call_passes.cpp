#include "tools/passes/call_passes.h"

#include "ir/interfaces/function_like.h"
#include "tools/passes/all.h"
#include "transforms/calls/inline.h"
#include "transforms/calls/symbol_dce.h"
#include "transforms/simplify/simplify.h"

namespace minir {
namespace {

void runInlinePass(Operation& root, const OptionValues& given, PassContext& context) {
  inlineAllCalls(root, context, given.optionalInteger("inlining-threshold"));
  if (given.text("default-pipeline") == "canonicalize")
    applyPatternsGreedily(root, canonicalizationPatterns());
}

void runSymbolDcePass(Operation& root, PassContext& context) {
  if (root.has(Trait::SymbolTable))
    context.statistics.emplace_back("symbols erased", eraseDeadSymbols(root));
  else
    context.remarks.refused(
        "erase symbols",
        unsupported(root.loc(), "a `{}` has none; run the pass on the module", root.name()));
}

std::optional<Refusal> runInlineStep(StepArguments& arguments, PassContext& context) {
  return inlineCall(*arguments.op("call", [](const Operation& op) { return op.is<CallLike>(); }),
                    context);
}

}  // namespace

void registerCallPasses(Registry& registry) {
  registry.passes.push_back(
      {"inline",
       "replace calls by the bodies of their callees",
       {choiceOption("default-pipeline", "what to run afterwards: canonicalize, or '' for nothing",
                     {"canonicalize", "", "''"}),
        integerOption("inlining-threshold", "the largest callee, in percent of its caller's ops"),
        integerOption("max-iterations", "accepted; one run inlines every level", "4")},
       runInlinePass});
  registry.passes.push_back(plainPass(
      "symbol-dce", "erase private functions and globals that nothing uses", runSymbolDcePass));
  registry.steps.push_back(
      {"inline", "%r|LINE", "replace a call by the callee's body", runInlineStep});
}

}  // namespace minir
