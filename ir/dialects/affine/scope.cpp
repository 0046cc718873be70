// Which values may be the dimensions and symbols of an affine map. The rules are MLIR 22's.
//
// A symbol is an index that is fixed while the affine ops of a scope, such as a function, run:
//   - a value at the top of the scope's region, or around it;
//   - a constant, or the result of a pure op whose operands are all symbols;
//   - the size of a buffer or tensor that is at the top of a scope, or was made with such a size.
// A dimension is a symbol, an affine induction variable, or an `affine.apply` of dimensions; the
// ops that linearize and delinearize count as such an apply.
//
// Each rule says "yes", "no", or "if these other values are", so one search answers both questions.
//
// MLIR knows more ops than minir, such as `index.add` and `gpu.func`. So that programs with those
// pass through, the verifier gives them the benefit of the doubt. It also takes `linalg.index` for
// a symbol, as MLIR does. No analysis does either.
#include "ir/dialects/affine/operands.h"
#include "ir/dialects/affine_index.h"
#include "ir/dialects/linalg.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/memref_views.h"
#include "ir/dialects/tensor.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// The values that have to be valid for another to be. Nothing stands for "never".
using Premises = std::optional<SmallVector<Value*, 2>>;

Premises validIfAll(ValueRange values) {
  return Premises(std::in_place, values.begin(), values.end());
}
Premises validIf(bool holds) { return holds ? validIfAll({}) : std::nullopt; }

bool isAtTopOfScope(const Value* value) {
  Operation* parent = value->parentBlock() ? value->parentBlock()->parentOp() : nullptr;
  return parent && parent->has(Trait::AffineScope);
}

bool isAtTopOrAround(const Value* value, const Region* scope) {
  for (const Region* home = value->parentRegion(); scope; scope = scope->parentRegion()) {
    if (scope == home) return true;
    if (scope->parentOp()->has(Trait::IsolatedFromAbove)) break;
  }
  return false;
}

bool isSizeQuery(const Operation& op) { return op.is<MemRefDimOp>() || op.is<TensorDimOp>(); }

bool isIndexArithmetic(const Operation* op) {
  return op &&
         (op->is<AffineApplyOp>() || op->is<LinearizeIndexOp>() || op->is<DelinearizeIndexOp>());
}

/// Affine maps, also those of loops and conditionals, and three of the divisions count as pure here
/// although they may divide by zero.
bool isPureForSymbols(Operation& root) {
  return walk(root, [](Operation& op) {
    std::optional<Opcode> opcode = opcodeOf(&op);
    const MayTrap* partial = op.as<MayTrap>();
    bool isTotal = op.has(Trait::NeverTraps) || isIndexArithmetic(&op) || op.is<AffineMinOp>() ||
                   op.is<AffineMaxOp>() || op.is<AffineForOp>() || op.is<AffineIfOp>() ||
                   op.is<AffineParallelOp>() || opcode == Opcode::FloorDivSI ||
                   opcode == Opcode::RemSI || opcode == Opcode::RemUI ||
                   (partial && partial->isAlwaysDefined(op));
    return isTotal && op.has(Trait::NoMemoryEffects) ? WalkAction::Continue : WalkAction::Stop;
  });
}

/// Whether `op` is opaque to minir, but of a dialect that may compute indices or open a scope.
bool isOpaqueMlirOp(const Operation* op) {
  if (!op || op->isKnown()) return false;
  std::string_view dialect = op->name().substr(0, op->name().find('.'));
  return contains(Span<std::string_view>{"affine", "arith", "gpu", "index", "math", "memref",
                                         "tensor", "ub", "vector"},
                  dialect);
}

Premises premisesOfSize(const Operation& query, bool isLenient) {
  Value* shaped = query.operand(0);
  if (isAtTopOfScope(shaped)) return validIf(true);
  ValueSet seen;  // In a graph region, casts may form a cycle.
  while (shaped->definedBy<MemRefCastOp>() && seen.insert(shaped))
    shaped = shaped->definingOp()->operand(0);
  Operation* maker = shaped->definingOp();
  if (!maker || (!maker->is<AllocOp>() && !maker->is<SubViewOp>() && !maker->is<MemRefViewOp>()))
    return validIf(isLenient && isOpaqueMlirOp(maker));
  auto type = shaped->type().as<MemRefType>();
  int64_t dim = constantInteger(query.operand(1)).value_or(-1);
  if (!type || dim < 0 || dim >= type.rank()) return std::nullopt;
  if (!type.isDynamicDim(dim)) return validIf(true);
  // The maker may not have been verified yet, so its operands are counted first.
  ValueRange sizes = maker->is<MemRefViewOp>()
                         ? maker->operands().dropFront(std::min(maker->numOperands(), 2U))
                         : ValueRange(maker->segment(maker->is<AllocOp>() ? 0 : 2));
  unsigned position = type.dynamicDimIndex(dim);
  return position < sizes.size() ? validIfAll({sizes[position]}) : std::nullopt;
}

Premises premisesOfSymbol(Value* value, bool isLenient) {
  if (!value->type().isIndex()) return std::nullopt;
  Operation* op = value->definingOp();
  if (isLenient && (isOpaqueMlirOp(op) || isOpaqueMlirOp(value->parentBlock()->parentOp())))
    return validIf(true);
  if (!op) return std::nullopt;
  if (op->is<LinalgIndexOp>()) return validIf(isLenient);
  if (isSizeQuery(*op)) return premisesOfSize(*op, isLenient);
  // MLIR overlooks that a region may use an induction variable from outside.
  if ((op->numRegions() > 0 && !isLenient) || !isPureForSymbols(*op)) return std::nullopt;
  return validIfAll(op->operands());
}

/// Whether `root` follows from the rules. `known` gains the answer for each value on the way.
bool followsFromRules(Value* root, const Region* scope, ValueMap<bool>& known,
                      FunctionRef<Premises(Value*)> premisesOf) {
  // This depends on the scope that asks, so it is not remembered.
  auto isGiven = [&](Value* value) {
    return value->type().isIndex() && isAtTopOrAround(value, scope);
  };
  if (isGiven(root)) return true;
  if (const bool* answer = known.find(root)) return *answer;
  struct Goal {
    Value* value;
    Premises open;
  };
  // A value counts as invalid until it is proved, which also settles cycles in a graph region.
  known[root] = false;
  SmallVector<Goal> goals = {{root, premisesOf(root)}};
  while (!goals.empty()) {
    Premises& open = goals.back().open;
    if (!open) return false;
    if (open->empty()) {
      known[goals.back().value] = true;
      goals.pop_back();
      continue;
    }
    Value* next = open->back();
    open->pop_back();
    if (isGiven(next)) continue;
    auto [answer, isNew] = known.insert(next, false);
    if (isNew)
      goals.push_back({next, premisesOf(next)});
    else if (!*answer)
      return false;
  }
  return true;
}

/// The two questions about one scope, and the answers so far.
struct AffineValidity {
  const Region* scope;
  ValueMap<bool>& symbols;
  ValueMap<bool>& dims;
  bool isLenient = false;

  static AffineValidity forVerifier(const Operation& user, OpVerifier& check) {
    return {affineScope(user), check.affineSymbols(), check.affineDims(), true};
  }

  bool isSymbol(Value* value) const {
    return followsFromRules(value, scope, symbols,
                            [&](Value* goal) { return premisesOfSymbol(goal, isLenient); });
  }

  bool isDim(Value* value) const {
    return isAffineInductionVariable(value) ||
           followsFromRules(value, scope, dims, [&](Value* goal) {
             if (isAffineInductionVariable(goal) || isSymbol(goal)) return validIf(true);
             Operation* op = goal->definingOp();
             return isIndexArithmetic(op) ? validIfAll(op->operands()) : std::nullopt;
           });
  }
};

Region* scopeOfValue(const Value* value) {
  Region* region = value->parentRegion();
  return !region || isAtTopOfScope(value) ? region : affineScope(*region->parentOp());
}

}  // namespace

Region* affineScope(const Operation& op) {
  Region* region = op.parentRegion();
  while (region && region->parentOp() && !region->parentOp()->has(Trait::AffineScope))
    region = region->parentRegion();
  return region && region->parentOp() ? region : nullptr;
}

bool isAffineInductionVariable(const Value* value) {
  Operation* owner = value->isBlockArgument() ? value->parentBlock()->parentOp() : nullptr;
  return owner &&
         ((owner->is<AffineForOp>() && value->index() == 0) || owner->is<AffineParallelOp>());
}

bool isValidSymbol(Value* value, Region* scope, ValueMap<bool>* known) {
  ValueMap<bool> symbols;
  ValueMap<bool> dims;
  return AffineValidity{scope, known ? *known : symbols, dims}.isSymbol(value);
}

bool isValidDim(Value* value, Region* scope, ValueMap<bool>* known, ValueMap<bool>* knownDims) {
  ValueMap<bool> symbols;
  ValueMap<bool> dims;
  return AffineValidity{scope, known ? *known : symbols, knownDims ? *knownDims : dims}.isDim(
      value);
}

bool isValidSymbol(Value* value) { return isValidSymbol(value, scopeOfValue(value)); }
bool isValidDim(Value* value) { return isValidDim(value, scopeOfValue(value)); }

void verifyDims(const Operation& op, ValueRange values, OpVerifier& check) {
  // Nearly all dimensions are of these two forms, which need no table of answers.
  auto isPlain = [](const Value* value) {
    auto apply = value->definedBy<AffineApplyOp>();
    return apply ? std::ranges::all_of(apply->operands(), isAffineInductionVariable)
                 : isAffineInductionVariable(value);
  };
  for (Value* value : values)
    if (!isPlain(value) && !AffineValidity::forVerifier(op, check).isDim(value))
      check.fail(
          "cannot use {} as a dimension: it is not a symbol, an affine induction variable or an "
          "`affine.apply` of those",
          value->label());
}

void verifyMapOperands(const Operation& op, AffineMap map, ValueRange operands, OpVerifier& check) {
  verifyMapOperandTypes(map, operands, check);
  verifyDims(op, operands.takeFront(map.numDims()), check);
  for (Value* symbol : operands.dropFront(map.numDims()))
    if (!AffineValidity::forVerifier(op, check).isSymbol(symbol))
      check.fail("cannot use {} as a symbol: it is not known to be fixed while the loops run",
                 symbol->label());
}

bool isAboutMapOperand(const Diagnostic& fault) {
  return fault.message.find(" as a symbol: ") != std::string::npos ||
         fault.message.find(" as a dimension: ") != std::string::npos;
}

void verifyApplySymbols(AffineApplyOp apply, OpVerifier& check) {
  if (Value* dim = findDimAmongSymbols(apply, check.affineSymbols(), check.affineDims()))
    check.fail("cannot use {} as a symbol: it is a dimension", dim->label());
}

Value* findDimAmongSymbols(AffineApplyOp apply, ValueMap<bool>& symbols, ValueMap<bool>& dims) {
  for (Value* operand : apply->operands().dropFront(apply.map().numDims())) {
    AffineValidity validity{affineScope(*apply), symbols, dims, /*isLenient=*/true};
    if (!validity.isSymbol(operand) && validity.isDim(operand)) return operand;
  }
  return nullptr;
}

bool verifiesAsSymbol(Value* value, Region* scope) {
  ValueMap<bool> symbols;
  ValueMap<bool> dims;
  return AffineValidity{scope, symbols, dims, /*isLenient=*/true}.isSymbol(value);
}

}  // namespace minir
