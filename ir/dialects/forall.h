// A parallel loop whose iterations each fill a part of the same tensors.
//
//   %r = scf.forall (%i) = (0) to (12) step (4) shared_outs(%out = %t) -> (tensor<12xf32>) {
//     %part = tensor.extract_slice %out[%i] [4] [1] : tensor<12xf32> to tensor<4xf32>
//     %new = ...
//     scf.forall.in_parallel {
//       tensor.parallel_insert_slice %new into %out[%i] [4] [1] : tensor<4xf32> into tensor<12xf32>
//     }
//   }
//
// `%r` is `%t` with the parts of all iterations put in. It is a race for an iteration to insert an
// element that another inserts too, or reads through `%out`.
#pragma once

#include <string_view>

#include "ir/builder.h"
#include "ir/dialects/shapes.h"

namespace minir {

class OpRegistry;
void registerForallOps(OpRegistry& registry);

/// Ends the body of an `scf.forall`. Its block holds the inserts, and has no terminator.
struct InParallelOp : OpHandle {
  static constexpr std::string_view kName = "scf.forall.in_parallel";
  Block& body() const { return op->region().front(); }
};

/// Puts `source` in a slice of a shared output.
struct ParallelInsertSliceOp : SliceHandle {
  static constexpr std::string_view kName = "tensor.parallel_insert_slice";
  static ParallelInsertSliceOp create(Builder& builder, Value* source, Value* dest,
                                      const Slice& slice);
  Value* dest() const { return op->operand(1); }
};

struct ForallOp : OpHandle {
  static constexpr std::string_view kName = "scf.forall";
  enum : unsigned { kStaticLowerBound, kStaticUpperBound, kStaticStep, kMapping };
  /// The body ends with an empty `scf.forall.in_parallel`.
  static ForallOp create(Builder& builder, Span<MixedIndex> lowers, Span<MixedIndex> uppers,
                         Span<MixedIndex> steps, ValueRange outputs = {});

  MixedList lowers() const;
  MixedList uppers() const;
  MixedList steps() const;
  /// The tensors that the results start from.
  UseRange outputs() const { return op->segment(3); }
  Block& body() const { return op->region().front(); }
  unsigned numLoops() const { return op->property(kStaticStep).numberParts().size(); }
  ValueRange inductionVariables() const { return body().arguments().takeFront(numLoops()); }
  /// What the body calls the outputs.
  ValueRange sharedArguments() const { return body().arguments().dropFront(numLoops()); }
  InParallelOp terminator() const { return {{body().back()}}; }
};

}  // namespace minir
