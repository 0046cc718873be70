// Measures the judge. A *mutant* is a program with one small change, which `equiv` should find:
//
//   affine.load %A[%i, %k]      =>      affine.load %A[%i, %k + 1]
//
// Some changes alter nothing that a caller could see. So a mutant that is not found at once is
// compared again at much greater length, and counts as a miss only if that finds a difference.
#pragma once

#include <optional>
#include <string>

#include "tests/support/random.h"

namespace minir {

struct Mutant {
  std::string kind;  ///< "bound", "subscript", "operand", "opcode", "predicate", "store", "step".
  std::string function;  ///< The one that was changed, without its `@`.
  std::string change;    ///< Where, or which step.
  std::string text;
};

/// Changes a function whose name starts with "kernel", or else any. Nothing if it finds no change.
std::optional<Mutant> mutate(const std::string& program, Random& random);

enum class Fate {
  Different,
  Same,        ///< It was called the same, and is not.
  NotChecked,  ///< It got no verdict, and is different or does not end.
  Equivalent,  ///< The long comparison says "same".
  Undecided,   ///< The long comparison finds no difference, and cannot reach some code either.
};

/// With `isAlone`, the short comparison runs just the changed function, and none of its callers.
Fate fateOf(const std::string& program, const Mutant& mutant, bool isAlone);

}  // namespace minir
