// Asking what an op would compute if some values were constants, without changing the IR.
//
//   %sum = arith.addi %a, %b : i32          foldAssuming(sum, {two, three})   gives 5
//                                           foldAssuming(sum, {{}, zero})     gives %a
//
// Folds and `RegionBranch::feasibleSuccessors` recognise constants through `constantValue`. While
// an assumption stands, that function answers from it too, so no op needs code of its own for this.
#pragma once

#include "ir/containers/function_ref.h"
#include "ir/op_definition.h"

namespace minir {

/// For as long as it lives, each value counts as the constant that `lookup` gives for it, if any.
/// Nothing may be transformed meanwhile. It hides any earlier assumption.
class AssumedConstants {
 public:
  /// `lookup` must outlive this.
  AssumedConstants(Context& context, FunctionRef<Attr(const Value*)> lookup);
  AssumedConstants(const AssumedConstants&) = delete;
  AssumedConstants& operator=(const AssumedConstants&) = delete;
  ~AssumedConstants();

 private:
  Context& context_;
  FunctionRef<Attr(const Value*)> lookup_;
  const FunctionRef<Attr(const Value*)>* outer_;
};

/// What any op folds to; a constant op, to its value. Nothing unless it is known and has one
/// result.
FoldResult tryFold(Operation& op);
/// The same if its operands were these constants, one for each; null stands for an unknown one. An
/// operand that a constant op defines keeps that value.
FoldResult foldAssuming(Operation& op, Span<Attr> operands);

}  // namespace minir
