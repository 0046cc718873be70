// For which parameters does a run get to a site, and for which is it certain to trap?
//
//   affine.for %i = 0 to %n {                       the body runs:   0 <= i < n
//     affine.if (%i - 32 >= 0) { ... }              this branch:     32 <= i < n
//     affine.load %A[%i] : memref<20xf32>           a trap:          21 <= n
//   }
//
// Here the branch is dead, in that each input which would reach it is one that does not count.
#pragma once

#include <vector>

#include "analysis/execution/comparison/survey.h"
#include "analysis/execution/comparison/terms.h"
#include "analysis/execution/coverage.h"

namespace minir::execution {

/// A formula whose variables are the parameters, and then any others.
struct PathCondition {
  Formula formula;
  unsigned numVariables = 0;
  /// Whether a solution is certain to get there. In any case, nothing else does.
  bool isExact = false;
};

class Paths {
 public:
  /// For the first function of the survey.
  Paths(const Survey& survey, SymbolTables& symbols, Span<Parameter> parameters);

  /// The ways to meet a goal: one for each of the site's workers, or just one.
  std::vector<PathCondition> waysTo(const Coverage& coverage, size_t site, int64_t need);
  /// Sets of parameters on which an access is out of bounds, shapes do not match or an assertion
  /// fails. There may be other such sets.
  std::vector<Conjunction> certainTraps();

 private:
  void addWayTo(Operation& op, Formula& formula);
  void addEntry(Operation& owner, unsigned region, Formula& formula);
  void addEdge(Operation& branch, unsigned successor, Formula& formula);
  void addWayWithinRegion(Block& block, Formula& formula);
  /// That the op traps, if it is reached.
  Clause faultsOf(Operation& op);
  PathCondition closed(Formula formula) const;

  const Survey& survey_;
  size_t numParameters_;
  Terms terms_;
  BlockMap<std::vector<Block*>> predecessors_;
};

}  // namespace minir::execution
