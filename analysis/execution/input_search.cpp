#include "analysis/execution/input_search.h"

#include <algorithm>
#include <utility>

#include "ir/checked.h"
#include "ir/constants.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"

namespace minir::execution {
namespace {

constexpr int64_t kMostRepairsOfAnInput = 12;
constexpr int64_t kLargestUsefulConstant = 130;

/// An unranked argument gets the rank that it is cast to, or else 2.
std::vector<int64_t> openShapeOf(const Value* argument) {
  auto type = argument->type().as<ShapedType>();
  if (!type) return {};
  if (type.hasRank()) return toVector(type.shape());
  for (Use& use : argument->uses())
    for (Value* result : use.owner()->results())
      if (auto ranked = result->type().as<ShapedType>(); ranked && ranked.hasRank())
        return std::vector<int64_t>(ranked.rank(), kDynamic);
  return {kDynamic, kDynamic};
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
    : arguments_(toVector(function.region().arguments())),
      hasRoundFloats_(hasRoundFloats),
      random_(seed) {
  for (Value* argument : arguments_) {
    if (argument->type().isIntegerOrIndex()) choice_.integers.push_back(0);
    shapes_.push_back(openShapeOf(argument));
    firstSizes_.push_back(choice_.sizes.size());
    choice_.sizes.resize(choice_.sizes.size() + std::ranges::count(shapes_.back(), kDynamic));
    append(constants_, shapes_.back());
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
  if (isPlain || round % 8 == 0) {
    std::ranges::fill(choice_.sizes, common);
    std::ranges::fill(choice_.integers, common);
  } else if (round % 4 == 1 && !successes_.empty() && !choice_.integers.empty()) {
    // Each integer in turn passes the usual tile sizes alone, since another may not be able to.
    choice_ = successes_.front();
    choice_.integers[round / 4 % choice_.integers.size()] = random_.pick<int64_t>({35, 67});
  } else if (round % 4 <= 1 && !successes_.empty()) {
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

std::vector<int64_t> InputSearch::shapeOf(size_t argument, const Choice& choice) const {
  std::vector<int64_t> shape = shapes_[argument];
  size_t next = firstSizes_[argument];
  for (int64_t& size : shape)
    if (size == kDynamic) size = choice.sizes[next++];
  return shape;
}

int64_t InputSearch::countElements(const Choice& choice) const {
  CheckedInt total = 0;
  for (Value* argument : arguments_)
    if (argument->type().is<ShapedType>())
      total += View{.sizes = shapeOf(argument->index(), choice)}.numElements();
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
  } else if (!number.isFloat() || !isUnusual) {
    return input;
  }
  return {.pattern = Pattern::Literal, .literal = {extremeNumber(number, input, random_)}};
}

std::optional<std::vector<Input>> InputSearch::next() {
  if (plan_ == Plan::Fresh) chooseFresh();
  while (countElements(choice_) > kMaxGeneratedElements)
    if (!changeAll(choice_.sizes, [](int64_t size) { return size - size / 2; }))
      return std::nullopt;

  std::vector<Input> inputs;
  size_t nextInteger = 0;
  for (Value* argument : arguments_) {
    inputs.push_back(!argument->type().is<ShapedType>()
                         ? scalarInput(argument->type(), nextInteger)
                         : Input{.shape = shapeOf(argument->index(), choice_),
                                 .seed = random_.next(),
                                 .least = choice_.leastElement,
                                 .most = choice_.mostElement,
                                 .hasRoundFloats = hasRoundFloats_,
                                 .leavesGaps = repairs_ == 0 && freshChoices_ % 2 == 0,
                                 .hasExtremes = repairs_ == 0 && freshChoices_ % 5 == 0 &&
                                                !argument->type().elementTypeOrSelf().isIndex()});
  }
  return inputs;
}

bool InputSearch::report(const std::optional<Stop>& stop) {
  if (!stop) successes_.push_back(choice_);
  plan_ = stop && repairs_++ < kMostRepairsOfAnInput && repair(*stop) ? Plan::Keep : Plan::Fresh;
  return plan_ == Plan::Keep;
}

bool InputSearch::grantWantedSize(const Stop& stop) {
  std::vector<std::pair<size_t, int64_t>> changes;
  for (Stop::WantedSize wanted : stop.wantedSizes) {
    if (!contains(arguments_, wanted.origin)) continue;
    Span<int64_t> shape = shapes_[wanted.origin->index()];
    if (wanted.dim >= shape.size() || shape[wanted.dim] != kDynamic) continue;
    size_t place = firstSizes_[wanted.origin->index()] +
                   std::ranges::count(shape.takeFront(wanted.dim), kDynamic);
    if (choice_.sizes[place] != wanted.size) changes.emplace_back(place, wanted.size);
  }
  if (changes.empty()) return false;
  auto [place, size] = changes[random_.next() % changes.size()];
  choice_.sizes[place] = size;
  return true;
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
  // What is left is a number that the function insists on, as an assertion does.
  size =
      constants_.empty() ? awkwardSize() : std::max<int64_t>(random_.pick<int64_t>(constants_), 1);
  std::ranges::fill(choice_.sizes, size);
  std::ranges::fill(choice_.integers, size);
  return !arguments_.empty();
}

bool InputSearch::repair(const Stop& stop) {
  if (stop.kind == StopKind::NotExecutable) return false;
  if (stop.kind != StopKind::Trap) {
    bool changed = changeAll(choice_.sizes, [](int64_t size) { return size / 2; });
    return changeAll(choice_.integers, [](int64_t value) { return value / 2; }) || changed;
  }
  if (stop.actualSize < 0) return grantWantedSize(stop) || makeRegular();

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
