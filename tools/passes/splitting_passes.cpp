#include "tools/passes/splitting_passes.h"

#include <cstdint>
#include <variant>

#include "tools/passes/all.h"

#include "transforms/loops/carry.h"
#include "transforms/loops/fission.h"
#include "transforms/loops/reverse.h"
#include "transforms/loops/split.h"
#include "transforms/loops/wavefront.h"

namespace minir {
namespace {

std::optional<Refusal> runFissionStep(StepArguments& arguments, PassContext& context) {
  auto loop = arguments.loop<AffineForOp>();
  FissionCut cut;
  if (arguments.atValue())
    cut = {FissionCut::Around, arguments.loop()};
  else if (!arguments.atEnd())
    cut = {FissionCut::Before, arguments.opOnLineIn(*loop)};
  return fissionLoop(loop, cut, context);
}

std::optional<Refusal> runSplitStep(StepArguments& arguments, PassContext& context) {
  auto loop = arguments.loop<AffineForOp>();
  auto toIndex = [](auto at) { return MixedIndex(at); };
  return splitLoop(loop, std::visit(toIndex, arguments.integerOrValue("index")), context);
}

std::optional<Refusal> runPeelStep(StepArguments& arguments, PassContext& context) {
  auto loop = arguments.loop<AffineForOp>();
  bool isFirst = arguments.accept("first");
  if (!isFirst && !arguments.accept("last"))
    throw UsageError("`peel` needs `first` or `last`, as in `peel %i first 1`");
  int64_t count = arguments.atEnd() ? 1 : arguments.integer("number of iterations", 1);
  return peelLoop(loop, isFirst ? LoopEnd::First : LoopEnd::Last, count, context);
}

std::optional<Refusal> runReverseStep(StepArguments& arguments, PassContext& context) {
  return reverseLoop(arguments.loop<AffineForOp>(), context);
}

std::optional<Refusal> runCarryStep(StepArguments& arguments, PassContext& context) {
  auto loop = arguments.loop<AffineForOp>();
  return carryElements(loop, context, arguments.atValue() ? arguments.value() : nullptr);
}

std::optional<Refusal> runWavefrontStep(StepArguments& arguments, PassContext& context) {
  return runAsWavefront(arguments.loops<AffineForOp>(), context);
}

void runPeelingPass(Operation& root, const OptionValues& given, PassContext& context) {
  peelScfLoops(root, {.front = given.flag("peel-front"), .skipPartial = given.flag("skip-partial")},
               context);
}

}  // namespace

void registerSplittingPasses(Registry& registry) {
  std::vector<Pass> passes{
      plainPass("affine-loop-fission", "split each affine loop into as many as is legal",
                fissionLoops),
      {"scf-for-loop-peeling",
       "give the last, partial iteration of each scf.for a loop of its own",
       {flagOption("peel-front", "do that with the first iteration instead"),
        flagOption("skip-partial", "leave the loops in a partial iteration as they are", true)},
       runPeelingPass},
  };
  std::vector<Step> steps{
      {"fission", "%i [LINE|%j]",
       "split the body into loops: as many as is legal, two at a line, or around an inner loop",
       runFissionStep},
      {"split", "%i INDEX|%n", "cut the range in two, before that index", runSplitStep},
      {"peel", "%i first|last [COUNT]", "take iterations off one end", runPeelStep},
      {"reverse", "%i", "run the iterations backward", runReverseStep},
      {"carry", "%i [%BUFFER]", "keep the elements that the loop updates in carried values",
       runCarryStep},
      {.name = "wavefront",
       .usage = "%t,%i",
       .summary = "skew and permute, so that all loops but the first are parallel",
       .run = runWavefrontStep,
       .action = "make a wavefront"},
  };
  append(registry.passes, passes);
  append(registry.steps, steps);
}

}  // namespace minir
