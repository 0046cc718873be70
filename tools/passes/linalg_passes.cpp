#include "tools/passes/linalg_passes.h"

#include <vector>

#include "ir/interfaces/decomposable.h"
#include "tools/passes/all.h"
#include "transforms/lowering/lowering.h"
#include "transforms/lowering/to_generic.h"
#include "transforms/support/commit.h"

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

}  // namespace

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
      plainPass("decompose-ops", "replace each op that is shorthand by the ops it stands for",
                runDecomposePass),
  };
  append(registry.passes, passes);
}

}  // namespace minir
