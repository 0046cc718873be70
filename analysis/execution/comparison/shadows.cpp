#include "analysis/execution/comparison/shadows.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

namespace minir::execution {
namespace {

constexpr size_t kMostCases = 32;
constexpr size_t kMostConstraints = 80;

/// Adds `term >= 0` in its lowest terms. Returns false if the set is lost: empty, or too large.
bool addConstraint(Conjunction& set, const LinearExpr& term) {
  if (term.overflowed()) return false;
  if (term.terms().empty()) return term.constant() >= 0;
  int64_t divisor = 0;
  for (LinearExpr::Term part : term.terms()) {
    if (part.coefficient == INT64_MIN) return false;
    divisor = std::gcd(divisor, part.coefficient);
  }
  LinearExpr reduced = floorDiv(term.constant(), divisor);
  for (LinearExpr::Term part : term.terms())
    reduced.addTerm(part.variable, part.coefficient / divisor);
  for (LinearExpr& old : set) {
    if (old.terms() != reduced.terms()) continue;
    if (reduced.constant() < old.constant()) old = reduced;
    return true;
  }
  set.push_back(std::move(reduced));
  return set.size() <= kMostConstraints;
}

struct Elimination {
  Variable variable = 0;
  bool isLossy = false;
};

/// One that loses nothing, if there is one, and that makes the fewest constraints.
std::optional<Elimination> nextElimination(const Conjunction& set, size_t numKept) {
  struct Bounds {
    size_t lower = 0, upper = 0;
    bool hasSteepLower = false, hasSteepUpper = false;
  };
  std::vector<Bounds> all;
  for (const LinearExpr& term : set)
    for (auto [variable, coefficient] : term.terms()) {
      if (all.size() <= variable) all.resize(variable + 1);
      ++(coefficient > 0 ? all[variable].lower : all[variable].upper);
      all[variable].hasSteepLower |= coefficient > 1;
      all[variable].hasSteepUpper |= coefficient < -1;
    }
  std::optional<Variable> best;
  auto costOf = [&](Variable variable) {
    const Bounds& bounds = all[variable];
    return std::pair(bounds.hasSteepLower && bounds.hasSteepUpper, bounds.lower * bounds.upper);
  };
  for (auto variable = static_cast<Variable>(numKept); variable < all.size(); ++variable)
    if (all[variable].lower + all[variable].upper > 0 &&
        (!best || costOf(variable) < costOf(*best)))
      best = variable;
  return best ? std::optional(Elimination{*best, costOf(*best).first}) : std::nullopt;
}

std::optional<Conjunction> darkShadowOf(const Conjunction& set, Variable variable) {
  Conjunction shadow;
  for (const LinearExpr& lower : set) {
    int64_t a = lower.coefficient(variable);
    if (a == 0 && !addConstraint(shadow, lower)) return std::nullopt;
    if (a <= 0) continue;
    for (const LinearExpr& upper : set) {
      // Between the two bounds there has to be room for a whole number.
      int64_t b = -upper.coefficient(variable);
      if (b > 0 && !addConstraint(shadow, lower * b + upper * a - LinearExpr(a - 1) * (b - 1)))
        return std::nullopt;
    }
  }
  return shadow;
}

std::optional<Conjunction> sliceAtZero(const Conjunction& set, Variable variable) {
  Conjunction slice;
  for (const LinearExpr& term : set)
    if (!addConstraint(slice, term - LinearExpr::of(variable, term.coefficient(variable))))
      return std::nullopt;
  return slice;
}

}  // namespace

std::vector<Conjunction> darkShadowsOf(const Formula& formula, size_t numKept) {
  std::vector<Conjunction> cases{{}};
  for (const Clause& clause : formula) {
    std::vector<Conjunction> finer;
    for (const Conjunction& known : cases)
      for (const Conjunction& alternative : clause) {
        Conjunction both = known;
        auto add = [&](const LinearExpr& term) { return addConstraint(both, term); };
        if (finer.size() < kMostCases && std::ranges::all_of(alternative, add))
          finer.push_back(std::move(both));
      }
    cases = std::move(finer);
  }
  std::vector<Conjunction> shadows;
  for (size_t slices = 0; !cases.empty();) {
    Conjunction set = std::move(cases.back());
    cases.pop_back();
    std::optional<Elimination> next = nextElimination(set, numKept);
    if (!next) {
      shadows.push_back(std::move(set));
      continue;
    }
    if (std::optional<Conjunction> shadow = darkShadowOf(set, next->variable))
      cases.push_back(std::move(*shadow));
    // The dark shadow loses what depends on a remainder, as a partial tile does. The first tile, or
    // a quotient of 0, gives back the small sizes, which are the ones that matter.
    if (next->isLossy && ++slices <= kMostCases)
      if (std::optional<Conjunction> slice = sliceAtZero(set, next->variable))
        cases.push_back(std::move(*slice));
  }
  return shadows;
}

bool isCoveredBy(const Conjunction& set, Span<Conjunction> sets) {
  auto follows = [&](const LinearExpr& wanted) {
    return std::ranges::any_of(set, [&](const LinearExpr& known) {
      return known.terms() == wanted.terms() && known.constant() <= wanted.constant();
    });
  };
  return std::ranges::any_of(
      sets, [&](const Conjunction& other) { return std::ranges::all_of(other, follows); });
}

}  // namespace minir::execution
