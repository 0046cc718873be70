#include "tools/passes/linalg_passes.h"

#include <vector>

#include "ir/interfaces/decomposable.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "tools/passes/all.h"
#include "transforms/lowering/lowering.h"
#include "transforms/lowering/to_generic.h"
#include "transforms/support/commit.h"
#include "transforms/tensors/empty_tensors.h"
#include "transforms/tensors/fuse_elementwise.h"
#include "transforms/tensors/tile_nest.h"

namespace minir {
namespace {

void runDecomposePass(Operation& root, PassContext& context) {
  commit(root, [&] {
    decomposeOps(root, [&](Operation& op) {
      context.remarks.done(op.loc(), "replaced `{}` by what it stands for", op.name());
      return true;
    });
  });
}

/// `arith` and `math` on tensors look as if they would be fused, so the first of them says why not.
void runFuseElementwisePass(Operation& root, PassContext& context) {
  walk(root, [&](Operation& op) {
    if (!op.has(Trait::Elementwise) || op.numResults() == 0 ||
        !op.result()->type().is<TensorType>())
      return WalkAction::Continue;
    context.remarks.refused("fuse", refuseAsNotLinalg(op));
    return WalkAction::Stop;
  });
  fuseElementwiseOps(root, context);
}

/// Any other op that computes a tensor counts too, so that the refusal can say what is wrong with
/// it.
bool isMeantAsLinalgOp(const Operation& op) {
  if (op.is<Structured>() || op.is<SoftmaxOp>()) return true;
  return op.numResults() > 0 && op.result()->type().is<TensorType>() && !op.is<LoopLike>();
}

}  // namespace

bool atLinalgOp(StepArguments arguments) {
  try {
    return arguments.op("linalg op", isMeantAsLinalgOp) != nullptr;
  } catch (const Error&) {
    return false;  // It may name loops. If not, reading them reports that.
  } catch (const UsageError&) {
    return false;  // A list, such as `%i@3,%j@4`, does not even read as one name.
  }
}

std::optional<Refusal> runTileLinalgStep(StepArguments& arguments, PassContext& context) {
  Operation& op = *arguments.op("linalg op", isMeantAsLinalgOp);
  NestTileOptions options{.sizes = arguments.integers("tile size", 0, INT32_MAX)};
  options.isForall = arguments.accept("forall");
  options.fusesProducers = arguments.accept("fuse");
  options.isForall |= arguments.accept("forall");
  return tileLinalgOp(op, options, context);
}

void registerLinalgPasses(Registry& registry) {
  std::vector<Pass> passes{
      plainPass("linalg-generalize-named-ops", "write named linalg ops as linalg.generic",
                generalizeNamedOps),
      plainPass("convert-elementwise-to-linalg",
                "write arith and math on tensors as linalg.generic", convertElementwiseToLinalg),
      plainPass("convert-linalg-to-parallel-loops",
                "write linalg ops on buffers as scf.parallel, where that is safe, and scf.for",
                [](Operation& root, PassContext& context) {
                  convertLinalgToLoops(root, LoopDialect::Parallel, context);
                }),
      plainPass("linalg-fuse-elementwise-ops",
                "merge elementwise ops, broadcasts and transposes into their consumers",
                runFuseElementwisePass),
      plainPass("eliminate-empty-tensors", "compute a tensor in the slice that it is inserted into",
                eliminateEmptyTensors),
      plainPass("decompose-ops", "replace each op that is shorthand by the ops it stands for",
                runDecomposePass),
  };
  append(registry.passes, passes);
}

}  // namespace minir
