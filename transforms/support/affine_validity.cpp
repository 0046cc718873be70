#include "transforms/support/affine_validity.h"

#include <vector>

#include "ir/containers/id_map.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/affine/operands.h"
#include "ir/interfaces/vector_access.h"

namespace minir {
namespace {

/// At the top of a scope, whatever replaces a result is a symbol too.
bool isSymbolByItsOp(Value* result) {
  if (!result->type().isIndex()) return false;
  Operation& op = *result->definingOp();
  return op.parentRegion() != affineScope(op) && verifiesAsSymbol(result, affineScope(op));
}

/// Whether the operand has to be a dimension or a symbol.
bool isMapOperand(const Use& use) {
  Operation& user = *use.owner();
  if (!use.get()->type().isIndex() || (user.is<AffineStoreOp>() && use.index() == 0)) return false;
  if (user.is<AffineForOp>()) return use.index() < user.numOperands() - user.numResults();
  return hasMapOperands(user);
}

/// An op with a map whose operand is `source`, or is computed from it; or null.
Operation* findMapThatReliesOn(Value* source) {
  ValueSet seen;
  for (std::vector<Value*> pending{source}; !pending.empty();) {
    Value* value = pending.back();
    pending.pop_back();
    for (Use& use : value->uses()) {
      if (isMapOperand(use)) return use.owner();
      for (Value* result : use.owner()->results())
        if (canAffectValidity(result) && seen.insert(result)) pending.push_back(result);
    }
  }
  return nullptr;
}

}  // namespace

bool hasMapOperands(Operation& op) {
  if (const VectorAccess* vector = op.as<VectorAccess>())
    return static_cast<bool>(vector->lanes(op).start.map);
  return op.is<AffineAccess>() || op.is<AffineForOp>() || op.is<AffineIfOp>() ||
         op.is<AffineParallelOp>();
}

bool canAffectValidity(const Value* value) {
  // The size of a buffer or tensor may be a symbol.
  return value->type().isIndex() || value->type().is<ShapedType>();
}

bool canStandIn(Value* yielded, Value* result) {
  return !isSymbolByItsOp(result) || verifiesAsSymbol(yielded, affineScope(*result->definingOp()));
}

std::optional<Refusal> checkGivesNoSymbol(Operation& loop) {
  for (Operation* op = &loop; op && !op->has(Trait::AffineScope); op = op->parentOp())
    for (Value* result : op->results())
      if (Operation* user = isSymbolByItsOp(result) ? findMapThatReliesOn(result) : nullptr)
        return unsupported(loop.loc(), "{} may no longer be an affine symbol afterwards",
                           result->label())
            .note(user->loc(), "this op needs it to be one");
  return std::nullopt;
}

}  // namespace minir
