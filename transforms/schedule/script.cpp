#include "transforms/schedule/script.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "analysis/loops/loop_nest.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"

namespace minir::schedule {
namespace {

/// Whether a step on a neighbouring loop leaves this op where it is.
bool staysPut(const Operation& op) {
  return op.numRegions() > 0 || op.has(Trait::Terminator) ||
         (op.is<AffineAccess>() && op.numResults() == 0);
}

/// Erases what a trial has left: the new ops after `original`, and new constants on top of the
/// function. Ids only grow, so an op is new if its id is at least `firstNew`.
void eraseTrial(Operation& original, uint32_t firstNew) {
  std::vector<Operation*> made;
  for (Operation* op = original.next(); op && op->id() >= firstNew; op = op->next())
    made.push_back(op);
  if (Operation* function = original.enclosing(Trait::IsolatedFromAbove))
    for (Operation& op : function->region().front().ops()) {
      if (!op.has(Trait::Constant)) break;
      if (op.id() >= firstNew) made.push_back(&op);
    }
  for (Operation* op : made) op->dropAllOperands();
  for (Operation* op : made) op->erase();
}

}  // namespace

Stretch::Stretch(Operation& op) : block_(op.block()), before_(op.previous()), after_(op.next()) {
  while (before_ && !staysPut(*before_)) before_ = before_->previous();
  while (after_ && !staysPut(*after_)) after_ = after_->next();
}

std::vector<Operation*> Stretch::ops() const {
  std::vector<Operation*> all;
  for (Operation* op = before_ ? before_->next() : block_->front(); op != after_; op = op->next())
    all.push_back(op);
  return all;
}

std::vector<AffineForOp> Stretch::outermostLoops() const {
  std::vector<AffineForOp> loops;
  for (Operation* op : ops()) append(loops, gatherOutermostLoops(*op));
  return loops;
}

std::vector<AffineForOp> Stretch::innermostLoops() const {
  std::vector<AffineForOp> loops;
  for (Operation* op : ops()) append(loops, gatherInnermostLoops(*op));
  return loops;
}

Operation& outermostLoopAround(Operation& op) {
  Operation* outermost = &op;
  for (Operation* around = op.parentOp(); around && !around->has(Trait::IsolatedFromAbove);
       around = around->parentOp())
    if (around->is<LoopLike>()) outermost = around;
  return *outermost;
}

bool Script::take(std::string_view name, const std::vector<std::vector<Value*>>& lists,
                  std::string_view rest, std::string_view reason) {
  std::string text(name);
  std::vector<Value*> values;
  for (const std::vector<Value*>& list : lists)
    for (char separator = ' '; Value * value : list) {
      text += fmt::format("{}%{}", std::exchange(separator, ','), values.size());
      values.push_back(value);
    }
  if (!rest.empty()) text += fmt::format(" {}", rest);

  std::vector<uint32_t> nests;
  for (Value* value : values)
    if (Operation* owner = value->parentBlock()->parentOp(); owner->is<LoopLike>())
      nests.push_back(outermostLoopAround(original_ ? *original_ : *owner).id());
  std::optional<Refusal> refusal = takeStep_(text, values, original_ ? "" : reason, *context_);
  for (uint32_t nest : nests) {
    if (!refusal && !original_) outcomes_[nest] = std::nullopt;
    if (!refusal || outcomes_.find(nest)) continue;
    Refusal& why = outcomes_[nest].emplace(*refusal);
    why.reason = fmt::format("`{}` would pay, but {}", name, why.reason);
    why.help.clear();
  }
  if (refusal) lastRefusal_ = *refusal;
  lastRefusal_.help.clear();  // It is for someone who has asked for the step.
  return !refusal;
}

bool Script::wouldWork(AffineForOp loop, FunctionRef<bool(AffineForOp)> recipe) {
  return wouldWork(loop, loop, [&](AffineForOp copy, AffineForOp) { return recipe(copy); });
}

bool Script::wouldWork(AffineForOp first, AffineForOp second,
                       FunctionRef<bool(AffineForOp, AffineForOp)> recipe) {
  // What is copied runs from `start` to `nest`: one nest, or two with the ops between them.
  Operation *start = first.op, *nest = second.op;
  while (nest->parentOp()->is<AffineForOp>() || nest->parentOp()->is<AffineIfOp>())
    start = nest = nest->parentOp();
  CloneMap copies;
  uint32_t firstNew = UINT32_MAX;
  context_->memory().changeWithin(*nest, [&] {
    Builder builder = Builder::after(*nest);
    for (Operation* op = start; op; op = op == nest ? nullptr : op->next())
      walk(*builder.clone(*op, copies),
           [&](Operation& made) { firstNew = std::min(firstNew, made.id()); });
  });
  auto copyOf = [&](AffineForOp loop) {
    return AffineForOp::ofInductionVariable(copies.lookup(loop.inductionVariable()));
  };

  PassContext trial{.argumentsMayAlias = context_->argumentsMayAlias,
                    .remarks = Remarks(RemarkLevel::None)};
  trial.isTrial = true;
  trial.memoryModel = context_->memoryModel;
  PassContext* real = std::exchange(context_, &trial);
  Operation* outerOriginal = std::exchange(original_, original_ ? original_ : nest);
  bool works = recipe(copyOf(first), copyOf(second));
  original_ = outerOriginal;
  context_ = real;
  context_->memory().changeWithin(*nest, [&] { eraseTrial(*nest, firstNew); });
  return works;
}

bool Script::attempt(AffineForOp loop, FunctionRef<bool(AffineForOp)> recipe) {
  if (!wouldWork(loop, recipe)) return false;
  recipe(loop);
  return true;
}

void Script::finish(const Stretch& stretch) {
  for (AffineForOp loop : stretch.innermostLoops()) finished_.insert(loop.op);
}

bool Script::hasFinished(AffineForOp loop) const {
  return std::ranges::any_of(gatherInnermostLoops(*loop),
                             [&](AffineForOp inner) { return finished_.contains(inner.op); });
}

void Script::giveUp(Operation& loop, const Refusal& reason) {
  uint32_t nest = outermostLoopAround(loop).id();
  if (!original_ && !outcomes_.find(nest)) outcomes_[nest] = reason;
}

std::optional<Refusal> Script::whyUntouched(uint32_t outermost, Location loc) const {
  const std::optional<Refusal>* outcome = outcomes_.find(outermost);
  return outcome ? *outcome : unprofitable(loc, "the cost model sees no step that would pay");
}

}  // namespace minir::schedule
