// The passes and steps that reshape loops.
#include <algorithm>
#include <cstdint>

#include "tools/passes/all.h"
#include "tools/passes/linalg_passes.h"
#include "transforms/loops/any_for.h"
#include "transforms/loops/loop_transforms.h"
#include "transforms/loops/raise.h"

namespace minir {
namespace {

constexpr int64_t kLargestTileSizeOption = INT32_MAX;

void runUnrollPass(Operation& root, const OptionValues& given, PassContext& context) {
  UnrollPassOptions options{.factor = given.integer("unroll-factor"),
                            .upToFactor = given.flag("unroll-up-to-factor"),
                            .unrollRemainder = given.flag("cleanup-unroll"),
                            .repetitions = given.integer("unroll-num-reps"),
                            .fullThreshold = given.optionalInteger("unroll-full-threshold")};
  if (options.factor == 0)
    throw UsageError("`unroll-factor` of --affine-loop-unroll must be positive, or -1");
  if (options.fullThreshold && options.factor != -1) {
    options.fullThreshold.reset();
    context.remarks.add({.severity = Severity::Warning,
                         .message = "`unroll-full-threshold` counts only with `unroll-factor=-1`"});
  }
  unrollLoops(root, options, context);
}

void runTilePass(Operation& root, const OptionValues& given, PassContext& context) {
  TilePassOptions options{.cacheKibibytes = given.integer("cache-size"),
                          .separate = given.flag("separate")};
  options.size = given.optionalInteger("tile-size");
  options.sizes = given.integers("tile-sizes");
  tileLoops(root, options, context);
}

void runPermutePass(Operation& root, const OptionValues& given, PassContext& context) {
  if (!given.has("permutation-map") || !isPermutation(given.integers("permutation-map")))
    throw UsageError(
        "--affine-loop-permute needs a `permutation-map` that has each number from 0 once, such as "
        "1,0");
  permuteNests(root, given.integers("permutation-map"), context);
}

void runJamPass(Operation& root, const OptionValues& given, PassContext& context) {
  unrollAndJamLoops(root, given.integer("unroll-jam-factor"), context);
}

void runNormalizePass(Operation& root, const OptionValues& given, PassContext& context) {
  normalizeLoops(root, given.flag("promote-single-iter"), context);
}

void runParallelizePass(Operation& root, const OptionValues& given, PassContext& context) {
  parallelizeLoops(root,
                   {.maxNested = given.optionalInteger("max-nested").value_or(INT64_MAX),
                    .parallelReductions = given.flag("parallel-reductions")},
                   context);
}

std::optional<Refusal> runUnrollStep(StepArguments& arguments, PassContext& context) {
  Operation& loop = *arguments.loop();
  if (arguments.accept("full")) return loopUnrollFull(loop);
  int64_t factor = arguments.integer("unroll factor", 1);
  return context.force ? loopUnrollUpToFactor(loop, factor) : loopUnrollByFactor(loop, factor);
}

std::optional<Refusal> runPromoteStep(StepArguments& arguments, PassContext&) {
  return promoteIfSingleIteration(*arguments.loop());
}

std::optional<Refusal> runTileStep(StepArguments& arguments, PassContext& context) {
  if (atLinalgOp(arguments)) return runTileLinalgStep(arguments, context);
  std::vector<AffineForOp> band = arguments.loops<AffineForOp>();
  MixedList sizes;
  if (arguments.atValue())
    append(sizes, arguments.values());
  else
    append(sizes, arguments.integers("tile size", 1, kLargestTileSizeOption));
  return tilePerfectlyNested(band, sizes, context, arguments.accept("separate"));
}

/// The user gives the new order; the transform wants the old one, and where each loop goes.
std::optional<Refusal> runPermuteStep(StepArguments& arguments, PassContext& context) {
  std::vector<AffineForOp> wanted = arguments.loops<AffineForOp>(), band = wanted;
  std::ranges::stable_sort(band, {}, [&](AffineForOp loop) {
    return std::ranges::count_if(wanted,
                                 [&](AffineForOp other) { return other->contains(loop.op); });
  });
  auto positions = mapToVector(band, [&](AffineForOp loop) -> int64_t {
    return std::ranges::find(wanted, loop.op, &AffineForOp::op) - wanted.begin();
  });
  if (!isPermutation(positions)) throw UsageError("`permute` names one loop twice");
  return permuteLoops(band, positions, context);
}

std::optional<Refusal> runSkewStep(StepArguments& arguments, PassContext& context) {
  auto loop = arguments.loop<AffineForOp>();
  Value* outer = arguments.value();
  int64_t factor = arguments.integer("skew factor", INT64_MIN);
  if (factor == 0) throw UsageError("the skew factor must not be 0");
  Operation& around = *outer->parentBlock()->parentOp();
  if (AnyForOp other = AnyForOp::of(around); other && !around.is<AffineForOp>() &&
                                             other.inductionVariable() == outer &&
                                             around.contains(loop.op))
    if (OrRefusal<AffineForOp> raised = raiseLoop(around, context); !raised)
      return raised.failure();
  return skewLoop(loop, outer, factor, context);
}

std::optional<Refusal> runJamStep(StepArguments& arguments, PassContext& context) {
  auto loop = arguments.loop<AffineForOp>();
  return loopUnrollJamByFactor(loop, arguments.integer("jam factor", 1), context);
}

std::optional<Refusal> runShiftStep(StepArguments& arguments, PassContext& context) {
  auto loop = arguments.loop<AffineForOp>();
  std::vector<int64_t> shifts = arguments.integers("shift", 0);
  return affineForOpBodySkew(loop, shifts, context, arguments.accept("unroll"));
}

std::optional<Refusal> runNormalizeStep(StepArguments& arguments, PassContext& context) {
  Operation& loop = *arguments.loop();
  if (auto parallel = loop.as<AffineParallelOp>())
    return normalizeAffineParallel(parallel, context);
  if (auto sequential = loop.as<AffineForOp>()) return normalizeAffineFor(sequential, context);
  OrRefusal<AffineForOp> raised = raiseLoop(loop, context);
  return raised ? normalizeAffineFor(*raised, context) : raised.failure();
}

std::optional<Refusal> runRaiseStep(StepArguments& arguments, PassContext& context) {
  OrRefusal<AffineForOp> raised = raiseLoop(*arguments.loop(), context, /*explains=*/true);
  return raised ? std::nullopt : std::optional(raised.failure());
}

std::optional<Refusal> runCoalesceStep(StepArguments& arguments, PassContext& context) {
  std::vector<Operation*> loops = arguments.loops();
  if (loops.size() < 2)
    throw UsageError("`coalesce` needs at least two loops, as in `coalesce %i,%j`");
  return coalesceLoops(loops, context);
}

std::optional<Refusal> runParallelizeStep(StepArguments& arguments, PassContext& context) {
  return affineParallelize(arguments.loop<AffineForOp>(), context);
}

std::optional<Refusal> runDistributeStep(StepArguments& arguments, PassContext& context) {
  auto loop = arguments.loop<ForOp>();
  std::vector<Value*> ids = arguments.values();
  return mapLoopToProcessorIds(loop, ids, arguments.values(), context);
}

}  // namespace

void registerLoopPasses(Registry& registry) {
  std::vector<Pass> passes{
      {"affine-loop-unroll",
       "unroll innermost affine loops",
       {integerOption("unroll-factor", "copies of the body; -1 for one per iteration", "4", -1),
        flagOption("unroll-up-to-factor", "fully unroll a loop that runs fewer times than that"),
        flagOption("cleanup-unroll", "fully unroll a remainder loop of constant length"),
        integerOption("unroll-num-reps", "do it all this many times", "1"),
        integerOption("unroll-full-threshold",
                      "with a factor of -1, take every loop that runs at most this often")},
       runUnrollPass},
      {"affine-loop-tile",
       "tile the longest legal outer part of each outermost nest",
       {integerOption("tile-size", "iterations in a tile, for every loop", {}, 1,
                      kLargestTileSizeOption),
        integerListOption("tile-sizes", "the same, loop by loop; further loops get 4", 1,
                          kLargestTileSizeOption),
        integerOption("cache-size", "without those, the KiB that a tile may touch", "512", 1),
        flagOption("separate", "give full tiles loops of their own, of constant length")},
       runTilePass},
      plainPass("affine-loop-tile-parametric", "tile by the function's first arguments",
                tileLoopsByArguments),
      {"affine-loop-permute",
       "reorder the last loops of every perfect nest",
       {integerListOption("permutation-map", "the new position of each loop, outermost first")},
       runPermutePass},
      {"affine-loop-unroll-jam",
       "unroll outermost loops, and merge the copies of inner ones",
       {integerOption("unroll-jam-factor", "copies of the body", "4", 1)},
       runJamPass},
      {"affine-loop-normalize",
       "make affine loops start at 0 and step by 1",
       {flagOption("promote-single-iter", "replace a loop that runs once by its body")},
       runNormalizePass},
      plainPass("affine-loop-coalescing",
                "make one loop of each perfect nest of affine.for or scf.for", coalesceNests),
      {"affine-parallelize",
       "turn loops that carry no dependence into affine.parallel",
       {integerOption("max-nested", "the most parallel loops to have inside each other"),
        flagOption("parallel-reductions", "take loops that carry reductions too")},
       runParallelizePass},
      plainPass("raise-scf-to-affine",
                "make affine ops of scf loops, and of the conditions and accesses in loops",
                raiseScfToAffine),
      plainPass("affine-raise-from-memref",
                "make affine accesses of loads and stores with affine subscripts", raiseAccesses),
  };
  std::vector<Step> steps{
      {"unroll", "%i FACTOR|full", "unroll an affine.for or scf.for", runUnrollStep},
      {"promote", "%i", "replace a loop that runs once by its body", runPromoteStep},
      {"tile", "%i,%j SIZE,SIZE|%n,%m [separate], or %r|LINE SIZE,SIZE [fuse] [forall]",
       "tile a perfect nest, or a linalg op", runTileStep},
      {"permute", "%j,%i", "reorder a perfect nest, outermost first", runPermuteStep},
      {"skew", "%j %i FACTOR", "let %j count from FACTOR * %i further on", runSkewStep},
      {"jam", "%i FACTOR", "unroll, and merge the copies of inner loops", runJamStep},
      {"shift", "%i DELAY,DELAY [unroll]", "delay each op of the body by so many iterations",
       runShiftStep},
      {"normalize", "%i", "start at 0 and step by 1", runNormalizeStep},
      {"coalesce", "%i,%j", "make one loop of a perfect nest", runCoalesceStep},
      {"parallelize", "%i", "make an affine.parallel", runParallelizeStep},
      {"raise", "%i", "make a loop, and the loops, conditions and accesses in it, affine",
       runRaiseStep},
      {.name = "distribute",
       .usage = "%i %id %count",
       .summary = "give one processor its cyclic share of an scf.for",
       .run = runDistributeStep,
       .changesMeaning = true},
  };
  addFunctionPasses(registry, passes);
  append(registry.steps, steps);
}

}  // namespace minir
