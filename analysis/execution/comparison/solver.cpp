#include "analysis/execution/comparison/solver.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

namespace minir::execution {
namespace {

constexpr int kMostMovesOutOfTraps = 64;
constexpr int kMostCasesOfASearch = 400;

bool holdsAt(const Conjunction& conjunction, Span<int64_t> point) {
  return std::ranges::all_of(conjunction, [&](const LinearExpr& term) {
    return term.evaluate(point).get().value_or(-1) >= 0;
  });
}

/// The set's variables are the distances from the wish, so that "near zero" is near the wish.
class CaseSearch {
 public:
  CaseSearch(Formula formula, unsigned numVariables, const Point& wish, const Budget& budget)
      : formula_(std::move(formula)),
        wish_(wish),
        budget_(budget),
        images_(Polyhedron::identity(numVariables)) {
    for (size_t index = 0; index < wish.size(); ++index) images_[index] += wish[index];
  }

  InputSolver::Solution run() {
    Polyhedron set(static_cast<unsigned>(images_.size()));
    for (const Clause& clause : formula_)
      if (clause.size() == 1) add(set, clause.front());
    return search(set);
  }

 private:
  void add(Polyhedron& set, const Conjunction& conjunction) const {
    for (const LinearExpr& term : conjunction) set.addLessEqual(0, term.substitute(images_));
  }

  InputSolver::Solution search(const Polyhedron& set) {
    if (--casesLeft_ < 0) return {};
    auto [exists, point] = set.sample(budget_);
    if (exists != Answer::Yes) return {exists};
    for (size_t index = 0; index < wish_.size(); ++index)
      point[index] = (CheckedInt(point[index]) + wish_[index]).orMax();
    auto holds = [&point = point](const Conjunction& one) { return holdsAt(one, point); };
    auto broken = std::ranges::find_if(
        formula_, [&](const Clause& clause) { return std::ranges::none_of(clause, holds); });
    if (broken == formula_.end())
      return {Answer::Yes, toVector(Span<int64_t>(point).takeFront(wish_.size()))};

    Answer answer = Answer::No;
    Polyhedron rest = set;
    for (const Conjunction& alternative : *broken) {
      Polyhedron narrower = rest;
      add(narrower, alternative);
      InputSolver::Solution found = search(narrower);
      if (found.exists == Answer::Yes) return found;
      if (found.exists == Answer::Unknown) answer = Answer::Unknown;
      // The later cases need not look where this one has.
      if (alternative.size() == 1) add(rest, negationOf(alternative).front());
    }
    return {answer};
  }

  Formula formula_;
  const Point& wish_;
  const Budget& budget_;
  std::vector<LinearExpr> images_;
  int casesLeft_ = kMostCasesOfASearch;
};

}  // namespace

const std::vector<Conjunction>& InputSolver::traps() {
  if (traps_) return *traps_;
  traps_ = parameters_.empty() ? std::vector<Conjunction>() : original_.certainTraps();
  // In `n >= 21, m >= 1`, the better way out is n <= 20, so that comes first.
  auto rank = [&](const LinearExpr& term) {
    auto isGrowable = [&](LinearExpr::Term part) {
      return part.coefficient < 0 && parameters_[part.variable].isSize();
    };
    return std::pair(std::ranges::none_of(term.terms(), isGrowable), term.constant());
  };
  for (Conjunction& trap : *traps_) std::ranges::stable_sort(trap, {}, rank);
  return *traps_;
}

InputSolver::Solution InputSolver::solve(const PathCondition& condition, const Request& request,
                                         const Budget& budget) {
  Conjunction ranges;
  for (Variable variable = 0; variable < parameters_.size(); ++variable) {
    const Parameter& parameter = parameters_[variable];
    LinearExpr value = LinearExpr::of(variable);
    if (request.keepsWish || (parameter.given && request.keepsGiven)) {
      int64_t fixed = request.keepsWish ? request.wish[variable] : *parameter.given;
      append(ranges, Conjunction{value - fixed, LinearExpr(fixed) - value});
      continue;
    }
    if (parameter.isSize()) ranges.push_back(value);
    if (parameter.type.width < 64) {
      int64_t half = int64_t{1} << (parameter.type.width - 1);
      append(ranges, Conjunction{value + half, LinearExpr(half - 1) - value});
    }
    if (request.least && parameter.isSizeLike && parameter.type.width > 1)
      ranges.push_back(value - *request.least);
  }
  Formula formula = condition.formula;
  formula.push_back({ranges});
  for (const Conjunction& trap : traps()) formula.push_back(negationOf(trap));
  return CaseSearch(std::move(formula), condition.numVariables, request.wish, budget).run();
}

bool InputSolver::isCertainToTrap(const Point& point) {
  return std::ranges::any_of(traps(),
                             [&](const Conjunction& trap) { return holdsAt(trap, point); });
}

/// Changes one parameter, just enough to break one of the trap's constraints.
bool InputSolver::leave(const Conjunction& trap, Point& point) const {
  struct Move {
    std::pair<bool, int64_t> merit;
    Variable variable = 0;
    int64_t value = 0;
  };
  std::optional<Move> best;
  for (const LinearExpr& term : trap) {
    for (auto [variable, coefficient] : term.terms()) {
      const Parameter& parameter = parameters_[variable];
      CheckedInt distance = CheckedInt(term.evaluate(point).orMax() / std::abs(coefficient)) + 1;
      int64_t value = ((coefficient > 0 ? -distance : distance) + point[variable]).orMax();
      if (parameter.given || parameter.type.wrap(value) != value ||
          (parameter.isSize() && value < 0))
        continue;
      Move move{{parameter.isSize() && coefficient < 0, value}, variable, value};
      if (!best || move.merit > best->merit) best = move;
    }
  }
  if (best) point[best->variable] = best->value;
  return best.has_value();
}

bool InputSolver::avoidTraps(Point& point) {
  Point moved = point;
  for (int moves = 0; moves < kMostMovesOutOfTraps; ++moves) {
    auto trap =
        std::ranges::find_if(traps(), [&](const Conjunction& one) { return holdsAt(one, moved); });
    if (trap == traps().end()) return std::exchange(point, moved) != moved;
    if (!leave(*trap, moved)) break;
  }
  return false;
}

}  // namespace minir::execution
