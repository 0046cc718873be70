// What an op does besides computing its results, judged from the op and those in it alone.
//
//                      free of effects   speculatable   dead if unused
//   arith.addi               yes             yes             yes
//   arith.divsi %a, %b       yes             no              yes
//   scf.while                yes             no              no
//   memref.load, alloc       no              no              yes
//   memref.store, calls      no              no              no
//
// Here a call may do anything. memory_model.h knows more: which buffers, and what callees do.
#pragma once

#include <optional>
#include <vector>

#include "ir/interfaces/side_effects.h"
#include "ir/operation.h"

namespace minir {

/// The effects of the op itself, without those of the ops in it; nothing if it may do anything.
std::optional<std::vector<Effect>> getEffects(Operation& op);
/// The same, into a list that can be used again. Returns whether they are known.
bool collectEffects(Operation& op, std::vector<Effect>& effects);
/// The same, with those of the ops in it.
std::optional<std::vector<Effect>> getEffectsRecursively(Operation& op);
/// Whether the op, or one in it, may have an effect of that kind.
bool mayHaveEffect(Operation& op, EffectKind kind);

/// Whether neither the op nor any op in it reads, writes, allocates or frees.
bool isMemoryEffectFree(Operation& op);
/// Whether it is or holds a loop that counts no range, as `scf.while` or a cycle of branches.
bool mayNotEnd(Operation& op);
/// Whether it may run its regions several times at once, as a parallel loop or an unknown op may.
bool mayRunInParallel(Operation& op);
/// Whether it cannot trap and certainly ends, so that it may run where it would not have run.
bool isSpeculatable(Operation& op);
/// Both: the op may be moved to wherever its operands are available.
bool isPure(Operation& op);

/// Whether the op could be erased if its results had no uses: it ends, and at most reads,
/// allocates, and changes what it allocated. Never so for a terminator or a symbol.
bool wouldOpBeTriviallyDead(Operation& op);
inline bool isOpTriviallyDead(Operation& op) { return !op.hasUses() && wouldOpBeTriviallyDead(op); }

}  // namespace minir
