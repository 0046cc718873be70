// The passes and steps that move allocations.
#include "ir/interfaces/buffer_origin.h"
#include "tools/passes/all.h"
#include "transforms/buffers/hoist.h"
#include "transforms/buffers/independent.h"
#include "transforms/buffers/to_stack.h"

namespace minir {
namespace {

void runPromoteToStackPass(Operation& root, const OptionValues& given, PassContext& context) {
  promoteBuffersToStack(root,
                        {.maxBytes = given.integer("max-alloc-size-in-bytes"),
                         .maxDynamicRank = given.integer("max-rank-of-allocated-memref")},
                        context);
}

void runAllocToAllocaPass(Operation& root, const OptionValues& given, PassContext& context) {
  promoteBuffersToStack(
      root, {.maxBytes = given.integer("max-size-in-bytes"), .needsClosingDealloc = true}, context);
}

void runIndependentPass(Operation& root, const OptionValues& given, PassContext& context) {
  makeAllocasLoopIndependent(root, given.integer("num-loops"), context);
}

std::optional<Refusal> refuseUnlessAllocated(Value* buffer) {
  if (buffer->definedBy<Allocation>() && buffer->type().is<MemRefType>()) return std::nullopt;
  return unsupported(buffer->loc(), "{} is not the result of an allocation", buffer->label());
}

std::optional<Refusal> runHoistStep(StepArguments& arguments, PassContext& context) {
  Value* buffer = arguments.value();
  if (std::optional<Refusal> refusal = refuseUnlessAllocated(buffer)) return refusal;
  return hoistBuffer(*buffer->definingOp(), context);
}

std::optional<Refusal> runToStackStep(StepArguments& arguments, PassContext& context) {
  Value* buffer = arguments.value();
  if (std::optional<Refusal> refusal = refuseUnlessAllocated(buffer)) return refusal;
  return refusalIn(moveToStack(*buffer->definingOp(), {}, context));
}

std::optional<Refusal> runIndependentStep(StepArguments& arguments, PassContext& context) {
  Value* buffer = arguments.value();
  std::vector<Operation*> loops = arguments.loops();
  AllocaOp alloca = buffer->definedBy<AllocaOp>();
  if (!alloca) return unsupported(buffer->loc(), "{} is not an alloca", buffer->label());
  for (Operation* loop : loops)
    if (!loop->contains(alloca.op))
      return unsupported(buffer->loc(), "{} is not inside that loop", buffer->label())
          .note(loop->loc(), "the loop is here");
  return makeLoopIndependent(alloca, loops, context.force);
}

}  // namespace

void registerBufferPasses(Registry& registry) {
  std::vector<Pass> passes{
      plainPass("buffer-hoisting", "move allocations up to the block that dominates their aliases",
                hoistBuffers),
      plainPass("buffer-loop-hoisting", "move allocations out of loops", hoistBuffersFromLoops),
      {"promote-buffers-to-stack",
       "put small buffers that do not outlive their function on the stack",
       {integerOption("max-alloc-size-in-bytes", "the largest buffer to take", "1024"),
        integerOption("max-rank-of-allocated-memref",
                      "the highest rank of a buffer with dynamic, bounded sizes", "1")},
       runPromoteToStackPass},
      {"memref-alloc-to-alloca",
       "put buffers that are freed in their own block on the stack",
       {integerOption("max-size-in-bytes", "the largest buffer to take", "65536")},
       runAllocToAllocaPass},
      {"memref-make-loop-independent",
       "size allocas without the variables of the loops around them",
       {integerOption("num-loops", "how many loops, from the innermost", "1", 1)},
       runIndependentPass},
  };
  std::vector<Step> steps{
      {.name = "independent",
       .usage = "%buf %i,%j",
       .summary = "size an alloca without these loops' variables",
       .run = runIndependentStep,
       .action = "make independent"},
      {"hoist", "%buf", "move an allocation outward", runHoistStep},
      {.name = "to-stack",
       .usage = "%buf",
       .summary = "move a buffer from the heap to the stack",
       .run = runToStackStep,
       .action = "move to the stack"},
  };
  addFunctionPasses(registry, passes);
  append(registry.steps, steps);
}

}  // namespace minir
