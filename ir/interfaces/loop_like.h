// An op that runs its regions repeatedly, perhaps not at all.
//
// A counted loop says which values its induction variable takes. One with plain bounds implements
// `range`, and gets `bounds` for free; one with a minimum or a maximum implements `bounds`.
//
//   scf.for %i = %a to %b step %s             range {%a, %b, %s}    bounds {(%a), (%b), %s}
//   affine.for %i = 0 to min(%j + 4, %n)      no range              bounds {(0), (%j + 4, %n), 1}
#pragma once

#include <cstdint>
#include <optional>

#include "ir/applied_map.h"
#include "ir/constants.h"
#include "ir/operation.h"

namespace minir {

class Builder;

/// The values `lower, lower + step, ...` that are below `upper`.
struct LoopRange {
  MixedIndex lower;
  MixedIndex upper;
  MixedIndex step;
};

/// The values from the largest result of `lower` up to, but not including, the smallest result of
/// `upper`, `step` apart. Operands count as signed numbers.
struct LoopBoundMaps {
  AppliedMap lower;
  AppliedMap upper;
  MixedIndex step;
};

/// The operands that hold a loop's range, where each is a value that may be replaced by any other
/// of its type. Arithmetic on them wraps around, unlike that in an affine map.
struct RangeOperands {
  Use* lower = nullptr;
  Use* upper = nullptr;
  Use* step = nullptr;
  bool isUnsigned = false;
};

class LoopLike {
 public:
  static constexpr unsigned kSlot = 2;
  virtual ~LoopLike() = default;

  /// All regions of the op repeat; this is the main one.
  virtual Region& loopBody(Operation& op) const { return op.region(0); }
  virtual ValueRange inductionVariables(Operation&) const { return {}; }
  /// The range of one induction variable, if it is as simple as that and compares as signed.
  virtual std::optional<LoopRange> range(Operation&, unsigned /*variable*/) const { return {}; }
  /// The same as maps, which can also say a minimum or a maximum. By default made from `range`.
  virtual std::optional<LoopBoundMaps> bounds(Operation& op, unsigned variable) const;
  /// For a loop with one induction variable whose range is three operands.
  virtual std::optional<RangeOperands> rangeOperands(Operation&) const { return {}; }
  /// Makes a loop of the same kind as `op`, with one induction variable, that carries `inits`. Its
  /// body is empty, and has a terminator only if there are no inits. Returns null, and makes
  /// nothing, if a loop of this kind cannot have these bounds.
  virtual Operation* createLike(Builder&, Operation& /*op*/, const LoopBoundMaps&,
                                ValueRange /*inits*/) const {
    return nullptr;
  }
  /// How often the body runs, if that is a known number. By default worked out from the ranges.
  virtual std::optional<uint64_t> constantTripCount(Operation& op) const;
  /// Whether iterations may run at the same time.
  virtual bool isParallel(Operation&) const { return false; }

  // Carried values: each starts as an init, is seen as an argument, and is renewed by a yield.
  virtual UseRange inits(Operation&) const { return {}; }
  virtual ValueRange carriedArguments(Operation&) const { return {}; }
  virtual UseRange yields(Operation&) const { return {}; }
};

/// How many values a range of constants has; `step` is positive.
constexpr uint64_t tripCount(int64_t lower, int64_t upper, int64_t step) {
  if (upper <= lower) return 0;
  return (static_cast<uint64_t>(upper) - static_cast<uint64_t>(lower) - 1) / step + 1;
}

}  // namespace minir
