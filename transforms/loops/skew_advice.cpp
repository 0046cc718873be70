// Finding the skews with which a band could be tiled or permuted. Loop by loop, from the outside,
// each gets the smallest factors of the loops around it with which no dependence runs backward in
// it. For the distances (1, -1) and (0, 1), `%j + %i` gives (1, 0) and (0, 1).
#include <algorithm>
#include <string>
#include <vector>

#include "ir/walk.h"
#include "transforms/loops/band.h"

namespace minir {
namespace {

constexpr int64_t kLargestAdvisedSkew = 8;
constexpr size_t kDeepestAdvisedBand = 8;

/// The factors of the loops in `skewed` that keep all dependences going forward in the next loop,
/// which joins them. None runs backward in those, so a larger factor never does harm.
std::optional<std::vector<int64_t>> skewNextLoop(Span<Operation*> loops,
                                                 std::vector<LinearExpr>& skewed,
                                                 const Dependences& dependences) {
  auto depth = static_cast<Variable>(skewed.size());
  skewed.emplace_back();
  auto suffice = [&](Span<int64_t> factors) {
    skewed[depth] = LinearExpr::of(depth);
    for (size_t outer = 0; outer < depth; ++outer) skewed[depth].add(skewed[outer], factors[outer]);
    return !dependences.findUnpermutable(loops.takeFront(depth + 1), skewed);
  };
  std::vector<int64_t> factors(depth, kLargestAdvisedSkew);
  if (!suffice(factors)) return std::nullopt;
  for (size_t outer = depth; outer-- > 0;)
    for (factors[outer] = 0; !suffice(factors); ++factors[outer])
      if (factors[outer] == kLargestAdvisedSkew) return std::nullopt;  // The budget has run out.
  return factors;
}

/// As a step names it: with its line, if its function has another value of that name.
std::string nameForStep(Value* index) {
  Operation& loop = *index->parentBlock()->parentOp();
  auto isNamesake = [&](Value* other) {
    return other != index && other->name().text() == index->name().text();
  };
  Operation* function = loop.enclosing(Trait::IsolatedFromAbove);
  bool isUnique = walk(function ? *function : loop, [&](Operation& op) {
    bool clashes = std::ranges::any_of(op.results(), isNamesake);
    for (Region& region : op.regions())
      clashes |= std::ranges::any_of(region.arguments(), isNamesake);
    return clashes ? WalkAction::Stop : WalkAction::Continue;
  });
  return isUnique
             ? index->label()
             : fmt::format("{}@{}", index->label(), loop.context().sources().line(index->loc()));
}

}  // namespace

std::string adviseSkew(Band band, const Dependences& dependences,
                       FunctionRef<bool(Span<LoopBounds>)> hasNewBounds,
                       FunctionRef<std::string(Span<std::string> names)> step) {
  if (band.size() > kDeepestAdvisedBand) return "";
  std::vector<Operation*> loops = opsOf(band);
  std::vector<LinearExpr> skewed = {LinearExpr::of(0)};
  std::vector<std::vector<int64_t>> factors = {{}};
  while (factors.size() < band.size()) {
    std::optional<std::vector<int64_t>> found = skewNextLoop(loops, skewed, dependences);
    if (!found) return "";
    factors.push_back(*found);
  }

  std::vector<std::string> names = mapToVector(indicesOf(band), nameForStep);
  std::vector<LoopBounds> bounds = mapToVector(band, LoopBounds::of);
  std::string skews;
  for (size_t depth = 1; depth < band.size(); ++depth)
    for (size_t outer = 0; outer < depth; ++outer) {
      if (factors[depth][outer] == 0) continue;
      skews += fmt::format("skew {} {} {}; ", names[depth], names[outer], factors[depth][outer]);
      AppliedMap old = bounds[depth].skew(bounds[outer].index, factors[depth][outer]);
      for (size_t inner = depth + 1; inner < band.size(); ++inner)
        bounds[inner] = bounds[inner].substitute(bounds[depth].index, old);
    }
  return !skews.empty() && hasNewBounds(bounds)
             ? fmt::format("-e '{}{}' is legal", skews, step(names))
             : "";
}

}  // namespace minir
