#include "analysis/dependence/memref_region.h"

#include <algorithm>
#include <utility>

#include "analysis/dependence/relation.h"
#include "analysis/sets/polyhedron_union.h"
#include "ir/containers/hash_map.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/types.h"

namespace minir {
namespace {

/// A new part is dropped if it repeats one of the latest so many.
constexpr size_t kPartsComparedForRepeats = 256;

MemRefType regionType(const Value* base) { return base->type().as<MemRefType>(); }

/// Drops the bounds that follow from the others and from `context`.
void pruneBounds(LinearBounds& bounds, Variable variable, const Polyhedron& space,
                 Span<Variable> parameters, const Polyhedron& context, const Budget& budget) {
  if (bounds.lower.size() <= 1 && bounds.upper.size() <= 1) return;
  Polyhedron set = space;
  set.addBounds(variable, bounds);
  if (auto pruned = set.scan({variable}, parameters, context, budget))
    bounds = std::move(pruned->front());
}

/// Chooses the lower bound from which the fewest elements reach every point.
void chooseWindow(BoundingBox::Dimension& dimension, Variable variable, int64_t size,
                  const Polyhedron& context, const Budget& budget) {
  const LinearBounds& bounds = dimension.bounds;
  if (size != kDynamic) dimension.extent = size;
  for (const LinearBound& lower : bounds.lower) {
    std::optional<int64_t> reach;
    if (bounds.upper.size() == 1 && lower.isParallelTo(bounds.upper.front())) {
      reach = (bounds.upper.front().numerator - lower.numerator).asConstant();
    } else {
      Polyhedron within = context;
      within.addBounds(variable, bounds);
      Interval excess = within.range(lower.excessOf(variable), budget);
      reach = excess.isEmpty() ? -1 : excess.upper;
    }
    if (!reach) continue;
    int64_t extent =
        std::max<int64_t>(0, (CheckedInt(floorDiv(*reach, lower.divisor)) + 1).orMax());
    if (dimension.extent && *dimension.extent <= extent) continue;
    dimension.offset = lower;
    dimension.extent = extent;
  }
}

/// Whether `space` divides by a run-time value in a way that no loop or guard around `start` has.
bool mayDivideByZero(const AffineSystem& space, const Operation& start) {
  if (space.semiAffineTerms().empty()) return false;
  AffineSystem system = Domain::around(start).system;
  size_t numComputed = system.semiAffineTerms().size();
  system.addParametersOf(space, [](Value*) { return true; });
  return std::ranges::any_of(
      system.semiAffineTerms().dropFront(numComputed),
      [](const AffineSystem::SemiAffineTerm& term) { return term.kind != NodeKind::Mul; });
}

/// A constant range for each dimension of a buffer.
using Rectangle = SmallVector<Interval>;

/// The elements touched, if the loops have constant bounds and each subscript follows its own.
std::optional<Rectangle> asRectangle(const AffineSystem& system, Span<LinearExpr> element) {
  std::optional<Rectangle> loops = system.set.asBox();
  if (!loops || system.hasChoices() || !system.semiAffineTerms().empty()) return std::nullopt;
  Rectangle rectangle;
  for (const LinearExpr& subscript : element) {
    Span<LinearExpr::Term> terms = subscript.terms();
    if (subscript.overflowed() || terms.size() > 1 || (!terms.empty() && terms[0].coefficient != 1))
      return std::nullopt;
    // Taking the range away keeps a diagonal, %A[%i, %i], from passing for a square.
    Interval loop = terms.empty() ? Interval{0, 0} : std::exchange((*loops)[terms[0].variable], {});
    if (!loop.lower || !loop.upper) return std::nullopt;
    rectangle.push_back({(CheckedInt(*loop.lower) + subscript.constant()).get(),
                         (CheckedInt(*loop.upper) + subscript.constant()).get()});
    if (!rectangle.back().lower || !rectangle.back().upper) return std::nullopt;
  }
  return rectangle;
}

/// Whether a corner of `whole`, the first or one next to it, is in none of `parts`.
bool missesCorner(Span<Rectangle> parts, const Rectangle& whole) {
  for (size_t far = 0; far <= whole.size(); ++far) {
    auto holdsCorner = [&](const Rectangle& part) {
      for (size_t dim = 0; dim < whole.size(); ++dim)
        if (dim == far ? part[dim].upper != whole[dim].upper : part[dim].lower != whole[dim].lower)
          return false;
      return true;
    };
    if (std::ranges::none_of(parts, holdsCorner)) return true;
  }
  return false;
}

void countWindowElements(BoundingBox& box, Type element) {
  CheckedInt count = 1;
  for (const BoundingBox::Dimension& dimension : box.dimensions) {
    if (!dimension.extent) return;
    count *= *dimension.extent;
  }
  box.numElements = count.get();
  if (std::optional<int64_t> bytes = sizeInBytes(element)) box.sizeInBytes = (count * *bytes).get();
}

}  // namespace

MemRefRegion::MemRefRegion(Value* base, Operation& start) : base_(base), start_(&start) {
  space_.set = Polyhedron(regionType(base).rank());
}

bool MemRefRegion::isParameter(const Value* value) const {
  if (!value->parentRegion()->contains(start_)) return false;
  Operation* later = value->parentBlock()->ancestorOf(start_);
  Operation* definer = value->definingOp();
  return !later || !definer || (definer != later && definer->isBefore(later));
}

void MemRefRegion::add(const Access& access) {
  unsigned rank = regionType(base_).rank();
  Part part{.system = access.domain.system};
  if (access.element && access.element->size() == rank) {
    part.element = *access.element;
    part.isExact = !access.isPartial && !access.domain.isConditional;
  }
  for (const AffineSystem::Binding& binding : part.system.bindings())
    part.isExact &= !binding.isOpaque || isParameter(binding.value);
  size_t numOlder = parts_.size() - std::min(parts_.size(), kPartsComparedForRepeats);
  if (contains(Span<Part>(parts_).dropFront(numOlder), part)) return;
  space_.addParametersOf(part.system, [&](Value* value) { return isParameter(value); });
  parts_.push_back(std::move(part));
}

PolyhedronUnion MemRefRegion::pointsIn(const AffineSystem& space, const Budget& budget) const {
  PolyhedronUnion points(space.set.numVariables());
  for (const Part& part : parts_) {
    AffineSystem system = space;
    if (!budget.spend(kWorkOfRelation)) {
      system.set.markInexact();
      return PolyhedronUnion(points.numDimensions(), {system.set});
    }
    std::vector<LinearExpr> images =
        system.intersect(part.system, [&](Value* value) { return isParameter(value); });
    for (Variable dim = 0; dim < part.element.size(); ++dim)
      system.set.addEqual(LinearExpr::of(dim), part.element[dim].substitute(images));
    // A semi-affine term that is no parameter is a variable with too many values.
    if (!part.isExact || system.semiAffineTerms().size() > space.semiAffineTerms().size())
      system.set.markInexact();
    points.add(system.pieces(budget));
  }
  return points;
}

// The common case needs no integer sets. Nothing if this is not it, or if it takes sets to tell
// whether the box is filled.
std::optional<BoundingBox> MemRefRegion::boxOfRectangles() const {
  MemRefType type = regionType(base_);
  if (parts_.empty() || !space_.bindings().empty()) return std::nullopt;
  SmallVector<Rectangle, 4> rectangles;
  Rectangle whole(type.rank(), Interval{1, 0});
  for (const Part& part : parts_) {
    auto rectangle = part.isExact ? asRectangle(part.system, part.element) : std::nullopt;
    if (!rectangle) return std::nullopt;
    std::ranges::transform(whole, *rectangle, whole.begin(), hull);
    rectangles.push_back(std::move(*rectangle));
  }
  BoundingBox box{space_};
  box.isExact = contains(rectangles, whole);
  box.isInsideBuffer = true;
  if (!box.isExact && !missesCorner(rectangles, whole)) return std::nullopt;
  box.dimensions.resize(whole.size());
  for (unsigned dim = 0; dim < whole.size(); ++dim) {
    int64_t lower = *whole[dim].lower, upper = *whole[dim].upper;
    if (lower < 0 || upper >= (type.isDynamicDim(dim) ? INT64_MAX : type.shape()[dim]))
      return std::nullopt;
    BoundingBox::Dimension& dimension = box.dimensions[dim];
    dimension.offset = {lower};
    dimension.extent = upper - lower + 1;
    dimension.bounds.lower.push_back({lower});
    dimension.bounds.upper.push_back({upper});
  }
  countWindowElements(box, type.elementType());
  return box;
}

BoundingBox MemRefRegion::boundingBox(const Budget& budget) const {
  if (std::optional<BoundingBox> box = boxOfRectangles()) return std::move(*box);
  MemRefType type = regionType(base_);
  PolyhedronUnion points = pointsIn(space_, budget);
  std::vector<Variable> parameters = mapToVector(
      space_.bindings(), [](const AffineSystem::Binding& binding) { return binding.variable; });
  if (!mayDivideByZero(space_, *start_))
    for (const AffineSystem::SemiAffineTerm& term : space_.semiAffineTerms())
      parameters.push_back(term.variable);
  AffineSystem around = space_;
  around.intersect(Domain::around(*start_).system, [](Value*) { return true; });

  BoundingBox box{space_};
  AffineSystem inBox = around;
  for (Variable dim = 0; dim < type.rank(); ++dim) {
    box.dimensions.push_back({points.boundsOf(dim, parameters, budget)});
    inBox.set.addBounds(dim, box.dimensions.back().bounds);
  }
  box.isExact =
      points.contains({points.numDimensions(), inBox.pieces(budget)}, budget) == Answer::Yes;

  box.isInsideBuffer = true;
  for (Variable dim = 0; dim < type.rank(); ++dim) {
    BoundingBox::Dimension& dimension = box.dimensions[dim];
    // An element that is touched exists. Others need not: with %A[%i - 1] under a guard that
    // %i >= 1, the bounds are i - 1 to i - 1 for %i = 0 too.
    if (!box.isExact) {
      dimension.bounds.lower.push_back({0});
      if (!type.isDynamicDim(dim)) dimension.bounds.upper.push_back({type.shape()[dim] - 1});
      box.isInsideBuffer &= !type.isDynamicDim(dim);
    }
    pruneBounds(dimension.bounds, dim, space_.set, parameters, around.set, budget);
    chooseWindow(dimension, dim, type.shape()[dim], around.set, budget);
  }
  countWindowElements(box, type.elementType());
  return box;
}

bool MemRefRegion::covers(const MemRefRegion& other, const Budget& budget) const {
  AffineSystem space = space_;
  space.addParametersOf(other.space_, [](Value*) { return true; });
  return pointsIn(space, budget).contains(other.pointsIn(space, budget), budget) == Answer::Yes;
}

std::vector<Footprint> computeFootprints(Span<Access> accesses, Operation& start) {
  std::vector<Footprint> footprints;
  HashMap<uint64_t, size_t> indexOfBase;
  for (const Access& access : accesses) {
    if (!access.base || !regionType(access.base) || !regionType(access.base).hasRank()) continue;
    bool isGlobal =
        access.base->definedBy<GlobalReference>() && access.buffers.front().is(BufferKind::Global);
    auto [index, isNew] = indexOfBase.insert(
        isGlobal ? access.buffers.front().key() : ~uint64_t{access.base->id()}, footprints.size());
    if (isNew) {
      MemRefRegion empty(access.base, start);
      footprints.push_back({empty, empty, empty, {}});
    }
    Footprint& footprint = footprints[*index];
    (access.isWrite ? footprint.written : footprint.read).add(access);
    footprint.touched.add(access);
    footprint.accesses.push_back(&access);
  }
  return footprints;
}

}  // namespace minir
