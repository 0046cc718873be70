// Reading `arith` on indices as affine expressions: the reverse of expand_affine.h.
//
//   %row = arith.muli %i, %c4
//   %at = arith.addi %row, %n          reads as   (d0)[s0] -> (d0 * 4 + s0)(%i)[%n]
//
// An affine expression that overflows is poison, where `arith` wraps around. So an op is read only
// if it cannot wrap (index_range.h). What cannot be read may still be a symbol as it is.
#pragma once

#include <optional>
#include <vector>

#include "analysis/loops/index_range.h"
#include "ir/containers/id_map.h"
#include "ir/dialects/affine_compose.h"
#include "ir/refusal.h"

namespace minir {

/// The constraints of an integer set, and whether the condition is that they do not all hold.
struct AffineCondition {
  AppliedMap constraints;
  std::vector<int64_t> equalities;
  bool isNegated = false;
};

/// What all the readers of one transform share.
struct IndexReading {
  /// The variables of loops that are not affine yet, but will be.
  ValueSet futureDims;
  /// For a narrower integer, the `index` that it has been cast to.
  ValueMap<Value*> casts;
  /// The casts of raised loops' variables to the types that those had, which they fit.
  ValueSet narrowedIndices;
  /// Which values are symbols, so that a chain of them is followed once.
  ValueMap<bool> symbols;
};

/// Reads the operands of one op. Each refusal points at the value that is in the way.
class IndexReader {
 public:
  /// With `buildsCasts` it casts the integers that become symbols; without, it changes nothing, and
  /// its maps only show that reading is possible.
  IndexReader(Operation& user, IndexReading& shared, bool buildsCasts);

  /// Looks through a maximum for a lower bound, and through a minimum for an upper one.
  OrRefusal<AppliedMap> readBound(const AppliedMap& bound, bool isLower);
  OrRefusal<AppliedMap> readSubscripts(ValueRange indices);
  /// Of a comparison, or an `arith.andi` of comparisons.
  OrRefusal<AffineCondition> readCondition(Value* condition);

 private:
  AffineExpr read(Value* value);
  AffineExpr readResult(Operation& op);
  AffineExpr readRingArithmetic(Operation& op);
  AffineExpr readCast(Operation& op);
  AffineExpr readDivision(Operation& op);
  AffineExpr readExpr(AffineExpr expr, const AppliedMap& applied);
  AffineExpr readLeaf(Value* value);
  bool readExtremum(Value* value, bool isMax, std::vector<AffineExpr>& results);
  bool readComparison(Value* condition, std::vector<AffineExpr>& results, AffineCondition& into);
  Refusal refusal() const;

  Operation& user_;
  IndexReading& shared_;
  bool buildsCasts_;
  MapBuilder maps_;
  IndexRanges ranges_;
  /// The ops that may wrap, but do not in the subscript that is being read.
  SmallVector<Operation*> exactOps_;
  int valuesLeft_;
  /// The first value that could not be read, and whether wrapping was the reason.
  Value* obstacle_ = nullptr;
  bool obstacleWraps_ = false;
};

}  // namespace minir
