#include "transforms/lowering/lost_symbols.h"

#include "ir/dialects/affine/operands.h"
#include "ir/interfaces/decomposable.h"
#include "ir/verifier.h"
#include "ir/walk.h"

namespace minir {
namespace {

bool isOfAffineDialect(Operation& op) { return op.isKnown() && op.name().starts_with("affine."); }

/// Returns whether there were any.
bool lowerOpsWithLostSymbols(Operation& root, Remarks& remarks) {
  ConstantPool constants;
  bool hasLowered = false;
  walk(root, [&](Operation& op) {
    if (&op == &root || !isOfAffineDialect(op)) return WalkAction::Continue;
    std::optional<Diagnostic> fault = verify(op);
    if (!fault || !isAboutMapOperand(*fault)) return WalkAction::Skip;
    if (fault->loc != op.loc()) return WalkAction::Continue;  // It is that of an op further in.
    if (op.numRegions() > 0) decomposeOps(op, &isOfAffineDialect);
    if (lowerAffineNest(op, constants)) return WalkAction::Skip;
    remarks.refused(
        "keep this op affine",
        unsupported(fault->loc, "afterwards, {}; it is lowered instead", fault->message));
    hasLowered = true;
    return WalkAction::Skip;
  });
  return hasLowered;
}

}  // namespace

std::optional<Diagnostic> verifyAndLowerLostSymbols(Operation& root, Remarks& remarks) {
  std::optional<Diagnostic> fault = verify(root);
  // The result of an op that has been lowered may in turn have been a symbol.
  while (fault && isAboutMapOperand(*fault) && lowerOpsWithLostSymbols(root, remarks))
    fault = verify(root);
  return fault;
}

}  // namespace minir
