#include "analysis/execution/input_search.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "ir/checked.h"
#include "ir/constants.h"
#include "ir/interfaces/call_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"

namespace minir::execution {
namespace {

constexpr int64_t kMostRepairsOfAnInput = 12;
constexpr int64_t kLargestUsefulConstant = 130;
constexpr unsigned kRankOfUnrankedInputs = 2;

unsigned countOpenSizes(ShapedType type) {
  return type.hasRank() ? type.numDynamicDims() : kRankOfUnrankedInputs;
}

/// Applies `change` to each, and says whether any is different for it.
template <class Change>
bool changeAll(std::vector<int64_t>& numbers, Change change) {
  std::vector<int64_t> old = numbers;
  std::ranges::transform(old, numbers.begin(), change);
  return numbers != old;
}

int64_t largestOf(const std::vector<int64_t>& numbers) {
  return numbers.empty() ? 1 : std::max<int64_t>(std::ranges::max(numbers), 1);
}

}  // namespace

InputSearch::InputSearch(Operation& function, uint64_t seed, bool hasRoundFloats)
    : types_(function.region().arguments().types()),
      hasRoundFloats_(hasRoundFloats),
      random_(seed) {
  for (Type type : types_) {
    if (type.isIntegerOrIndex()) choice_.integers.push_back(0);
    if (auto shaped = type.as<ShapedType>()) {
      choice_.sizes.resize(choice_.sizes.size() + countOpenSizes(shaped));
      append(constants_, shaped.shape());
    }
  }
  walk(function, [&](Operation& op) {
    hasLoops_ |= op.is<LoopLike>() || op.is<CallLike>() || !op.successors().empty();
    if (op.numResults() == 1) constants_.push_back(constantInteger(op.result()).value_or(kDynamic));
  });
  std::erase_if(constants_, [](int64_t constant) {
    return constant < -kLargestUsefulConstant || constant > kLargestUsefulConstant;
  });
}

int64_t InputSearch::awkwardSize() {
  return random_.pick<int64_t>({0, 1, 2, 3, 4, 5, 7, 8, 11, 13, 17, 37});
}

int64_t InputSearch::awkwardInteger() {
  if (!constants_.empty() && random_.oneIn(3))
    return random_.pick<int64_t>(constants_) + random_.between(-1, 1);
  return random_.oneIn(5) ? random_.pick<int64_t>({-1, -2, -7}) : awkwardSize();
}

void InputSearch::chooseFresh() {
  repairs_ = 0;
  int64_t round = freshChoices_++;
  choice_.leastElement = Choice().leastElement;
  choice_.mostElement = Choice().mostElement;
  bool isPlain = round < std::ssize(plainSizes_);
  int64_t common = isPlain ? plainSizes_[round] : awkwardSize();
  if (isPlain || round % 4 == 0) {
    std::ranges::fill(choice_.sizes, common);
    std::ranges::fill(choice_.integers, common);
  } else if (round % 4 == 1 && !successes_.empty()) {
    choice_ = random_.pick<Choice>(successes_);
    bool changesSize = choice_.integers.empty() || random_.oneIn(3);
    std::vector<int64_t>& numbers = changesSize ? choice_.sizes : choice_.integers;
    if (!numbers.empty())
      numbers[random_.next() % numbers.size()] = changesSize ? awkwardSize() : awkwardInteger();
  } else {
    for (int64_t& size : choice_.sizes) size = round % 4 == 2 ? common + 8 : awkwardSize();
    for (int64_t& integer : choice_.integers) integer = awkwardInteger();
  }
}

std::vector<int64_t> InputSearch::shapeOf(ShapedType type, const Choice& choice,
                                          size_t& nextSize) const {
  std::vector<int64_t> shape = toVector(type.shape());
  if (!type.hasRank()) shape.assign(kRankOfUnrankedInputs, kDynamic);
  for (int64_t& size : shape)
    if (size == kDynamic) size = choice.sizes[nextSize++];
  return shape;
}

int64_t InputSearch::countElements(const Choice& choice) const {
  CheckedInt total = 0;
  size_t nextSize = 0;
  for (Type type : types_) {
    auto shaped = type.as<ShapedType>();
    if (!shaped) continue;
    total += View{.sizes = shapeOf(shaped, choice, nextSize)}.numElements();
  }
  return total.orMax();
}

Input InputSearch::scalarInput(Type type, size_t& nextInteger) {
  NumberType number = NumberType::of(type);
  Input input{.seed = random_.next(), .hasRoundFloats = hasRoundFloats_};
  bool isUnusual = freshChoices_ > 2 && random_.oneIn(4);
  if (type.isIntegerOrIndex()) {
    int64_t value = choice_.integers[nextInteger++];
    if (number.width == 1 && freshChoices_ > 4) return Input::ofInteger(random_.between(0, 1));
    // The ends of a type's range would make any loop endless.
    if (!isUnusual || repairs_ > 0 || hasLoops_ || type.isIndex()) return Input::ofInteger(value);
    uint64_t signBit = uint64_t{1} << (number.width - 1);
    return Input::ofInteger(
        number.wrap(random_.pick<uint64_t>({signBit, signBit - 1, input.seed})));
  }
  if (!number.isFloat() || !isUnusual) return input;
  using Double = std::numeric_limits<double>;
  double value =
      hasRoundFloats_
          ? random_.pick<double>({0, 1, -1})
          : random_.pick<double>({0, -0.0, 1, -1, Double::infinity(), Double::quiet_NaN()});
  return {.pattern = Pattern::Literal, .literal = {number.fromDouble(value)}};
}

std::optional<std::vector<Input>> InputSearch::next() {
  if (plan_ == Plan::Fresh) chooseFresh();
  while (countElements(choice_) > kMaxGeneratedElements)
    if (!changeAll(choice_.sizes, [](int64_t size) { return (size + 1) / 2; })) return std::nullopt;

  std::vector<Input> inputs;
  size_t nextSize = 0, nextInteger = 0;
  for (Type type : types_) {
    auto shaped = type.as<ShapedType>();
    inputs.push_back(!shaped ? scalarInput(type, nextInteger)
                             : Input{.shape = shapeOf(shaped, choice_, nextSize),
                                     .seed = random_.next(),
                                     .least = choice_.leastElement,
                                     .most = choice_.mostElement,
                                     .hasRoundFloats = hasRoundFloats_,
                                     .leavesGaps = repairs_ == 0 && freshChoices_ % 2 == 0});
  }
  return inputs;
}

bool InputSearch::report(const std::optional<Stop>& stop) {
  if (!stop) successes_.push_back(choice_);
  plan_ = stop && repairs_++ < kMostRepairsOfAnInput && repair(*stop) ? Plan::Keep : Plan::Fresh;
  return plan_ == Plan::Keep;
}

/// All sizes grow together, which keeps those equal that have to be.
bool InputSearch::growSizes(int64_t needed) {
  if (needed > kMaxGeneratedElements) return false;
  int64_t size = std::max({needed, largestOf(choice_.integers), 2 * largestOf(choice_.sizes)});
  Choice grown = choice_;
  std::ranges::fill(grown.sizes, size);
  if (countElements(grown) > kMaxGeneratedElements) return false;
  choice_ = grown;
  return true;
}

bool InputSearch::shrinkIntegers() {
  int64_t largest = largestOf(choice_.integers);
  // Only those near the top, so that the small ones do not all end as 0.
  return changeAll(choice_.integers,
                   [&](int64_t value) { return value > largest / 2 ? value / 2 : value; });
}

/// One more step towards an input that is positive, with all its numbers the same.
bool InputSearch::makeRegular() {
  int64_t size = largestOf(choice_.sizes.empty() ? choice_.integers : choice_.sizes);
  bool changed = changeAll(choice_.sizes, [&](int64_t) { return size; });
  changed |= changeAll(choice_.integers,
                       [](int64_t value) { return std::max<int64_t>({value, -value, 1}); });
  changed |= std::exchange(choice_.leastElement, 1) != 1;
  if (changed || changeAll(choice_.integers, [&](int64_t) { return size; })) return true;
  // What is left is a size that the function insists on, as a cast does.
  size =
      constants_.empty() ? awkwardSize() : std::max<int64_t>(random_.pick<int64_t>(constants_), 1);
  std::ranges::fill(choice_.sizes, size);
  std::ranges::fill(choice_.integers, size);
  return !types_.empty();
}

bool InputSearch::repair(const Stop& stop) {
  if (stop.kind == StopKind::NotExecutable) return false;
  if (stop.kind != StopKind::Trap) {
    bool changed = changeAll(choice_.sizes, [](int64_t size) { return size / 2; });
    return changeAll(choice_.integers, [](int64_t value) { return value / 2; }) || changed;
  }
  if (stop.actualSize < 0) return makeRegular();

  // Out of bounds. The subscript may come from a size, from an integer, or from an element.
  bool changed = std::exchange(choice_.leastElement, 0) != 0;
  choice_.mostElement = std::min(choice_.mostElement, std::max<int64_t>(stop.actualSize - 1, 3));
  if (stop.neededSize <= 0 &&
      changeAll(choice_.integers, [](int64_t value) { return std::max(value, -value); }))
    return true;
  if (stop.neededSize > 0 && contains(choice_.sizes, stop.actualSize) && growSizes(stop.neededSize))
    return true;
  return shrinkIntegers() || changed ||
         changeAll(choice_.sizes, [](int64_t size) { return size / 2; });
}

}  // namespace minir::execution
