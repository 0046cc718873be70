// A band: affine loops, outermost first, of which each is the whole body of the one before. Tiling
// and permuting run its iterations in another order, and share what is here.
//
// Where the bounds of one loop use the variable of another, new bounds come from an integer set:
//
//   affine.for %i = 0 to %n                                              0 <= j < n
//     affine.for %j = 0 to %i + 1       is   0 <= j <= i < n,   and so     j <= i < n
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/dependence/dependences.h"
#include "transforms/loops/carried_values.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/loop_transforms.h"

namespace minir {

std::vector<Operation*> opsOf(Band band);
std::vector<Value*> indicesOf(Band band);
/// "%i,%j"
std::string labelsOf(Band band);

/// Whether no bound uses the variable of a loop of the band.
bool isRectangular(Band band);

/// The checks that come before the dependence test. The loops must be perfectly nested, and each
/// value in `iter_args` must be a reduction that passes through all of them. Returns those
/// reductions. With `context.force`, the values need not be reductions.
OrRefusal<std::vector<Reduction>> planBandReordering(Band band, PassContext& context);

/// Is a dependence through memory reversed by running the iterations in the order of `time`?
std::optional<Conflict> findReversedAt(const Dependences& dependences, const AppliedMap& time);

/// The bounds of a band in another order; nothing if no affine bounds visit the same iterations.
/// `order` lists the old loops, new outermost first.
std::optional<std::vector<LoopBounds>> permutedBounds(Span<LoopBounds> old, Span<Variable> order,
                                                      const Budget& budget);

/// Help for a step that was refused on `band`, such as "-e 'skew %j %i 1; tile %i,%j 4,4' is
/// legal"; or "". `hasNewBounds` has to accept the skewed bounds, and `step` writes the last step.
std::string adviseSkew(Band band, const Dependences& dependences,
                       FunctionRef<bool(Span<LoopBounds>)> hasNewBounds,
                       FunctionRef<std::string(Span<std::string> names)> step);

/// The bounds of a band as linear expressions. The variable of loop `k` has the number `k`.
class BandSpace {
 public:
  explicit BandSpace(Span<LoopBounds> loops);

  /// At first it holds no loop's bounds: only what is known of the parameters, and divisions.
  AffineSystem system;
  /// For each loop; its step is not taken into account.
  std::vector<LinearBounds> bounds;
  /// The variables that stay the same while the band runs.
  std::vector<Variable> parameters;

  /// As maps. Nothing if a side has no bound, or none that a map can express.
  std::optional<AppliedMap> toBound(const LinearBounds& linear, BoundSide side) const;
  std::optional<AppliedMap> toMap(Span<LinearExpr> results) const {
    return system.toMap(results, *place_);
  }

 private:
  Operation* place_;
};

}  // namespace minir
