#include "transforms/buffers/placement.h"

#include <algorithm>

#include "analysis/bounds/value_bounds.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// A memref in memory is two pointers, an offset, and a size and a stride for each dimension.
std::optional<int64_t> bufferElementBytes(Type element) {
  if (auto memref = element.as<MemRefType>()) return 8 * (3 + 2 * int64_t{memref.rank()});
  return sizeInBytes(element);
}

}  // namespace

std::optional<Refusal> Placement::checkStackHasRoom(Operation& allocation, int64_t bytes) {
  Value* buffer = allocation.result();
  if (Operation* function = allocation.enclosing<FunctionLike>();
      function && calls.isRecursive(*function))
    return unknown(allocation.loc(),
                   "{} would pile up on the stack, since its function is recursive",
                   buffer->label());
  if (bytes <= stackLimit - addedStackAround(allocation)) return std::nullopt;
  return unknown(allocation.loc(), "with {}, its scope would gain more than {} bytes of stack",
                 buffer->label(), stackLimit);
}

int64_t& Placement::addedStackAround(Operation& allocation) {
  Operation* scope = &allocation;
  while (scope->parentOp() && !scope->has(Trait::AllocationScope)) scope = scope->parentOp();
  return addedStack[scope];
}

Span<Operation*> Placement::exitsAfter(const Block& entry) {
  auto [found, isNew] = exits.insert(&entry);
  if (isNew) *found = toVector(exitsOf(*entry.region()));
  return *found;
}

std::vector<Operation*> allocationsUnder(Operation& root) {
  std::vector<Operation*> allocations;
  walk(root, [&](Operation& op) {
    if (op.is<Allocation>() && op.result()->type().is<MemRefType>()) allocations.push_back(&op);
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

std::optional<int64_t> bufferBytes(MemRefType type) {
  std::optional<int64_t> count = type.numElements();
  std::optional<int64_t> elementBytes = bufferElementBytes(type.elementType());
  if (!count || !elementBytes) return std::nullopt;
  CheckedInt extent = 1;
  if (std::optional<StridedLayout> layout = type.layout() ? type.stridedLayout() : std::nullopt) {
    extent += std::max<int64_t>(layout->offset, 0);
    for (unsigned dim = 0; dim < type.rank(); ++dim)
      extent += CheckedInt(type.shape()[dim] - 1) * std::max<int64_t>(layout->strides[dim], 0);
  }
  return (CheckedInt(std::max(*count, extent.orMax())) * *elementBytes).get();
}

std::optional<int64_t> mostBytesAt(Operation& allocation, const Operation& place) {
  auto type = allocation.result()->type().as<MemRefType>();
  if (type.hasStaticShape()) return bufferBytes(type);
  ValueRange sizes = allocation.as<Allocation>()->dynamicSizes(allocation);
  if (sizes.size() != type.numDynamicDims()) return std::nullopt;
  std::vector<int64_t> shape = toVector(type.shape());
  for (unsigned dim = 0; dim < type.rank(); ++dim) {
    if (!type.isDynamicDim(dim)) continue;
    Interval range = computeConstantRange(sizes[type.dynamicDimIndex(dim)], &place);
    // A negative size traps as surely as a huge one, unless it is asked for there anyway.
    if (!range.upper || (&place != &allocation && range.lower < 0)) return std::nullopt;
    shape[dim] = std::max<int64_t>(*range.upper, 0);
  }
  return bufferBytes(type.withShape(shape).as<MemRefType>());
}

}  // namespace minir
