// Takes the loop variables out of a formula, so that it speaks of the parameters alone:
//
//   0 <= i < n, i >= 20        =>        n >= 21
//
// This is Fourier-Motzkin elimination with Pugh's dark shadow, which errs on one side only: for
// each point of the result there is an integer solution. `Polyhedron::project` errs on the other.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/execution/comparison/terms.h"

namespace minir::execution {

/// Sets of values of the first `numKept` variables, for which the formula has a solution.
std::vector<Conjunction> darkShadowsOf(const Formula& formula, size_t numKept);
/// Whether it is plain from their constants that one of `sets` holds all points of `set`.
bool isCoveredBy(const Conjunction& set, Span<Conjunction> sets);

}  // namespace minir::execution
