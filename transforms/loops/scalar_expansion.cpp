#include "transforms/loops/scalar_expansion.h"

#include <algorithm>
#include <vector>

#include "analysis/dependence/reached.h"
#include "analysis/loops/index_range.h"
#include "analysis/loops/trip_count.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/memref.h"
#include "transforms/loops/guards.h"

namespace minir {
namespace {

constexpr uint64_t kMostExpandedTrips = 1 << 20;

AppliedMap tripNumberOf(AffineForOp loop) {
  MapBuilder maps(loop->context());
  AffineExpr distance = maps.dim(loop.inductionVariable()) - maps.add(loop.lowerBound()).front();
  return maps.build({floorDiv(distance, loop.step())});
}

/// Whether `subscript`, of an access that stands directly in `loop`, is another in each iteration.
bool walksAlong(const LinearExpr& subscript, const Domain& domain, AffineForOp loop) {
  Variable index = domain.loops.front().variable;
  auto staysOrIsIndex = [&](LinearExpr::Term term) {
    const AffineSystem::Binding* binding = domain.system.bindingOf(term.variable);
    return term.variable == index || (binding && !loop->encloses(binding->value));
  };
  return subscript.coefficient(index) != 0 &&
         std::ranges::all_of(subscript.terms(), staysOrIsIndex);
}

}  // namespace

bool isExpandable(const Value* value) {
  Type type = value->type();
  // An index that was a symbol or a dimension would be neither once it is loaded.
  if (type.isIndex()) return !isValidDim(const_cast<Value*>(value));
  return type.is<IntegerType>() || type.is<FloatType>();
}

std::optional<int64_t> findWalkedSize(AffineForOp loop, Span<Access> accesses) {
  Operation* stop = loop.body().front();
  while (stop != &loop.yield() && !mayNotReturn(*stop)) stop = stop->next();
  std::optional<int64_t> found;
  for (const Access& access : accesses) {
    if (access.op->block() != &loop.body() || !access.op->isBefore(stop) || !access.element ||
        access.isPartial || access.baseMayOverlapItself || !access.op->is<AffineAccess>())
      continue;
    // A view may reach beyond the shape of its base.
    auto type = access.base->type().as<MemRefType>();
    bool hasShape = access.memref == access.base && access.element->size() == type.rank();
    for (size_t dim = 0; dim < access.element->size(); ++dim)
      if (found.value_or(kDynamic) == kDynamic &&
          walksAlong((*access.element)[dim], access.domain, loop))
        found = hasShape ? type.shape()[dim] : kDynamic;
  }
  return found;
}

bool canExpandScalars(AffineForOp loop, Span<Access> accesses) {
  if (loop.lowerMap().numResults() > 1) return false;
  // A subscript subtracts the lower bound, and the smallest index has no negation.
  if (IndexRanges(*loop).ofMin(loop.lowerBound()).least == INT64_MIN) return false;
  if (std::optional<uint64_t> trips = getConstantTripCount(loop);
      trips && *trips <= kMostExpandedTrips)
    return true;
  return findWalkedSize(loop, accesses).has_value();
}

void ScalarExpansion::expand(Value* value) {
  if (buffers_.contains(value)) return;
  Builder builder = Builder::before(*loop_);
  std::optional<uint64_t> trips = getConstantTripCount(loop_);
  std::vector<Value*> sizes;
  if (!trips) sizes.push_back(computeTripCount(builder, loop_));
  auto type = MemRefType::get({trips ? static_cast<int64_t>(*trips) : kDynamic}, value->type());
  Value* buffer = AllocOp::create(builder, type, sizes)->result();
  buffer->deriveName(value, "all");
  builder = Builder::after(*loop_);
  DeallocOp::create(builder, buffer);
  buffers_[value] = buffer;
}

void ScalarExpansion::storeIfExpanded(Builder& builder, AffineForOp loop, Value* value,
                                      Value* copy) const {
  if (Value* buffer = buffers_.lookup(value))
    AffineStoreOp::create(builder, copy, buffer, tripNumberOf(loop));
}

Value* ScalarExpansion::load(Builder& builder, AffineForOp loop, Value* value) const {
  Value* copy = AffineLoadOp::create(builder, buffers_.lookup(value), tripNumberOf(loop))->result();
  copy->setName(value->name());
  return copy;
}

}  // namespace minir
