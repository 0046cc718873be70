#include "analysis/memory/effects.h"

#include <algorithm>

#include "ir/containers/id_map.h"
#include "ir/interfaces/allocation.h"
#include "ir/interfaces/may_trap.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// Whether the effects of `root` and of each op in it are known, and all are accepted.
bool allEffects(Operation& root, FunctionRef<bool(const Effect&)> accept) {
  return walk(root, [&](Operation& op) {
    std::optional<std::vector<Effect>> effects = getEffects(op);
    return effects && std::ranges::all_of(*effects, accept) ? WalkAction::Continue
                                                            : WalkAction::Stop;
  });
}

bool isItselfSpeculatable(Operation& op) {
  // Branches may form a loop that never ends.
  for (Region& region : op.regions())
    if (!region.empty() && !region.hasOneBlock()) return false;
  const MayTrap* mayTrap = op.as<MayTrap>();
  return mayTrap ? mayTrap->isAlwaysDefined(op) : op.has(Trait::NeverTraps);
}

}  // namespace

std::optional<std::vector<Effect>> getEffects(Operation& op) {
  std::vector<Effect> effects;
  if (const MemoryEffects* model = op.as<MemoryEffects>())
    model->appendEffects(op, effects);
  else if (!op.has(Trait::NoMemoryEffects) && !op.has(Trait::RecursiveEffects))
    return std::nullopt;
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

bool isSpeculatable(Operation& op) {
  return walk(op, [](Operation& nested) {
    return isItselfSpeculatable(nested) ? WalkAction::Continue : WalkAction::Stop;
  });
}

bool isPure(Operation& op) { return isMemoryEffectFree(op) && isSpeculatable(op); }

bool wouldOpBeTriviallyDead(Operation& op) {
  if (op.has(Trait::Terminator)) return false;
  ValueSet allocated;
  bool leavesNoTrace = allEffects(op, [&](const Effect& effect) {
    if (!effect.buffer) return effect.kind == EffectKind::Read;
    if (effect.kind != EffectKind::Allocate)
      return effect.kind == EffectKind::Read || allocated.contains(effect.buffer);
    // Not so `to_buffer`, which may also hand out a buffer that exists.
    if (effect.buffer->definedBy<Allocation>()) allocated.insert(effect.buffer);
    return true;
  });
  return leavesNoTrace && !symbolName(op);
}

}  // namespace minir
