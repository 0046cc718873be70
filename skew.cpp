#include "transforms/loops/skew.h"

#include <algorithm>
#include <vector>

#include "ir/walk.h"

namespace minir {
namespace {

constexpr int64_t kLargestAdvisedSkew = 8;
constexpr size_t kDeepestAdvisedBand = 8;

/// The bounds after the skew. Returns the old variable in terms of the new one.
AppliedMap skewBounds(LoopBounds& loop, Value* outer, int64_t factor) {
  MapBuilder maps(outer->context());
  AffineExpr offset = maps.dim(outer) * factor;
  for (AppliedMap* bound : {&loop.lower, &loop.upper})
    *bound =
        maps.build(mapToVector(maps.add(*bound), [&](AffineExpr end) { return end + offset; }));
  return maps.build({maps.dim(loop.index) - offset});
}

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
    for (factors[outer] = 0; !suffice(factors);) ++factors[outer];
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

std::optional<Refusal> skewLoop(AffineForOp loop, Value* outer, int64_t factor,
                                PassContext& context) {
  if (!isAffineInductionVariable(outer) || !outer->parentBlock()->ancestorOf(loop.op))
    return unsupported(loop.loc(), "{} is not the variable of an affine loop around {}",
                       outer->label(), labelsOf({loop}));
  constexpr int64_t kLargestFactor = 1 << 20;
  if (factor < -kLargestFactor || factor > kLargestFactor)
    return unsupported(loop.loc(), "the factor {} is too large; the limit is {}", factor,
                       kLargestFactor);
  if (factor == 0) return std::nullopt;
  context.remarks.done(loop.loc(), "skewed {} by {} * {}", labelsOf({loop}), factor,
                       outer->label());
  LoopBounds bounds = LoopBounds::of(loop);
  redefineIndex(bounds.index, skewBounds(bounds, outer, factor));
  bounds.applyTo(loop);
  return std::nullopt;
}

std::string adviseSkew(Band band, const Dependences& dependences,
                       FunctionRef<bool(Span<LoopBounds>)> hasNewBounds,
                       FunctionRef<std::string(Span<std::string> names)> step) {
  if (band.size() > kDeepestAdvisedBand) return "";
  std::vector<Operation*> loops = mapToVector(band, [](AffineForOp loop) { return loop.op; });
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
      AppliedMap old = skewBounds(bounds[depth], bounds[outer].index, factors[depth][outer]);
      for (size_t inner = depth + 1; inner < band.size(); ++inner)
        bounds[inner] = bounds[inner].substitute(bounds[depth].index, old);
    }
  return !skews.empty() && hasNewBounds(bounds)
             ? fmt::format("-e '{}{}' is legal", skews, step(names))
             : "";
}

}  // namespace minir
