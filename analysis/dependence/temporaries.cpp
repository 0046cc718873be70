#include "analysis/dependence/temporaries.h"

#include <algorithm>
#include <utility>

#include "analysis/control_flow/region_graph.h"
#include "analysis/dependence/memref_region.h"
#include "analysis/dependence/relation.h"
#include "analysis/memory/effects.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/buffer_origin.h"

namespace minir {
namespace {

/// Each read outside the loop is compared with each write there.
constexpr size_t kMostAccessesOutsideLoop = 256;

/// The two ops of one block that are, or hold, `a` and `b`; nulls if there are none.
std::pair<Operation*, Operation*> siblingsAround(Operation& a, Operation& b) {
  for (Operation* op = &a; op->block(); op = op->parentOp())
    if (Operation* other = op->block()->ancestorOf(&b)) return {op, other};
  return {};
}

/// Finds out whether some writes have set all that an access touches.
class WriteCover {
 public:
  /// A write does not count if `interruption` may run between it and the access.
  WriteCover(Value* buffer, Span<Access> accesses, const Budget& budget,
             Operation* interruption = nullptr)
      : buffer_(buffer), budget_(budget), interruption_(interruption) {
    for (const Access& access : accesses)
      if (access.isWrite && access.base == buffer && access.element) writes_.push_back(&access);
  }

  bool covers(const Access& access) const {
    if (access.base != buffer_ || !access.element) return false;
    if (!budget_.spend(writes_.size() * kWorkOfCheapTests)) return false;
    return followsStoreOfSameElement(access) || isInWrittenRegion(access);
  }

 private:
  bool precedes(Operation& write, Operation& op) const {
    auto [first, second] = siblingsAround(write, op);
    if (first == second || !first->isBefore(second)) return false;
    Operation* between = interruption_ ? first->block()->ancestorOf(interruption_) : nullptr;
    return !between || between->isBefore(first) || second->isBefore(between);
  }

  /// The common case needs no sets. An `if` counts as a store if both its branches have one.
  bool followsStoreOfSameElement(const Access& access) const {
    BlockSet hasStore;
    for (const Access* write : writes_) {
      if (!write->op->is<AffineStoreOp>() && !write->op->is<StoreOp>()) continue;
      if (!precedes(*write->op, *access.op) || !touchSameElement(*write, access, budget_)) continue;
      for (Operation* op = write->op; true; op = op->parentOp()) {
        if (op->block()->ancestorOf(access.op)) return true;
        hasStore.insert(op->block());
        Operation& branch = *op->parentOp();
        auto stores = [&](Region& way) { return !way.empty() && hasStore.contains(&way.front()); };
        if ((!branch.is<IfOp>() && !branch.is<AffineIfOp>()) ||
            !std::ranges::all_of(branch.regions(), stores))
          break;
      }
    }
    return false;
  }

  /// What `write` has done in the earlier iterations of its loop at `depth`.
  static std::optional<Access> inEarlierIterations(const Access& write, unsigned depth) {
    const DomainLoop& loop = write.domain.loops[depth];
    if (!loop.inductionVariable || mayRunInParallel(*loop.op)) return std::nullopt;
    auto isOutside = [&](Value* value) { return !loop.op->encloses(value); };
    for (const AffineSystem::Binding& binding : write.domain.system.bindings())
      if (binding.isOpaque && !isOutside(binding.value)) return std::nullopt;
    Access earlier = write;
    AffineSystem& system = earlier.domain.system = AffineSystem();
    std::vector<LinearExpr> images = system.intersect(write.domain.system, isOutside);
    for (LinearExpr& subscript : *earlier.element) subscript = subscript.substitute(images);
    Variable now = system.set.addVariable();
    system.bind(now, loop.inductionVariable);
    system.set.addLess(images[loop.variable], LinearExpr::of(now));
    return earlier;
  }

  // Both regions are in terms of the values that are known at the access.
  bool isInWrittenRegion(const Access& access) const {
    MemRefRegion written(buffer_, *access.op), needed(buffer_, *access.op);
    for (const Access* write : writes_) {
      if (write->isPartial || write->domain.isConditional) continue;
      if (precedes(*write->op, *access.op)) written.add(*write);
      for (unsigned depth = 0; depth < write->numCommonLoops(access); ++depth)
        if (!interruption_ || !write->domain.loops[depth].op->contains(interruption_))
          if (std::optional<Access> earlier = inEarlierIterations(*write, depth))
            written.add(*earlier);
    }
    needed.add(access);
    return written.hasAccesses() && written.covers(needed, budget_);
  }

  Value* buffer_;
  const Budget& budget_;
  Operation* interruption_;
  std::vector<const Access*> writes_;
};

/// Whether `op` cannot run after `loop`, unless `buffer` has been allocated anew.
bool onlyRunsBefore(Operation& op, Operation& loop, Value* buffer) {
  auto [first, second] = siblingsAround(op, loop);
  if (first == second || !first->isBefore(second)) return false;
  for (Operation* inner = first; inner->block() != buffer->parentBlock(); inner = inner->parentOp())
    if (!inner->parentRegion()->hasOneBlock() || isRepetitiveRegion(*inner->parentRegion()))
      return false;
  return true;
}

}  // namespace

IterationAccesses::IterationAccesses(MemoryModel& memory, Value* buffer, Operation& loop)
    : buffer_(buffer), loop_(loop) {
  Block& body = loop.region().front();
  BufferSet own = memory.buffersOf(buffer);
  for (Access& access : collectAccesses(memory, *body.front(), *body.back()))
    if (mayShareBuffer(memory, own, access.buffers)) accesses_.push_back(std::move(access));
}

bool IterationAccesses::followsWrite(const Access& access) const {
  return WriteCover(buffer_, accesses_, budget_).covers(access);
}

std::optional<Refusal> IterationAccesses::checkWritesFirst() const {
  WriteCover cover(buffer_, accesses_, budget_);
  for (const Access& access : accesses_) {
    if (access.isWrite || cover.covers(access)) continue;
    if (budget_.isSpent()) return unknown(loop_.loc(), "{}", Budget::kReason);
    return unknown(loop_.loc(), "an iteration may read {} before it writes it", buffer_->label())
        .note(access.op->loc(), "no earlier write certainly covers this read");
  }
  return std::nullopt;
}

bool hasTooManyUsesOutside(MemoryModel& memory, Value* buffer, Operation& loop) {
  size_t count = 0;
  auto countUses = [&](Value* alias) {
    for (Use& use : alias->uses())
      if (!loop.contains(use.owner()) && ++count > kMostAccessesOutsideLoop) return false;
    return true;
  };
  if (countUses(buffer)) memory.aliasesOf(buffer, countUses);
  return count > kMostAccessesOutsideLoop;
}

std::optional<Refusal> checkDeadAfter(MemoryModel& memory, Value* buffer, Operation& loop) {
  auto refuse = [&](Location at, std::string_view why) {
    return unknown(loop.loc(), "what the loop leaves in {} may be needed", buffer->label())
        .note(at, "{}", why);
  };
  if (!buffer->definedBy<Allocation>()) return refuse(buffer->loc(), "it is not allocated here");
  Aliases aliases = memory.aliasesOf(buffer);
  if (!aliases.escapes.empty())
    return refuse(aliases.escapes.front().op().loc(), "it gets out of sight here");

  std::vector<Access> outside;
  OpSet seen;
  for (Value* alias : aliases.values) {
    if (alias != buffer && !alias->definedBy<ViewLike>())
      return refuse(alias->loc(), "it lives on as this value");
    for (Use& use : alias->uses()) {
      Operation& user = *use.owner();
      if (loop.contains(&user) || user.is<DeallocOp>() || !seen.insert(&user)) continue;
      if (outside.size() > kMostAccessesOutsideLoop)
        return refuse(buffer->loc(), "it has too many uses to tell");
      Operation& nest = *buffer->parentRegion()->ancestorOf(&user);
      for (Access& access : collectAccessesIn(memory, nest, user))
        if (access.buffers.covers(Buffer::allocation(buffer))) outside.push_back(std::move(access));
    }
  }
  Budget budget;
  WriteCover cover(buffer, outside, budget, &loop);
  for (const Access& access : outside)
    if (!access.isWrite && !onlyRunsBefore(*access.op, loop, buffer) && !cover.covers(access))
      return refuse(access.op->loc(), "this may read it");
  return std::nullopt;
}

}  // namespace minir
