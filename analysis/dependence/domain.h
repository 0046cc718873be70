// The iteration domain of an op: the values of the loops around it for which it runs.
//
//   affine.for %i = 0 to %n step 2 {          0 <= i < n,  i mod 2 = 0
//     affine.if (%i - 4 >= 0) {
//     } else {                                i < 4
//       ...
//
// Any other region that may repeat, such as that of an `scf.while`, counts as a loop over an
// unbounded counter. A condition that is not affine is left out, which makes the domain too large.
#pragma once

#include <cstdint>

#include "analysis/dependence/affine_system.h"

namespace minir {

struct DomainLoop {
  /// A parallel op with several induction variables is several loops.
  Operation* op = nullptr;
  /// Null for a loop that has none, such as `scf.while`. `variable` then counts its iterations.
  Value* inductionVariable = nullptr;
  Variable variable = 0;
  /// 0 if it is not a constant.
  int64_t step = 0;
  /// Whether it is a counter for the blocks of a region that itself runs only once.
  bool countsBlocks = false;
};

struct Domain {
  /// Ops further out than this are not taken into account, and loops further in not analysed.
  static constexpr unsigned kDeepestNest = 48;

  AffineSystem system;
  /// Outermost first.
  SmallVector<DomainLoop, 4> loops;
  /// Whether there may be points at which the op does not run.
  bool isConditional = false;
  /// Whether inner loops are missing, because there were too many.
  bool isTruncated = false;

  static Domain of(const Operation& op);
  /// The same constraints, but with no `loops`: their variables are parameters, fixed while `op`
  /// runs.
  static Domain around(const Operation& op);

  /// Turns the domain of an op into that of the ops in one of its regions.
  void enter(Region& region);

  /// The variable of the loop at `depth`, from 0.
  LinearExpr loopVariable(unsigned depth) const { return LinearExpr::of(loops[depth].variable); }
};

}  // namespace minir
