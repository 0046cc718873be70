// From chosen parameters to whole inputs: what the elements and the other scalars are like.
// Uniformly random data misses much. It is never equal, never at a threshold, and it fills a
// factorisation with NaNs, which hide any fault behind them. So the style changes from try to try.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/execution/comparison/parameters.h"
#include "analysis/execution/comparison/survey.h"
#include "analysis/execution/random_bits.h"

namespace minir::execution {

struct Style {
  /// Its ranges and flags are those of every memref and tensor.
  Input elements;
  /// This share of the numbers that do not steer loops are drawn from `favourites`.
  int64_t favouredPercent = 0;
  std::vector<Landmark> favourites;
  bool favoursNeighbours = false;  ///< Also the numbers just above and below those.
  bool favoursNaN = false;
  bool hasWideIntegers = false;  ///< Elements come from all of their type, so that sums wrap.
  bool hasExtremeScalars = false;
  bool sharesBuffers = false;  ///< Two memref arguments of one type are one buffer.
};

/// Gives the recipe of a value of that type the style's favourites.
void applyFavourites(const Style& style, Type type, Input& input);
std::vector<int64_t> shapeAt(const Value* argument, Span<Parameter> parameters, const Point& point,
                             const GivenInputs& given);
/// The integers that the style replaces are changed in `point` too.
std::vector<Input> makeInputs(Operation& function, Span<Parameter> parameters, Point& point,
                              const Style& style, const GivenInputs& given, RandomBits& random);

}  // namespace minir::execution
