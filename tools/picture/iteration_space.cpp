#include "tools/picture/iteration_space.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "tools/picture/nests.h"
#include "tools/picture/new_order.h"
#include "tools/show/topic.h"

namespace minir {
namespace {

constexpr size_t kMostPlanes = 6;
constexpr size_t kMostAccessesDrawn = 32;
/// A side is drawn whole if it has at most this many points.
constexpr size_t kLongestWholeSide = 16;
/// The sides of a corner: the first in which more than one tile shows.
constexpr size_t kCornerSides[] = {10, 20, 36};

/// One execution of an access of the original nest.
struct AccessInstance {
  size_t point = 0;
  const Access* access = nullptr;
  /// With the indices of the loops that allocate the buffer anew in each iteration.
  std::vector<int64_t> element;
  Moment before;
  std::optional<Moment> after;
};

class SpaceTracer {
 public:
  SpaceTracer(Plane plane, Operation* transformed)
      : original_(plane.columns),
        rows_(plane.rows ? original_.copyOf(plane.rows) : nullptr),
        columns_(original_.copyOf(plane.columns)),
        body_(Domain::of(*columns_->parentBlock()->front())) {
    if (transformed && !isKeptIn(outermostLoopAround(plane.columns), *transformed))
      transformed_.emplace(original_, *transformed);
    for (const Access& access : original_.accesses()) {
      if (!access.domain.system.variableOf(columns_)) continue;
      bool isDrawn = isTraceable(access) && drawn_.size() < kMostAccessesDrawn;
      (isDrawn ? drawn_ : leftOut_).push_back(&access);
    }
  }

  /// Sides of up to `wholeSide` points are drawn whole; longer ones are cut at `cutSide`.
  IterationSpace trace(size_t cutSide, size_t wholeSide) {
    space_ = {.function = titleOf(original_.function())};
    AffineSystem window = body_.system;
    space_.rows =
        rows_ ? scanAxis(window, rows_, cutSide, wholeSide) : IterationSpace::Axis{.indices = {0}};
    space_.columns = scanAxis(window, columns_, cutSide, wholeSide);
    std::vector<AccessInstance> instances = listPoints();
    std::ranges::stable_sort(
        instances, {}, [](const AccessInstance& each) -> const auto& { return each.before.ticks; });
    addNotes();
    orderPoints(instances);
    addArrows(instances);
    return std::move(space_);
  }

 private:
  /// The first values of `index` in `window`, which is narrowed to them.
  static IterationSpace::Axis scanAxis(AffineSystem& window, Value* index, size_t cutSide,
                                       size_t wholeSide) {
    IterationSpace::Axis axis{.label = index->label()};
    if (!window.variableOf(index)) return axis;
    LinearExpr variable = LinearExpr::of(*window.variableOf(index));
    for (AffineSystem rest = window; axis.indices.size() <= wholeSide;) {
      Interval range = rest.range(variable);
      if (range.isEmpty() || !range.lower) break;
      axis.indices.push_back(*range.lower);
      rest.set.addLess(*range.lower, variable);
    }
    axis.goesOn = axis.indices.size() > wholeSide;
    if (!axis.goesOn) return axis;
    axis.indices.resize(cutSide);
    window.set.addLessEqual(variable, axis.indices.back());
    return axis;
  }

  /// The variables of `domain` at a point, with all other loops in their first iteration.
  std::optional<std::vector<int64_t>> sampleAt(const Domain& domain, size_t row,
                                               size_t column) const {
    AffineSystem system = domain.system;
    if (rows_)
      system.set.addEqual(LinearExpr::of(*system.variableOf(rows_)), space_.rows.indices[row]);
    system.set.addEqual(LinearExpr::of(*system.variableOf(columns_)),
                        space_.columns.indices[column]);
    for (const DomainLoop& loop : domain.loops)
      if (!isAxis(loop))
        if (std::optional<int64_t> first = system.range(LinearExpr::of(loop.variable)).lower)
          system.set.addEqual(LinearExpr::of(loop.variable), *first);
    Polyhedron::Sample sample = system.sample();
    if (sample.exists != Answer::Yes) return std::nullopt;
    return std::move(sample.point);
  }

  bool isAxis(const DomainLoop& loop) const {
    return loop.inductionVariable == columns_ || (rows_ && loop.inductionVariable == rows_);
  }

  std::vector<AccessInstance> listPoints() {
    OrderTracer before(original_, original_);
    OrderTracer after(original_, transformed_ ? *transformed_ : original_);
    std::vector<AccessInstance> instances;
    auto addInstance = [&](const Access& access, Span<int64_t> sample) {
      auto indices = mapToVector(access.domain.loops,
                                 [&](const DomainLoop& loop) { return sample[loop.variable]; });
      auto element = mapToVector(*access.element, [&](const LinearExpr& subscript) {
        return subscript.evaluate(sample).orMax();
      });
      for (size_t depth = 0; depth < indices.size(); ++depth)
        if (isAllocatedIn(*access.domain.loops[depth].op, access))
          element.push_back(indices[depth]);
      instances.push_back({space_.points.size(), &access, std::move(element),
                           *before.momentOf(access, indices), after.momentOf(access, indices)});
    };
    for (size_t row = 0; row < space_.rows.indices.size(); ++row)
      for (size_t column = 0; column < space_.columns.indices.size(); ++column) {
        if (!sampleAt(body_, row, column)) continue;
        for (const Access* access : drawn_)
          if (auto sample = sampleAt(access->domain, row, column)) addInstance(*access, *sample);
        space_.points.push_back({row, column});
      }
    return instances;
  }

  static bool isAllocatedIn(Operation& loop, const Access& access) {
    return access.base && loop.encloses(access.base) && access.base->definedBy<Allocation>();
  }

  /// A point runs when its last write does; with no write, its last read.
  void orderPoints(Span<AccessInstance> instances) {
    std::vector<const AccessInstance*> anchors(space_.points.size());
    for (const AccessInstance& each : instances) {
      const AccessInstance*& anchor = anchors[each.point];
      if (!anchor || each.access->isWrite || !anchor->access->isWrite) anchor = &each;
    }
    std::erase(anchors, nullptr);
    if (anchors.empty() && !transformed_)
      for (size_t rank = 0; rank < space_.points.size(); ++rank) space_.points[rank].rank = rank;

    auto ticks = [](const AccessInstance* each) -> const auto& { return each->after->ticks; };
    isOrderKnown_ =
        (!anchors.empty() || !transformed_ || space_.points.empty()) &&
        std::ranges::all_of(anchors, [](auto* each) { return each->after.has_value(); });
    if (isOrderKnown_) {
      std::ranges::sort(anchors, {}, ticks);
      isOrderKnown_ = std::ranges::adjacent_find(anchors, {}, ticks) == anchors.end();
    }
    if (!isOrderKnown_) {
      space_.notes.emplace_back("The subscripts do not tell the new order, so none is shown.");
      return;
    }
    std::map<std::vector<int64_t>, size_t> tiles;
    for (size_t rank = 0; const AccessInstance* anchor : anchors) {
      IterationSpace::Point& point = space_.points[anchor->point];
      point.rank = rank++;
      if (!anchor->after->tile.empty())
        point.tile = tiles.emplace(anchor->after->tile, tiles.size()).first->second;
    }
  }

  /// `instances` are in their original order.
  void addArrows(Span<AccessInstance> instances) {
    std::map<std::tuple<size_t, size_t, DependenceKind>, IterationSpace::Arrow> arrows;
    auto connect = [&](const AccessInstance& source, const AccessInstance& target) {
      bool isReversed =
          isOrderKnown_ && source.after && target.after && source.after->mayFollow(*target.after);
      if (source.point == target.point && !isReversed) return;
      DependenceKind kind = dependenceKind(source.access->isWrite, target.access->isWrite);
      IterationSpace::Arrow& arrow = arrows[{source.point, target.point, kind}];
      if (!arrow.isReversed)
        arrow = {source.point, target.point, kind, isReversed, source.access->bufferLabel()};
    };
    struct History {
      const AccessInstance* write = nullptr;
      std::vector<const AccessInstance*> reads;
    };
    std::map<std::pair<const Access*, std::vector<int64_t>>, History> histories;
    for (const AccessInstance& each : instances) {
      if (!each.access->base) continue;
      const Access* buffer = *std::ranges::find_if(
          drawn_, [&](const Access* other) { return other->hasSameBase(*each.access); });
      History& history = histories[{buffer, each.element}];
      if (history.write) connect(*history.write, each);
      if (each.access->isWrite) {
        for (const AccessInstance* read : history.reads) connect(*read, each);
        history = {&each};
      } else {
        history.reads.push_back(&each);
      }
    }
    for (auto& [ends, arrow] : arrows) space_.arrows.push_back(std::move(arrow));
  }

  /// Arrows only join accesses through one memref and its views.
  bool hasAliases() const {
    MemoryModel memory;
    for (const Access* write : drawn_)
      for (const Access* other : drawn_)
        if (write->isWrite && other->base && !write->hasSameBase(*other) &&
            memory.mayAlias(write->base, other->base))
          return true;
    return false;
  }

  void addNotes() {
    auto note = [&](fmt::format_string<std::string> format, const std::set<std::string>& items) {
      if (!items.empty()) space_.notes.push_back(fmt::format(format, joined(items)));
    };
    std::set<std::string> cut, symbols, others, carried;
    for (auto [axis, index] :
         {std::pair(&space_.rows, rows_), std::pair(&space_.columns, columns_)}) {
      if (!axis->goesOn) continue;
      auto last = body_.system.range(LinearExpr::of(*body_.system.variableOf(index))).upper;
      bool isStated = last && original_.symbols().empty();
      cut.insert(axis->label + (isStated ? fmt::format(" goes on to {}", *last) : " goes on"));
    }
    for (const ConcreteNest* nest : {&original_, transformed_ ? &*transformed_ : &original_})
      for (auto [symbol, number] : nest->symbols())
        symbols.insert(fmt::format("{} = {}", symbol->label(), number));
    auto addLoopsOf = [&](const Domain& domain) {
      for (const DomainLoop& loop : domain.loops) {
        if (!isAxis(loop))
          others.insert(loop.inductionVariable ? loop.inductionVariable->label()
                                               : labelOf(*loop.op));
        else
          for (Value* value : loop.op->as<LoopLike>()->carriedArguments(*loop.op))
            carried.insert(value->label());
      }
    };
    addLoopsOf(body_);
    for (const Access* access : drawn_) addLoopsOf(access->domain);

    note("A corner of the nest: {}.", cut);
    note("Drawn for {}.", symbols);
    note("In the first iteration of {}; arrows that leave this plane are not drawn.", others);
    note("No arrows are drawn for carried values: {}.", carried);
    if (!leftOut_.empty())
      space_.notes.push_back(
          fmt::format("No arrows are drawn for the {} on {}{}.", leftOut_[0]->op->name(),
                      lineOf(*leftOut_[0]->op),
                      leftOut_.front()->op == leftOut_.back()->op ? "" : ", and others"));
    if (hasAliases())
      space_.notes.emplace_back("Some memrefs may overlap; no arrows are drawn between them.");
    if (std::ranges::any_of(drawn_, [](const Access* each) { return each->domain.isConditional; }))
      space_.notes.emplace_back("Conditions that are not affine are taken to hold.");
    if (space_.points.empty()) space_.notes.emplace_back("No iteration is known to run.");
  }

  ConcreteNest original_;
  std::optional<ConcreteNest> transformed_;
  Value* rows_;
  Value* columns_;
  Domain body_;
  std::vector<const Access*> drawn_, leftOut_;
  IterationSpace space_;
  bool isOrderKnown_ = false;
};

}  // namespace

size_t IterationSpace::countReversed() const {
  return std::ranges::count_if(arrows, &Arrow::isReversed);
}

size_t IterationSpace::countTiles() const {
  size_t count = 0;
  for (const Point& point : points)
    if (point.tile) count = std::max(count, *point.tile + 1);
  return count;
}

std::vector<Plane> planesOf(Operation& nest) {
  std::vector<Value*> indices;
  walk(nest, [&](Operation& op) {
    if (const LoopLike* loop = op.as<LoopLike>()) append(indices, loop->inductionVariables(op));
  });
  std::vector<Plane> planes;
  for (size_t inner = 0; inner < indices.size() && planes.size() < kMostPlanes; ++inner)
    for (Value* outer : Span<Value*>(indices).takeFront(inner))
      if (outer->parentRegion()->contains(indices[inner]->parentRegion()))
        planes.push_back({outer, indices[inner]});
  if (planes.empty() && !indices.empty()) planes.push_back({.columns = indices.front()});
  return planes;
}

Plane mostTellingPlane(Span<Plane> planes, Operation* transformed) {
  if (planes.size() == 1) return planes.front();
  std::optional<Plane> withArrows;
  for (Plane plane : planes) {
    IterationSpace space = traceIterations(plane, transformed, kCornerSides[0]);
    if (space.countReversed() > 0) return plane;
    if (!withArrows && !space.arrows.empty()) withArrows = plane;
    if (withArrows && !transformed) break;
  }
  return withArrows.value_or(planes.front());
}

IterationSpace traceIterations(Plane plane, Operation* transformed, std::optional<size_t> corner) {
  SpaceTracer tracer(plane, transformed);
  if (corner) return tracer.trace(*corner, *corner);
  IterationSpace smallest = tracer.trace(kCornerSides[0], kLongestWholeSide);
  if (smallest.countTiles() != 1 || !(smallest.rows.goesOn || smallest.columns.goesOn))
    return smallest;
  for (size_t side : Span<size_t>(kCornerSides).dropFront())
    if (IterationSpace space = tracer.trace(side, side); space.countTiles() > 1) return space;
  smallest.notes.emplace_back("All of this corner lies in one tile.");
  return smallest;
}

}  // namespace minir
