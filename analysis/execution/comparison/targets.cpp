// The stages of `FunctionTrials` that steer the inputs toward code which has not run.
#include <algorithm>
#include <utility>

#include "analysis/execution/comparison/trials.h"
#include "analysis/execution/datum.h"
#include "ir/checked.h"
#include "ir/interfaces/scalar_op.h"

namespace minir::execution {
namespace {

/// What does not have to be large is about this long, so that each loop has a middle.
constexpr int64_t kWishedSize = 5;
constexpr int64_t kLeastWishedSize = 3;
constexpr int kRepairsOfAnAimedInput = 3;
/// For the goals that the verdict depends on, and for the others.
constexpr int64_t kWorkForRequired = Budget::kOnePlan;
constexpr int64_t kWorkForOptional = Budget::kOnePlan / 200;
constexpr int64_t kRandomTriesForRequired = 240;
constexpr int64_t kGuessesThatMayRunOut = 30;
constexpr int64_t kTriesForOptional = 32;
constexpr int64_t kRandomTriesForOneOptional = 4;
/// It has to land in just one of the two operands.
constexpr int64_t kRandomTriesForANaN = 14;

}  // namespace

void FunctionTrials::collectTargets(Contestant& contestant, Paths& paths) {
  Side& side = contestant.side;
  for (Operation* function : contestant.survey.functions) {
    if (function != &contestant.function && side.comparedAlone.contains(function)) continue;
    for (const Goal& goal : side.outlines[function].goals) {
      const Site& site = side.coverage[goal.site];
      bool isComparison = site.kind == Site::Kind::Comparison;
      // Unchanged code may show what changed code has stored, so it is worth reaching too. It is
      // reached in both programs or in neither.
      if (!goal.isChanged && (isComparison || &side == &after_.side)) continue;
      if (isComparison && goal.need == kUnordered && before_.survey.floats.assumesFinite) continue;
      // A `select` hides what is computed for one side, as a branch does.
      bool isRequired = goal.isChanged && (!isComparison || opcodeOf(site.op) == Opcode::Select);
      targets_.push_back({{&side, goal}, &paths, isRequired});
    }
  }
}

bool FunctionTrials::isOpen(const Target& target) const {
  return !target.isExcused && !target.goal.isMet(target.side->coverage);
}

std::string FunctionTrials::flagsFor(const Point& point, bool onlyGiven) const {
  std::vector<std::string> flags;
  for (Value* argument : before_.function.region().arguments()) {
    std::string name = argument->label().substr(1);
    for (size_t index = 0; index < point.size(); ++index) {
      const Parameter& parameter = parameters_[index];
      if (parameter.argument != argument->index()) continue;
      if (onlyGiven && parameter.given.value_or(point[index]) == point[index]) continue;
      std::vector<int64_t> shape = shapeAt(argument, parameters_, point, given_);
      flags.push_back(parameter.isSize()
                          ? fmt::format("--arg {}=random:{}", name, joined(shape, "x"))
                          : fmt::format("--arg {}={}", name, point[index]));
      break;
    }
  }
  return joined(flags, " ");
}

void FunctionTrials::aimAtTargets() {
  Budget forRequired(kWorkForRequired), forOptional(kWorkForOptional);
  for (bool wantsRequired : {true, false}) {
    Region* dead = nullptr;
    int64_t triesBefore = tries_, stepsBefore = referee_.stepsTaken();
    for (Target& target : targets_) {
      if (isOver() || target.isRequired != wantsRequired || !isOpen(target)) continue;
      // Even an unchanged function needs one input on which its loops do something.
      if (!wantsRequired &&
          ((!isChanged_ && result_.trials > 0) || tries_ - triesBefore >= kTriesForOptional ||
           referee_.stepsTaken() - stepsBefore > enoughSteps_ / 2))
        break;
      const Site& site = target.side->coverage[target.goal.site];
      target.isExcused = dead && dead->contains(site.op);
      if (target.isExcused) continue;
      aimAt(target, wantsRequired ? forRequired : forOptional);
      if (target.isExcused && site.kind == Site::Kind::Region && target.goal.need == 1)
        dead = &site.op->region(site.index);
    }
  }
  search_.forget();
}

void FunctionTrials::aimAt(Target& target, const Budget& budget) {
  const Goal& goal = target.goal;
  const Site& site = target.side->coverage[goal.site];
  bool isSelect = opcodeOf(site.op) == Opcode::Select;
  if (site.kind == Site::Kind::Comparison && !isSelect &&
      !site.op->operand(0)->type().isIntegerOrIndex())
    return;
  Point wish(parameters_.size(), kWishedSize);
  bool isDead = true;
  for (const PathCondition& way :
       target.paths->waysTo(target.side->coverage, goal.site, goal.need)) {
    InputSolver::Solution found = solver_.solve(way, {wish}, budget);
    // The user's arguments may keep a loop from repeating. They excuse no code that never ran.
    if (found.exists == Answer::No && !given_.empty() && target.isRequired &&
        (goal.need == 1 || isSelect)) {
      found = solver_.solve(way, {.wish = wish, .keepsGiven = false}, budget);
      if (found.exists == Answer::Yes)
        target.help = fmt::format("the given arguments do not lead there; try {}",
                                  flagsFor(found.point, /*onlyGiven=*/true));
      isDead &= found.exists == Answer::No;
      continue;
    }
    isDead &= found.exists == Answer::No;
    if (found.exists == Answer::Yes && followWay(target, way, std::move(found.point), budget))
      return;
  }
  target.isExcused = isDead;
}

/// `point` is a solution. Returns whether there is no use in trying other ways.
bool FunctionTrials::followWay(Target& target, const PathCondition& way, Point point,
                               const Budget& budget) {
  auto solveFor = [&](int64_t wish, int64_t least) {
    InputSolver::Solution found =
        solver_.solve(way, {Point(parameters_.size(), wish), least}, budget);
    if (found.exists == Answer::Yes) point = std::move(found.point);
    return found.exists == Answer::Yes;
  };
  if (!solveFor(kWishedSize, kLeastWishedSize)) solveFor(kWishedSize, 1);
  target.point = point;
  // Where the parameters have no say, the usual inputs were as good as this one.
  if (!hasAnythingToVary() || (parameters_.empty() && tries_ > 0)) return true;
  search_.aimAt(point);
  Outcome outcome = tryNext(usualSteps());
  for (int repairs = 0; repairs < kRepairsOfAnAimedInput && outcome == Outcome::Dropped; ++repairs)
    if (!isOver()) outcome = tryNext(usualSteps());

  // Where the data decides, a run that is too long is more likely one that never ends.
  bool isWorthMore = (target.isRequired && way.isExact) || result_.trials == 0;
  if (outcome == Outcome::RanOut && isWorthMore && !isOver()) {
    solveFor(1, 1);
    target.point = point;
    search_.aimAt(point);
    // A second long run would have less than the one that has failed.
    target.isTooCostly = hasSpentOnALongRun_ || tryNext(mostSteps(), true) == Outcome::RanOut;
    hasSpentOnALongRun_ |=
        target.isTooCostly && referee_.stepsLeft() < options_.limits.steps / 3 * 2;
    if (target.isTooCostly)
      target.help = fmt::format("reaching it takes a long run, as with {}; try --max-steps {}",
                                flagsFor(point, /*onlyGiven=*/false),
                                (CheckedInt(options_.limits.steps) * 10).orMax());
  }
  return isOver() || !isOpen(target) || target.isTooCostly;
}

void FunctionTrials::searchAtRandom() {
  if (!isChanged_ || result_.trials + emptyTrials_ == 0 || !hasAnythingToVary()) return;
  std::vector<Landmark> thresholds = before_.survey.thresholds;
  append(thresholds, after_.survey.thresholds);
  int64_t requiredTries = 0, optionalTries = 0, stepsBefore = referee_.stepsTaken();
  for (int64_t attempt = 0, triesBefore = -1; tries_ > triesBefore; ++attempt) {
    triesBefore = tries_;
    for (Target& target : targets_) {
      if (isOver() || mostSteps() <= costliestRun_ || guessesRunOut_ > kGuessesThatMayRunOut)
        return;
      if (!isOpen(target) || target.isTooCostly) continue;
      int64_t mostAttempts =
          target.goal.need == kUnordered ? kRandomTriesForANaN : kRandomTriesForOneOptional;
      if (target.isRequired ? ++requiredTries > kRandomTriesForRequired
                            : attempt >= mostAttempts || ++optionalTries > kTriesForOptional ||
                                  referee_.stepsTaken() - stepsBefore > enoughSteps_ / 2)
        continue;
      const Site& site = target.side->coverage[target.goal.site];
      bool isComparison = site.kind == Site::Kind::Comparison;
      search_.forget();
      if (target.point && attempt % 3 != 2) search_.aimAt(*target.point);
      bool isOfTwo = isComparison && site.op->numOperands() == 2;
      search_.favour(isOfTwo ? thresholdsOf(*site.op) : thresholds, attempt,
                     /*withNaN=*/isComparison && target.goal.need == kUnordered);
      tryGuess();
    }
  }
}

/// After a run that kept no count: what is certain to have run on those parameters.
void FunctionTrials::excuseWhatIsCertain(const Point& point) {
  Budget budget(kWorkForRequired);
  for (Target& target : targets_) {
    if (!target.isRequired || !isOpen(target)) continue;
    for (const PathCondition& way :
         target.paths->waysTo(target.side->coverage, target.goal.site, target.goal.need))
      target.isExcused =
          target.isExcused ||
          (way.isExact &&
           solver_.solve(way, {.wish = point, .keepsWish = true}, budget).exists == Answer::Yes);
  }
}

bool FunctionTrials::canAnyLoopRun() {
  Budget budget(kWorkForRequired);
  const Coverage& coverage = before_.side.coverage;
  for (Operation* function : before_.survey.functions)
    for (const Goal& goal : before_.side.outlines[function].goals) {
      if (coverage[goal.site].kind != Site::Kind::Loop) continue;
      for (const PathCondition& way : pathsBefore_.waysTo(coverage, goal.site, 1))
        if (solver_.solve(way, {.wish = Point(parameters_.size(), 1), .keepsGiven = false}, budget)
                .exists != Answer::No)
          return true;
    }
  return false;
}

}  // namespace minir::execution
