// The flags `nnan` and `ninf` are promises: an op that meets a NaN or an infinity against its flag
// gives poison. So a program that gains one is defined for fewer inputs than it was:
//
//   %y = arith.addf %x, %x : f32                     for a NaN, a NaN
//   %y = arith.addf %x, %x fastmath<nnan> : f32      for a NaN, anything
//
// The interpreter ignores these flags. If the second program has any, the referee runs a trial
// again with that poison, and then with NaNs and infinities in each argument in turn.
#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>

#include "analysis/execution/comparison/referee.h"
#include "ir/interfaces/scalar_op.h"

namespace minir::execution {
namespace {

constexpr int64_t kLeastStepsOfAPoisonedRun = 100'000;
constexpr int64_t kPercentNotFinite = 30;

bool isFlaggedArithmetic(const Operation& op) {
  return op.has(Trait::NoMemoryEffects) && op.numResults() == 1 && assumesFinite(op);
}

/// Takes the results of one run as they are made, and poisons those that break a promise.
class Poisoner {
 public:
  void visit(Machine& machine, Value* value) {
    Datum& datum = machine[machine.code().registerOf.lookup(value)];
    if (Operation* op = value->definingOp(); op && isFlaggedArithmetic(*op)) {
      if (!datum.view && breaksPromise(machine, *op, datum, std::nullopt)) datum = poison();
      for (int64_t at = 0; datum.view && at < datum.view->numElements(); ++at)
        if (breaksPromise(machine, *op, datum, at))
          datum.view->buffer->set(datum.view->positionOf(at), poison());
    }
    if (!datum.view) return;
    for (Use& use : value->uses())
      if (isFlaggedArithmetic(*use.owner())) shapedOperands_[value] = datum;
  }
  bool hasPoisoned() const { return hasPoisoned_; }

 private:
  Datum poison() {
    hasPoisoned_ = true;
    return {};
  }

  /// For one element of the result; or, with none, for a number, which may come from a reduction.
  bool breaksPromise(Machine& machine, Operation& op, const Datum& result,
                     std::optional<int64_t> element) {
    auto holdsForbidden = [&](Value* value, const Datum& datum) {
      NumberType type = NumberType::of(value->type());
      auto isForbidden = [&](const Datum& number) {
        double real = number.isDefined && type.isFloat() ? type.toDouble(number.bits) : 0;
        return !std::isfinite(real) &&
               hasFlag(op, std::isnan(real) ? FastMath::NoNaNs : FastMath::NoInfs);
      };
      if (!datum.view) return isForbidden(datum);
      if (element)
        return *element < datum.view->numElements() && isForbidden(datum.element(*element));
      for (int64_t at = 0; at < datum.view->numElements(); ++at)
        if (isForbidden(datum.element(at))) return true;
      return false;
    };
    return holdsForbidden(op.result(), result) ||
           std::ranges::any_of(op.operands(), [&](Value* operand) {
             const Datum* kept = shapedOperands_.find(operand);
             return holdsForbidden(operand, kept ? *kept : machine.datumOf(operand));
           });
  }

  /// A tensor or vector leaves its register at its last use, before the result is seen.
  ValueMap<Datum> shapedOperands_;
  bool hasPoisoned_ = false;
};

}  // namespace

bool Referee::judgeOneWithPoison(const Trial& trial, int64_t steps) {
  Poisoner poisoner;
  auto run = [&](Contestant& contestant) {
    return watch(contestant, trial, steps,
                 [&](Machine& machine, Value* value) { poisoner.visit(machine, value); });
  };
  Trace after = run(after_);
  if (!poisoner.hasPoisoned() || (after.stop && after.stop->kind != StopKind::Trap)) return true;
  poisoner = {};
  Trace before = run(before_);
  if (before.stop) return true;
  if (after.stop)
    judgeStop(*after.stop, trial);
  else if (std::optional<std::string> difference = findValueDifference(before, after, trial))
    reject(*difference, trial);
  else
    return true;
  result_.summary += ", where `nnan` or `ninf` gives poison";
  return false;
}

bool Referee::judgeWithPoison(const Trial& trial, int64_t stepsOfARun) {
  int64_t steps = std::max(2 * stepsOfARun, kLeastStepsOfAPoisonedRun);
  // The first trial is always varied, and later ones for as long as that has been cheap.
  bool isVaried = stepsWatched_ < options_.enoughSteps / 4;
  if (!judgeOneWithPoison(trial, steps)) return false;
  if (!isVaried) return true;
  // One argument at a time, since the first program may have such flags for the others.
  using Double = std::numeric_limits<double>;
  for (double real : {Double::quiet_NaN(), Double::infinity()}) {
    Style style{.favouredPercent = kPercentNotFinite, .favourites = {Landmark::ofReal(real)}};
    for (Value* argument : before_.function.region().arguments()) {
      Type type = argument->type();
      if (!type.elementTypeOrSelf().isFloat()) continue;
      Trial varied = trial;
      Input& input = varied.inputs[argument->index()];
      if (input.pattern != Pattern::Random) continue;
      applyFavourites(style, type, input);
      if (!type.is<ShapedType>()) input.favouredPercent = 100;
      if (!judgeOneWithPoison(varied, steps)) return false;
    }
    if (dependsOnOutside() && !judgeOneWithPoison({trial.inputs, trial.number, style}, steps))
      return false;
  }
  return true;
}

}  // namespace minir::execution
