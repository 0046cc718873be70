#include "transforms/locality/private_buffer.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/dependence/memref_region.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/buffer_origin.h"
#include "transforms/locality/redirect.h"
#include "transforms/support/unused_buffers.h"

namespace minir {
namespace {

bool isAffineLoadOrStore(const Operation& op) {
  return op.is<AffineLoadOp>() || op.is<AffineStoreOp>();
}

/// Whether the operand is the buffer of an affine load or store, and not the value stored.
bool isSubscriptedBuffer(Use& use) {
  return isAffineLoadOrStore(*use.owner()) && isRedirectable(use);
}

void redirectToPrivate(Operation& op, const PrivateBuffer& plan, Value* buffer) {
  auto shift = [&](MapBuilder& maps, std::vector<AffineExpr>& subscripts) {
    for (size_t dim = 0; dim < subscripts.size(); ++dim)
      subscripts[dim] = plan.type.shape()[dim] == 1
                            ? maps.constant(0)
                            : subscripts[dim] - maps.add(plan.offsets[dim]).front();
  };
  redirectAccesses(op, plan.original, buffer, shift);
}

}  // namespace

bool isTemporaryOf(Value* buffer, Operation& source, Operation& destination) {
  if (!buffer || !buffer->definedBy<Allocation>()) return false;
  Block& block = *source.block();
  for (Use& use : buffer->uses()) {
    if (use.owner()->is<DeallocOp>()) continue;
    Operation* user = block.ancestorOf(use.owner());
    // An earlier op would see the writes too if the block ran again with the same buffer.
    bool isEarlier = user && user->isBefore(&source) && buffer->parentBlock() == &block;
    if (!isSubscriptedBuffer(use) || (user != &source && user != &destination && !isEarlier))
      return false;
  }
  return true;
}

std::optional<PrivateBuffer> planPrivateBuffer(Value* buffer, const ComputationSlice& slice,
                                               Span<const Access*> produced,
                                               Span<const Access*> consumed, const Budget& budget) {
  auto canRedirect = [&](const Access* access) {
    return isAffineLoadOrStore(*access->op) && access->memref == buffer && access->base == buffer;
  };
  if (!std::ranges::all_of(produced, canRedirect) || !std::ranges::all_of(consumed, canRedirect))
    return std::nullopt;
  // A layout may give two elements one address, which a plain buffer would not.
  auto whole = buffer->type().as<MemRefType>();
  if (whole.layout()) return std::nullopt;
  AffineForOp host = slice.hosts().back();
  Operation& start = *host.body().front();
  MemRefRegion written(buffer, start), read(buffer, start);
  for (const Access* access : produced) {
    if (!access->isWrite) continue;
    Access sliced = *access;
    slice.narrow(sliced.domain);
    written.add(sliced);
  }
  MemRefRegion touched = written;
  for (const Access* access : consumed) {
    if (!host->contains(access->op)) return std::nullopt;
    (access->isWrite ? touched : read).add(*access);
  }
  if (!written.covers(read, budget)) return std::nullopt;

  BoundingBox box = touched.boundingBox(budget);
  if (!box.numElements || (whole.numElements() && whole.numElements() <= box.numElements))
    return std::nullopt;
  // A guard may be all that keeps the accesses inside a small buffer of dynamic size.
  if (!whole.numElements() && box.sizeInBytes.value_or(INT64_MAX) > kMostSpeculativeHeapBytes)
    return std::nullopt;
  PrivateBuffer plan{buffer};
  std::vector<int64_t> shape;
  for (const BoundingBox::Dimension& dimension : box.dimensions) {
    std::optional<AppliedMap> offset = box.space.toLowerBound({{dimension.offset}, {}}, start);
    if (!offset) return std::nullopt;
    plan.offsets.push_back(std::move(*offset));
    shape.push_back(*dimension.extent);
  }
  plan.type = MemRefType::get(shape, whole.elementType(), {}, whole.memorySpace());
  return plan;
}

// The new buffer lives as long as the block, which keeps its ops from between the nests that are
// still to be fused.
void applyPrivateBuffer(const PrivateBuffer& plan, Operation& nest) {
  Block& block = *nest.block();
  Builder builder = Builder::atStart(block);
  builder.setLoc(plan.original->loc());
  Value* buffer = AllocOp::create(builder, plan.type)->result();
  buffer->setName(plan.original->name());
  builder.setPlace(block, block.terminator());
  DeallocOp::create(builder, buffer);

  std::vector<Operation*> inside;
  for (Use& use : plan.original->uses())
    if (nest.contains(use.owner()) && isSubscriptedBuffer(use)) inside.push_back(use.owner());
  for (Operation* op : inside) redirectToPrivate(*op, plan, buffer);
  if (!eraseIfOnlyFreed(plan.original)) buffer->deriveName(plan.original, "private");
}

}  // namespace minir
