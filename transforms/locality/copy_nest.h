// The code that moves a box of elements between a buffer and its fast copy.
//
//   affine.for %A_0 = 2 to 5 {                            affine.dma_start %A[2, 1],
//     affine.for %A_1 = 1 to 5 {                   or         %A_fast[0, 0], %A_tag[0],
//       %0 = affine.load %A[%A_0, %A_1]                       %c12, %c7, %c4
//       affine.store %0, %A_fast[%A_0 - 2, %A_1 - 1]      affine.dma_wait %A_tag[0], %c12
//   } } {copy_nest}
//
// One transfer takes as many inner dimensions as it can, and loops go over the others. A box that
// is empty at run time moves nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "ir/dialects/affine_compose.h"
#include "transforms/locality/data_copy.h"
#include "transforms/support/constant_pool.h"

namespace minir {

/// As for an `affine.for`: from the largest of `lower` to before the smallest of `upper`.
struct SubscriptRange {
  AppliedMap lower, upper;
  bool operator==(const SubscriptRange&) const = default;
};
using SubscriptBox = std::vector<SubscriptRange>;

/// How far the smallest of `upper` is beyond `start`, times `factor`; 0 if it is not beyond.
Value* createDistance(Builder& builder, const AppliedMap& start, const AppliedMap& upper,
                      int64_t factor, ConstantPool& constants);

/// Writes the copies between one buffer and its fast buffer.
class CopyNestWriter {
 public:
  enum class Direction { In, Out };

  /// The first element of `fast`, which is the result of an allocation, stands for `slow[origin]`.
  /// With an `order`, dimension `k` of `fast` stands for dimension `order[k]`.
  CopyNestWriter(Value* slow, Value* fast, AppliedMap origin, const AffineCopyOptions& options,
                 ConstantPool& constants, Span<unsigned> order = {});

  /// Returns the outermost ops that it made, bar those that only compute sizes.
  std::vector<Operation*> write(Builder& builder, const SubscriptBox& box, Direction direction);
  /// The tag that it allocated beside `fast`, for the caller to free; null if it made no transfer.
  Value* tag() const { return tag_; }

 private:
  struct TransferShape;
  struct End {
    Value* buffer = nullptr;
    AppliedMap element;
  };

  std::optional<TransferShape> chooseTransfer(const SubscriptBox& box, Direction direction) const;
  std::vector<Operation*> writeElement(Builder& builder, MapBuilder& maps, Span<AffineExpr> element,
                                       Direction direction) const;
  std::vector<Operation*> writeTransfer(Builder& builder, MapBuilder& maps, Span<AffineExpr> start,
                                        const SubscriptBox& box, const TransferShape& shape,
                                        Direction direction);
  /// From where to where the copy of an element of the slow buffer goes.
  std::pair<End, End> endsOf(MapBuilder& maps, Span<AffineExpr> element, Direction direction) const;

  Value* slow_;
  Value* fast_;
  AppliedMap origin_;
  const AffineCopyOptions& options_;
  ConstantPool& constants_;
  Span<unsigned> order_;
  Value* tag_ = nullptr;
};

/// Whether `op` is, or is in, a copy of loads and stores that was generated.
bool isInCopyNest(const Operation& op);

/// A memory space as it is written in a type, and back. One that is no number gives nothing.
Attr memorySpaceAttr(Context& context, int64_t space);
std::optional<int64_t> memorySpaceOf(const Value* memref);

}  // namespace minir
