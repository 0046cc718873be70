#include "tools/picture/concrete_nest.h"

#include <algorithm>

#include "ir/assumed_constants.h"
#include "ir/dialects/arith.h"
#include "ir/interfaces/accesses.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/vector_access.h"
#include "ir/walk.h"
#include "tools/lookup.h"

namespace minir {
namespace {

/// Larger than any picture, so that a symbolic nest shows its corner and not some small case.
constexpr int64_t kNumberForSymbol = 100;
/// For an argument that only the transformed nest uses: a tile size.
constexpr int64_t kNumberForNewSymbol = 4;

Operation& topModuleOf(Operation& op) { return op.parentOp() ? topModuleOf(*op.parentOp()) : op; }

bool isOutsideLoops(const Value* value) {
  Operation* owner = value->parentBlock()->parentOp();
  return !owner->is<LoopLike>() && !owner->enclosing<LoopLike>();
}

/// What a value comes to now that its operands are numbers. The analysis does not say that for a
/// clamp to a far limit, such as `%n_near`.
std::optional<int64_t> foldedNumberOf(Value* value) {
  Operation* op = value->definingOp();
  if (!op) return std::nullopt;
  auto integer = tryFold(*op).constant.as<IntegerAttr>();
  return integer ? std::optional(integer.value()) : std::nullopt;
}

Access accessByOperands(Operation& op) {
  Access access{.op = &op, .domain = Domain::of(op), .element = std::vector<LinearExpr>()};
  for (Value* operand : op.operands())
    if (operand->type().isIndex()) access.element->push_back(access.domain.system.exprOf(operand));
  return access;
}

}  // namespace

bool haveSameOrigin(const Value* a, const Value* b) {
  return a && b && a->loc() == b->loc() && a->name().text() == b->name().text();
}

bool isTraceable(const Access& access) {
  return !access.op->is<VectorAccess>() && isTraceableByLane(access);
}

bool isTraceableByLane(const Access& access) {
  const AffineAccess* affine = access.op->as<AffineAccess>();
  const AffineSystem& system = access.domain.system;
  bool isSingle = affine ? affine->numAccesses() == 1 : access.op->is<IndexedAccess>();
  return (isSingle || access.op->is<VectorAccess>() || !access.base) && access.element &&
         !access.isPartial && !access.domain.isTruncated && system.semiAffineTerms().empty() &&
         std::ranges::none_of(system.bindings(), &AffineSystem::Binding::isOpaque);
}

Operation& outermostLoopAround(Value* index) {
  Operation* loop = index->parentBlock()->parentOp();
  while (Operation* outer = loop->enclosing<LoopLike>()) loop = outer;
  return *loop;
}

ConcreteNest::ConcreteNest(Span<Value*> indices)
    : module_(clone(topModuleOf(outermostLoopAround(indices.front())), copies_)) {
  auto numberFor = [](Value*) { return std::optional(kNumberForSymbol); };
  for (Value* index : indices) {
    Operation& nest = outermostLoopAround(copyOf(index));
    function_ = nest.enclosing<FunctionLike>();
    walk(nest, [&](Operation& op) { places_.insert(op.loc().number()); });
    fixSymbols(Domain::of(*copyOf(index)->parentBlock()->front()).system, numberFor);
  }
  if (!function_) function_ = module_.get();
  collect(numberFor);
}

ConcreteNest::ConcreteNest(const ConcreteNest& original, Operation& module)
    : module_(clone(module, copies_)), function_(module_.get()), places_(original.places_) {
  for (Operation* function : functionsIn(*module_))
    if (function->loc() == original.function_->loc()) function_ = function;

  auto numberFor = [&](Value* symbol) -> std::optional<int64_t> {
    for (auto [known, number] : original.symbols_)
      if (haveSameOrigin(known, symbol)) return number;
    if (contains(function_->region().arguments(), symbol)) return kNumberForNewSymbol;
    return std::nullopt;
  };
  collect(numberFor);
}

void ConcreteNest::collect(Numbering numberFor) {
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    MemoryModel memory;
    accesses_ = collectAccesses(memory, *function_, *function_);
    std::erase_if(accesses_, [&](const Access& access) {
      return !places_.contains(access.op->loc().number());
    });
    walk(*function_, [&](Operation& op) {
      if ((!op.isKnown() || op.is<CallLike>()) && places_.contains(op.loc().number()))
        accesses_.push_back(accessByOperands(op));
    });
    for (const Access& access : accesses_)
      hasChanged |= fixSymbols(access.domain.system, numberFor);
  }
}

bool ConcreteNest::fixSymbols(const AffineSystem& system, Numbering numberFor) {
  bool hasChanged = false;
  for (const AffineSystem::Binding& binding : system.bindings()) {
    Value* symbol = binding.value;
    if (!symbol->hasUses() || !isOutsideLoops(symbol)) continue;
    std::optional<int64_t> number =
        binding.isOpaque ? foldedNumberOf(symbol)
                         : system.range(LinearExpr::of(binding.variable)).asConstant();
    bool isChosen = binding.isOpaque && !number;
    if (isChosen) number = numberFor(symbol);
    if (!number) continue;
    Builder builder = Builder::atStart(*symbol->parentBlock());
    symbol->replaceAllUsesWith(integerConstant(builder, symbol->type(), *number));
    if (isChosen) symbols_.emplace_back(symbol, *number);
    hasChanged = true;
  }
  return hasChanged;
}

}  // namespace minir
