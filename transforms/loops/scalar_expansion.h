// Scalar expansion: a value that one loop computes and a later one needs is kept in a buffer, with
// an element for each iteration.
//
//   %x_all = memref.alloc() : memref<8xf32>
//   affine.for %i = 0 to 8   { %x = ...;  affine.store %x, %x_all[%i] }
//   affine.for %i_2 = 0 to 8 { %x = affine.load %x_all[%i_2];  ... }
//   memref.dealloc %x_all
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/dependence/access.h"
#include "ir/containers/id_map.h"
#include "ir/dialects/affine.h"

namespace minir {

/// Whether a buffer can hold values like this one.
bool isExpandable(const Value* value);
/// A loop that touches another element of a buffer in each iteration makes no more trips than that
/// dimension is long. Returns its size, which may be `kDynamic`. `accesses` are those in the loop.
std::optional<int64_t> findWalkedSize(AffineForOp loop, Span<Access> accesses);
/// Whether a buffer with an element for each iteration is certainly not huge: the loop is short, or
/// walks along a buffer that exists already.
bool canExpandScalars(AffineForOp loop, Span<Access> accesses);

class ScalarExpansion {
 public:
  /// The buffers live from before `loop` to after it. The loops that use them have its range.
  explicit ScalarExpansion(AffineForOp loop) : loop_(loop) {}

  void expand(Value* value);
  /// `copy` is what stands for `value` in `loop`.
  void storeIfExpanded(Builder& builder, AffineForOp loop, Value* value, Value* copy) const;
  Value* load(Builder& builder, AffineForOp loop, Value* value) const;

 private:
  AffineForOp loop_;
  ValueMap<Value*> buffers_;
};

}  // namespace minir
