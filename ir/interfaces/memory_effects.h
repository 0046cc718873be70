// What an op itself does to memory.
//
// An op with the trait `NoMemoryEffects` does nothing, and one with `RecursiveEffects` also does
// what the ops in its regions do. An op with neither that trait, this interface nor `CallLike` may
// do anything.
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

class MemoryEffects {
 public:
  static constexpr unsigned kSlot = 3;
  virtual ~MemoryEffects() = default;

  virtual void appendEffects(Operation& op, std::vector<Effect>& effects) const = 0;
};

}  // namespace minir
