#include <cstdint>

#include "tools/passes/all.h"
#include "transforms/locality/data_copy.h"
#include "transforms/locality/pipeline.h"

namespace minir {
namespace {

constexpr int64_t kBytesInKiB = 1024;

void runDataCopyPass(Operation& root, const OptionValues& given, PassContext& context) {
  AffineCopyOptions options{.generateDma = given.flag("generate-dma"),
                            .slowMemorySpace = given.integer("slow-mem-space"),
                            .fastMemorySpace = given.integer("fast-mem-space"),
                            .tagMemorySpace = given.integer("tag-mem-space"),
                            .minDmaTransferBytes = given.integer("min-dma-transfer"),
                            .skipNonUnitStrideLoops = given.flag("skip-non-unit-stride-loops")};
  if (given.has("fast-mem-capacity"))
    options.fastMemCapacityBytes =
        (CheckedInt(given.integer("fast-mem-capacity")) * kBytesInKiB).orMax();
  generateDataCopies(root, options, context);
}

std::optional<Refusal> runCopyStep(StepArguments& arguments, PassContext& context) {
  Operation& loop = *arguments.loop();
  Value* onlyBuffer = arguments.atValue() ? arguments.value() : nullptr;
  // Transfers need a second memory. Plain copies stay in the first, so that they compile for a CPU.
  bool byDma = arguments.accept("dma");
  AffineCopyOptions options{.generateDma = byDma, .fastMemorySpace = byDma ? 1 : 0};
  arguments.finish();
  if (onlyBuffer && !onlyBuffer->type().is<MemRefType>())
    return unsupported(onlyBuffer->loc(), "{} is not a memref", onlyBuffer->label());
  OrRefusal<StagedCopies> staged = affineDataCopyGenerate(loop, loop, options, context, onlyBuffer);
  return staged ? std::nullopt : std::optional(staged.failure());
}

std::optional<Refusal> runPipelineStep(StepArguments& arguments, PassContext& context) {
  Operation& loop = *arguments.loop();
  arguments.finish();
  if (!loop.is<AffineForOp>())
    return unsupported(loop.loc(), "this is an `{}`, not an `affine.for`", loop.name());
  return pipelineDataTransfer(loop.as<AffineForOp>(), context);
}

}  // namespace

void registerCopyPasses(Registry& registry) {
  registry.passes.push_back(
      {"affine-data-copy-generate",
       "stage what affine loops touch in fast buffers",
       {flagOption("generate-dma", "copy by DMA, and not by loads and stores"),
        integerOption("fast-mem-capacity", "in KiB; a loop that needs more is staged further in"),
        integerOption("slow-mem-space", "stage the buffers in this memory space", "0"),
        integerOption("fast-mem-space", "the memory space of the new buffers", "1"),
        integerOption("tag-mem-space", "the memory space of DMA tags", "0"),
        integerOption("min-dma-transfer", "in bytes; copy less by loads and stores", "0"),
        flagOption("skip-non-unit-stride-loops", "stage inside loops whose step is not 1")},
       runDataCopyPass});
  registry.passes.push_back({"affine-pipeline-data-transfer",
                             "overlap incoming DMA with computation",
                             {},
                             [](Operation& root, const OptionValues&, PassContext& context) {
                               pipelineDataTransfers(root, context);
                             }});
  registry.steps.push_back(
      {"copy", "%i [%BUFFER] [dma]", "stage what a loop touches in fast buffers", runCopyStep});
  registry.steps.push_back(
      {"pipeline", "%i", "start a loop's incoming transfers one iteration early", runPipelineStep});
}

}  // namespace minir
