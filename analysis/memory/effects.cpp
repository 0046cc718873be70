#include "analysis/memory/effects.h"

#include <algorithm>

#include "analysis/control_flow/block_cycles.h"
#include "analysis/control_flow/region_graph.h"
#include "analysis/control_flow/value_flow.h"
#include "ir/containers/id_map.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/side_effects.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// Whether the effects of `root` and of each op in it are known, and all are accepted.
bool allEffects(Operation& root, FunctionRef<bool(const Effect&)> accept) {
  std::vector<Effect> effects;
  return walk(root, [&](Operation& op) {
    bool areAccepted = collectEffects(op, effects) && std::ranges::all_of(effects, accept);
    return areAccepted ? WalkAction::Continue : WalkAction::Stop;
  });
}

bool mayItselfNotEnd(Operation& op) {
  BlockCycles cycles;
  for (Region& region : op.regions())
    for (Block& block : region.blocks())
      if (!region.hasOneBlock() && cycles.isOnCycle(&block)) return true;
  if (const LoopLike* loop = op.as<LoopLike>())
    return loop->inductionVariables(op).empty() && !loop->isParallel(op);
  return op.is<RegionBranch>() && hasLoop(op);
}

/// Computing with poison is harmless, but choosing a region by it is not. Any value but a constant
/// or an induction variable may be poison or uninitialised, even an argument.
bool mayBranchOnPoison(Operation& op) {
  if (op.has(Trait::Terminator)) return op.successors().size() > 1;
  if (!op.is<RegionBranch>()) return false;
  for (Use& use : op.uses()) {
    Operation& owner = *use.get()->parentBlock()->parentOp();
    const LoopLike* loop = owner.as<LoopLike>();
    bool isIndex = loop && contains(loop->inductionVariables(owner), use.get());
    if (!isIndex && !constantValue(use.get()) && flowTargets(use).empty()) return true;
  }
  return false;
}

bool isItselfSpeculatable(Operation& op) {
  if (mayItselfNotEnd(op) || mayBranchOnPoison(op)) return false;
  const MayTrap* mayTrap = op.as<MayTrap>();
  return mayTrap ? mayTrap->isAlwaysDefined(op) : op.has(Trait::NeverTraps);
}

}  // namespace

bool collectEffects(Operation& op, std::vector<Effect>& effects) {
  effects.clear();
  const MemoryEffects* model = op.as<MemoryEffects>();
  if (model) model->appendEffects(op, effects);
  return model || op.has(Trait::NoMemoryEffects) || op.has(Trait::RecursiveEffects);
}

std::optional<std::vector<Effect>> getEffects(Operation& op) {
  std::vector<Effect> effects;
  if (!collectEffects(op, effects)) return std::nullopt;
  return effects;
}

std::optional<std::vector<Effect>> getEffectsRecursively(Operation& op) {
  std::vector<Effect> effects;
  bool areKnown = allEffects(op, [&](const Effect& effect) {
    effects.push_back(effect);
    return true;
  });
  if (!areKnown) return std::nullopt;
  return effects;
}

bool mayHaveEffect(Operation& op, EffectKind kind) {
  return !allEffects(op, [&](const Effect& effect) { return effect.kind != kind; });
}

bool isMemoryEffectFree(Operation& op) {
  return allEffects(op, [](const Effect&) { return false; });
}

bool mayNotEnd(Operation& op) {
  return op.numRegions() > 0 && !walk(op, [](Operation& nested) {
           return mayItselfNotEnd(nested) ? WalkAction::Stop : WalkAction::Continue;
         });
}

bool mayRunInParallel(Operation& op) {
  const LoopLike* loop = op.as<LoopLike>();
  return loop ? loop->isParallel(op) : !op.isKnown();
}

bool isSpeculatable(Operation& op) {
  return walk(op, [](Operation& nested) {
    return isItselfSpeculatable(nested) ? WalkAction::Continue : WalkAction::Stop;
  });
}

bool isPure(Operation& op) { return isMemoryEffectFree(op) && isSpeculatable(op); }

bool wouldOpBeTriviallyDead(Operation& op) {
  if (op.has(Trait::Terminator)) return false;
  // The inserts in an `scf.forall.in_parallel` have no results, but are part of that terminator.
  Operation* parent = op.parentOp();
  if (parent && parent->has(Trait::Terminator | Trait::NoTerminator)) return false;
  // A prefetch is there only as a hint.
  if (op.numResults() == 0 && op.is<ShapeQuery>()) return false;
  ValueSet allocated;
  bool leavesNoTrace = allEffects(op, [&](const Effect& effect) {
    if (!effect.buffer) return effect.kind == EffectKind::Read;
    if (effect.kind != EffectKind::Allocate)
      return effect.kind == EffectKind::Read || allocated.contains(effect.buffer);
    // Not so `to_buffer`, which may also hand out a buffer that exists.
    if (effect.buffer->definedBy<Allocation>()) allocated.insert(effect.buffer);
    return true;
  });
  return leavesNoTrace && !symbolName(op) && !mayNotEnd(op);
}

}  // namespace minir
