// What an op does besides giving its results: it may touch memory, and it may trap.
#pragma once

#include <vector>

#include "ir/operation.h"

namespace minir {

enum class EffectKind : uint8_t { Read, Write, Allocate, Free };

struct Effect {
  EffectKind kind = EffectKind::Read;
  /// A memref operand or, for `Allocate`, result. Null stands for any memory at all.
  Value* buffer = nullptr;
};

/// What an op itself does to memory.
///
/// An op with the trait `NoMemoryEffects` does nothing, and one with `RecursiveEffects` also does
/// what the ops in its regions do. An op with neither that trait, this interface nor `CallLike` may
/// do anything.
class MemoryEffects {
 public:
  static constexpr unsigned kSlot = 3;
  virtual ~MemoryEffects() = default;

  virtual void appendEffects(Operation& op, std::vector<Effect>& effects) const = 0;
};

/// An op that is undefined for some operands, and can tell when its own are safe: a division by the
/// constant 4, say. Ops that are always safe have the trait `NeverTraps` instead.
class MayTrap {
 public:
  static constexpr unsigned kSlot = 4;
  virtual ~MayTrap() = default;

  /// Whether the op, the ops in its regions apart, is defined and ends wherever it is placed.
  virtual bool isAlwaysDefined(Operation& op) const = 0;
};

}  // namespace minir
