// Uniformity analysis: if neighbouring iterations of a loop ran side by side, as the lanes of a
// vector, which values would be the same in all of them?
//
//   affine.for %j = 0 to 64 {                       %j      varies, by 1 from lane to lane
//     %twice = affine.apply (%j * 2 + %i)           %twice  varies by 2
//     affine.for %k = 0 to 64 {                     %k      is uniform: the lanes share this loop
//       %a = affine.load %A[%i, %k]                 %a      is uniform
//       %b = affine.load %B[%k, %j]                 %b      varies, with no known stride
//       scf.if %is_positive { ... }                 diverges, if its condition varies
//
// A load from a uniform address counts as uniform. That holds once the lanes run in lockstep;
// whether they may is a question about dependences.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/containers/id_map.h"
#include "ir/dialects/affine.h"

namespace minir {

/// Whether a vector can have lanes of this type.
bool isLaneType(Type type);
/// The buffer and subscripts of a load or store of one element; a null map stands for the operands
/// themselves. Nothing for any other op.
std::optional<Subscripted> elementAccessOf(Operation& op);

class Uniformity {
 public:
  /// The loop's carried values count as varying: each lane has a partial result of its own.
  explicit Uniformity(AffineForOp loop);

  bool varies(const Value* value) const { return varying_.contains(value); }
  /// By how much an index grows from one lane to the next, if that is a constant; 0 if it is
  /// uniform.
  std::optional<int64_t> strideOf(const Value* value) const;
  /// The same for each subscript.
  SmallVector<std::optional<int64_t>> stridesOf(const Subscripted& access) const;

  /// Whether running the op once does not do for all lanes. Nothing is said of the ops inside it.
  bool differs(const Operation& op) const { return differing_.contains(&op); }
  /// Whether it is a loop or a conditional in which all lanes take the same path.
  bool isShared(Operation& op) const;

 private:
  void markVarying(Value* value);
  void markDiffering(Operation& op);
  void markPassedOn(Operation& op, unsigned position);
  void follow(Use& use);
  std::optional<int64_t> findStride(Operation& op) const;
  std::optional<int64_t> strideOf(AffineExpr expr, unsigned numDims, ValueRange operands) const;

  AffineForOp loop_;
  ValueSet varying_;
  OpSet differing_;
  ValueMap<int64_t> strides_;
  std::vector<Value*> pending_;  // Varying, with uses that have not been followed yet.
};

}  // namespace minir
