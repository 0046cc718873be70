#include "analysis/execution/comparison/trials.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <utility>

#include "ir/checked.h"

namespace minir::execution {
namespace {

/// Inputs are first tried under a low limit, since one that passes it is often endless.
constexpr int64_t kStepsOfAQuickTry = 2'000'000;
constexpr int64_t kStepsOfAGuess = 300'000;
constexpr int64_t kQuickTriesThatMayRunOut = 4;
constexpr int64_t kTriesForEachTrial = 8;
/// Beyond this many times the steps of the first program, the second may well be endless.
constexpr int64_t kUsualSlowdown = 20;
constexpr size_t kMostPointsOfNewConstants = 40;
/// The usual sizes and integers pass smaller constants by themselves.
constexpr int64_t kLeastNewConstant = 6;
/// An executor has no limit on its steps, so it gets no size that a constant alone has suggested.
constexpr int64_t kLargestSizeForExecutors = 1 << 13;

bool isWrittenAlike(const Contestant& contestant) {
  return std::ranges::all_of(contestant.survey.functions, [&](Operation* function) {
    return contestant.side.unchanged.contains(function);
  });
}

}  // namespace

FunctionTrials::FunctionTrials(const ComparisonOptions& options, Contestant& before,
                               Contestant& after, FunctionComparison& result)
    : options_(options),
      before_(before),
      after_(after),
      result_(result),
      isChanged_(!isWrittenAlike(before) || !isWrittenAlike(after)),
      enoughSteps_(isChanged_ ? options.enoughSteps : options.enoughStepsIfUnchanged),
      given_(options.givenInputs ? options.givenInputs(before.function) : GivenInputs()),
      parameters_(parametersOf(before.function, given_)),
      pathsBefore_(before.survey, before.side.program.symbols, parameters_),
      pathsAfter_(after.survey, after.side.program.symbols, parameters_),
      solver_(parameters_, pathsBefore_),
      search_(before.function, parameters_, searchSetup()),
      referee_(options, before, after, result) {
  collectTargets(before, pathsBefore_);
  collectTargets(after, pathsAfter_);
}

InputSearch::Setup FunctionTrials::searchSetup() {
  const FloatLicence& floats = before_.survey.floats;
  InputSearch::Setup setup{
      .seed = options_.seed,
      .hasRoundFloats = floats.tolerance > 0 || floats.assumesFinite,
      .mayShareBuffers = options_.argumentsMayAlias && isPublicSymbol(before_.function),
      .mayLeaveGaps = true,
      .mayBeHuge = before_.side.executor != nullptr,
      .given = given_,
      .solver = &solver_};
  std::ranges::set_union(before_.survey.integers, after_.survey.integers,
                         std::back_inserter(setup.integers));
  for (int64_t integer : setup.integers) setup.landmarks.push_back(Landmark::ofInteger(integer));
  for (const Survey* survey : {&before_.survey, &after_.survey}) {
    append(setup.landmarks, survey->reals);
    append(setup.landmarks, survey->thresholds);
  }
  return setup;
}

std::vector<Gap> FunctionTrials::run() {
  tryUsualInputs();
  if (!isOver() && result_.trials == 0 && tooLong_) {
    search_.aimAt(*tooLong_);
    Outcome outcome = tryNext(mostSteps(), /*isLastResort=*/true);
    hasSpentOnALongRun_ = outcome == Outcome::RanOut && mostSteps() < options_.limits.steps / 4;
  }
  // With nothing to vary, the one run has done all that the function can ever do.
  bool isComplete = before_.function.region().arguments().empty() && !referee_.dependsOnOutside();
  if (!isComplete) {
    aimAtTargets();
    searchAtRandom();
    tryLandmarks();
  }
  retrySlowSecond();
  if (isOver()) return {};

  if (result_.trials == 0 && emptyTrials_ > 0 && (isComplete || !canAnyLoopRun()))
    result_.trials = emptyTrials_;
  std::vector<Gap> gaps;
  for (const Target& target : targets_) {
    bool isNeeded =
        target.isRequired || (result_.trials == 0 && target.side == &before_.side &&
                              !isComparison(*target.side->coverage[target.goal.site].op));
    if (isNeeded && isOpen(target) && !isComplete) gaps.push_back(target);
  }
  if (result_.trials > 0 || (emptyTrials_ > 0 && !gaps.empty())) return gaps;
  referee_.leaveUnchecked(dropped_.value_or(Stop{StopKind::StepLimit, {.loc = result_.loc}}));
  return {};
}

bool FunctionTrials::hasAnythingToVary() const {
  for (Value* argument : before_.function.region().arguments()) {
    const std::optional<Input>* fixed = given_.empty() ? nullptr : &given_[argument->index()];
    if (!fixed || !*fixed || ((*fixed)->pattern == Pattern::Random && !(*fixed)->sameAs))
      return true;
  }
  return referee_.dependsOnOutside() ||
         !std::ranges::all_of(parameters_, [](auto& one) { return one.given.has_value(); });
}

int64_t FunctionTrials::usualSteps() const {
  return std::max(kStepsOfAQuickTry, 2 * costliestRun_);
}

/// Tries the next inputs, and their repair, if that costs no more than the others have.
void FunctionTrials::tryGuess() {
  int64_t steps = std::max(kStepsOfAGuess, 2 * costliestRun_);
  Outcome outcome = tryNext(steps);
  if (outcome == Outcome::Dropped && !isOver()) outcome = tryNext(steps);
  if (outcome == Outcome::RanOut) ++guessesRunOut_;
}

/// The second program needs its share too, and may well take longer.
int64_t FunctionTrials::mostSteps() const { return referee_.stepsLeft() / 5 * 2; }

/// Each number in turn takes the value of a constant that only one program has, such as a tile size
/// or a changed limit, and goes just past it. Where that is cheap, all go past it together.
std::vector<Point> FunctionTrials::pointsOfNewConstants() const {
  std::vector<int64_t> constants;
  std::ranges::set_symmetric_difference(before_.survey.integers, after_.survey.integers,
                                        std::back_inserter(constants));
  std::erase_if(constants,
                [](int64_t c) { return c > -kLeastNewConstant && c < kLeastNewConstant; });
  std::vector<Point> points;
  auto magnitudeOf = [](int64_t c) { return c < 0 ? -c : c; };  // None is the most negative number.
  std::ranges::stable_sort(constants, std::greater(), magnitudeOf);
  for (int64_t constant : constants) {
    int64_t past = (CheckedInt(magnitudeOf(constant)) + 3).orMax();
    if (std::pow(past, std::max(before_.survey.loopDepth, 2U)) * 10 < kStepsOfAGuess)
      points.emplace_back(parameters_.size(), past);
  }
  for (int64_t constant : constants)
    for (size_t index = 0; index < parameters_.size(); ++index)
      for (int64_t value : {(CheckedInt(magnitudeOf(constant)) + 3).orMax(), magnitudeOf(constant),
                            parameters_[index].isSize() ? magnitudeOf(constant) : constant})
        if (!parameters_[index].given && points.size() < 8 * kMostPointsOfNewConstants)
          points.emplace_back(parameters_.size(), 4)[index] = value;
  return points;
}

void FunctionTrials::tryUsualInputs() {
  int64_t runOuts = 0;
  auto hasStepsToSpare = [&] {
    return !isOver() && mostSteps() > costliestRun_ &&
           (referee_.stepsTaken() < enoughSteps_ ||
            (result_.trials == 0 &&
             referee_.stepsTaken() < kQuickTriesThatMayRunOut * kStepsOfAQuickTry));
  };
  auto tryUntil = [&](int64_t trials) {
    while (hasStepsToSpare() && result_.trials < trials &&
           tries_ / kTriesForEachTrial <= options_.trials && (tries_ == 0 || hasAnythingToVary())) {
      if (tryNext(usualSteps()) == Outcome::RanOut && ++runOuts >= kQuickTriesThatMayRunOut &&
          result_.trials == 0)
        return;
    }
  };
  // Whoever asks for fewer trials than usual wants no extra ones.
  if (isChanged_ && !parameters_.empty() && options_.trials >= ComparisonOptions::kUsualTrials) {
    tryUntil(options_.trials / 2);
    std::vector<Point> tried;
    for (Point& point : pointsOfNewConstants()) {
      if (!hasStepsToSpare() || tried.size() >= kMostPointsOfNewConstants) break;
      search_.aimAt(std::move(point));
      if (contains(tried, search_.point())) continue;
      tried.push_back(search_.point());
      tryGuess();
    }
    search_.forget();
    // Those had plain data, and take the place of none of the others.
    return tryUntil(std::max(options_.trials, result_.trials + options_.trials / 2));
  }
  tryUntil(options_.trials);
}

FunctionTrials::Outcome FunctionTrials::tryNext(int64_t steps, bool isLastResort) {
  std::optional<std::vector<Input>> inputs = search_.next();
  if (!inputs) {
    result_.summary =
        fmt::format("not checked: its arguments have more than {} elements", kMaxGeneratedElements);
    return Outcome::Dropped;
  }
  Referee::Trial trial{std::move(*inputs), tries_++, search_.style()};
  Point point = search_.point();
  bool mayExecute = isLastResort && before_.side.executor && !solver_.isCertainToTrap(point);
  for (size_t index = 0; index < point.size(); ++index)
    mayExecute &= parameters_[index].given || !parameters_[index].isSizeLike ||
                  point[index] <= kLargestSizeForExecutors;
  bool isFarOut = search_.isFarOut();

  steps = std::min(mayExecute ? kStepsOfAQuickTry : steps, mostSteps());
  Trace original = referee_.interpret(before_, trial, steps);
  search_.report(original.stop);
  if (!original.stop) {
    costliestRun_ = std::max(costliestRun_, original.statistics.steps);
    int64_t usual = std::max(kStepsOfAQuickTry, kUsualSlowdown * original.statistics.steps);
    Outcome outcome = trySecond(original, trial, isLastResort ? referee_.stepsLeft() : usual);
    // A loop of such a length in the second program alone is a matter of speed, not of meaning.
    if (outcome == Outcome::RanOut && !isFarOut && !slowInSecond_) slowInSecond_ = trial;
    return outcome;
  }
  bool hasRunOut = original.stop->kind == StopKind::StepLimit;
  if (hasRunOut && mayExecute) {
    Outcome outcome = tryByExecutors(trial);
    if (outcome == Outcome::Agreed) excuseWhatIsCertain(point);
    return outcome;
  }
  before_.side.coverage.endRun(/*isAccepted=*/false);
  if (hasRunOut && !isFarOut && (!tooLong_ || point < *tooLong_)) tooLong_ = point;
  // Keeps the reason that says most: an op that cannot be run, else a limit, else the first trap.
  // That a quick try ran out says nothing about a longer one.
  if ((!hasRunOut || isLastResort) && (!dropped_ || original.stop->kind > dropped_->kind))
    dropped_ = original.stop;
  return hasRunOut ? Outcome::RanOut : Outcome::Dropped;
}

FunctionTrials::Outcome FunctionTrials::trySecond(const Trace& original,
                                                  const Referee::Trial& trial, int64_t steps) {
  Trace transformed = referee_.interpret(after_, trial, steps);
  bool hasRunOut = transformed.stop && transformed.stop->kind == StopKind::StepLimit;
  if (transformed.stop && !hasRunOut) referee_.judgeStop(*transformed.stop, trial);
  bool agrees = !transformed.stop && referee_.judge(original, transformed, trial) &&
                (!isChanged_ || !after_.survey.floats.assumesFinite ||
                 referee_.judgeWithPoison(
                     trial, std::max(original.statistics.steps, transformed.statistics.steps))) &&
                (!before_.side.executor || referee_.judgeByExecutors(trial));
  if (agrees) ++(before_.side.coverage.wereAllLoopsEmpty() ? emptyTrials_ : result_.trials);
  before_.side.coverage.endRun(agrees);
  after_.side.coverage.endRun(agrees);
  if (hasRunOut) secondRunOut_ = transformed.stop;
  return agrees ? Outcome::Agreed : hasRunOut ? Outcome::RanOut : Outcome::Dropped;
}

/// For an input that is too long for the interpreter. What it does get through has run all the
/// same.
FunctionTrials::Outcome FunctionTrials::tryByExecutors(const Referee::Trial& trial) {
  std::optional<Stop> stop = referee_.interpret(after_, trial, kStepsOfAQuickTry).stop;
  bool agrees = referee_.judgeByExecutors(trial);
  before_.side.coverage.endRun(agrees);
  after_.side.coverage.endRun(agrees && (!stop || stop->kind == StopKind::StepLimit));
  if (agrees) ++result_.trials;
  return agrees ? Outcome::Agreed : Outcome::Dropped;
}

/// An input on which the second program ran on was put off, so that a plain difference on another
/// could be found first. Now it gets all the steps that are left.
void FunctionTrials::retrySlowSecond() {
  if (isOver() || !slowInSecond_) return;
  Trace original = referee_.interpret(before_, *slowInSecond_, mostSteps());
  // It may be the budget that has run out, rather than the program that runs on.
  bool hasRoom =
      !original.stop && referee_.stepsLeft() / kUsualSlowdown > original.statistics.steps;
  if (original.stop) before_.side.coverage.endRun(/*isAccepted=*/false);
  if (!original.stop &&
      trySecond(original, *slowInSecond_, referee_.stepsLeft()) != Outcome::RanOut)
    return;
  if (hasRoom || result_.trials == 0) referee_.judgeStop(*secondRunOut_, *slowInSecond_);
}

}  // namespace minir::execution
