#include "ir/interfaces/buffer_origin.h"
#include "tools/passes/all.h"
#include "transforms/buffers/hoist.h"
#include "transforms/buffers/independent.h"
#include "transforms/buffers/to_stack.h"

namespace minir {
namespace {

/// Runs `transform` on the allocation that the step names.
std::optional<Refusal> onNamedAllocation(
    StepArguments& arguments, FunctionRef<std::optional<Refusal>(Operation&)> transform) {
  Value* buffer = arguments.value();
  arguments.finish();
  if (buffer->definedBy<Allocation>() && buffer->type().is<MemRefType>())
    return transform(*buffer->definingOp());
  return unsupported(buffer->loc(), "{} is not the result of an allocation", buffer->label());
}

std::optional<Refusal> runHoistStep(StepArguments& arguments, PassContext& context) {
  return onNamedAllocation(arguments, [&](Operation& op) { return hoistBuffer(op, context); });
}

std::optional<Refusal> runToStackStep(StepArguments& arguments, PassContext& context) {
  return onNamedAllocation(arguments, [&](Operation& op) {
    OrRefusal<AllocaOp> alloca = moveToStack(op, {}, context);
    return alloca ? std::nullopt : std::optional(alloca.failure());
  });
}

std::optional<Refusal> runIndependentStep(StepArguments& arguments, PassContext& context) {
  Value* buffer = arguments.value();
  std::vector<Operation*> loops = arguments.loops();
  arguments.finish();
  AllocaOp alloca = buffer->definedBy<AllocaOp>();
  if (!alloca) return unsupported(buffer->loc(), "{} is not an alloca", buffer->label());
  for (Operation* loop : loops)
    if (!loop->contains(alloca.op))
      return unsupported(buffer->loc(), "{} is not inside that loop", buffer->label())
          .note(loop->loc(), "the loop is here");
  return makeLoopIndependent(alloca, loops, context.force);
}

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

}  // namespace

void registerBufferPasses(Registry& registry) {
  registry.passes.push_back({"buffer-hoisting",
                             "move allocations up to the block that dominates their aliases",
                             {},
                             [](Operation& root, const OptionValues&, PassContext& context) {
                               hoistBuffers(root, context);
                             }});
  registry.passes.push_back({"buffer-loop-hoisting",
                             "move allocations out of loops",
                             {},
                             [](Operation& root, const OptionValues&, PassContext& context) {
                               hoistBuffersFromLoops(root, context);
                             }});
  registry.passes.push_back(
      {"promote-buffers-to-stack",
       "put small buffers that do not outlive their function on the stack",
       {integerOption("max-alloc-size-in-bytes", "the largest buffer to take", "1024"),
        integerOption("max-rank-of-allocated-memref",
                      "the highest rank of a buffer with dynamic, bounded sizes", "1")},
       runPromoteToStackPass});
  registry.passes.push_back(
      {"memref-alloc-to-alloca",
       "put buffers that are freed in their own block on the stack",
       {integerOption("max-size-in-bytes", "the largest buffer to take", "65536")},
       runAllocToAllocaPass});
  registry.passes.push_back(
      {"memref-make-loop-independent",
       "size allocas without the variables of the loops around them",
       {integerOption("num-loops", "how many loops, from the innermost", "1", 1)},
       [](Operation& root, const OptionValues& given, PassContext& context) {
         makeAllocasLoopIndependent(root, given.integer("num-loops"), context);
       }});
  registry.steps.push_back({.name = "independent",
                            .usage = "%buf %i,%j",
                            .summary = "size an alloca without these loops' variables",
                            .run = runIndependentStep,
                            .action = "make independent"});
  registry.steps.push_back({"hoist", "%buf", "move an allocation outward", runHoistStep});
  registry.steps.push_back({.name = "to-stack",
                            .usage = "%buf",
                            .summary = "move a buffer from the heap to the stack",
                            .run = runToStackStep,
                            .action = "move to the stack"});
}

}  // namespace minir
