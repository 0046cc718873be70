#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <random>
#include <set>
#include <vector>

#include "analysis/sets/polyhedron_union.h"

namespace minir {
namespace {

using SetPoint = std::vector<int64_t>;
using SetPoints = std::set<SetPoint>;

constexpr int64_t kSetRadius = 3;

/// Calls `visit` on each point of the cube that all random sets lie in.
void forEachCubePoint(unsigned rank, const std::function<void(const SetPoint&)>& visit) {
  SetPoint point(rank, -kSetRadius);
  for (size_t carry = 0; carry < rank;) {
    visit(point);
    for (carry = 0; carry < rank && ++point[carry] > kSetRadius; ++carry)
      point[carry] = -kSetRadius;
  }
}

/// A random set, and its points as found by trying them all.
struct RandomSet {
  Polyhedron set;
  SetPoints points;

  static int64_t pick(std::mt19937& random, int64_t most) {
    return static_cast<int64_t>(random() % (2 * most + 1)) - most;
  }
  static LinearExpr expr(std::mt19937& random, unsigned rank) {
    LinearExpr result = pick(random, 8);
    int64_t most = random() % 2 ? 1 : 7;
    for (Variable variable = 0; variable < rank; ++variable)
      result.addTerm(variable, pick(random, most));
    return result;
  }

  RandomSet(std::mt19937& random, unsigned rank, bool withDivisions = true) : set(rank) {
    for (const LinearExpr& variable : Polyhedron::identity(rank)) {
      set.addLessEqual(-kSetRadius, variable);
      set.addLessEqual(variable, kSetRadius);
    }
    std::vector<std::function<bool(const SetPoint&)>> tests;
    for (unsigned count = 1 + random() % 4; count > 0; --count) {
      LinearExpr linear = expr(random, rank), dividend = expr(random, rank);
      int64_t divisor = withDivisions && random() % 4 == 0 ? 2 + random() % 4 : 1;
      int64_t width = random() % 3 == 0 ? random() % 4 : 1000;
      LinearExpr sum = linear + set.mod(dividend, divisor);
      set.addLessEqual(0, sum);
      set.addLessEqual(sum, width);
      tests.push_back([=](const SetPoint& point) {
        int64_t value =
            *linear.evaluate(point).get() + floorMod(*dividend.evaluate(point).get(), divisor);
        return 0 <= value && value <= width;
      });
    }
    forEachCubePoint(rank, [&](const SetPoint& point) {
      if (std::ranges::all_of(tests, [&](auto& test) { return test(point); })) points.insert(point);
    });
  }

  SetPoints projected(unsigned rank) const {
    SetPoints result;
    for (const SetPoint& point : points) result.emplace(point.begin(), point.begin() + rank);
    return result;
  }
};

/// `point`, followed by the values of the set's divisions.
SetPoint withDivisions(const Polyhedron& set, SetPoint point) {
  for (Variable variable = point.size(); variable < set.numVariables(); ++variable) {
    const Polyhedron::Division* known = set.division(variable);
    point.push_back(known ? floorDiv(*known->dividend.evaluate(point).get(), known->divisor) : 0);
  }
  return point;
}

SetPoints pointsOfSet(const Polyhedron& set, unsigned rank) {
  SetPoints result;
  std::vector<LinearConstraint> constraints = set.constraints();
  forEachCubePoint(rank, [&](const SetPoint& point) {
    SetPoint full = withDivisions(set, point);
    if (std::ranges::all_of(constraints, [&](const LinearConstraint& constraint) {
          int64_t value = *constraint.expr.evaluate(full).get();
          return constraint.isEquality ? value == 0 : value >= 0;
        }))
      result.insert(point);
  });
  return result;
}

bool obeysBounds(int64_t value, const LinearBounds& bounds, const SetPoint& point) {
  auto excess = [&](const LinearBound& bound) {
    return value * bound.divisor - *bound.numerator.evaluate(point).get();
  };
  return std::ranges::all_of(bounds.lower, [&](auto& bound) { return excess(bound) >= 0; }) &&
         std::ranges::all_of(bounds.upper, [&](auto& bound) { return excess(bound) <= 0; });
}

TEST_CASE("emptiness, samples and ranges of random sets agree with enumeration") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    CAPTURE(trial);
    unsigned rank = trial % 30 == 0 ? 4 : 1 + trial % 3;
    auto [set, points] = RandomSet(random, rank);
    Polyhedron::Sample sample = set.sample();
    REQUIRE(sample.exists == (points.empty() ? Answer::No : Answer::Yes));
    sample.point.resize(rank);
    REQUIRE((points.empty() || points.contains(sample.point)));

    LinearExpr expr = RandomSet::expr(random, rank);
    Interval expected{1, 0};
    for (const SetPoint& point : points)
      expected = hull(expected, {expr.evaluate(point).get(), expr.evaluate(point).get()});
    REQUIRE(set.range(expr) == expected);
  }
}

TEST_CASE("a projection holds every projected point, and no other if it says that it is exact") {
  std::mt19937 random(2);
  int numExact = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    CAPTURE(trial);
    RandomSet original(random, 3);
    unsigned rank = 1 + trial % 2;
    Polyhedron projection = original.set.project(Span<Variable>({0, 1}).takeFront(rank));
    SetPoints found = pointsOfSet(projection, rank), expected = original.projected(rank);
    REQUIRE(std::ranges::includes(found, expected));
    REQUIRE((!projection.isExact() || found == expected));
    numExact += projection.isExact();
  }
  CHECK(numExact > 600);
}

TEST_CASE("removing redundant constraints keeps the points, and bounds hold at each of them") {
  std::mt19937 random(3);
  for (int trial = 0; trial < 500; ++trial) {
    CAPTURE(trial);
    auto [set, points] = RandomSet(random, 2 + trial % 2);
    LinearExpr expr = RandomSet::expr(random, 2);
    LinearBounds bounds = set.boundsOf(expr, {0});
    REQUIRE((!bounds.lower.empty() && !bounds.upper.empty()));
    for (const SetPoint& point : points)
      REQUIRE(obeysBounds(*expr.evaluate(point).get(), bounds, withDivisions(set, {point[0]})));
    set.removeRedundant();
    REQUIRE(pointsOfSet(set, 2 + trial % 2) == points);
  }
}

TEST_CASE("the loops that scan a set visit exactly its points") {
  std::mt19937 random(4);
  for (int trial = 0; trial < 300; ++trial) {
    CAPTURE(trial);
    auto [set, points] = RandomSet(random, 3, /*withDivisions=*/false);
    std::vector<Variable> order = {2, 0, 1};
    auto loops = set.scan(order, {}, Polyhedron());
    REQUIRE(loops);
    SetPoints visited;
    forEachCubePoint(3, [&](const SetPoint& point) {
      auto runs = [&](size_t depth) {
        return obeysBounds(point[order[depth]], (*loops)[depth], point);
      };
      if (runs(0) && runs(1) && runs(2)) visited.insert(point);
    });
    REQUIRE(visited == points);
  }
}

TEST_CASE("containment in a union agrees with enumeration") {
  std::mt19937 random(5);
  int numUnknown = 0;
  for (int trial = 0; trial < 500; ++trial) {
    CAPTURE(trial);
    RandomSet inner(random, 2), first(random, 2), second(random, 3);
    PolyhedronUnion both(2, {first.set, second.set});
    SetPoints covered = second.projected(2);
    covered.merge(first.points);
    Answer answer = both.contains(PolyhedronUnion(2, {inner.set}));
    numUnknown += answer == Answer::Unknown;
    if (answer != Answer::Unknown)
      REQUIRE((answer == Answer::Yes) == std::ranges::includes(covered, inner.points));
  }
  CHECK(numUnknown < 100);
}

TEST_CASE("a set with rational points but no integer one is empty") {
  LinearExpr x = LinearExpr::of(0), y = LinearExpr::of(1);
  Polyhedron set(2);
  set.addLessEqual(27, x * 11 + y * 13);
  set.addLessEqual(x * 11 + y * 13, 45);
  set.addLessEqual(-10, x * 7 - y * 9);
  set.addLessEqual(x * 7 - y * 9, 4);
  CHECK(set.isEmpty() == Answer::Yes);
}

TEST_CASE("an unbounded set has a sample near zero and open ranges") {
  LinearExpr n = LinearExpr::of(0), i = LinearExpr::of(1), j = LinearExpr::of(2);
  Polyhedron triangle(3);
  triangle.addLessEqual(0, j);
  triangle.addLessEqual(j, i);
  triangle.addLess(i, n);
  triangle.addEqual(triangle.mod(j, 2), 1);
  CHECK(triangle.sample().point == SetPoint{2, 1, 1, 0});
  CHECK(triangle.range(j) == Interval{1, std::nullopt});
  CHECK(triangle.boundsOf(j, {0}).upper == std::vector<LinearBound>{{n - 1}});
}

TEST_CASE("two strides that share their variables are projected exactly") {
  std::vector<LinearExpr> v = Polyhedron::identity(4);
  Polyhedron set(4);
  set.addEqual(v[0], v[2] * 2 + v[3] * 2);
  set.addEqual(v[1], v[3] * 2);
  Polyhedron evens = set.project({0, 1});
  CHECK(evens.isExact());
  CHECK(pointsOfSet(evens, 2).size() == 9);
}

TEST_CASE("a scan is refused when the set needs a condition on its parameters") {
  LinearExpr n = LinearExpr::of(0), i = LinearExpr::of(1);
  Polyhedron known(2);
  known.addLessEqual(5, n);
  Polyhedron set = known;
  set.addLessEqual(0, i);
  set.addLess(i, n);
  CHECK(!set.scan({1}, {0}, Polyhedron()));
  CHECK(set.scan({1}, {0}, known));
}

TEST_CASE("overflow makes the answer unknown, never wrong") {
  constexpr int64_t kHuge = std::numeric_limits<int64_t>::max() / 2;
  LinearExpr x = LinearExpr::of(0), y = LinearExpr::of(1);
  Polyhedron set(2);
  set.addLessEqual(kHuge, x);
  set.addLessEqual(x * 5, y);
  CHECK(set.isEmpty() == Answer::Unknown);

  Polyhedron lossy(1);
  lossy.addEqual(x * kHuge * 4, 1);
  CHECK(lossy.isEmpty() == Answer::Unknown);
  lossy.addLess(x, x);
  CHECK(lossy.isEmpty() == Answer::Yes);
}

}  // namespace
TEST_CASE("wherever a budget runs out, the answers stay true") {
  std::mt19937 random(17);
  int numSpent = 0;
  for (int round = 0; round < 300; ++round) {
    RandomSet sample(random, 3), other(random, 3);
    auto little = [&] { return Budget(round * 20); };
    Budget budget = little();
    Answer isEmpty = sample.set.isEmpty(budget);
    numSpent += budget.isSpent();
    if (isEmpty != Answer::Unknown) REQUIRE((isEmpty == Answer::Yes) == sample.points.empty());

    LinearExpr expr = RandomSet::expr(random, 3);
    Interval range = sample.set.range(expr, little());
    for (const SetPoint& point : sample.points) {
      int64_t value = *expr.evaluate(point).get();
      REQUIRE(range.lower.value_or(value) <= value);
      REQUIRE(range.upper.value_or(value) >= value);
    }
    Answer holds = PolyhedronUnion(3, {other.set}).contains({3, {sample.set}}, little());
    if (holds != Answer::Unknown)
      REQUIRE((holds == Answer::Yes) == std::ranges::includes(other.points, sample.points));
  }
  CHECK(numSpent > 10);
  CHECK(numSpent < 290);
}

TEST_CASE("a copy of a set does not change with the original") {
  Polyhedron original(1), copy = original;
  original.addLess(LinearExpr::of(0), LinearExpr::of(0));
  CHECK(original.isEmpty() == Answer::Yes);
  CHECK(copy.isEmpty() == Answer::No);
}

}  // namespace minir
