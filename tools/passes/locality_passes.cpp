// The passes and steps that keep data near: fusion, explicit copies, and keeping values in scalars.
#include <cstdint>

#include "ir/checked.h"
#include "ir/limits.h"
#include "tools/passes/all.h"
#include "transforms/locality/data_copy.h"
#include "transforms/locality/fusion.h"
#include "transforms/locality/invariant_code_motion.h"
#include "transforms/locality/pipeline.h"
#include "transforms/locality/scalar_replacement.h"
#include "transforms/locality/shifted_fusion.h"
#include "transforms/loops/expand_temporary.h"
#include "transforms/loops/privatize.h"

namespace minir {
namespace {

int64_t bytesInKibibytes(int64_t count) { return (CheckedInt(count) * 1024).orMax(); }

void runFusionPass(Operation& root, const OptionValues& given, PassContext& context) {
  FusionOptions options{.mode = FusionMode::Greedy,
                        .fastMemorySpace = given.optionalInteger("fast-mem-space"),
                        .fastBufferBytes = bytesInKibibytes(given.integer("local-buf-threshold"))};
  if (given.text("mode") == "producer") options.mode = FusionMode::Producer;
  if (given.text("mode") == "sibling") options.mode = FusionMode::Sibling;
  if (!given.flag("maximal")) options.computeTolerance = given.number("compute-tolerance");
  fuseAffineLoops(root, options, context);
}

void runDataCopyPass(Operation& root, const OptionValues& given, PassContext& context) {
  AffineCopyOptions options{.generateDma = given.flag("generate-dma"),
                            .slowMemorySpace = given.integer("slow-mem-space"),
                            .fastMemorySpace = given.integer("fast-mem-space"),
                            .tagMemorySpace = given.integer("tag-mem-space"),
                            .minDmaTransferBytes = given.integer("min-dma-transfer"),
                            .skipNonUnitStrideLoops = given.flag("skip-non-unit-stride-loops")};
  if (given.has("fast-mem-capacity"))
    options.fastMemCapacityBytes = bytesInKibibytes(given.integer("fast-mem-capacity"));
  generateDataCopies(root, options, context);
}

std::optional<Refusal> runFuseStep(StepArguments& arguments, PassContext& context) {
  auto source = arguments.loop<AffineForOp>();
  auto destination = arguments.loop<AffineForOp>();
  std::optional<unsigned> depth;
  bool shifts = arguments.accept("shift");
  if (!shifts && !arguments.atEnd()) depth = arguments.integer("depth", 1, kMaxNesting);
  if (shifts || arguments.accept("shift"))
    return refusalIn(
        fuseWithShift(source, destination, context, {depth, arguments.accept("guarded")}));
  OrRefusal<FusionPlan> plan = canFuseLoops(source, destination, context, depth);
  if (plan) fuseLoops(*plan, context);
  return refusalIn(plan);
}

std::optional<Refusal> runCopyStep(StepArguments& arguments, PassContext& context) {
  Operation& loop = *arguments.loop();
  Value* onlyBuffer = arguments.atValue() ? arguments.value() : nullptr;
  // Transfers need a second memory. Plain copies stay in the first, so that they compile for a CPU.
  bool byDma = arguments.accept("dma");
  AffineCopyOptions options{.generateDma = byDma, .fastMemorySpace = byDma ? 1 : 0};
  if (onlyBuffer && !onlyBuffer->type().is<MemRefType>())
    return unsupported(onlyBuffer->loc(), "{} is not a memref", onlyBuffer->label());
  return refusalIn(affineDataCopyGenerate(loop, loop, options, context, onlyBuffer));
}

std::optional<Refusal> runPackStep(StepArguments& arguments, PassContext& context) {
  std::vector<Value*> operand = arguments.values();
  Operation& loop = *arguments.loop();
  Value* along = arguments.atValue() ? arguments.value() : nullptr;
  return refusalIn(packOperand(operand, loop, context, along));
}

std::optional<Refusal> runPrivatizeStep(StepArguments& arguments, PassContext& context) {
  Value* buffer = arguments.value();
  Operation& loop = *arguments.loop();
  if (!arguments.accept("expand")) return privatize(buffer, loop, context);
  OrRefusal<ExpansionPlan> plan = planExpansion(buffer, loop, context);
  if (plan) commitExpansion(*plan, context);
  return refusalIn(plan);
}

std::optional<Refusal> runPipelineStep(StepArguments& arguments, PassContext& context) {
  return pipelineDataTransfer(arguments.loop<AffineForOp>(), context);
}

}  // namespace

void registerLocalityPasses(Registry& registry) {
  std::vector<Pass> passes{
      {"affine-loop-fusion",
       "fuse affine loop nests that touch the same elements",
       {choiceOption("mode", "fuse producers with consumers, nests that read alike, or both",
                     {"greedy", "producer", "sibling"}),
        flagOption("maximal", "fuse as deep as is legal, whatever work that adds"),
        numberOption("compute-tolerance", "the work that may be added, as a fraction", "0.3"),
        integerOption("local-buf-threshold", "the largest private buffer for fast memory, in KiB",
                      "0"),
        integerOption("fast-mem-space", "the memory space for such buffers")},
       runFusionPass},
      plainPass("affine-scalrep", "forward stores to loads; remove repeated loads and dead stores",
                [](Operation& root, PassContext& context) { affineScalarReplace(root, context); }),
      plainPass(
          "affine-loop-invariant-code-motion",
          "hoist invariant ops and accesses out of counted loops",
          [](Operation& root, PassContext& context) { hoistAllLoopInvariants(root, context); }),
      {"affine-data-copy-generate",
       "stage what affine loops touch in fast buffers",
       {flagOption("generate-dma", "copy by DMA, and not by loads and stores"),
        integerOption("fast-mem-capacity", "in KiB; a loop that needs more is staged further in"),
        integerOption("slow-mem-space", "stage the buffers in this memory space", "0"),
        integerOption("fast-mem-space", "the memory space of the new buffers", "1"),
        integerOption("tag-mem-space", "the memory space of DMA tags", "0"),
        integerOption("min-dma-transfer", "in bytes; copy less by loads and stores", "0"),
        flagOption("skip-non-unit-stride-loops", "stage inside loops whose step is not 1")},
       runDataCopyPass},
      plainPass("affine-pipeline-data-transfer", "overlap incoming DMA with computation",
                pipelineDataTransfers),
  };
  std::vector<Step> steps{
      {"fuse", "%i %j [DEPTH] [shift [guarded]]",
       "fuse the first loop nest into the second, or with the second delayed", runFuseStep},
      {"copy", "%i [%BUFFER] [dma]", "stage what a loop touches in fast buffers", runCopyStep},
      {"pack", "%BUFFER|%LOADED,%LOADED %i [%j]",
       "copy what a loop touches, in the order in which it is walked", runPackStep},
      {"privatize", "%buf %i [expand]", "give each iteration its own copy of a temporary",
       runPrivatizeStep},
      {"pipeline", "%i", "start a loop's incoming transfers one iteration early", runPipelineStep},
  };
  addFunctionPasses(registry, passes);
  append(registry.steps, steps);
}

}  // namespace minir
