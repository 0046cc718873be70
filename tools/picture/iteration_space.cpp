#include "tools/picture/iteration_space.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/loop_like.h"
#include "tools/picture/new_order.h"
#include "tools/picture/planes.h"
#include "tools/render/labels.h"

namespace minir {
namespace {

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

/// A loop whose iterations are the columns.
struct ColumnLoop {
  bool isAround(const Domain& domain) const { return domain.system.variableOf(index).has_value(); }

  Value* index = nullptr;
  Domain body;
};

std::vector<Value*> variablesOf(Plane plane) {
  return plane.second ? std::vector{plane.first, plane.second} : std::vector{plane.first};
}

/// Lists the accesses at each point, finds when each runs before and after, and joins those that
/// touch the same element.
class SpaceTracer {
 public:
  SpaceTracer(Plane plane, Operation* transformed) : original_(variablesOf(plane)) {
    for (Value* index : variablesOf(plane)) {
      Value* copy = original_.copyOf(index);
      if (index == plane.first && plane.shape() == Plane::Shape::Nested)
        rows_ = copy;
      else
        columns_.push_back({copy, Domain::of(*copy->parentBlock()->front())});
    }
    for (const Access& access : original_.accesses()) {
      auto isAround = [&](const ColumnLoop& loop) { return loop.isAround(access.domain); };
      if (std::ranges::none_of(columns_, isAround)) continue;
      bool isDrawn = isTraceable(access) && drawn_.size() < kMostAccessesDrawn;
      (isDrawn ? drawn_ : leftOut_).push_back(&access);
    }
    auto isKept = [&](Value* index) { return isKeptIn(outermostLoopAround(index), *transformed); };
    if (transformed && !std::ranges::all_of(variablesOf(plane), isKept))
      transformed_.emplace(original_, *transformed);
  }

  /// Sides of up to `wholeSide` points are drawn whole; longer ones are cut at `cutSide`.
  IterationSpace trace(size_t cutSide, size_t wholeSide) {
    space_ = {.function = titleOf(original_.function())};
    scanAxes(cutSide, wholeSide);
    std::vector<AccessInstance> instances = listPoints();
    std::ranges::stable_sort(
        instances, {}, [](const AccessInstance& each) -> const auto& { return each.before.ticks; });
    noteTheWindow();
    noteWhatHasNoArrows();
    orderPoints(instances);
    addArrows(instances);
    return std::move(space_);
  }

 private:
  void scanAxes(size_t cutSide, size_t wholeSide) {
    IterationSpace::Axis &rows = space_.rows, &columns = space_.columns;
    AffineSystem window = columns_.front().body.system;
    rows = rows_ ? scanAxis(window, rows_, cutSide, wholeSide) : IterationSpace::Axis{"", {0}};
    columns = scanAxis(window, columns_.front().index, cutSide, wholeSide);
    if (columns_.size() == 1) return;

    window = columns_.back().body.system;
    IterationSpace::Axis second = scanAxis(window, columns_.back().index, cutSide, wholeSide);
    rows = {.indices = {0, 1}, .loops = {columns.label, second.label}};
    std::set<int64_t> both(columns.indices.begin(), columns.indices.end());
    both.insert(second.indices.begin(), second.indices.end());
    columns = {joined(rows.loops), toVector(both), columns.goesOn || second.goesOn};
  }

  const ColumnLoop& loopInRow(size_t row) const { return columns_[rows_ ? 0 : row]; }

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
    if (!loopInRow(row).isAround(domain)) return std::nullopt;
    AffineSystem system = domain.system;
    if (rows_)
      system.set.addEqual(LinearExpr::of(*system.variableOf(rows_)), space_.rows.indices[row]);
    system.set.addEqual(LinearExpr::of(*system.variableOf(loopInRow(row).index)),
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
    return (rows_ && loop.inductionVariable == rows_) ||
           std::ranges::count(columns_, loop.inductionVariable, &ColumnLoop::index) > 0;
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
        if (!sampleAt(loopInRow(row).body, row, column)) continue;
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

  void note(fmt::format_string<std::string> format, const std::set<std::string>& items) {
    if (!items.empty()) space_.notes.push_back(fmt::format(format, joined(items)));
  }

  /// Says which of the nest's iterations these are.
  void noteTheWindow() {
    std::set<std::string> cut, symbols, others;
    auto addCut = [&](const IterationSpace::Axis& axis, Value* index, const AffineSystem& body) {
      if (!axis.goesOn || !body.variableOf(index)) return;
      std::optional<int64_t> last = body.range(LinearExpr::of(*body.variableOf(index))).upper;
      if (last && *last <= axis.indices.back()) return;
      bool isStated = last && original_.symbols().empty();
      cut.insert(index->label() + (isStated ? fmt::format(" goes on to {}", *last) : " goes on"));
    };
    addCut(space_.rows, rows_, columns_.front().body.system);
    for (const ColumnLoop& loop : columns_) addCut(space_.columns, loop.index, loop.body.system);
    for (const ConcreteNest* nest : {&original_, transformed_ ? &*transformed_ : &original_})
      for (auto [symbol, number] : nest->symbols())
        symbols.insert(fmt::format("{} = {}", symbol->label(), number));
    auto addLoopsOf = [&](const Domain& domain) {
      for (const DomainLoop& loop : domain.loops)
        if (!isAxis(loop))
          others.insert(loop.inductionVariable ? loop.inductionVariable->label()
                                               : labelOf(*loop.op));
    };
    for (const ColumnLoop& loop : columns_) addLoopsOf(loop.body);
    for (const Access* access : drawn_) addLoopsOf(access->domain);

    note("A corner of the nest: {}.", cut);
    note("Drawn for {}.", symbols);
    note("In the first iteration of {}; arrows that leave this plane are not drawn.", others);
  }

  void noteWhatHasNoArrows() {
    std::set<std::string> carried;
    for (const ColumnLoop& column : columns_)
      for (const DomainLoop& loop : column.body.loops)
        if (isAxis(loop))
          for (Value* value : loop.op->as<LoopLike>()->carriedArguments(*loop.op))
            carried.insert(value->label());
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
  Value* rows_ = nullptr;            // Only for nested loops.
  std::vector<ColumnLoop> columns_;  // Two for loops side by side.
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
