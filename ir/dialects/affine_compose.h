// Arithmetic on affine maps together with their operands.
//
//   MapBuilder maps(context);
//   AffineExpr lower = maps.add(loop.lowerBound()).front();
//   AppliedMap next = maps.build({lower + maps.dim(index) * loop.step()});
#pragma once

#include <vector>

#include "ir/dialects/affine.h"

namespace minir {

/// Numbers values as dimensions and symbols, so that expressions from several maps can be combined.
class MapBuilder {
 public:
  explicit MapBuilder(Context& context) : context_(&context) {}

  /// The expression for a value; a constant gives its number.
  AffineExpr dim(Value* value);
  AffineExpr symbol(Value* value);
  AffineExpr constant(int64_t value) const { return affineConstant(*context_, value); }
  /// The results of a map, in this builder's numbering.
  std::vector<AffineExpr> add(const AppliedMap& applied);
  /// The same, looking through the `affine.apply` ops that define its operands.
  std::vector<AffineExpr> addComposed(const AppliedMap& applied);

  /// A map with these results, simplified, and with only the operands that they use.
  AppliedMap build(Span<AffineExpr> results) const;

 private:
  AffineExpr composed(Value* value, bool isSymbol, unsigned& budget);

  Context* context_;
  SmallVector<Value*> dims_;
  SmallVector<Value*> symbols_;
};

/// Folds constant operands in, merges repeated ones, drops unused ones and simplifies.
AppliedMap canonicalizeMapAndOperands(const AppliedMap& applied);
/// The same, after putting the maps of `affine.apply` operands in their place. It stops after a few
/// dozen of them, since a chain that uses each link twice would double the map at each.
AppliedMap composeAffineMapAndOperands(const AppliedMap& applied);

/// For a map that stands for the largest or the smallest of its results: drops each result that
/// differs from another by a constant and so never wins.
AppliedMap pruneMax(const AppliedMap& applied);
AppliedMap pruneMin(const AppliedMap& applied);

/// The value of a map with one result: a constant, an operand, or a new `affine.apply`.
Value* createApply(Builder& builder, const AppliedMap& applied);
/// The largest or the smallest result, as simply as it can be had. A new `affine.max` or
/// `affine.min` is a valid operand of other maps only if all its own operands are symbols.
Value* createMax(Builder& builder, const AppliedMap& applied);
Value* createMin(Builder& builder, const AppliedMap& applied);

}  // namespace minir
