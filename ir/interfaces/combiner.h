// An op of two operands that can reduce many values to one, as `arith.addi` does in a sum.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "ir/builder.h"
#include "ir/operation.h"

namespace minir {

/// The reductions of `affine.parallel`, numbered as in MLIR's generic form.
// clang-format off
enum class ReductionKind : uint8_t {
  AddF, AddI, AndI, Assign, MaximumF, MaxNumF, MaxS, MaxU, MinimumF, MinNumF, MinS, MinU, MulF,
  MulI, OrI, XOrI,
};
// clang-format on

class Combiner {
 public:
  static constexpr unsigned kSlot = 10;
  virtual ~Combiner() = default;

  virtual ReductionKind reductionKind(Operation& op) const = 0;
  /// Whether a chain of such ops may be regrouped and reordered. Sums and products of floats round
  /// at each step, so they need `fastmath<reassoc>`.
  virtual bool mayReorder(Operation& op) const = 0;
};

/// As `affine.parallel` spells it: "addf", "maxs".
std::string_view reductionName(ReductionKind kind);
std::optional<ReductionKind> reductionNamed(std::string_view name);
/// Whether `affine.parallel` can reduce values of that type so.
bool canReduce(ReductionKind kind, Type type);
/// The constant that leaves every value of a scalar type as it is. Null for `Assign`, and for a
/// type that has no constants.
Attr reductionIdentity(ReductionKind kind, Type type);
/// Builds the op that combines two values. `Assign` gives `rhs`.
Value* createReduction(Builder& builder, ReductionKind kind, Value* lhs, Value* rhs);

}  // namespace minir
