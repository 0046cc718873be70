// The passes that simplify a program, and those that lower it.
#include "tools/passes/all.h"
#include "transforms/lowering/fold_views.h"
#include "transforms/lowering/lowering.h"
#include "transforms/simplify/sccp.h"
#include "transforms/simplify/simplify.h"

namespace minir {
namespace {

void runCanonicalizePass(Operation& root, const OptionValues& given, PassContext& context) {
  int64_t sweeps = given.integer("max-iterations");
  if (applyPatternsGreedily(root, canonicalizationPatterns(), sweeps)) return;
  Diagnostic unsettled =
      error(root.loc(), "still simplifying after {}; `max-iterations` allows more",
            counted(sweeps, "sweep"));
  if (given.flag("test-convergence")) throw Error(std::move(unsettled));
  unsettled.severity = Severity::Warning;
  context.remarks.add(std::move(unsettled));
}

}  // namespace

void registerCleanupPasses(Registry& registry) {
  std::vector<Pass> passes{
      {"canonicalize",
       "fold constants, and drop dead ops and needless control flow",
       {integerOption("max-iterations", "the most sweeps over the program", "10", 1),
        flagOption("test-convergence", "fail, and not only warn, if those are too few"),
        flagOption("top-down", "accepted; ops are always visited from the top", true),
        choiceOption("region-simplify", "accepted; branches are always simplified alike",
                     {"normal", "disabled", "aggressive"})},
       runCanonicalizePass},
      plainPass("cse", "merge ops that compute the same",
                [](Operation& root, PassContext& context) {
                  context.statistics.emplace_back("ops merged",
                                                  eliminateCommonSubExpressions(root));
                }),
      plainPass("sccp", "propagate constants through branches and loops",
                [](Operation& root, PassContext& context) {
                  context.statistics.emplace_back("values replaced", propagateConstants(root));
                }),
      plainPass("affine-simplify-structures", "simplify the expressions in maps and sets",
                [](Operation& root, PassContext&) { simplifyAffineStructures(root); }),
      plainPass("loop-invariant-code-motion", "move pure, invariant ops out of loops",
                [](Operation& root, PassContext& context) {
                  moveAllLoopInvariantCode(root, context.remarks);
                }),
      plainPass(
          "fold-memref-alias-ops", "have loads and stores reach through views",
          [](Operation& root, PassContext& context) { foldMemRefAliasOps(root, context.remarks); }),
      plainPass("lower-affine", "replace affine ops by scf, memref and arith",
                [](Operation& root, PassContext& context) { lowerAffine(root, context.remarks); }),
      plainPass("convert-linalg-to-affine-loops", "write linalg ops on buffers as affine.for",
                [](Operation& root, PassContext& context) {
                  convertLinalgToLoops(root, LoopDialect::Affine, context);
                }),
      plainPass("convert-linalg-to-loops", "write linalg ops on buffers as scf.for",
                [](Operation& root, PassContext& context) {
                  convertLinalgToLoops(root, LoopDialect::Scf, context);
                }),
  };
  addFunctionPasses(registry, passes);
}

}  // namespace minir
