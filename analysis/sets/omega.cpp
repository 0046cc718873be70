// The Omega test (Pugh, 1991): finds an integer solution of linear constraints, or shows that
// there is none.
//
// Eliminate a variable, solve what is left, then give the variable the value nearest to zero that
// its rows allow. That last step can fail when the variable has coefficients other than 1:
//
//   y <= 3x <= y + 1    has a rational x for every y, but no integer one for y = 1
//
// Then try the dark shadow, where the gap is wide enough to be sure. Any solution outside it lies
// close to one of the variable's lower bounds, so the few planes there are tried one by one.
//
// The worst case is exponential; a budget of work turns it into "unknown". The recursion is as
// deep as there are variables, which the same budget limits.

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "analysis/sets/constraint_rows.h"

namespace minir {
namespace {

/// One hard question must not use up the budget of a plan, which may do without its answer.
constexpr int64_t kMostWorkOfOmegaTest = Budget::kOnePlan / 32;

class OmegaTest {
 public:
  OmegaTest(std::vector<int64_t>& point, const Budget& budget)
      : point_(point),
        budget_(budget),
        reserve_(std::max<int64_t>(budget.left() - kMostWorkOfOmegaTest, 0)) {}

  Answer solve(ConstraintRows& rows) {
    if (rows.isContradictory()) return Answer::No;
    if (!mayVisit(rows)) return Answer::Unknown;
    std::optional<ConstraintRows::Pivot> pivot = rows.choosePivot({});
    if (!pivot) {
      point_.assign(rows.numVariables(), 0);
      return rows.isExact() ? Answer::Yes : Answer::Unknown;
    }
    if (pivot->isExact) return solveShadow(rows, pivot->variable, Shadow::Real);
    if (pivot->equality) return solveReduced(rows, *pivot);
    return solveInexact(rows, pivot->variable);
  }

 private:
  using Row = ConstraintRows::Row;
  using Shadow = ConstraintRows::Shadow;
  static constexpr int64_t kUnlimited = ConstraintRows::kUnlimited;

  /// The planes `form = first + k * direction`, for k in [0, count).
  struct Planes {
    Row row;
    int64_t first = 0, direction = 1, count = 0;
  };

  bool mayVisit(const ConstraintRows& rows) const {
    return budget_.spend(rows.work()) && budget_.left() >= reserve_;
  }

  /// `Unknown` also stands for a point of the shadow with no integer point above it.
  Answer solveShadow(ConstraintRows& rows, Variable variable, Shadow shadow) {
    ConstraintRows taken = rows.take(variable);
    // An incomplete shadow does no harm: the point is checked against `taken`.
    rows.addShadow(taken, variable, shadow, budget_);
    Answer answer = solve(rows);
    return answer == Answer::Yes && !chooseValue(taken, variable) ? Answer::Unknown : answer;
  }

  Answer solveReduced(ConstraintRows& rows, const ConstraintRows::Pivot& pivot) {
    LinearExpr shift = rows.reduceEquality(pivot, {});
    if (Answer answer = solve(rows); answer != Answer::Yes) return answer;
    CheckedInt value = shift.evaluate(point_) + point_[pivot.variable];
    point_[pivot.variable] = value.orMax();
    return value.overflowed() ? Answer::Unknown : Answer::Yes;
  }

  Answer solveInexact(const ConstraintRows& rows, Variable variable) {
    ConstraintRows copy = rows;
    Answer answer = solveShadow(copy, variable, Shadow::Real);
    if (answer != Answer::Unknown || !mayVisit(rows)) return answer;
    answer = solveShadow(copy = rows, variable, Shadow::Dark);
    for (const Planes& planes : planesToTry(rows, variable)) {
      for (int64_t k = 0; k < planes.count && answer != Answer::Yes; ++k) {
        std::optional<int64_t> value = (CheckedInt(k) * planes.direction + planes.first).get();
        if (!mayVisit(rows) || !value) return Answer::Unknown;
        (copy = rows).add(rows.form(planes.row), *value, *value);
        if (Answer onPlane = solve(copy); onPlane != Answer::No) answer = onPlane;
      }
    }
    return answer;
  }

  /// Planes that hold every solution outside the dark shadow: those along the variable's lower
  /// bounds or, if they are fewer, all those of the narrowest row.
  static std::vector<Planes> planesToTry(const ConstraintRows& rows, Variable variable) {
    Row narrowest;
    for (size_t index = 0; index < rows.size(); ++index)
      if (rows[index].width() < narrowest.width()) narrowest = rows[index];
    std::vector<Planes> result;
    CheckedInt total;
    for (size_t index = 0; index < rows.size(); ++index) {
      Row row = rows[index];
      int64_t magnitude = std::abs(row[variable]);
      int64_t first = row[variable] > 0 ? row.lower : row.upper;
      if (magnitude <= 1 || std::abs(first) == kUnlimited) continue;
      result.push_back({row, first, row[variable] > 0 ? 1 : -1, magnitude - 1});
      total += magnitude - 1;
    }
    if (narrowest.width() >= total.orMax()) return result;
    return {{narrowest, narrowest.lower, 1, narrowest.width() + 1}};
  }

  bool chooseValue(const ConstraintRows& rows, Variable variable) {
    int64_t lowest = -kUnlimited, highest = kUnlimited;
    point_[variable] = 0;
    for (size_t index = 0; index < rows.size(); ++index) {
      Row row = rows[index];
      CheckedInt rest;
      for (Variable other = 0; other < rows.numVariables(); ++other)
        rest += CheckedInt(row[other]) * point_[other];
      for (auto [limit, isLower] : {std::pair(row.lower, true), std::pair(row.upper, false)}) {
        if (std::abs(limit) == kUnlimited) continue;
        CheckedInt room = limit - rest;
        if ((-room).overflowed()) return false;
        if (isLower == (row[variable] > 0))
          lowest = std::max(lowest, ceilDiv(*room.get(), row[variable]));
        else
          highest = std::min(highest, floorDiv(*room.get(), row[variable]));
      }
    }
    if (lowest > highest) return false;
    point_[variable] = std::clamp<int64_t>(0, lowest, highest);
    return true;
  }

  std::vector<int64_t>& point_;
  const Budget& budget_;
  /// What this test has to leave of it.
  int64_t reserve_;
};

}  // namespace

Answer ConstraintRows::solve(std::vector<int64_t>& point, const Budget& budget) && {
  return OmegaTest(point, budget).solve(*this);
}

}  // namespace minir
