#include <algorithm>

#include "tools/passes/all.h"
#include "transforms/loops/coalesce.h"
#include "transforms/loops/distribute.h"
#include "transforms/loops/normalize.h"
#include "transforms/loops/parallelize.h"
#include "transforms/loops/permute.h"
#include "transforms/loops/shift.h"
#include "transforms/loops/skew.h"
#include "transforms/loops/tile.h"
#include "transforms/loops/tile_sizes.h"
#include "transforms/loops/unroll_jam.h"

namespace minir {
namespace {

constexpr int64_t kLargestTileSizeOption = INT32_MAX;

/// Ends the reading of a step's words, and runs `transform` if the loops are of the kind it needs.
template <class Loop = AffineForOp, class Transform>
std::optional<Refusal> runOnLoops(StepArguments& arguments, Span<Operation*> loops,
                                  Transform transform) {
  arguments.finish();
  for (Operation* loop : loops)
    if (!loop->is<Loop>())
      return unsupported(loop->loc(), "the loop is an `{}`, not an `{}`", loop->name(),
                         Loop::kName);
  return transform(mapToVector(loops, [](Operation* loop) { return loop->as<Loop>(); }));
}

void runTilePass(Operation& root, const OptionValues& given, PassContext& context) {
  TilePassOptions options{.cacheKibibytes = given.integer("cache-size"),
                          .separate = given.flag("separate")};
  if (given.has("tile-size")) options.size = given.integer("tile-size");
  if (given.has("tile-sizes")) options.sizes = given.integers("tile-sizes");
  tileLoops(root, options, context);
}

std::optional<Refusal> runTileStep(StepArguments& arguments, PassContext& context) {
  std::vector<Operation*> loops = arguments.loops();
  std::vector<MixedIndex> sizes;
  if (arguments.atValue())
    append(sizes, arguments.values());
  else
    append(sizes, arguments.integers("tile size", 1, kLargestTileSizeOption));
  bool separate = arguments.accept("separate");
  return runOnLoops(arguments, loops,
                    [&](Band band) { return tilePerfectlyNested(band, sizes, context, separate); });
}

void runPermutePass(Operation& root, const OptionValues& given, PassContext& context) {
  if (!given.has("permutation-map") || !isPermutation(given.integers("permutation-map")))
    throw UsageError(
        "--affine-loop-permute needs a `permutation-map` that has each number from 0 once, such as "
        "1,0");
  permuteNests(root, given.integers("permutation-map"), context);
}

std::optional<Refusal> runPermuteStep(StepArguments& arguments, PassContext& context) {
  std::vector<Operation*> wanted = arguments.loops(), loops = wanted;
  auto depthOf = [&](Operation* loop) {
    return std::ranges::count_if(wanted, [&](Operation* other) { return other->contains(loop); });
  };
  std::ranges::stable_sort(loops, {}, depthOf);
  auto positions = mapToVector(loops, [&](Operation* loop) {
    return static_cast<int64_t>(std::ranges::find(wanted, loop) - wanted.begin());
  });
  if (!isPermutation(positions)) throw UsageError("`permute` names one loop twice");
  return runOnLoops(arguments, loops,
                    [&](Band band) { return permuteLoops(band, positions, context); });
}

std::optional<Refusal> runSkewStep(StepArguments& arguments, PassContext& context) {
  Operation* loop = arguments.loop();
  Value* outer = arguments.value();
  int64_t factor = arguments.integer("skew factor", INT64_MIN);
  if (factor == 0) throw UsageError("the skew factor must not be 0");
  return runOnLoops(arguments, {loop},
                    [&](Band band) { return skewLoop(band.front(), outer, factor, context); });
}

std::optional<Refusal> runJamStep(StepArguments& arguments, PassContext& context) {
  Operation* loop = arguments.loop();
  int64_t factor = arguments.integer("jam factor", 1);
  return runOnLoops(arguments, {loop}, [&](Band band) {
    return loopUnrollJamByFactor(band.front(), factor, context);
  });
}

std::optional<Refusal> runShiftStep(StepArguments& arguments, PassContext& context) {
  Operation* loop = arguments.loop();
  std::vector<int64_t> shifts = arguments.integers("shift", 0);
  bool unroll = arguments.accept("unroll");
  return runOnLoops(arguments, {loop}, [&](Band band) {
    return affineForOpBodySkew(band.front(), shifts, context, unroll);
  });
}

std::optional<Refusal> runNormalizeStep(StepArguments& arguments, PassContext& context) {
  Operation* loop = arguments.loop();
  arguments.finish();
  if (auto parallel = loop->as<AffineParallelOp>())
    return normalizeAffineParallel(parallel, context);
  return runOnLoops(arguments, {loop},
                    [&](Band band) { return normalizeAffineFor(band.front(), context); });
}

std::optional<Refusal> runCoalesceStep(StepArguments& arguments, PassContext& context) {
  std::vector<Operation*> loops = arguments.loops();
  arguments.finish();
  if (loops.size() < 2)
    throw UsageError("`coalesce` needs at least two loops, as in `coalesce %i,%j`");
  return coalesceLoops(loops, context);
}

void runParallelizePass(Operation& root, const OptionValues& given, PassContext& context) {
  ParallelizeOptions options{.parallelReductions = given.flag("parallel-reductions")};
  if (given.has("max-nested")) options.maxNested = given.integer("max-nested");
  parallelizeLoops(root, options, context);
}

std::optional<Refusal> runParallelizeStep(StepArguments& arguments, PassContext& context) {
  return runOnLoops(arguments, {arguments.loop()},
                    [&](Band band) { return affineParallelize(band.front(), context); });
}

std::optional<Refusal> runDistributeStep(StepArguments& arguments, PassContext& context) {
  Operation* loop = arguments.loop();
  std::vector<Value*> ids = arguments.values();
  std::vector<Value*> counts = arguments.values();
  return runOnLoops<ForOp>(arguments, {loop}, [&](Span<ForOp> loops) {
    return mapLoopToProcessorIds(loops.front(), ids, counts, context);
  });
}

}  // namespace

void registerLoopPasses(Registry& registry) {
  registry.passes.push_back(
      {"affine-loop-tile",
       "tile the longest legal outer part of each outermost nest",
       {integerOption("tile-size", "iterations in a tile, for every loop", {}, 1,
                      kLargestTileSizeOption),
        integerListOption("tile-sizes", "the same, loop by loop; further loops get 4", 1,
                          kLargestTileSizeOption),
        integerOption("cache-size", "without those, the KiB that a tile may touch", "512", 1),
        flagOption("separate", "give full tiles loops of their own, of constant length")},
       runTilePass});
  registry.passes.push_back({"affine-loop-tile-parametric",
                             "tile by the function's first arguments",
                             {},
                             [](Operation& root, const OptionValues&, PassContext& context) {
                               tileLoopsByArguments(root, context);
                             }});
  registry.passes.push_back(
      {"affine-loop-permute",
       "reorder the last loops of every perfect nest",
       {integerListOption("permutation-map", "the new position of each loop, outermost first")},
       runPermutePass});
  registry.passes.push_back({"affine-loop-unroll-jam",
                             "unroll outermost loops, and merge the copies of inner ones",
                             {integerOption("unroll-jam-factor", "copies of the body", "4", 1)},
                             [](Operation& root, const OptionValues& given, PassContext& context) {
                               unrollAndJamLoops(root, given.integer("unroll-jam-factor"), context);
                             }});
  registry.passes.push_back(
      {"affine-loop-normalize",
       "make affine loops start at 0 and step by 1",
       {flagOption("promote-single-iter", "replace a loop that runs once by its body")},
       [](Operation& root, const OptionValues& given, PassContext& context) {
         normalizeLoops(root, given.flag("promote-single-iter"), context);
       }});
  registry.passes.push_back({"affine-loop-coalescing",
                             "make one loop of each perfect nest of affine.for or scf.for",
                             {},
                             [](Operation& root, const OptionValues&, PassContext& context) {
                               coalesceNests(root, context);
                             }});
  registry.passes.push_back(
      {"affine-parallelize",
       "turn loops that carry no dependence into affine.parallel",
       {integerOption("max-nested", "the most parallel loops to have inside each other"),
        flagOption("parallel-reductions", "take loops that carry reductions too")},
       runParallelizePass});

  registry.steps.push_back(
      {"tile", "%i,%j SIZE,SIZE|%n,%m [separate]", "tile a perfect nest", runTileStep});
  registry.steps.push_back(
      {"permute", "%j,%i", "reorder a perfect nest, outermost first", runPermuteStep});
  registry.steps.push_back(
      {"skew", "%j %i FACTOR", "let %j count from FACTOR * %i further on", runSkewStep});
  registry.steps.push_back(
      {"jam", "%i FACTOR", "unroll, and merge the copies of inner loops", runJamStep});
  registry.steps.push_back({"shift", "%i DELAY,DELAY [unroll]",
                            "delay each op of the body by so many iterations", runShiftStep});
  registry.steps.push_back({"normalize", "%i", "start at 0 and step by 1", runNormalizeStep});
  registry.steps.push_back(
      {"coalesce", "%i,%j", "make one loop of a perfect nest", runCoalesceStep});
  registry.steps.push_back({"parallelize", "%i", "make an affine.parallel", runParallelizeStep});
  registry.steps.push_back({"distribute", "%i %id %count",
                            "give one processor its cyclic share of an scf.for", runDistributeStep,
                            /*changesMeaning=*/true});
}

}  // namespace minir
