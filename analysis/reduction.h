// Recognising a carried value that only gathers one value from each iteration.
//
//   affine.for %i = 0 to 8 iter_args(%sum = %zero) {
//     %x = affine.load %A[%i]
//     %next = arith.addi %sum, %x          the combiner; %x is the reduced value
//     affine.yield %next
//   }
//
// Nothing else may see the running value, and what is gathered may depend on no carried value.
#pragma once

#include <optional>
#include <vector>

#include "ir/interfaces/scalar_op.h"
#include "ir/operation.h"
#include "ir/refusal.h"

namespace minir {

class MemoryModel;

/// One link of the chain from the carried value to the terminator.
struct CombinerUse {
  Operation* op = nullptr;
  unsigned carriedOperand = 0;  ///< The operand that holds the running value.
};

struct Reduction {
  /// What the first combiner with more than one operand adds to the running value.
  Value* reduced = nullptr;
  std::vector<CombinerUse> combiners;
  /// Set if all combiners are `Combiner`s of one kind.
  std::optional<ReductionKind> kind;
  /// Whether there is a kind, and iterations may be combined in any order and grouping.
  bool mayReorder = false;
  /// The start value for a partial result; null if there is no kind, or the type is not a scalar.
  Attr identity;
};

/// The carried arguments of a `LoopLike` op, or the arguments for the outputs of a `Structured`
/// one. Empty for any other op.
ValueRange carriedValuesOf(Operation& op);

/// `carried` are arguments of one block, whose terminator renews them in that order. `memory` tells
/// whether a load may see a carried value that was stored; without it, arguments may alias.
OrRefusal<Reduction> matchReduction(ValueRange carried, unsigned position,
                                    MemoryModel* memory = nullptr);

}  // namespace minir
