// Which parts of a function differ between two programs? Each site (coverage.h) gets a fingerprint:
// a hash of its ops, of how their operands are computed, and of the loops and branches around it.
// One that the other program lacks has changed. Names and locations play no part.
//
//   affine.for %i = 0 to %n {          affine.for %i = 0 to %n {       changed: its body has
//     scf.if %c { A }                    scf.if %c { A }               not changed
//     scf.if %d { B }                    scf.if %d { C }               changed
//   }                                  }
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/execution/coverage.h"
#include "ir/containers/hash_map.h"

namespace minir::execution {

/// Something that the search for inputs is to bring about.
struct Goal {
  size_t site = 0;
  int64_t need = 1;  ///< 1 or 2 times, or a `Relation`.
  uint64_t fingerprint = 0;
  bool isChanged = true;

  bool isMet(const Coverage& coverage) const;
};

/// The goals of one function, outer before inner, and a hash of all of it.
struct Outline {
  std::vector<Goal> goals;
  uint64_t fingerprint = 0;
};

class Outliner {
 public:
  /// Adds the function's sites to `coverage`.
  Outline outline(Operation& function, Coverage& coverage);

 private:
  HashMap<const Node*, uint64_t> nodeHashes_;
};

/// Sets `isChanged` in the goals of both.
void markChanges(Outline& before, Outline& after);

}  // namespace minir::execution
