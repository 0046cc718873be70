#include "transforms/buffers/placement.h"

#include <string>

#include "analysis/memory/freed_buffers.h"
#include "ir/checked.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"

namespace minir {

std::optional<Refusal> Placement::checkStackHasRoom(Operation& allocation, int64_t bytes,
                                                    Operation& place) {
  std::string buffer = allocation.result()->label();
  Operation& function = functionOrTop(allocation);
  std::optional<int64_t> room = function.is<FunctionLike>() ? stack.roomIn(function) : stackLimit;
  if (!room)
    return unknown(allocation.loc(),
                   "{} would pile up on the stack, since its function is recursive", buffer);
  std::optional<int64_t> runs = mostRunsInScope(place, cycles);
  if (!runs && bytes > 0)
    return unknown(allocation.loc(), "{} would pile up on the stack in a loop of unknown length",
                   buffer);
  int64_t total = (CheckedInt(bytes) * runs.value_or(0) + addedStack[&function]).orMax();
  if (total > stackLimit)
    return unknown(allocation.loc(), "with {}, its scope would gain more than {} bytes of stack",
                   buffer, stackLimit);
  // A limit above the budget says that the user has a larger stack.
  if (total > *room && stackLimit <= kStackBudget)
    return unknown(allocation.loc(),
                   "with {}, its function would gain more than the {} bytes of stack that the "
                   "allocas and calls around it leave",
                   buffer, *room);
  return std::nullopt;
}

std::optional<Refusal> Placement::takeStack(Operation& allocation, int64_t bytes,
                                            Operation& place) {
  if (std::optional<Refusal> refusal = checkStackHasRoom(allocation, bytes, place)) return refusal;
  addedStack[&functionOrTop(allocation)] += bytes * mostRunsInScope(place, cycles).value_or(0);
  return std::nullopt;
}

Span<Operation*> Placement::exitsAfter(const Block& entry) {
  auto [found, isNew] = exits.insert(&entry);
  if (isNew) *found = toVector(exitsOf(*entry.region()));
  return *found;
}

bool allocatesMemRef(Operation& op) {
  return op.is<Allocation>() && op.result()->type().is<MemRefType>();
}

std::vector<Operation*> allocationsUnder(Operation& root) {
  std::vector<Operation*> allocations;
  walk(root, [&](Operation& op) {
    if (allocatesMemRef(op)) allocations.push_back(&op);
  });
  return allocations;
}

bool livesOnStack(Operation& allocation) {
  return allocation.as<Allocation>()->isOnStack(allocation);
}

void reportLeftInPlace(std::string_view action, const Refusal& refusal, Remarks& remarks) {
  if (refusal.kind != RefusalKind::Unprofitable || remarks.wantsAll())
    remarks.refused(action, refusal);
}

Operation* findClosingDealloc(Operation& allocation) {
  SmallVector<Value*> views = {allocation.result()};
  while (!views.empty()) {
    Value* view = views.back();
    views.pop_back();
    for (Use& use : view->uses()) {
      Operation& user = *use.owner();
      if (user.block() != allocation.block() || !allocation.isBefore(&user)) continue;
      if (user.is<DeallocOp>()) return &user;
      if (const ViewLike* viewer = user.as<ViewLike>(); viewer && viewer->viewSource(user) == view)
        views.push_back(user.result());
    }
  }
  return nullptr;
}

OrRefusal<std::vector<Operation*>> findOwnDeallocs(Operation& allocation, const Aliases& aliases,
                                                   PassContext& context) {
  Value* buffer = allocation.result();
  if (!aliases.escapes.empty() && !context.force) {
    const Escape& escape = aliases.escapes.front();
    Refusal refusal = unknown(allocation.loc(), "{} {}", buffer->label(), escape.describe())
                          .note(escape.op().loc(), "it gets out of sight here");
    if (escape.kind == EscapeKind::Return) refusal.kind = RefusalKind::Illegal;
    return refusal;
  }
  std::vector<Operation*> deallocs;
  for (Use* use : aliases.frees) {
    Operation& op = *use->owner();
    if (op.is<DeallocOp>() && context.memory().buffersOf(use->get()) == Buffer::allocation(buffer))
      deallocs.push_back(&op);
    else if (!context.force)
      return unknown(allocation.loc(), "{} has no dealloc of its own", buffer->label())
          .note(op.loc(), "this may free it, or another buffer");
  }
  return deallocs;
}

std::optional<int64_t> mostBytesAt(Operation& allocation, const Operation& place) {
  // A negative size traps as surely as a huge one, unless it is asked for there anyway.
  return mostBytesAt(allocation.result()->type().as<MemRefType>(),
                     allocation.as<Allocation>()->dynamicSizes(allocation), place,
                     /*mustBeValid=*/&place != &allocation);
}

}  // namespace minir
