// What all ops of one name share: their shape, their traits and their table of interfaces.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/interned.h"

namespace minir {

class OpDefinition;

/// Facts about a kind of op that need no code. Combine them with `|`.
enum class Trait : uint32_t {
  None = 0,
  Terminator = 1U << 0,         ///< Ends a block.
  IsolatedFromAbove = 1U << 1,  ///< Its regions use no value from outside.
  GraphRegions = 1U << 2,       ///< Its regions have no order: a use may precede its definition.
  NoTerminator = 1U << 3,       ///< Its blocks end without a terminator.
  SingleBlock = 1U << 4,        ///< Each region has at most one block.
  SymbolTable = 1U << 5,        ///< The ops in its region have distinct `sym_name`s.
  AffineScope = 1U << 6,        ///< Values at the top of its regions are affine symbols.
  AllocationScope = 1U << 7,    ///< Allocas inside it are released when it ends.
  Commutative = 1U << 8,
  Constant = 1U << 9,           ///< Has no operands, and its result is its first property.
  NoMemoryEffects = 1U << 10,   ///< Touches no memory itself. It may still trap: see `Pure`.
  NeverTraps = 1U << 11,        ///< Is defined for all operands, and ends.
  RecursiveEffects = 1U << 12,  ///< Also does whatever the ops in its regions do.
  Elementwise = 1U << 13,       ///< On tensors and vectors, computes each element on its own.
  Pure = NoMemoryEffects | NeverTraps,
};

constexpr Trait operator|(Trait a, Trait b) {
  return static_cast<Trait>(static_cast<uint32_t>(a) | static_cast<uint32_t>(b));
}

/// How many operands, results, regions or successors: `2`, or `atLeast(1)`.
struct Arity {
  constexpr Arity(unsigned count = 0, bool orMore = false) : count(count), orMore(orMore) {}
  unsigned count;
  bool orMore;
};
constexpr Arity atLeast(unsigned count) { return {count, true}; }

/// An attribute that belongs to a kind of op. It has a slot in the op, and `<{...}>` in generic
/// form.
struct Property {
  std::string_view name;
  NodeKind kind = NodeKind::UnitAttr;
  bool required = true;
  bool anyKind = false;
  /// For a dialect attribute: the spelling that an empty slot stands for.
  std::string_view defaultSpelling;
};
constexpr Property requiredProperty(std::string_view name, NodeKind kind) { return {name, kind}; }
constexpr Property optionalProperty(std::string_view name, NodeKind kind) {
  return {name, kind, false};
}
constexpr Property anyProperty(std::string_view name, bool required) {
  return {.name = name, .required = required, .anyKind = true};
}
constexpr Property defaultedProperty(std::string_view name, std::string_view spelling) {
  return {name, NodeKind::DialectAttr, false, false, spelling};
}

/// The verifier checks all of this before any op's own `verify` runs.
struct OpSpec {
  std::string_view summary;  ///< One sentence, for the reference.
  Arity operands;
  Arity results;
  Arity regions;
  Arity successors;
  Trait traits = Trait::None;
  std::vector<Property> properties;
  /// If not 0, the operands form this many lists. Their lengths are the property
  /// `operandSegmentSizes`, which registration adds after the others.
  unsigned segments = 0;
  /// If not empty, the only ops that this one may be directly inside.
  std::vector<std::string_view> parents;
  /// Inside its regions, ops of this dialect are written without it: `return` for `func.return`.
  std::string_view defaultDialect;
};

/// Each interface has a fixed slot in the table. 0 to 19 are for `ir`, 20 to 31 for the layers
/// above it, and the rest for users' own interfaces.
constexpr unsigned kFirstUpperInterfaceSlot = 20;
constexpr unsigned kFirstUserInterfaceSlot = 32;
constexpr unsigned kInterfaceSlots = 48;

struct OpKind {
  std::string_view name;
  OpSpec spec;
  /// Null for an op that minir does not know. Such an op has one property: its whole `<{...}>`.
  const OpDefinition* definition = nullptr;
  /// The address of the handle's `kName`, which identifies the kind without comparing text.
  const void* handleTag = nullptr;
  Context* context = nullptr;
  uint32_t numProperties = 0;  ///< Those of `spec`. Like `context`, only a context's copy has it.
  /// Whether several threads may work on such ops at once. See `OpRegistry::allowThreads`.
  bool allowsThreads = false;
  std::array<const void*, kInterfaceSlots> interfaces{};

  bool has(Trait trait) const { return (spec.traits | trait) == spec.traits; }
  /// The slot of a property, or -1.
  int propertyIndex(std::string_view property) const;
};

}  // namespace minir
