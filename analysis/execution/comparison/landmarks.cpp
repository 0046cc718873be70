// The last stage of `FunctionTrials`. All code may have run, and yet a number in the text has not
// come to matter:
//
//   affine.store %v, %A[%i + 1000]           meets the load of %A[%i] only in a loop that long
//   memref.global constant @table = ...      has changed in one element, which few inputs read
//   math.round, where math.roundeven was     differs only at a tie
#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/execution/comparison/trials.h"
#include "analysis/execution/datum.h"
#include "ir/checked.h"
#include "ir/dialects/memref.h"

namespace minir::execution {
namespace {

/// The usual sizes pass shorter distances by themselves.
constexpr int64_t kLeastFarDistance = 32;
constexpr int64_t kLargestFarDistance = 1 << 16;
constexpr int64_t kMostElementsOfATable = 1 << 16;
constexpr int64_t kMostTriesOfAKind = 12;
constexpr int64_t kShortSize = 4;

/// The subscripts of the first element in which they differ; none if there is no such element.
std::vector<int64_t> firstChangeOf(GlobalOp before, GlobalOp after) {
  auto old = before.initialValue().as<DenseElementsAttr>();
  auto changed = after.initialValue().as<DenseElementsAttr>();
  std::vector<int64_t> shape = toVector(before.type().shape());
  if (!old || !changed || old == changed || !std::ranges::equal(shape, after.type().shape()))
    return {};
  int64_t count = std::min(View{.sizes = shape}.numElements(), kMostElementsOfATable);
  for (int64_t at = 0; at < count; ++at) {
    if (std::ranges::equal(old.elementAt(at).numberParts(), changed.elementAt(at).numberParts()))
      continue;
    std::vector<int64_t> subscripts(shape.size());
    for (size_t dim = shape.size(); dim-- > 0; at /= shape[dim]) subscripts[dim] = at % shape[dim];
    return subscripts;
  }
  return {};
}

std::vector<std::vector<int64_t>> changesOfTables(const Survey& before, const Survey& after) {
  std::vector<std::vector<int64_t>> changes;
  for (Operation* one : before.globals)
    for (Operation* other : after.globals) {
      auto old = one->as<GlobalOp>(), changed = other->as<GlobalOp>();
      if (!old || !changed || old.name() != changed.name()) continue;
      if (std::vector<int64_t> at = firstChangeOf(old, changed); !at.empty())
        changes.push_back(std::move(at));
    }
  return changes;
}

/// Those that only one of the programs has.
std::vector<Landmark> newThresholdsOf(const Survey& before, const Survey& after) {
  std::vector<Landmark> found;
  for (auto [one, other] : {std::pair(&before, &after), std::pair(&after, &before)})
    for (Landmark threshold : one->thresholds) {
      auto isThis = [&](Landmark x) {
        return x.integer == threshold.integer && x.real == threshold.real;
      };
      if (std::ssize(found) < kMostTriesOfAKind && std::ranges::none_of(found, isThis) &&
          std::ranges::none_of(other->thresholds, isThis))
        found.push_back(threshold);
    }
  return found;
}

/// Each size in turn passes a distance. Buffers that are then too small are grown by the search.
std::vector<Point> pointsPastDistances(const Survey& survey, Span<Parameter> parameters) {
  std::vector<Point> points;
  for (int64_t distance : survey.distances) {
    int64_t length = distance < 0 ? (-CheckedInt(distance)).orMax() : distance;
    if (length < kLeastFarDistance || length > kLargestFarDistance) continue;
    for (size_t index = 0; index < parameters.size(); ++index) {
      if (!parameters[index].isSizeLike || parameters[index].given) continue;
      Point point(parameters.size(), kShortSize);
      // A loop that ends `length` before the end of its buffer needs twice as much.
      point[index] = (parameters[index].isSize() ? 2 * length : length) + kShortSize;
      if (std::ssize(points) < kMostTriesOfAKind && !contains(points, point))
        points.push_back(std::move(point));
    }
  }
  return points;
}

}  // namespace

void FunctionTrials::tryLandmarks() {
  if (result_.trials == 0 || options_.trials < ComparisonOptions::kUsualTrials ||
      !hasAnythingToVary())
    return;
  int64_t lastStep = referee_.stepsTaken() + enoughSteps_ / 4;
  auto tryWith = [&](const Point* point, std::vector<Landmark> favourites) {
    if (isOver() || referee_.stepsTaken() > lastStep || mostSteps() <= costliestRun_) return;
    search_.forget();
    search_.aimAt(point ? *point : Point(parameters_.size(), kShortSize));
    if (!favourites.empty()) search_.favour(std::move(favourites), 0, /*withNaN=*/false);
    tryGuess();
  };
  for (const std::vector<int64_t>& subscripts : changesOfTables(before_.survey, after_.survey)) {
    // The subscripts may be the arguments in their order, or data, or the end of a loop.
    Point exact(parameters_.size()), past(parameters_.size(), std::ranges::max(subscripts) + 1);
    for (size_t index = 0; index < exact.size(); ++index)
      exact[index] = subscripts[index % subscripts.size()];
    tryWith(&exact, {});
    tryWith(&past, {});
    tryWith(nullptr, {Landmark::ofInteger(subscripts.back())});
  }
  if (!isChanged_) return;
  for (Landmark threshold : newThresholdsOf(before_.survey, after_.survey))
    tryWith(nullptr, {threshold});
  for (const Point& point : pointsPastDistances(before_.survey, parameters_)) tryWith(&point, {});
}

}  // namespace minir::execution
