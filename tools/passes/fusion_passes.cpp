#include <cstdint>
#include <optional>
#include <string_view>

#include "ir/checked.h"
#include "ir/limits.h"
#include "tools/passes/all.h"
#include "transforms/locality/fusion.h"
#include "transforms/locality/invariant_code_motion.h"
#include "transforms/locality/scalar_replacement.h"

namespace minir {
namespace {

void runFusionPass(Operation& root, const OptionValues& given, PassContext& context) {
  std::string_view mode = given.text("mode");
  FusionOptions options{
      .mode = mode == "producer"  ? FusionMode::Producer
              : mode == "sibling" ? FusionMode::Sibling
                                  : FusionMode::Greedy,
      .fastBufferBytes = (CheckedInt(given.integer("local-buf-threshold")) * 1024).orMax()};
  if (!given.flag("maximal")) options.computeTolerance = given.number("compute-tolerance");
  if (given.has("fast-mem-space")) options.fastMemorySpace = given.integer("fast-mem-space");
  fuseAffineLoops(root, options, context);
}

std::optional<Refusal> runFuseStep(StepArguments& arguments, PassContext& context) {
  Operation* source = arguments.loop();
  Operation* destination = arguments.loop();
  std::optional<unsigned> depth;
  if (!arguments.atEnd()) depth = arguments.integer("depth", 1, kMaxNesting);
  arguments.finish();
  for (Operation* loop : {source, destination})
    if (!loop->is<AffineForOp>())
      return unsupported(loop->loc(), "`{}` is not an `affine.for`", loop->name());
  OrRefusal<FusionPlan> plan =
      canFuseLoops(source->as<AffineForOp>(), destination->as<AffineForOp>(), context, depth);
  if (!plan) return plan.failure();
  fuseLoops(*plan, context);
  return std::nullopt;
}

}  // namespace

void registerFusionPasses(Registry& registry) {
  registry.passes.push_back(
      {"affine-loop-fusion",
       "fuse affine loop nests that touch the same elements",
       {choiceOption("mode", "fuse producers with consumers, nests that read alike, or both",
                     {"greedy", "producer", "sibling"}),
        flagOption("maximal", "fuse as deep as is legal, whatever work that adds"),
        numberOption("compute-tolerance", "the work that may be added, as a fraction", "0.3"),
        integerOption("local-buf-threshold", "the largest private buffer for fast memory, in KiB",
                      "0"),
        integerOption("fast-mem-space", "the memory space for such buffers")},
       runFusionPass});
  registry.passes.push_back({"affine-scalrep",
                             "forward stores to loads; remove repeated loads and dead stores",
                             {},
                             [](Operation& root, const OptionValues&, PassContext& context) {
                               affineScalarReplace(root, context);
                             }});
  registry.passes.push_back({"affine-loop-invariant-code-motion",
                             "hoist invariant ops and accesses out of affine loops",
                             {},
                             [](Operation& root, const OptionValues&, PassContext& context) {
                               hoistAllLoopInvariants(root, context);
                             }});
  registry.steps.push_back(
      {"fuse", "%i %j [DEPTH]", "fuse the first loop nest into the second", runFuseStep});
}

}  // namespace minir
