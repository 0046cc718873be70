#include "transforms/locality/fusion_order.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "analysis/dependence/conflict_search.h"
#include "analysis/memory/effects.h"
#include "ir/dialects/memref.h"

namespace minir {
namespace {

std::vector<Access> accessesOfOpBetween(MemoryModel& memory, Operation& op) {
  bool touchesNothing = op.has(Trait::NoMemoryEffects) || op.is<AllocOp>() || op.is<AllocaOp>();
  if (touchesNothing && op.numRegions() == 0) return {};
  return collectAccesses(memory, op, op);
}

std::optional<Conflict> findDependenceOfOps(MemoryModel& memory, Span<Access> earlier,
                                            Span<Access> later, const Budget& budget) {
  ConflictSearch search(Conflict::Finding::Exists, {}, budget);
  for (const Access& target : later)
    for (const Access& source : earlier) {
      if (!search.goesOn()) return search.take();
      if ((source.isWrite || target.isWrite) && mayMeet(memory, source, target, budget))
        search.test(AccessRelation(source, target));
    }
  return search.take();
}

/// Gives a conflict's refusal another reason, of which the conflict becomes the second half.
Refusal refusalBecause(const Conflict& conflict, Location loc, std::string_view reason) {
  Refusal refusal = conflict.toRefusal(loc);
  refusal.reason = fmt::format("{}: {}", reason, refusal.reason);
  return refusal;
}

}  // namespace

bool mayMeet(MemoryModel& memory, const Access& a, const Access& b, const Budget& budget) {
  budget.spend(kWorkOfCheapTests);
  KnownDistances distances;
  return mayShareBuffer(memory, a.buffers, b.buffers) && mayTouchSameElement(a, b, distances);
}

OrRefusal<std::vector<Operation*>> findFollowers(MemoryModel& memory, Operation& source,
                                                 const Dependences& dependences,
                                                 const FusionTarget& target) {
  const Budget& budget = dependences.budget;
  Operation& destination = *target.loop;
  std::vector<Operation*> followers;
  std::vector<Access> moved = toVector(dependences.accesses());
  // For each op that uses a result of a follower, the dependence that the follower hangs on.
  OpMap<std::optional<Conflict>> users;
  for (Operation* op = source.next(); op != &destination; op = op->next()) {
    std::vector<Access> own = accessesOfOpBetween(memory, *op);
    if (own.empty() && !users.contains(op)) continue;
    std::optional<Conflict> cause = users.lookup(op);
    if (!cause) cause = findDependenceOfOps(memory, moved, own, budget);
    if (!cause) continue;
    for (Value* result : op->results())
      for (Use& use : result->uses())
        if (Operation* user = source.block()->ancestorOf(use.owner())) users[user] = cause;

    std::optional<Conflict> onward =
        findDependenceOfOps(memory, own, target.accessesMeeting(own), budget);
    if (onward || users.contains(&destination))
      return refusalBecause(onward && onward->doubt ? *onward : *cause, source.loc(),
                            fmt::format("the `{}` between the nests has to stay there", op->name()))
          .note(op->loc(), "this op has to follow the first nest and precede the second");
    followers.push_back(op);
    std::ranges::move(own, std::back_inserter(moved));
  }
  return followers;
}

std::optional<Refusal> checkNotOverwritten(MemoryModel& memory, Operation& source,
                                           const Dependences& dependences, Operation& destination) {
  for (Operation* op = source.next(); op != &destination; op = op->next()) {
    std::vector<Access> writes = accessesOfOpBetween(memory, *op);
    std::erase_if(writes, [](const Access& access) { return !access.isWrite; });
    if (auto conflict =
            findDependenceOfOps(memory, dependences.accesses(), writes, dependences.budget))
      return refusalBecause(*conflict, source.loc(),
                            fmt::format("the slice cannot run again after the `{}`", op->name()));
  }
  return std::nullopt;
}

bool followsOwnStore(const Access& read, const Dependences& dependences) {
  if (!dependences.budget.spend(dependences.accesses().size())) return false;
  return std::ranges::any_of(dependences.accesses(), [&](const Access& store) {
    if (store.base != read.base || !store.op->is<AffineStoreOp>()) return false;
    Operation* later = store.op->block()->ancestorOf(read.op);
    return later && store.op->isBefore(later) && touchSameElement(store, read, dependences.budget);
  });
}

std::optional<Refusal> checkRepeatable(AffineForOp source, const Dependences& dependences) {
  constexpr std::string_view kReason = "not every iteration would run exactly once";
  for (AffineForOp loop : getSliceableLoops(source))
    if (std::optional<Conflict> conflict = dependences.findCarried(*loop))
      return refusalBecause(*conflict, source.loc(), kReason);
  // `%A[%i] += 1` carries nothing, but must not run twice.
  auto readsOldValue = [&](const Access& read, const Access& write) {
    return !read.isWrite && write.isWrite && !followsOwnStore(read, dependences);
  };
  if (std::optional<Conflict> conflict = dependences.findDependence(readsOldValue))
    return refusalBecause(*conflict, source.loc(), kReason);
  for (const Access& access : dependences.accesses())
    if (access.isWrite && !access.op->is<AffineStoreOp>() && !access.op->is<StoreOp>())
      return unknown(source.loc(), "{}", kReason)
          .note(access.op->loc(), "this `{}` may not be safe to repeat", access.op->name());
  if (mayHaveEffect(*source, EffectKind::Allocate))
    return unknown(source.loc(), "{}, and the nest may allocate", kReason);
  return std::nullopt;
}

}  // namespace minir
