#include "tools/passes/all.h"
#include "transforms/loops/unroll.h"

namespace minir {
namespace {

void runUnrollPass(Operation& root, const OptionValues& given, PassContext& context) {
  UnrollPassOptions options{.factor = given.integer("unroll-factor"),
                            .upToFactor = given.flag("unroll-up-to-factor"),
                            .unrollRemainder = given.flag("cleanup-unroll"),
                            .repetitions = given.integer("unroll-num-reps")};
  if (options.factor == 0)
    throw UsageError("`unroll-factor` of --affine-loop-unroll must be positive, or -1");
  if (given.has("unroll-full-threshold"))
    options.fullThreshold = given.integer("unroll-full-threshold");
  unrollLoops(root, options, context);
}

std::optional<Refusal> runUnrollStep(StepArguments& arguments, PassContext& context) {
  Operation& loop = *arguments.loop();
  int64_t factor = arguments.accept("full") ? -1 : arguments.integer("unroll factor", 1);
  arguments.finish();
  if (factor == -1) return loopUnrollFull(loop);
  return context.force ? loopUnrollUpToFactor(loop, factor) : loopUnrollByFactor(loop, factor);
}

std::optional<Refusal> runPromoteStep(StepArguments& arguments, PassContext&) {
  Operation& loop = *arguments.loop();
  arguments.finish();
  return promoteIfSingleIteration(loop);
}

}  // namespace

void registerUnrollPasses(Registry& registry) {
  registry.passes.push_back(
      {"affine-loop-unroll",
       "unroll innermost affine loops",
       {integerOption("unroll-factor", "copies of the body; -1 for one per iteration", "4", -1),
        flagOption("unroll-up-to-factor", "fully unroll a loop that runs fewer times than that"),
        flagOption("cleanup-unroll", "fully unroll a remainder loop of constant length"),
        integerOption("unroll-num-reps", "do it all this many times", "1"),
        integerOption("unroll-full-threshold",
                      "instead, fully unroll every loop that runs at most this often")},
       runUnrollPass});
  registry.steps.push_back(
      {"unroll", "%i FACTOR|full", "unroll an affine.for or scf.for", runUnrollStep});
  registry.steps.push_back(
      {"promote", "%i", "replace a loop that runs once by its body", runPromoteStep});
}

}  // namespace minir
