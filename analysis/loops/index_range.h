// Interval analysis: constant ranges for integers, to show that arithmetic on them cannot overflow.
//
//   %n = arith.index_cast %count : i32 to index      -2^31 .. 2^31 - 1
//   scf.for %i = %c0 to %n step %c1 {                0 .. 2^31 - 2
//     %next = arith.addi %i, %c1                     1 .. 2^31 - 1, so it does not wrap
//     %far = arith.addi %i, %argument                any index: it may wrap
//
// Nothing is known of an `index` argument by itself, but the loops around an op tell something.
// Inside a loop from 0 to %n, %n is positive, or the loop would be empty. It is not huge either, or
// the loop would never end: the analysis takes it that no loop makes `kMostTrips` trips in one run.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/applied_map.h"
#include "ir/containers/function_ref.h"
#include "ir/containers/hash_map.h"
#include "ir/containers/small_vector.h"
#include "ir/operation.h"

namespace minir {

struct LoopBoundMaps;

/// Hours of work even at one trip a nanosecond.
constexpr int64_t kMostTrips = int64_t{1} << 44;
/// An index beyond this, in either direction, is *far*. Sums and small multiples of others fit.
constexpr int64_t kFarIndex = int64_t{1} << 56;

/// The numbers from `least` to `most`, both included.
struct IndexRange {
  int64_t least = INT64_MIN;
  int64_t most = INT64_MAX;
  /// For an expression: whether a step of it may not fit. An end that is at its limit then stands
  /// for "or beyond".
  bool mayOverflow = false;

  bool isWithin(int64_t limit) const { return least >= -limit && most <= limit; }
  bool mayBeFar() const { return !isWithin(kFarIndex); }
};

/// A snapshot: it must not be asked about values that have changed since it was made.
class IndexRanges {
 public:
  /// The ranges that hold wherever the values are defined.
  IndexRanges() = default;
  /// Those that hold whenever `place` runs.
  explicit IndexRanges(Operation& place) : place_(&place) {}

  /// Of an index or an integer, as a signed number.
  IndexRange of(Value* value) { return of(value, 0); }
  /// Of an expression over the operands of `applied`.
  IndexRange of(AffineExpr expr, const AppliedMap& applied) { return of(expr, applied, 0); }
  /// Of the largest result, and of the smallest.
  IndexRange ofMax(const AppliedMap& applied) { return ofExtremum(applied, true, 0); }
  IndexRange ofMin(const AppliedMap& applied) { return ofExtremum(applied, false, 0); }

  /// Whether a step in computing any result may overflow.
  bool mayOverflow(const AppliedMap& applied) { return ofMax(applied).mayOverflow; }
  /// Whether an `arith` sum, difference, product or left shift may give another number than it
  /// would in exact arithmetic. One with `nsw` never does: it gives poison instead.
  bool mayWrap(Operation& op);

  /// Takes a range for granted. Call these three before any question.
  void assume(Value* value, IndexRange range);
  /// Also uses the fact that `loop`, which is at the place, comes to an end.
  void assumeEnds(Operation& loop) { ending_ = &loop; }
  /// Looks at only the first two trips of each loop.
  void limitToFirstTrips() { mostTrips_ = 1; }

 private:
  IndexRange of(Value* value, unsigned depth);
  IndexRange of(AffineExpr expr, const AppliedMap& applied, unsigned depth);
  IndexRange ofExtremum(const AppliedMap& applied, bool isMax, unsigned depth);
  IndexRange ofResult(Operation& op, unsigned depth);
  IndexRange ofExactArithmetic(Operation& op, unsigned depth);
  IndexRange ofInductionVariable(const LoopBoundMaps& bounds, unsigned depth);
  int64_t travelOf(const LoopBoundMaps& bounds, unsigned depth);
  IndexRange narrowedByPlace(Value* value, IndexRange range) const;
  bool rulesOut(Operation& place, Operation* ending);

  Operation* place_ = nullptr;
  Operation* ending_ = nullptr;
  int64_t mostTrips_ = kMostTrips;
  HashMap<uint32_t, IndexRange> known_;
};

/// Whether the op is an `arith` sum, difference or product, or a left shift by a constant.
bool isRingArithmetic(const Operation& op);

}  // namespace minir
