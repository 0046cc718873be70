#include "tools/passes/all.h"
#include "transforms/lowering/linalg_to_loops.h"
#include "transforms/lowering/lower_affine.h"
#include "transforms/simplify/canonicalize.h"
#include "transforms/simplify/cse.h"
#include "transforms/simplify/loop_invariants.h"

namespace minir {
namespace {

void runCanonicalizePass(Operation& root, const OptionValues& given, PassContext& context) {
  int64_t sweeps = given.integer("max-iterations");
  if (applyPatternsGreedily(root, canonicalizationPatterns(), sweeps)) return;
  context.remarks.add({Severity::Remark, root.loc(),
                       fmt::format("still simplifying after {}; `max-iterations` allows more",
                                   counted(sweeps, "sweep"))});
}

void runCsePass(Operation& root, const OptionValues&, PassContext& context) {
  context.statistics.emplace_back("ops merged", eliminateCommonSubExpressions(root));
}

void runSimplifyStructuresPass(Operation& root, const OptionValues&, PassContext&) {
  simplifyAffineStructures(root);
}

void runLoopInvariantsPass(Operation& root, const OptionValues&, PassContext& context) {
  moveAllLoopInvariantCode(root, context.remarks);
}

void runLowerAffinePass(Operation& root, const OptionValues&, PassContext& context) {
  lowerAffine(root, context.remarks);
}

template <LoopDialect Dialect>
void runLinalgToLoopsPass(Operation& root, const OptionValues&, PassContext& context) {
  convertLinalgToLoops(root, Dialect, context);
}

}  // namespace

void registerCleanupPasses(Registry& registry) {
  std::vector<Pass>& passes = registry.passes;
  passes.push_back({"canonicalize",
                    "fold constants, and drop dead ops and needless control flow",
                    {integerOption("max-iterations", "the most sweeps over the program", "10", 1)},
                    runCanonicalizePass});
  passes.push_back({"cse", "merge ops that compute the same", {}, runCsePass});
  passes.push_back({"affine-simplify-structures",
                    "simplify the expressions in maps and sets",
                    {},
                    runSimplifyStructuresPass});
  passes.push_back({"loop-invariant-code-motion",
                    "move pure, invariant ops out of loops",
                    {},
                    runLoopInvariantsPass});
  passes.push_back(
      {"lower-affine", "replace affine ops by scf, memref and arith", {}, runLowerAffinePass});
  passes.push_back({"convert-linalg-to-affine-loops",
                    "write linalg ops on buffers as affine.for",
                    {},
                    runLinalgToLoopsPass<LoopDialect::Affine>});
  passes.push_back({"convert-linalg-to-loops",
                    "write linalg ops on buffers as scf.for",
                    {},
                    runLinalgToLoopsPass<LoopDialect::Scf>});
}

}  // namespace minir
