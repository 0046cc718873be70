// Bounds on indices and on the dimensions of memrefs and tensors.
//
//   scf.for %i = %c0 to %n step %c1 {       constant:               2 <= %size
//     %size = arith.addi %i, %c2            independent of %i:      %size <= %n + 1
//
// An answer holds whenever the quantity is computed. It says nothing of a run in which it is not:
// above, `%n + 1` is negative for some `%n` with which the loop does not run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/bounds/bounds_system.h"

namespace minir {

enum class BoundType { Lower, Upper, Exact };

struct BoundOptions {
  /// Whether a lower or upper bound may be reached. An open one lies 1 further out.
  bool closed = true;
  /// An op that the quantity dominates. The bound then needs to hold only when that op runs, and so
  /// gains from the conditions around it. By default, the quantity's definition.
  const Operation* at = nullptr;
  /// An op around that place. The bound uses no value from inside it, so it can be built before it.
  const Operation* outside = nullptr;
};

/// The least or the greatest result of a map, whose dimensions stand for the operands.
struct Bound {
  AffineMap map;
  std::vector<Quantity> operands;
  bool isMax = false;

  /// `min(8, %n - 1)`
  std::string str() const;
};

/// The interval is empty if the place never runs. One query looks back through a limited number of
/// ops; with the answers to earlier ones as `known`, a chain of any length is followed.
Interval computeConstantRange(Quantity quantity, const Operation* at = nullptr,
                              KnownRanges known = {});
std::optional<int64_t> computeConstantBound(BoundType type, Quantity quantity,
                                            const BoundOptions& options = {});

/// In terms of the quantities nearest to `quantity`, on the way back through the ops that compute
/// it, which `isTerm` accepts. They are all available at the place. `quantity` is not a number.
std::optional<Bound> computeBound(BoundType type, Quantity quantity,
                                  FunctionRef<bool(Quantity)> isTerm,
                                  const BoundOptions& options = {});
/// In terms of those of `terms` that are available at the place.
std::optional<Bound> computeDependentBound(BoundType type, Quantity quantity, Span<Quantity> terms,
                                           const BoundOptions& options = {});
/// In terms of anything but `values` and what is derived from them.
std::optional<Bound> computeIndependentBound(BoundType type, Quantity quantity, ValueRange values,
                                             const BoundOptions& options = {});
/// Whether `value` is one of `sources`, or is computed from one. All that a loop carries or returns
/// is derived from its induction variable.
bool isDerivedFrom(Value* value, ValueRange sources);

enum class Comparison { Less, LessEqual, Equal, GreaterEqual, Greater };

/// Whether `a` relates to `b` in that way wherever both are available: always, never, or unknown.
Answer compare(Quantity a, Comparison comparison, Quantity b);

}  // namespace minir
