#include "analysis/execution/comparison/input_search.h"

#include <algorithm>
#include <utility>

#include "analysis/execution/comparison/solver.h"
#include "ir/checked.h"

namespace minir::execution {
namespace {

constexpr int64_t kMostRepairsOfAnInput = 12;
/// A loop this long is no better a test than a shorter one, unless a constant asks for it.
constexpr int64_t kLargestUsualSize = 300;

bool isUsualSize(int64_t value) {
  return value >= -kLargestUsualSize && value <= kLargestUsualSize;
}
int64_t magnitudeOf(int64_t value) { return value < 0 ? (-CheckedInt(value)).orMax() : value; }

}  // namespace

InputSearch::InputSearch(Operation& function, Span<Parameter> parameters, Setup setup)
    : function_(function),
      parameters_(parameters),
      setup_(std::move(setup)),
      random_(setup_.seed),
      point_(parameters.size()) {}

bool InputSearch::isAmong(size_t parameter, Which which) const {
  return (which & (parameters_[parameter].isSize() ? kSizes : kIntegers)) != 0;
}

template <class Change>
bool InputSearch::changeAll(Which which, Change change) {
  Point old = point_;
  for (size_t index = 0; index < point_.size(); ++index)
    if (isAmong(index, which) && !parameters_[index].given) point_[index] = change(point_[index]);
  return point_ != old;
}

int64_t InputSearch::largestOf(Which which) const {
  int64_t largest = 1;
  for (size_t index = 0; index < point_.size(); ++index)
    if (isAmong(index, which) && parameters_[index].isSizeLike)
      largest = std::max(largest, point_[index]);
  return largest;
}

bool InputSearch::isFarOut() const {
  int64_t largestGiven = 0;
  for (const Parameter& parameter : parameters_)
    largestGiven = std::max(largestGiven, magnitudeOf(parameter.given.value_or(0)));
  for (size_t index = 0; index < point_.size(); ++index)
    if (parameters_[index].isSizeLike && !isUsualSize(point_[index]) &&
        magnitudeOf(point_[index]) / 2 > largestGiven)
      return true;
  return false;
}

int64_t InputSearch::awkwardSize() {
  return random_.pick<int64_t>({0, 1, 2, 3, 4, 5, 7, 8, 11, 13, 17, 37});
}

int64_t InputSearch::awkwardInteger(const Parameter& parameter) {
  if (!setup_.integers.empty() && random_.oneIn(3)) {
    int64_t constant = random_.pick<int64_t>(setup_.integers);
    int64_t near = (CheckedInt(constant) + random_.between(-1, 1)).orMax();
    if (!parameter.isSizeLike || (isUsualSize(near) && (near >= 0 || !parameter.isSize())))
      return near;
  }
  return !parameter.isSize() && random_.oneIn(5) ? random_.pick<int64_t>({-1, -2, -7})
                                                 : awkwardSize();
}

void InputSearch::choosePoint(int64_t round) {
  bool isPlain = round < std::ssize(plainSizes_);
  int64_t common = isPlain ? plainSizes_[round] : awkwardSize();
  size_t one = isPlain || point_.empty() ? 0 : random_.next() % point_.size();
  if (isPlain || round % 8 == 0 || point_.empty()) {
    std::ranges::fill(point_, common);
  } else if (round % 8 == 6 || round % 16 == 11) {
    // These rounds are about the data, which needs some room to show anything.
    std::ranges::fill(point_, 17);
  } else if (round % 8 == 5) {
    // Small and unequal: one number is not mistaken for another, and no value has time to overflow.
    for (size_t index = 0; index < point_.size(); ++index)
      point_[index] = 3 + static_cast<int64_t>((index + one) % 5);
  } else if (round % 8 == 1 && !successes_.empty()) {
    // Each in turn passes the usual tile sizes alone, since another may not be able to.
    point_ = successes_.front();
    point_[round / 8 % point_.size()] = random_.pick<int64_t>({35, 67});
  } else if (round % 4 == 0 && !successes_.empty()) {
    point_ = random_.pick<Point>(successes_);
    point_[one] = awkwardInteger(parameters_[one]);
  } else {
    for (size_t index = 0; index < point_.size(); ++index)
      point_[index] = parameters_[index].isSize() && round % 4 == 2
                          ? common + 8
                          : awkwardInteger(parameters_[index]);
  }
  for (size_t index = 0; index < point_.size(); ++index)
    if (parameters_[index].type.width == 1 && !isPlain) point_[index] = random_.between(0, 1);
}

void InputSearch::chooseStyle(int64_t round) {
  style_ = {.elements = {.hasRoundFloats = setup_.hasRoundFloats,
                         .leavesGaps = setup_.mayLeaveGaps && round % 2 == 1,
                         .hasExtremes = round % 5 == 4},
            .hasExtremeScalars = round > 1,
            .sharesBuffers = setup_.mayShareBuffers && round % 3 == 1};
  if (round % 4 == 1) {
    style_.elements.least = 1;
    style_.elements.hasHeavyDiagonal = true;
  } else if (round % 4 == 2) {
    style_.hasWideIntegers = true;
  } else if (round % 8 == 3) {
    // A small step shows through a maximum only among small numbers.
    style_.elements.least = 0;
    style_.elements.most = 3;
  } else if (round > 0) {
    // With only a few numbers to draw from, operands are often equal.
    bool isFew = round % 4 == 0 || setup_.landmarks.empty();
    for (int count = 0; count < 3; ++count)
      style_.favourites.push_back(isFew ? Landmark::ofInteger(random_.between(-2, 3))
                                        : random_.pick<Landmark>(setup_.landmarks));
    style_.favoursNeighbours = !isFew && !setup_.hasRoundFloats;
    style_.favouredPercent = isFew ? 80 : 50;
  }
}

void InputSearch::chooseFresh() {
  repairs_ = 0;
  chooseStyle(freshChoices_);
  choosePoint(freshChoices_++);
  settlePoint();
  isChosen_ = true;
}

void InputSearch::settlePoint() {
  for (size_t index = 0; index < point_.size(); ++index)
    point_[index] = parameters_[index].type.wrap(parameters_[index].given.value_or(point_[index]));
  if (hasTrapped_ && setup_.solver) setup_.solver->avoidTraps(point_);
}

void InputSearch::aimAt(Point point) {
  repairs_ = 0;
  chooseStyle(0);
  point_ = std::move(point);
  settlePoint();
  isChosen_ = true;
}

void InputSearch::favour(std::vector<Landmark> favourites, int64_t attempt, bool withNaN) {
  if (!isChosen_) chooseFresh();
  // First one number for all, which makes operands equal; then mixtures.
  if (favourites.empty() || attempt % 4 == 3)
    for (int64_t count = attempt % 3; count >= 0; --count)
      favourites.push_back(Landmark::ofInteger(random_.between(-2, 3)));
  if (attempt % 4 == 0)
    favourites = {favourites[favourites.size() - 1 - attempt / 4 % favourites.size()]};
  style_.favourites = std::move(favourites);
  style_.favouredPercent = attempt % 4 < 2 ? 100 : attempt % 8 == 7 ? 0 : 60;
  style_.favoursNeighbours = attempt % 4 == 1 || attempt % 8 == 6;
  style_.favoursNaN = withNaN;
  style_.hasExtremeScalars = attempt % 4 == 3;
  style_.elements.hasExtremes = attempt % 8 == 7;
}

int64_t InputSearch::countElements(const Point& point) const {
  CheckedInt total = 0;
  for (Value* argument : function_.region().arguments())
    if (argument->type().is<ShapedType>())
      total += View{.sizes = shapeAt(argument, parameters_, point, setup_.given)}.numElements();
  return total.orMax();
}

std::optional<std::vector<Input>> InputSearch::next() {
  if (!isChosen_) chooseFresh();
  isChosen_ = false;
  bool isGiven = std::ranges::any_of(parameters_, [](auto& one) { return one.given.has_value(); });
  while (countElements(point_) > kMaxGeneratedElements) {
    // Sizes that the user has asked for, or that follow from those, are limited only by the heap.
    if (isGiven && !isFarOut()) break;
    if (changeAll(kSizes, [](int64_t size) { return size - size / 2; })) continue;
    if (!isGiven && !setup_.mayBeHuge) return std::nullopt;
    break;
  }
  return makeInputs(function_, parameters_, point_, style_, setup_.given, random_);
}

bool InputSearch::report(const std::optional<Stop>& stop) {
  if (!stop && !isFarOut()) successes_.push_back(point_);
  hasTrapped_ |= stop && stop->kind == StopKind::Trap;
  return isChosen_ = stop && repairs_++ < kMostRepairsOfAnInput && repair(*stop);
}

bool InputSearch::grantWantedSize(const Stop& stop) {
  std::vector<std::pair<size_t, int64_t>> changes;
  for (Stop::WantedSize wanted : stop.wantedSizes)
    for (size_t index = 0; index < point_.size(); ++index) {
      const Parameter& parameter = parameters_[index];
      if (function_.region().arguments()[parameter.argument] == wanted.origin && !parameter.given &&
          parameter.dim == static_cast<int>(wanted.dim) && point_[index] != wanted.size)
        changes.emplace_back(index, wanted.size);
    }
  if (changes.empty()) return false;
  auto [index, size] = changes[random_.next() % changes.size()];
  point_[index] = size;
  return true;
}

/// All sizes grow together, which keeps those equal that have to be.
bool InputSearch::growSizes(int64_t needed) {
  if (needed > kMaxGeneratedElements) return false;
  int64_t size =
      std::max({needed, largestOf(kIntegers), (CheckedInt(2) * largestOf(kSizes)).orMax()});
  Point old = point_;
  if (changeAll(kSizes, [&](int64_t) { return size; }) &&
      countElements(point_) <= kMaxGeneratedElements)
    return true;
  point_ = old;
  return false;
}

bool InputSearch::shrinkIntegers() {
  int64_t largest = largestOf(kIntegers);
  // Only those near the top, so that the small ones do not all end as 0.
  return changeAll(kIntegers,
                   [&](int64_t value) { return value > largest / 2 ? value / 2 : value; });
}

/// One more step towards an input that is positive, with all its numbers the same.
bool InputSearch::makeRegular() {
  bool hasSizes = !parameters_.empty() && parameters_.back().isSize();
  int64_t size = hasSizes ? largestOf(kSizes) : std::max(largestOf(kIntegers), plainSizes_[0]);
  bool changed = changeAll(kSizes, [&](int64_t) { return size; });
  changed |=
      changeAll(kIntegers, [](int64_t value) { return std::max<int64_t>(magnitudeOf(value), 1); });
  changed |= std::exchange(style_.elements.least, 1) != 1;
  if (changed || changeAll(kIntegers, [&](int64_t) { return size; })) return true;
  // What is left is a number that the function insists on, as an assertion does.
  size = std::max<int64_t>(awkwardInteger({}), 1);
  if (!setup_.integers.empty())
    if (int64_t constant = random_.pick<int64_t>(setup_.integers); isUsualSize(constant))
      size = std::max<int64_t>(constant, 1);
  changeAll(kAll, [&](int64_t) { return size; });
  return !function_.region().arguments().empty();
}

bool InputSearch::repair(const Stop& stop) {
  auto halve = [](int64_t value) { return value / 2; };
  if (stop.kind == StopKind::NotExecutable) return false;
  if (stop.kind != StopKind::Trap) return !isFarOut() && changeAll(kAll, halve);
  if (setup_.solver && setup_.solver->avoidTraps(point_)) return true;

  // The data may be to blame, so it is made plain.
  Input plain{.least = style_.elements.least,
              .most = style_.elements.most,
              .hasRoundFloats = setup_.hasRoundFloats};
  style_ = {.elements = plain};
  if (stop.actualSize < 0) return grantWantedSize(stop) || makeRegular();

  // Out of bounds. The subscript may come from a size, from an integer, or from an element.
  bool changed = std::exchange(style_.elements.least, 0) != 0;
  style_.elements.most = std::min(plain.most, std::max<int64_t>(stop.actualSize - 1, 3));
  if (stop.neededSize <= 0 && changeAll(kIntegers, magnitudeOf)) return true;
  bool isOfASize = false;
  for (size_t index = 0; index < point_.size(); ++index)
    isOfASize |= parameters_[index].isSize() && point_[index] == stop.actualSize;
  if (stop.neededSize > 0 && isOfASize && growSizes(stop.neededSize)) return true;
  return shrinkIntegers() || changed || changeAll(kSizes, halve);
}

}  // namespace minir::execution
