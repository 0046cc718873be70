// Linear expressions and bounds as text, in the names of the values that they are made of.
//
//   2*i - j + 1        (i + 3) floordiv 4        max(0, i - 1) .. min(n - 1, i + 1)
#pragma once

#include <string>

#include "analysis/dependence/access.h"

namespace minir {

/// "*" if a variable stands for no value. `depth` counts the divisions around `expr`.
std::string describeLinear(const AffineSystem& system, const LinearExpr& expr, unsigned depth = 0);
/// Both ends are included; a single value is written once.
std::string describeLinear(const AffineSystem& system, const LinearBounds& bounds);
/// `%A[i - 1, j]`, or the buffer alone if the element is not known.
std::string describeAccess(const Access& access);

}  // namespace minir
