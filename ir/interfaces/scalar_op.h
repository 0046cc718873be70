// Arithmetic: which op computes what, under which flags, and which ops can reduce.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "ir/builder.h"
#include "ir/operation.h"

namespace minir {

// clang-format off
enum class Opcode : uint8_t {
  // Two integers.
  AddI, SubI, MulI, DivSI, DivUI, CeilDivSI, CeilDivUI, FloorDivSI, RemSI, RemUI, AndI, OrI, XOrI,
  ShLI, ShRSI, ShRUI, MaxSI, MaxUI, MinSI, MinUI,
  // Floats.
  AddF, SubF, MulF, DivF, RemF, NegF, MaximumF, MinimumF, MaxNumF, MinNumF,
  CmpI, CmpF, Select,
  // Casts.
  ExtSI, ExtUI, TruncI, ExtF, TruncF, SIToFP, UIToFP, FPToSI, FPToUI, IndexCast, IndexCastUI,
  Bitcast,
  // The dialect `math`.
  AbsF, AbsI, Ceil, Floor, Round, Exp, Log, Sqrt, Rsqrt, PowF, Sin, Cos, Tanh, Erf, Fma, CopySign,
  Acos, Acosh, Asin, Asinh, Atan, Atanh, Atan2, Cbrt, Cosh, Sinh, Tan, Erfc, Exp2, ExpM1, Log10,
  Log1p, Log2, RoundEven, Trunc, Ctlz, Cttz, CtPop, IPowI, FPowI,
  // Its tests of one float, which give `i1`.
  IsFinite, IsInf, IsNaN, IsNormal,
};

/// Both are numbered as in MLIR's generic form.
enum class IntPredicate : uint8_t { Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge };
enum class FloatPredicate : uint8_t {
  False, Oeq, Ogt, Oge, Olt, Ole, One, Ord, Ueq, Ugt, Uge, Ult, Ule, Une, Uno, True,
};
// clang-format on

/// An op of `arith` or `math`: one result, computed from numbers, or element by element from
/// tensors and vectors of numbers. All of them share one definition, and are told apart by their
/// opcode.
class ScalarOp {
 public:
  static constexpr unsigned kSlot = 9;
  virtual ~ScalarOp() = default;

  virtual Opcode opcode() const = 0;
};

/// Nothing for an op that is not a `ScalarOp`, and for null.
inline std::optional<Opcode> opcodeOf(const Operation* op) {
  const ScalarOp* scalar = op ? op->as<ScalarOp>() : nullptr;
  return scalar ? std::optional(scalar->opcode()) : std::nullopt;
}

/// Of a `CmpI`, and of a `CmpF`.
inline IntPredicate intPredicate(const Operation& op) {
  return static_cast<IntPredicate>(op.property(0).as<IntegerAttr>().value());
}
inline FloatPredicate floatPredicate(const Operation& op) {
  return static_cast<FloatPredicate>(op.property(0).as<IntegerAttr>().value());
}

enum class FastMath : uint8_t { Reassoc, NoNaNs, NoInfs, NoSignedZeros, Arcp, Contract, Afn };
enum class Overflow : uint8_t { NoSignedWrap, NoUnsignedWrap };
enum class Rounding : uint8_t { NearestEven, Downward, Upward, TowardZero, NearestAway };

/// These may be asked of any op. `fastmath<fast>` has every flag.
bool hasFlag(const Operation& op, FastMath flag);
bool hasFlag(const Operation& op, Overflow flag);
/// Whether a division or right shift gives poison unless it leaves no remainder.
bool isExact(const Operation& op);
/// Of a `TruncF`.
Rounding roundingOf(const Operation& op);
/// A set of flags in its usual spelling, so that equal sets are one attribute. Any other as it is.
Attr normalizeFlags(DialectAttr attr);

/// The reductions of `affine.parallel`, numbered as in MLIR's generic form.
// clang-format off
enum class ReductionKind : uint8_t {
  AddF, AddI, AndI, Assign, MaximumF, MaxNumF, MaxS, MaxU, MinimumF, MinNumF, MinS, MinU, MulF,
  MulI, OrI, XOrI,
};
// clang-format on

/// An op of two operands that can reduce many values to one, as `arith.addi` does in a sum.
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
/// Whether `affine.parallel` can reduce values of that type so.
bool canReduce(ReductionKind kind, Type type);
/// The constant that leaves every value of a scalar type as it is. Null for `Assign`, and for a
/// type that has no constants.
Attr reductionIdentity(ReductionKind kind, Type type);
/// Builds the op that combines two values. `Assign` gives `rhs`.
Value* createReduction(Builder& builder, ReductionKind kind, Value* lhs, Value* rhs);

}  // namespace minir
