#include "transforms/schedule/estimates.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "analysis/bounds/value_bounds.h"
#include "analysis/loops/trip_count.h"
#include "ir/dialects/affine_compose.h"

namespace minir::schedule {
namespace {

class Guesser {
 public:
  /// Whether every value so far was a known constant.
  bool isExact = true;

  double bound(const AppliedMap& applied, bool isLower) {
    AppliedMap composed = composeAffineMapAndOperands(applied);
    std::vector<int64_t> dims = mapToVector(composed.dims(), [&](Value* v) { return value(v); });
    std::vector<int64_t> symbols =
        mapToVector(composed.symbols(), [&](Value* v) { return value(v); });
    std::vector<int64_t> results = mapToVector(composed.map.results(), [&](AffineExpr result) {
      return evaluate(result, dims, symbols).value_or(0);
    });
    return static_cast<double>(isLower ? std::ranges::max(results) : std::ranges::min(results));
  }

 private:
  int64_t value(Value* index) {
    if (const int64_t* known = guesses_.find(index)) return *known;
    int64_t guessed = guess(index);
    return guesses_[index] = guessed;
  }

  int64_t guess(Value* index) {
    if (AffineForOp loop = AffineForOp::ofInductionVariable(index)) {
      isExact = false;
      double middle = (bound(loop.lowerBound(), true) + bound(loop.upperBound(), false)) / 2;
      return static_cast<int64_t>(std::clamp(middle, -1e15, 1e15));
    }
    if (opcodeOf(index->definingOp()) == Opcode::IndexCast)
      if (std::optional<int64_t> number = constantInteger(index->definingOp()->operand(0)))
        return *number;
    Interval range = computeConstantRange(index);
    if (range.asConstant()) return *range.asConstant();
    isExact = false;
    auto typical = static_cast<int64_t>(kGuessedSize);
    return std::min(typical, range.upper.value_or(typical));
  }

  ValueMap<int64_t> guesses_;
};

}  // namespace

TripCount estimateTrips(AffineForOp loop) {
  if (std::optional<uint64_t> trips = getConstantTripCount(loop))
    return {std::max(1.0, static_cast<double>(*trips)), true};
  Guesser guess;
  double length = guess.bound(loop.upperBound(), false) - guess.bound(loop.lowerBound(), true);
  // With the same guess for both ends, a range between two unknown values would look empty.
  if (length <= 0 && !guess.isExact) length = kGuessedSize / 2;
  return {std::max(1.0, std::ceil(length / static_cast<double>(loop.step()))), guess.isExact};
}

OpCost costOf(Operation& op) {
  if (op.is<AffineAccess>() || op.is<AffineApplyOp>() || op.has(Trait::Terminator) ||
      op.has(Trait::Constant))
    return {};
  std::optional<Opcode> opcode = opcodeOf(&op);
  if (!opcode) return {1, 1, false};
  switch (*opcode) {
    case Opcode::DivF:
    case Opcode::Sqrt: return {4, 14};
    case Opcode::AbsF:
    case Opcode::AbsI:
    case Opcode::Ceil:
    case Opcode::Floor:
    case Opcode::Fma:
    case Opcode::CopySign: return {0.5, 4};
    default: break;
  }
  bool dividesIntegers = *opcode >= Opcode::DivSI && *opcode <= Opcode::RemUI;
  if (dividesIntegers) return {6, 14, false};
  // The rest of `math` are calls into a library.
  if (*opcode == Opcode::RemF || *opcode > Opcode::AbsF) return {20, 40, false};
  return {0.5, op.result()->type().is<FloatType>() ? 4.0 : 1.0};
}

}  // namespace minir::schedule
