// Finds parameters that lead a run to a site, and on which the first program does not trap; or
// shows that there are none.
//
// The solver of integer sets takes only conjunctions. So it starts with the clauses that have no
// alternatives, and each time that a solution breaks another clause, tries that one's alternatives
// in turn. Staying out of a set of traps is such a clause.
#pragma once

#include <optional>
#include <vector>

#include "analysis/execution/comparison/paths.h"
#include "analysis/sets/polyhedron.h"

namespace minir::execution {

class InputSolver {
 public:
  /// `original` has the paths of the first program.
  InputSolver(Span<Parameter> parameters, Paths& original)
      : parameters_(parameters), original_(original) {}

  struct Request {
    Point wish;                    ///< The solution is near this.
    std::optional<int64_t> least;  ///< For the parameters that are like sizes.
    bool keepsGiven = true;        ///< Whether what the user has fixed stays so.
    bool keepsWish = false;        ///< Whether nothing but the wish will do.
  };
  struct Solution {
    Answer exists = Answer::Unknown;
    Point point;
  };
  Solution solve(const PathCondition& condition, const Request& request, const Budget& budget);

  bool isCertainToTrap(const Point& point);
  /// Moves a point out of the certain traps, if a few simple steps do that: a buffer grows, or a
  /// bound shrinks until it just fits. Returns whether it has moved.
  bool avoidTraps(Point& point);

 private:
  const std::vector<Conjunction>& traps();
  bool leave(const Conjunction& trap, Point& point) const;

  Span<Parameter> parameters_;
  Paths& original_;
  std::optional<std::vector<Conjunction>> traps_;
};

}  // namespace minir::execution
