#include "tools/picture/new_order.h"

#include <algorithm>
#include <utility>

#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/vector_access.h"
#include "ir/walk.h"

namespace minir {
namespace {

constexpr size_t kMostCopiesTraced = 256;

bool isCopyOf(const Access& copy, const Access& access) {
  return copy.op->loc() == access.op->loc() && copy.isWrite == access.isWrite &&
         isTraceableByLane(copy);
}

/// Fusion may shrink a buffer, which keeps its name and gets other subscripts.
bool hasSameBuffer(const Access& copy, const Access& access) {
  if (!access.base) return copy.element->size() == access.element->size();
  return haveSameOrigin(copy.base, access.base) && copy.base->type() == access.base->type();
}

/// Adds the domain of `access` to `system`, and returns its element there.
std::vector<LinearExpr> addElementOf(AffineSystem& system, const Access& access) {
  std::vector<LinearExpr> images =
      system.intersect(access.domain.system, [](Value*) { return true; });
  return mapToVector(*access.element,
                     [&](const LinearExpr& subscript) { return subscript.substitute(images); });
}

/// Whether executions of `access` that agree in all of `known`, which are over `system`, are in the
/// same iteration of the loop at `depth`.
bool determinesLoop(const AffineSystem& system, Span<LinearExpr> known, const Access& access,
                    unsigned depth) {
  Polyhedron twice = system.set;
  std::vector<LinearExpr> twin = twice.intersect(system.set, {});
  for (const LinearExpr& expr : known) twice.addEqual(expr, expr.substitute(twin));
  LinearExpr index = access.domain.loopVariable(depth);
  return twice.implies({index - index.substitute(twin)});
}

/// Tiling gives a loop over tiles the place of the loop that it came from, and a name of this form.
bool countsTiles(Span<DomainLoop> loops, size_t depth) {
  const DomainLoop& loop = loops[depth];
  if (loop.inductionVariable && loop.inductionVariable->name().text().ends_with("_tile"))
    return true;
  return std::ranges::any_of(loops.dropFront(depth + 1), [&](const DomainLoop& inner) {
    return loop.inductionVariable && inner.inductionVariable && inner.op != loop.op &&
           inner.inductionVariable->loc() == loop.inductionVariable->loc();
  });
}

}  // namespace

bool Moment::mayFollow(const Moment& other) const {
  auto [mine, theirs] = std::ranges::mismatch(ticks, other.ticks);
  if (mine == ticks.end() || theirs == other.ticks.end()) return false;
  return *mine > *theirs || (mine->position == theirs->position && mine->isParallel);
}

OrderTracer::OrderTracer(const ConcreteNest& original, const ConcreteNest& transformed)
    : original_(original), transformed_(transformed) {
  int64_t position = 0;
  walk(transformed.function(), [&](Operation& op) { positions_[&op] = position++; });
}

std::optional<Moment> OrderTracer::momentOf(const Access& access, Span<int64_t> indices) {
  if (&original_ == &transformed_) return momentAt(access, indices);
  auto [images, isNew] = images_.insert(access.op);
  if (isNew) *images = imagesOf(access);
  for (const Image& image : *images) {
    AffineSystem system = image.relation;
    for (size_t depth = 0; depth < indices.size(); ++depth)
      system.set.addEqual(image.originalIndices[depth], indices[depth]);
    Polyhedron::Sample sample = system.sample();
    if (sample.exists != Answer::Yes) continue;
    Moment moment =
        momentAt(*image.copy, mapToVector(image.copy->domain.loops, [&](const DomainLoop& loop) {
          return sample.point[loop.variable];
        }));
    // The lanes of a vector count in the order of the iterations that they stand for.
    if (image.copy->op->is<VectorAccess>())
      for (int64_t index : indices) moment.ticks.push_back({.index = index});
    return moment;
  }
  return std::nullopt;
}

Moment OrderTracer::momentAt(const Access& access, Span<int64_t> indices) const {
  Moment moment;
  for (size_t depth = 0; depth < indices.size(); ++depth) {
    Operation& op = *access.domain.loops[depth].op;
    const LoopLike* loop = op.as<LoopLike>();
    moment.ticks.push_back({positions_.lookup(&op), indices[depth], loop && loop->isParallel(op)});
    if (countsTiles(access.domain.loops, depth)) moment.tile.push_back(indices[depth]);
  }
  moment.ticks.push_back({positions_.lookup(access.op)});
  return moment;
}

std::vector<OrderTracer::Image> OrderTracer::imagesOf(const Access& access) const {
  std::vector<Image> images;
  for (const Access& copy : transformed_.accesses()) {
    if (!isCopyOf(copy, access)) continue;
    // The loops of a copy under a condition that is not followed may have more points than run.
    if (copy.domain.isConditional && !access.domain.isConditional) return {};
    if (std::optional<Image> image = relate(access, copy)) images.push_back(std::move(*image));
    if (images.size() == kMostCopiesTraced) break;
  }
  return images;
}

/// The copy of `access` that belongs with `copy`: in an unrolled body, the second with the second.
const Access* OrderTracer::copyBeside(const Access& access, const Access& copy) const {
  std::vector<const Access*> ofAccess, ofCopy;
  for (const Access& other : transformed_.accesses()) {
    if (other.op->block() != copy.op->block()) continue;
    if (isCopyOf(other, access)) ofAccess.push_back(&other);
    if (isCopyOf(other, copy)) ofCopy.push_back(&other);
  }
  if (ofAccess.size() != ofCopy.size()) return nullptr;
  return ofAccess[std::ranges::find(ofCopy, &copy) - ofCopy.begin()];
}

std::optional<OrderTracer::Image> OrderTracer::relate(const Access& access,
                                                      const Access& copy) const {
  Image image{&copy, copy.domain.system};
  AffineSystem& relation = image.relation;
  std::vector<LinearExpr> images =
      relation.intersect(access.domain.system, [](Value*) { return true; });
  for (const DomainLoop& loop : access.domain.loops)
    image.originalIndices.push_back(images[loop.variable]);

  // What `relation` says about the original iteration, over the original's own variables.
  AffineSystem own = access.domain.system;
  std::vector<LinearExpr> known;
  auto equateElements = [&](const Access& before, const Access* after) {
    if (!after || !hasSameBuffer(*after, before)) return;
    std::vector<LinearExpr> old = addElementOf(relation, before),
                            now = addElementOf(relation, *after);
    for (size_t dim = 0; dim < old.size(); ++dim) relation.set.addEqual(old[dim], now[dim]);
    append(known, addElementOf(own, before));
  };
  equateElements(access, &copy);

  bool hasNeighbours = false;
  for (unsigned depth = 0; depth < access.domain.loops.size(); ++depth) {
    if (determinesLoop(own, known, access, depth)) continue;
    if (!std::exchange(hasNeighbours, true)) {
      for (const Access& other : original_.accesses())
        if (other.op->block() == access.op->block() && isTraceable(other))
          equateElements(other, copyBeside(other, copy));
      if (determinesLoop(own, known, access, depth)) continue;
    }
    auto same = std::ranges::find_if(copy.domain.loops, [&](const DomainLoop& loop) {
      return haveSameOrigin(loop.inductionVariable, access.domain.loops[depth].inductionVariable);
    });
    // With no such loop around it, the access has been hoisted, and runs once for all iterations.
    if (same == copy.domain.loops.end()) continue;
    LinearExpr old = access.domain.loopVariable(depth), now = LinearExpr::of(same->variable);
    Interval before = own.range(old), after = copy.domain.system.range(now);
    if (same->step != access.domain.loops[depth].step || after.lower < before.lower ||
        (before.upper && after.upper > before.upper))
      return std::nullopt;
    relation.set.addEqual(image.originalIndices[depth], now);
    known.push_back(old);
  }
  return image;
}

}  // namespace minir
