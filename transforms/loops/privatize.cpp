#include "transforms/loops/privatize.h"

#include <algorithm>
#include <memory>

#include "analysis/dependence/dependences.h"
#include "analysis/dependence/temporaries.h"
#include "analysis/loops/loop_nest.h"
#include "analysis/memory/transfers.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/loop_like.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/support/conditions.h"
#include "transforms/support/safe_bounds.h"
#include "transforms/support/unused_buffers.h"

namespace minir {
namespace {

/// Other transforms privatize no larger buffer of their own accord, since each iteration allocates
/// it.
constexpr int64_t kMostBytesPrivatizedUnasked = int64_t{1} << 20;

/// Each buffer that a loop writes is analysed by itself, and then tried by itself.
constexpr size_t kMostTemporariesOfLoop = 64;

struct PrivatePlan {
  Value* buffer = nullptr;
  /// The loop that was asked for, or one perfectly nested in it: its body gets the copy.
  Operation* home = nullptr;
  bool isLiveOut = false;
};

/// An upward exposed read is illegal if another iteration can be shown to write what it reads.
Refusal withWitness(Refusal refusal, Value* buffer, Operation& loop, MemoryModel& memory) {
  IterationAccesses iteration(memory, buffer, loop);
  OpSet exposed;
  for (const Access& access : iteration.accesses())
    if (!access.isWrite && !iteration.followsWrite(access)) exposed.insert(access.op);
  // A write that may come first in the same iteration could hide the one of the witness.
  for (const Access& access : iteration.accesses()) {
    if (access.isWrite) break;
    if (!exposed.contains(access.op)) continue;
    auto feedsRead = [&](const Access& source, const Access& target) {
      return source.isWrite && !target.isWrite && target.op == access.op && target.base == buffer;
    };
    Dependences dependences(memory, loop);
    std::optional<Conflict> conflict = dependences.findDependence(feedsRead, /*onlyCarried=*/true);
    if (conflict && !conflict->doubt && conflict->distance.front() > 0)
      return conflict->toRefusal(loop.loc());
    break;
  }
  return refusal;
}

/// Whether `value` is the same, or runs through the same values, in each iteration of `loop`.
bool repeatsInEachIteration(Value* value, Operation& loop) {
  if (!loop.encloses(value) || constantValue(value)) return true;
  return isAffineInductionVariable(value) && value->parentBlock()->parentOp() != &loop;
}

/// Whether the op is a store that writes the same elements of `buffer` in each iteration of `loop`.
bool storesAlikeInEachIteration(Operation& op, Value* buffer, Operation& loop) {
  auto repeats = [&](const AppliedMap& applied) {
    return std::ranges::all_of(composeAffineMapAndOperands(applied).operands,
                               [&](Value* value) { return repeatsInEachIteration(value, loop); });
  };
  auto store = op.as<AffineStoreOp>();
  if (!store || store.buffer() != buffer || !repeats(store.subscripts())) return false;
  for (Operation* around = op.parentOp(); around != &loop; around = around->parentOp()) {
    auto inner = around->as<AffineForOp>();
    auto guard = around->as<AffineIfOp>();
    if (inner ? !repeats(inner.lowerBound()) || !repeats(inner.upperBound())
              : !guard || !repeats(guard.constraints()))
      return false;
  }
  return true;
}

/// The last iteration can give the buffer its final contents if it writes all that any does.
std::optional<Refusal> checkLastIterationDecides(Value* buffer, Operation& loop, Refusal liveOut,
                                                 MemoryModel& memory) {
  if (!loop.is<AffineForOp>()) return liveOut;
  IterationAccesses iteration(memory, buffer, loop);
  for (const Access& access : iteration.accesses())
    if (access.isWrite && !storesAlikeInEachIteration(*access.op, buffer, loop) &&
        !iteration.followsWrite(access))
      return std::move(liveOut).note(access.op->loc(),
                                     "and the last iteration may not overwrite what this writes");
  if (std::optional<Note> risk = memory.findRiskToSpareElements(buffer, loop, /*areWritten=*/true))
    return unknown(loop.loc(), "the last iteration would copy all elements of {}", buffer->label())
        .note(risk->loc, "{}", risk->message);
  return std::nullopt;
}

/// The deeper the copy is made, the more loops are rid of the buffer, and a perfect nest stays so.
Operation& deepestHome(Value* buffer, Operation& loop, MemoryModel& memory) {
  auto outermost = loop.as<AffineForOp>();
  if (!outermost) return loop;
  std::vector<AffineForOp> nest = getPerfectlyNestedLoops(outermost);
  while (nest.size() > 1 && IterationAccesses(memory, buffer, *nest.back()).checkWritesFirst())
    nest.pop_back();
  return *nest.back();
}

OrRefusal<PrivatePlan> planPrivate(Value* buffer, Operation& loop, PassContext& context) {
  MemoryModel& memory = context.memory();
  if (loop.encloses(buffer))
    return unprofitable(buffer->loc(), "{} is made inside the loop already", buffer->label());
  if (std::optional<Refusal> refusal = checkCanBePrivate(buffer, loop, context)) {
    if (refusal->kind != RefusalKind::Unknown) return *refusal;
    return withWitness(*refusal, buffer, loop, memory);
  }
  if (context.force) return PrivatePlan{buffer, &loop};
  std::optional<Refusal> liveOut = checkDeadAfter(memory, buffer, loop);
  if (!liveOut) return PrivatePlan{buffer, &deepestHome(buffer, loop, memory)};
  if (auto refusal = checkLastIterationDecides(buffer, loop, *liveOut, memory)) return *refusal;
  return PrivatePlan{buffer, &loop, /*isLiveOut=*/true};
}

/// Copies one buffer to another in the last iteration of `loop`, and in no other.
void copyInLastIteration(Builder builder, AffineForOp loop, Value* from, Value* to) {
  MapBuilder maps(builder.context());
  AffineExpr next = maps.dim(loop.inductionVariable()) + loop.step();
  std::vector<AffineExpr> ends = maps.add(loop.upperBound());
  // A set cannot say that any one of several ends is reached, but its `else` can.
  bool needsElse = ends.size() > 1;
  AppliedMap test = maps.build(
      mapToVector(ends, [&](AffineExpr end) { return needsElse ? end - next - 1 : next - end; }));
  AffineIfOp guard = createIfNonNegative(builder, test, {}, needsElse);
  Builder inside = Builder::atStart(needsElse ? guard.elseBlock() : guard.thenBlock());
  CopyOp::create(inside, from, to);
}

void applyPrivate(const PrivatePlan& plan) {
  Value* buffer = plan.buffer;
  Block& body = plan.home->region().front();
  std::vector<Use*> uses;
  for (Use& use : buffer->uses())
    if (plan.home->contains(use.owner()) && !use.owner()->is<ShapeQuery>()) uses.push_back(&use);

  Builder start = Builder::atStart(body), end = Builder::before(*body.back());
  start.setLoc(buffer->loc());
  end.setLoc(buffer->loc());
  Operation* origin = buffer->definingOp();
  bool isPlain = origin && (origin->is<AllocOp>() || origin->is<AllocaOp>());
  std::vector<Value*> sizes =
      isPlain ? toVector(AllocHandle{{origin}}.dynamicSizes()) : getDynamicSizes(start, buffer);
  Value* copy = AllocOp::create(start, buffer->type().as<MemRefType>(), sizes, {},
                                isPlain ? AllocHandle{{origin}}.alignment() : Attr())
                    ->result();
  copy->deriveName(buffer, "private");
  for (Use* use : uses) use->set(copy);
  if (plan.isLiveOut) {
    // The elements that no iteration writes have to survive.
    if (buffer->type().as<MemRefType>().numElements() != 1 ||
        std::ranges::none_of(uses, [&](Use* use) {
          return use->owner()->block() == &body && use->owner()->is<AffineStoreOp>();
        }))
      copyInLastIteration(start, plan.home->as<AffineForOp>(), buffer, copy);
    copyInLastIteration(end, plan.home->as<AffineForOp>(), copy, buffer);
  }
  DeallocOp::create(end, copy);
  eraseIfOnlyFreed(buffer);
}

void commitPrivate(const PrivatePlan& plan, PassContext& context) {
  context.remarks.done(plan.home->loc(), "gave each iteration its own {}", plan.buffer->label());
  commit(*plan.home, context, [&] {
    if (!plan.isLiveOut) return applyPrivate(plan);
    keepBoundsInRange(*plan.home, [&] { applyPrivate(plan); }, &context.memory().callGraph());
  });
}

/// Whether the body loads from `buffer` before it writes anything, as that of a sum does.
bool startsByLoading(Operation& loop, Value* buffer) {
  if (loop.numRegions() != 1 || loop.region().empty()) return false;
  for (Operation& op : loop.region().front().ops()) {
    bool isLoad = op.is<AffineLoadOp>() || op.is<LoadOp>();
    if (isLoad && op.operand(0) == buffer) return true;
    if (!isLoad && (op.numRegions() > 0 || !op.has(Trait::NoMemoryEffects))) break;
  }
  return false;
}

/// Whether `isLegal` holds while the dependence analysis leaves these buffers out.
bool holdsWithout(std::vector<Value*> buffers, MemoryModel& memory, FunctionRef<bool()> isLegal) {
  auto reset = [](MemoryModel* model) { model->takenAsPrivate.clear(); };
  std::unique_ptr<MemoryModel, decltype(reset)> resetOnReturn(&memory);
  memory.takenAsPrivate = std::move(buffers);
  return isLegal();
}

}  // namespace

std::optional<Refusal> checkCanBePrivate(Value* buffer, Operation& loop, PassContext& context) {
  auto type = buffer->type().as<MemRefType>();
  if (!type || !type.hasRank() || type.layout())
    return unsupported(buffer->loc(), "{} is not a ranked memref without a layout",
                       buffer->label());
  if (loop.numRegions() != 1 || !loop.region().hasOneBlock())
    return unsupported(loop.loc(), "the body of `{}` is not one block", loop.name());
  auto refuseUse = [&](Operation& op, std::string_view why) {
    return unsupported(loop.loc(), "a copy cannot take the place of {}", buffer->label())
        .note(op.loc(), "this `{}` {}", op.name(), why);
  };
  MemoryModel& memory = context.memory();
  Aliases aliases = memory.aliasesOf(buffer);
  bool isUsed = false;
  for (Value* alias : aliases.values)
    for (Use& use : alias->uses()) {
      Operation& user = *use.owner();
      if (startsTransfer(user)) return refuseUse(user, "may go on beyond an iteration");
      if (!loop.contains(&user) || user.is<ShapeQuery>()) continue;
      isUsed = true;
      if (alias != buffer && !loop.encloses(alias))
        return refuseUse(user, "reaches it through a memref from outside the loop");
      if (Operation* end = loop.region().front().back(); &user != end && end->contains(&user))
        return refuseUse(user, "uses it when the iteration has ended");
      if (user.is<ViewLike>() ? !type.hasStaticShape() : !user.is<MemoryEffects>())
        return refuseUse(user, "may pass it on");
      if (contains(aliases.frees, &use) && !loop.encloses(buffer))
        return refuseUse(user, "frees it");
    }
  for (const Escape& escape : aliases.escapes)
    if (loop.contains(&escape.op())) return refuseUse(escape.op(), "may keep it");
  if (!isUsed) return unprofitable(loop.loc(), "the loop does not use {}", buffer->label());
  if (context.force || loop.encloses(buffer)) return std::nullopt;

  IterationAccesses iteration(memory, buffer, loop);
  for (const Access& access : iteration.accesses())
    if (!access.memref || !contains(aliases.values, access.memref))
      return unknown(loop.loc(), "{} may also be reached in another way", buffer->label())
          .note(access.op->loc(), "this `{}` may touch it", access.op->name());
  return iteration.checkWritesFirst();
}

std::optional<Refusal> privatize(Value* buffer, Operation& loop, PassContext& context) {
  OrRefusal<PrivatePlan> plan =
      tryPlan(context, [&] { return planPrivate(buffer, loop, context); });
  if (!plan) return plan.failure();
  commitPrivate(*plan, context);
  return std::nullopt;
}

std::vector<Value*> findTemporaries(Operation& loop, PassContext& context) {
  std::vector<Value*> found;
  ValueSet seen;
  for (const BufferEffect& effect : context.memory().effectsWithin(loop))
    if (Value* buffer = effect.buffer.value(); effect.kind == EffectKind::Write &&
                                               effect.buffer.is(BufferKind::Allocation) &&
                                               !loop.encloses(buffer) && seen.insert(buffer))
      found.push_back(buffer);
  if (found.size() > kMostTemporariesOfLoop) return {};
  // The cheapest tests go first, since a pass asks this of every loop that it cannot transform.
  std::erase_if(found, [&](Value* buffer) {
    if (!context.force && startsByLoading(loop, buffer)) return true;
    return hasTooManyUsesOutside(context.memory(), buffer, loop) ||
           checkCanBePrivate(buffer, loop, context) ||
           checkDeadAfter(context.memory(), buffer, loop);
  });
  return found;
}

bool privatizeIfEnough(Operation& loop, PassContext& context, FunctionRef<bool()> isLegal) {
  if (context.force) return false;
  MemoryModel& memory = context.memory();
  std::vector<Value*> needed =
      withoutRelying(context, [&] { return findTemporaries(loop, context); });
  std::erase_if(needed, [](Value* buffer) {
    return bufferBytes(buffer->type().as<MemRefType>()) > kMostBytesPrivatizedUnasked;
  });
  if (needed.empty() || !holdsWithout(needed, memory, isLegal)) return false;
  for (size_t index = needed.size(); index-- > 0 && needed.size() > 1;) {
    std::vector<Value*> fewer = needed;
    fewer.erase(fewer.begin() + index);
    if (holdsWithout(fewer, memory, isLegal)) needed = std::move(fewer);
  }
  for (Value* buffer : needed) {
    Operation* home = withoutRelying(context, [&] { return &deepestHome(buffer, loop, memory); });
    commitPrivate({buffer, home}, context);
  }
  return true;
}

}  // namespace minir
