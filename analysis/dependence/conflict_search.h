// The search behind every question about dependences. It is given relations, each narrowed to the
// pairs that would be a conflict, and keeps the best answer so far:
//
//   ConflictSearch search(Conflict::Finding::IsCarried, accesses, budget);
//   for (...) search.test(relation);
//   return search.take();          // Nothing, a witness or a doubt.
//
// A witness says more than a doubt, so after a doubt the search goes on for a while.
#pragma once

#include <optional>

#include "analysis/dependence/relation.h"

namespace minir {

class ConflictSearch {
 public:
  /// `accesses` are those that the question is about. The budget must outlive the search.
  ConflictSearch(Conflict::Finding finding, Span<Access> accesses, const Budget& budget);

  const Budget& budget() const { return budget_; }
  bool goesOn() const { return !isOver_ && !budget_.isSpent(); }
  /// The answer. A search that was cut short by its budget always has one.
  std::optional<Conflict> take();

  /// Answers "no" once the search is over.
  Polyhedron::Sample solve(const AccessRelation& relation);
  /// Counts any point of `relation` as a conflict. The times are over its variables.
  void test(const AccessRelation& relation, Span<LinearExpr> sourceTime = {},
            Span<LinearExpr> targetTime = {});
  /// Tests the pairs of `relation` whose target has the earlier time. Each time is over the domain
  /// of its own access.
  void testReversal(AccessRelation relation, Span<LinearExpr> sourceTime,
                    Span<LinearExpr> timeInTarget);

 private:
  Conflict::Finding finding_;
  const Budget& budget_;
  /// Where to report that the budget has run out.
  Location loc_;
  std::optional<Conflict> best_;
  bool isOver_ = false;
  int numDoubts_ = 0;
};

}  // namespace minir
