#include "analysis/execution/comparison/recipes.h"

#include <cmath>
#include <limits>
#include <utility>

#include "analysis/execution/inputs.h"
#include "analysis/execution/overlaps.h"

namespace minir::execution {
namespace {

std::vector<int64_t> favouredBits(NumberType type, const Style& style) {
  std::vector<int64_t> bits;
  for (Landmark landmark : style.favourites) {
    if (type.isFloat() && style.elements.hasRoundFloats && !std::isfinite(landmark.real)) continue;
    uint64_t exact = type.isFloat() ? type.fromDouble(landmark.real) : landmark.integer;
    bits.push_back(type.wrap(exact));
    if (!style.favoursNeighbours) continue;
    // Floats of one sign are ordered like their bits, so this gives their neighbours too.
    bits.push_back(type.wrap(exact + 1));
    bits.push_back(type.isFloat() && landmark.real == 0 ? type.fromDouble(-0.0)
                                                        : type.wrap(exact - 1));
  }
  if (type.isFloat() && style.favoursNaN)
    bits.push_back(type.fromDouble(std::numeric_limits<double>::quiet_NaN()));
  return bits;
}

void shareTwoBuffers(Operation& function, std::vector<Input>& inputs, RandomBits& random) {
  std::vector<Value*> distinct = distinctArgumentsOf(function);
  auto isFree = [&](Value* argument) {
    return argument->type().is<MemRefType>() && !contains(distinct, argument);
  };
  std::vector<std::pair<unsigned, unsigned>> pairs;
  ValueRange arguments = function.region().arguments();
  for (Value* later : arguments)
    for (Value* earlier : arguments.takeFront(later->index()))
      if (earlier->type() == later->type() && isFree(earlier) && isFree(later))
        pairs.emplace_back(earlier->index(), later->index());
  if (pairs.empty()) return;
  auto [earlier, later] = pairs[random.next() % pairs.size()];
  inputs[later].sameAs = earlier;
}

}  // namespace

void applyFavourites(const Style& style, Type type, Input& input) {
  input.favourites = favouredBits(NumberType::of(type), style);
  input.favouredPercent = style.favouredPercent;
}

std::vector<int64_t> shapeAt(const Value* argument, Span<Parameter> parameters, const Point& point,
                             const GivenInputs& given) {
  std::vector<int64_t> shape = openShapeOf(argument, given);
  for (size_t index = 0; index < parameters.size(); ++index)
    if (parameters[index].argument == argument->index() && parameters[index].isSize())
      shape[parameters[index].dim] = point[index];
  return shape;
}

std::vector<Input> makeInputs(Operation& function, Span<Parameter> parameters, Point& point,
                              const Style& style, const GivenInputs& given, RandomBits& random) {
  std::vector<Input> inputs;
  size_t nextInteger = 0;
  for (Value* argument : function.region().arguments()) {
    Type type = argument->type();
    NumberType number = NumberType::of(type);
    Input& input = inputs.emplace_back(style.elements);
    input.seed = random.next();
    applyFavourites(style, type, input);
    input.hasExtremes &= type.is<ShapedType>() && !type.elementTypeOrSelf().isIndex();
    bool isExtreme = !type.is<ShapedType>() && style.hasExtremeScalars && random.oneIn(4);
    if (type.is<ShapedType>()) {
      input.shape = shapeAt(argument, parameters, point, given);
      if (style.hasWideIntegers && !type.elementTypeOrSelf().isIndex()) {
        input.least = INT64_MIN;
        input.most = INT64_MAX;
      }
    } else if (type.isIntegerOrIndex()) {
      const Parameter& parameter = parameters[nextInteger];
      int64_t& value = point[nextInteger++];
      // The ends of a type's range would make any loop endless.
      bool isFree = !parameter.isSizeLike && !parameter.given && number.width > 1;
      if (isFree && isExtreme)
        value = extremeNumber(number, input, random);
      else if (isFree && !input.favourites.empty() &&
               random.between(1, 100) <= style.favouredPercent)
        value = random.pick<int64_t>(input.favourites);
      input = Input::ofInteger(value);
    } else if (number.isFloat() && isExtreme) {
      input = {.pattern = Pattern::Literal, .literal = {extremeNumber(number, input, random)}};
    }
    if (given.empty() || !given[argument->index()] || type.isIntegerOrIndex()) continue;
    const Input& fixed = *given[argument->index()];
    input.pattern = fixed.pattern;
    input.literal = fixed.literal;
    input.sameAs = fixed.sameAs;
  }
  if (style.sharesBuffers && given.empty()) shareTwoBuffers(function, inputs, random);
  return inputs;
}

}  // namespace minir::execution
