// The bounds of an affine loop as plain data, and what several transforms do to them.
//
// Giving a loop's variable a new meaning is the core of normalizing and skewing. Here %i comes to
// count the trips, so its old value is `%i * 2`. A perfect nest stays perfect:
//
//   affine.for %i = 0 to 8 step 2 {        affine.for %i = 0 to 4 {
//     affine.for %j = 0 to %i {       =>     affine.for %j = 0 to %i * 2 {
//                                              %i_old = affine.apply (%i * 2)
//       func.call @visit(%i, %j)               func.call @visit(%i_old, %j)
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/dialects/affine_compose.h"
#include "ir/refusal.h"

namespace minir {

/// No tile, shift or skew may move an index further than this, so that new bounds do not wrap.
constexpr int64_t kLongestIndexDistance = int64_t{1} << 40;

struct LoopBounds {
  Value* index = nullptr;
  AppliedMap lower, upper;
  int64_t step = 1;

  /// Without unused operands, and without results that plainly never win, such as "no limit".
  static LoopBounds of(AffineForOp loop);
  void applyTo(AffineForOp loop) const;
  /// The same bounds, with `meaning` in the place of the variable `outer`.
  LoopBounds substitute(Value* outer, const AppliedMap& meaning) const;
  /// Adds `factor * outer` to both bounds. Returns the old variable in terms of the new one.
  AppliedMap skew(Value* outer, int64_t factor);
};

/// Whether `loop` could take `value` as an operand.
bool isAvailableAt(Value* value, Operation& loop);
bool usesAnyOf(const AppliedMap& applied, ValueRange values);
/// As `maps.add`, but with `replacements` for the dimensions that are among `indices`.
std::vector<AffineExpr> addReplacing(MapBuilder& maps, const AppliedMap& applied,
                                     ValueRange indices, Span<AffineExpr> replacements);
/// The smallest number from `least` on that is a whole number of steps away from `start`.
AffineExpr alignUp(AffineExpr least, AffineExpr start, int64_t step);

/// Refuses a bound that constants put so near the limits of an index that arithmetic on it, times
/// `scale`, may wrap around; and a step so long that a few trips get there. The constants may be
/// those of a loop around it. No test or clamp of a symbol could help with such a bound.
std::optional<Refusal> checkFarFromLimits(const LoopBounds& bounds, int64_t scale = 1);
std::optional<Refusal> checkFarFromLimits(AffineForOp loop, int64_t scale = 1);
/// Only those refusals that `keepTripCountInRange` needs. It can take any bounds that are symbols.
std::optional<Refusal> checkTripCountFits(AffineForOp loop);

/// Refuses to add `factor` times the variable `outer` to the bounds of `loop`, if that may overflow
/// even after `keepBoundsInRange`.
std::optional<Refusal> checkMultipleFits(Value* outer, int64_t factor, Operation& loop);

/// Refuses a bound that divides by a value which may be 0, if `loop` is never reached.
std::optional<Refusal> checkBoundsMayRunEarly(AffineForOp loop);

enum class BoundSide { Lower, Upper };

/// An affine expression has no `max` or `min`. To compute with such a bound, a transform needs its
/// value as a symbol, which it is only if all its operands are symbols. Refuses any other.
std::optional<Refusal> checkSingleExpr(Operation& loop, const AppliedMap& bound, BoundSide side);
/// The bound as one expression. If that takes an `affine.max` or `min`, the op goes before `place`.
AffineExpr toSingleExpr(MapBuilder& maps, Operation& place, const AppliedMap& bound,
                        BoundSide side);

/// Replaces the uses of an induction variable by `meaning`, its old value in terms of its new one.
void redefineIndex(Value* index, const AppliedMap& meaning);

}  // namespace minir
