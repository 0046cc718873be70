#include "transforms/locality/scalar_replacement.h"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/dependence/dependences.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/vector_access.h"
#include "ir/walk.h"
#include "transforms/loops/carry.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// Each access between two is compared with the second. This limit keeps a long block linear.
constexpr int64_t kMostAccessesBetween = 512;

/// A vector counts as one element if no mask or end of the buffer leaves out any of its lanes.
bool movesWholeVector(Operation& op, bool isWrite) {
  if (!op.is<VectorAccess>()) return false;
  Lanes lanes = op.as<VectorAccess>()->lanes(op);
  return lanes.isWrite == isWrite && lanes.isFull() && lanes.isRegular;
}
bool isElementLoad(Operation& op) {
  return op.is<AffineLoadOp>() || op.is<LoadOp>() || movesWholeVector(op, /*isWrite=*/false);
}
bool isElementStore(Operation& op) {
  return op.is<AffineStoreOp>() || op.is<StoreOp>() || movesWholeVector(op, /*isWrite=*/true);
}

bool touchSameValue(const Access& a, const Access& b, const Budget& budget) {
  const VectorAccess *first = a.op->as<VectorAccess>(), *second = b.op->as<VectorAccess>();
  if (!first && !second) return touchSameElement(a, b, budget);
  return first && second && a.memref == b.memref &&
         first->lanes(*a.op).isLike(second->lanes(*b.op));
}

/// Equal for subscripts that are the same sums of values, whatever variables stand for those.
uint64_t hashOfSubscript(const LinearExpr& expr, const AffineSystem& system,
                         bool isDividend = false) {
  uint64_t sum = hashCombine(1, expr.constant());
  for (auto [variable, coefficient] : expr.terms()) {
    const AffineSystem::Binding* binding = system.bindingOf(variable);
    uint64_t meaning = binding ? binding->value->id() + 1 : 0;
    if (const Polyhedron::Division* division = system.set.division(variable);
        division && !isDividend)
      meaning = hashCombine(hashOfSubscript(division->dividend, system, true), division->divisor);
    sum += hashCombine(hashCombine(2, meaning), coefficient);
  }
  return sum;
}

/// Proposes earlier accesses to the same element. Accesses are given in the order of the text.
class LatestAccesses {
 public:
  struct Earlier {
    const Access* access = nullptr;
    /// How many reads and writes of the buffer came after it.
    int64_t reads = 0, writes = 0;
  };

  /// Counts an access that will not be proposed.
  void count(const Access& access) {
    if (access.base) ++(access.isWrite ? counts_[access.base].writes : counts_[access.base].reads);
  }

  /// Records `access`, and returns the latest one to its element in its block or one around it.
  std::optional<Earlier> exchange(const Access& access, const Budget& budget) {
    budget.topUp();
    if (!access.element || access.op->parentRegion()->isGraph()) return std::nullopt;
    uint64_t key = access.base->id();
    for (const LinearExpr& subscript : *access.element)
      key = hashCombine(key, hashOfSubscript(subscript, access.domain.system));
    std::vector<Earlier>& stack = stacks_[key];
    while (!stack.empty() && !stack.back().access->op->block()->ancestorOf(access.op))
      stack.pop_back();
    Earlier now = counts_[access.base];
    std::optional<Earlier> found;
    if (!stack.empty() && touchSameValue(*stack.back().access, access, budget))
      found = {stack.back().access, now.reads - stack.back().reads,
               now.writes - stack.back().writes};
    stack.push_back({&access, now.reads, now.writes});
    count(access);
    return found;
  }

 private:
  /// Both hold counts from the start of the block.
  HashMap<uint64_t, std::vector<Earlier>> stacks_;
  ValueMap<Earlier> counts_;
};

/// Is the element of `second` written, or else read, after `first`?
std::optional<Refusal> checkNothingBetween(const Dependences& dependences,
                                           LatestAccesses::Earlier first, const Access& second,
                                           PassContext& context) {
  Location loc = (second.isWrite ? first.access : &second)->op->loc();
  if ((second.isWrite ? first.reads : first.writes) > kMostAccessesBetween)
    return unknown(loc, "more than {} accesses to {} come in between", kMostAccessesBetween,
                   second.bufferLabel());
  return tryCheck(context, [&]() -> std::optional<Refusal> {
    std::optional<Conflict> conflict = second.isWrite
                                           ? dependences.findReadBetween(*first.access, second)
                                           : dependences.findWriteBetween(*first.access, second);
    if (!conflict) return std::nullopt;
    return conflict->toRefusal(loc);
  });
}

Dependences dependencesIn(Block& block, PassContext& context) {
  return withoutRelying(
      context, [&] { return Dependences(context.memory(), *block.front(), *block.back()); });
}

void forwardToLoads(Block& block, PassContext& context) {
  Dependences dependences = dependencesIn(block, context);
  LatestAccesses latest;
  std::vector<std::pair<Operation*, Operation*>> loadsAndSources;
  for (const Access& access : dependences.accesses()) {
    if (!isElementLoad(*access.op) && !isElementStore(*access.op)) {
      latest.count(access);
      continue;
    }
    std::optional<LatestAccesses::Earlier> earlier = latest.exchange(access, dependences.budget);
    if (!earlier || access.isWrite) continue;
    if (auto refusal = checkNothingBetween(dependences, *earlier, access, context);
        refusal && !context.force) {
      context.remarks.refused("reuse an earlier value", *refusal);
      continue;
    }
    context.remarks.done(access.op->loc(), "replaced by the value that an earlier {} of {} has",
                         earlier->access->isWrite ? "store" : "load", access.bufferLabel());
    loadsAndSources.emplace_back(access.op, earlier->access->op);
  }
  // A source may itself be a load that goes.
  ValueMap<Value*> replacements;
  for (auto [load, source] : loadsAndSources) {
    Value* value = isElementStore(*source) ? source->operand(0) : source->result();
    value = replacements.lookup(value, value);
    replacements[load->result()] = value;
    load->result()->replaceAllUsesWith(value);
  }
  for (auto [load, source] : loadsAndSources) load->erase();
}

void removeOverwrittenStores(Block& block, PassContext& context) {
  Dependences dependences = dependencesIn(block, context);
  LatestAccesses latest;
  std::vector<Operation*> dead;
  for (const Access& access : dependences.accesses()) {
    if (!isElementStore(*access.op)) {
      latest.count(access);
      continue;
    }
    // A store in an inner block may not run. One that is read in between is no news, so no remark.
    std::optional<LatestAccesses::Earlier> earlier = latest.exchange(access, dependences.budget);
    if (!earlier || earlier->access->op->block() != access.op->block() ||
        checkNothingBetween(dependences, *earlier, access, context))
      continue;
    dead.push_back(earlier->access->op);
    context.remarks.done(dead.back()->loc(), "removed: it is overwritten before anything reads it");
  }
  for (Operation* store : dead) store->erase();
}

/// Erases `allocation` if its buffer is only stored to and freed.
void removeIfNeverRead(Operation& allocation, PassContext& context) {
  Value* buffer = allocation.result();
  std::vector<Operation*> users;
  for (Use& use : buffer->uses()) {
    Operation& user = *use.owner();
    if (!user.is<DeallocOp>() && !(isElementStore(user) && use.index() == 1)) return;
    users.push_back(&user);
  }
  context.remarks.done(allocation.loc(), "removed {}, which is never read", buffer->label());
  for (Operation* user : users) user->erase();
  allocation.erase();
}

void replaceScalars(Operation& root, PassContext& context) {
  walk(root, [&](Operation& op) {
    if (op.numRegions() == 0 || op.region().isGraph()) return WalkAction::Continue;
    for (Region& region : op.regions()) {
      for (Block& block : region.blocks()) {
        if (!block.empty()) forwardToLoads(block, context);
        if (!block.empty()) removeOverwrittenStores(block, context);
      }
    }
    return WalkAction::Skip;
  });
  std::vector<Operation*> allocations;
  walk(root, [&](Operation& op) {
    if (op.is<AllocOp>() || op.is<AllocaOp>()) allocations.push_back(&op);
  });
  for (Operation* allocation : allocations) removeIfNeverRead(*allocation, context);
}

}  // namespace

void affineScalarReplace(Operation& root, PassContext& context) {
  commit(root, context, [&] {
    replaceScalars(root, context);
    // Carrying leaves a load before the loop and a store after it, which may have their like
    // nearby.
    for (Operation* changed : carryAllElements(root, context)) replaceScalars(*changed, context);
  });
}

}  // namespace minir
