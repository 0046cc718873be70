#include "transforms/locality/staging.h"
#include "ir/interfaces/vector_access.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "analysis/dependence/relation.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/memref.h"
#include "transforms/locality/redirect.h"
#include "transforms/locality/safe_box.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// A larger window that may reach beyond its buffer is cut to size at run time.
constexpr int64_t kLargestUncutWindow = 1 << 20;

/// In bytes: a line of the cache, and the widest vector.
constexpr int64_t kPackedAlignment = 64;

/// The accesses to one memref, or to the handles of one global.
using SameBaseAccesses = SmallVector<const Access*>;

bool isStageable(const Access& access) {
  if (const VectorAccess* vector = access.op->as<VectorAccess>()) {
    Lanes lanes = vector->lanes(*access.op);
    return lanes.start.map && lanes.isRegular;
  }
  const AffineAccess* accessor = access.op->as<AffineAccess>();
  return accessor && accessor->numAccesses() == 1 && !access.op->is<AffineDmaWaitOp>() &&
         accessor->access(*access.op, 0).buffer == access.memref && !isInCopyNest(*access.op);
}

// Legality.

/// Another way to the memory of `own`, which would go on using the slow buffer.
std::optional<Refusal> checkOtherAccesses(Location loc, const SameBaseAccesses& own,
                                          Span<Access> all, MemoryModel& memory) {
  const Access& staged = *own.front();
  bool isWritten = std::ranges::any_of(own, &Access::isWrite);
  if (isWritten && memory.mayOverlapItself(staged.base))
    return unknown(loc, "the layout of {} may give two elements one address", staged.bufferLabel());
  for (const Access& other : all) {
    const char* verb = other.isWrite ? "write" : "read";
    if (staged.hasSameBase(other)) {
      if (isStageable(other) && (!other.isWrite || contains(own, &other))) continue;
      if (isStageable(other))
        return unknown(loc, "a copy of {} for some loads would miss what is written",
                       staged.bufferLabel())
            .note(other.op->loc(), "it is written here");
      return unsupported(loc, "{} is also reached by an op that cannot be redirected",
                         staged.bufferLabel())
          .note(other.op->loc(), "this `{}` may {} it", other.op->name(), verb);
    }
    if (!isWritten && !other.isWrite) continue;
    if (mayShareBuffer(memory, staged.buffers, other.buffers))
      return unknown(loc, "{} may also be reached in another way", staged.bufferLabel())
          .note(other.op->loc(), "this `{}` may {} {}", other.op->name(), verb,
                other.bufferLabel());
  }
  return std::nullopt;
}

bool isDefinedWithin(const Value* value, Operation& first, Operation& last) {
  Operation* definer = value->definingOp() ? value->definingOp() : value->parentBlock()->parentOp();
  Operation* ancestor = first.block()->ancestorOf(definer);
  return ancestor && !ancestor->isBefore(&first) && !last.isBefore(ancestor);
}

/// Whether each size of `buffer` can be a bound of an affine loop at `place`.
bool areSizesSymbols(Value* buffer, const Operation& place) {
  if (buffer->parentBlock()->parentOp()->has(Trait::AffineScope)) return true;
  for (unsigned dim = 0; dim < buffer->type().as<MemRefType>().rank(); ++dim) {
    std::optional<MixedIndex> size = knownSize(buffer, dim);
    if (!size || (!size->constant() && !isValidSymbol(size->value, affineScope(place))))
      return false;
  }
  return true;
}

// Boxes.

/// Nothing if a bound is in terms of a value that no map may use at `place`.
std::optional<SubscriptBox> toSubscriptBox(const BoundingBox& box, const Operation& place) {
  SubscriptBox result;
  result.reserve(box.dimensions.size());
  for (const BoundingBox::Dimension& dimension : box.dimensions) {
    std::optional<AppliedMap> lower = box.space.toLowerBound(dimension.bounds, place);
    std::optional<AppliedMap> upper = dimension.bounds.upper.empty()
                                          ? box.space.toMap({}, place)
                                          : box.space.toUpperBound(dimension.bounds, place);
    if (!lower || !upper) return std::nullopt;
    result.push_back({std::move(*lower), std::move(*upper)});
  }
  return result;
}

AppliedMap withResultsOf(const AppliedMap& applied, const AppliedMap& more) {
  MapBuilder maps(applied.map.context());
  std::vector<AffineExpr> results = maps.add(applied);
  append(results, maps.add(more));
  return maps.build(results);
}

/// A guard may be all that keeps `%A[%i * 1000000000]` inside a small buffer.
void dropLargeWindows(BoundingBox& box, MemRefType type) {
  CheckedInt elements = 1;
  for (unsigned dim = 0; dim < type.rank(); ++dim) {
    std::optional<int64_t>& extent = box.dimensions[dim].extent;
    if (!type.isDynamicDim(dim) || !extent) continue;
    if ((elements *= *extent).orMax() <= kLargestUncutWindow) continue;
    extent = box.sizeInBytes = std::nullopt;
  }
}

/// A dimension with no constant extent starts at a lower bound, and is sized at run time.
void placeFastBuffer(StagingPlan& plan, const BoundingBox& box) {
  MapBuilder maps(plan.first->context());
  SmallVector<AffineExpr> origin;
  for (const BoundingBox::Dimension& dimension : box.dimensions) {
    // The offset of a window is one of the lower bounds, or 0.
    const std::vector<LinearBound>& lowers = dimension.bounds.lower;
    auto start = dimension.extent ? std::ranges::find(lowers, dimension.offset) : lowers.begin();
    const AppliedMap& starts = plan.touched[origin.size()].lower;
    origin.push_back(start == lowers.end() ? maps.constant(0)
                                           : maps.add(starts)[start - lowers.begin()]);
    plan.shape.push_back(dimension.extent.value_or(kDynamic));
  }
  plan.origin = maps.build(origin);
  plan.sizeInBytes = box.sizeInBytes;
}

/// Fills in what is copied and where to, and says whether the copies touch only what the ops do.
OrRefusal<bool> planBoxes(StagingPlan& plan, const SameBaseAccesses& accesses,
                          const MemRefRegion* alsoStaged, const Budget& budget) {
  Operation& first = *plan.first;
  MemRefRegion touched = alsoStaged ? *alsoStaged : MemRefRegion(plan.buffer, first);
  MemRefRegion written(plan.buffer, first);
  for (const Access* access : accesses) {
    touched.add(*access);
    if (access->isWrite) written.add(*access);
    plan.copiesIn |= !access->isWrite;
  }
  BoundingBox box = touched.boundingBox(budget);
  if (budget.isSpent()) return unknown(first.loc(), "{}", Budget::kReason);
  if (std::ranges::count(box.dimensions, 0, &BoundingBox::Dimension::extent) != 0)
    return unprofitable(first.loc(), "no element of {} is ever touched", plan.buffer->label());
  std::optional<SubscriptBox> bounds = toSubscriptBox(box, first);
  plan.needsBufferSizes = !box.isInsideBuffer;
  if (!bounds || (plan.needsBufferSizes && !areSizesSymbols(plan.buffer, first)))
    return unsupported(first.loc(), "the bounds of the part of {} that is touched are not affine",
                       plan.buffer->label());
  plan.touched = std::move(*bounds);
  if (plan.needsBufferSizes) dropLargeWindows(box, plan.buffer->type().as<MemRefType>());
  placeFastBuffer(plan, box);
  if (!written.hasAccesses()) return box.isExact;

  plan.written = plan.touched;
  if (written == touched) {
    plan.isWrittenBoxFilled = box.isExact;
  } else if (BoundingBox writtenBox = written.boundingBox(budget);
             (bounds = toSubscriptBox(writtenBox, first))) {
    plan.written = std::move(bounds);
    plan.isWrittenBoxFilled = writtenBox.isExact;
  }
  plan.copiesIn |= !plan.isWrittenBoxFilled;
  return box.isExact && plan.isWrittenBoxFilled;
}

/// For boxes with spare elements, of a buffer that need only be usable where the ops use it.
std::optional<Refusal> planGuards(StagingPlan& plan, const SameBaseAccesses& accesses,
                                  const Budget& budget) {
  auto refuse = [&](const char* verb, const Access& access, const char* risk) {
    return unknown(plan.first->loc(), "no affine condition says whether {} is {} at all",
                   plan.buffer->label(), verb)
        .note(access.op->loc(), "if this does not run, a caller may pass a {} buffer", risk);
  };
  std::optional<CopyGuard> guard = CopyGuard();
  if (plan.copiesIn) guard = planCopyGuard(accesses, plan.touched, *plan.first, budget);
  if (!guard) return refuse("touched", *accesses.front(), "freed");
  plan.guardIn = std::move(*guard);
  if (!plan.written || plan.isWrittenBoxFilled) return std::nullopt;
  SameBaseAccesses writes;
  for (const Access* access : accesses)
    if (access->isWrite) writes.push_back(access);
  guard = planCopyGuard(writes, *plan.written, *plan.first, budget);
  if (!guard) return refuse("written", *writes.front(), "read-only");
  plan.guardOut = std::move(*guard);
  return std::nullopt;
}

/// The dimensions of the buffer, so that the one which the innermost loop walks comes last.
SmallVector<unsigned> orderOfWalk(const Access& access, Value* along) {
  std::optional<Variable> last = along ? access.domain.system.variableOf(along) : std::nullopt;
  auto innermostLoopOf = [&](unsigned dim) -> size_t {
    if (last && access.element && (*access.element)[dim].coefficient(*last) != 0) return SIZE_MAX;
    size_t depth = access.element ? access.domain.loops.size() : 0;
    while (depth > 0 &&
           (*access.element)[dim].coefficient(access.domain.loops[depth - 1].variable) == 0)
      --depth;
    return depth;
  };
  SmallVector<unsigned> order(access.base->type().as<MemRefType>().rank(), 0);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, innermostLoopOf);
  return order;
}

OrRefusal<StagingPlan> planBuffer(Operation& first, Operation& last, const SameBaseAccesses& own,
                                  Span<Access> all, const MemRefRegion* alsoStaged,
                                  PassContext& context, const Budget& budget) {
  StagingPlan plan{.first = &first, .last = &last, .buffer = own.front()->base};
  if (isDefinedWithin(plan.buffer, first, last))
    return unsupported(first.loc(), "{} does not exist yet where its copy would go",
                       plan.buffer->label())
        .note(plan.buffer->loc(), "it is defined here");
  if (!context.force)
    if (auto refusal = checkOtherAccesses(first.loc(), own, all, context.memory())) return *refusal;
  OrRefusal<bool> isExact = planBoxes(plan, own, alsoStaged, budget);
  if (!isExact) return isExact.failure();
  if (!*isExact && !context.force)
    if (std::optional<Note> risk = context.memory().findRiskToSpareElements(
            plan.buffer, first, plan.written && !plan.isWrittenBoxFilled))
      return unknown(first.loc(), "the copy of {} would hold elements that may not be touched here",
                     plan.buffer->label())
          .note(risk->loc, "{}", risk->message);
  if (!*isExact && !context.force && mayComeFromOutside(plan.buffer, context.memory()))
    if (std::optional<Refusal> refusal = planGuards(plan, own, budget)) return *refusal;
  plan.accesses = mapToVector(own, [](const Access* access) { return access->op; });
  if (std::optional<Refusal> refusal = planSafeBox(plan); refusal && !context.force)
    return *refusal;
  return plan;
}

// Applying.

/// `plan.touched`, kept inside the dynamic dimensions of the buffer too.
SubscriptBox createTouchedBox(Builder& builder, const StagingPlan& plan) {
  SubscriptBox box = plan.touched;
  for (unsigned dim = 0; plan.needsBufferSizes && dim < box.size(); ++dim) {
    if (!plan.buffer->type().as<MemRefType>().isDynamicDim(dim)) continue;
    Value* size = materialize(builder, getMixedSize(builder, plan.buffer, dim));
    box[dim].upper = pruneMin(withResultsOf(box[dim].upper, AppliedMap::ofSymbol(size)));
  }
  return box;
}

SubscriptBox boxToCopyBack(const StagingPlan& plan, const SubscriptBox& touched) {
  SubscriptBox box = *plan.written;
  for (size_t dim = 0; !plan.isWrittenBoxFilled && dim < box.size(); ++dim)
    box[dim] = {pruneMax(withResultsOf(box[dim].lower, touched[dim].lower)),
                pruneMin(withResultsOf(box[dim].upper, touched[dim].upper))};
  return box;
}

Value* createFastBuffer(Builder& builder, const StagingPlan& plan, const SubscriptBox& touched,
                        const AffineCopyOptions& options, ConstantPool& constants) {
  std::vector<int64_t> shape;
  std::vector<Value*> sizes;
  for (unsigned position = 0; position < plan.shape.size(); ++position) {
    unsigned dim = plan.order.empty() ? position : plan.order[position];
    shape.push_back(plan.shape[dim]);
    if (plan.shape[dim] != kDynamic) continue;
    AppliedMap start{plan.origin.map.withResults({plan.origin.map.result(dim)}),
                     plan.origin.operands};
    sizes.push_back(createDistance(builder, start, touched[dim].upper, 1, constants));
  }
  auto type = MemRefType::get(shape, plan.buffer->type().as<MemRefType>().elementType(), {},
                              memorySpaceAttr(builder.context(), options.fastMemorySpace));
  Attr alignment;
  if (options.packs) alignment = IntegerAttr::get(builder.context().i64Type(), kPackedAlignment);
  Value* fast = AllocOp::create(builder, type, sizes, {}, alignment)->result();
  fast->deriveName(plan.buffer, options.packs ? "packed" : "fast");
  return fast;
}

void redirectToFast(Operation& op, Value* fast, const StagingPlan& plan) {
  const VectorAccess* vector = op.as<VectorAccess>();
  Subscripted access = vector ? vector->lanes(op).start : op.as<AffineAccess>()->access(op, 0);
  if (isFirstElement(plan.origin) && plan.order.empty())
    return op.setOperand(access.bufferOperand, fast);
  redirectAccesses(op, access.buffer, fast,
                   [&](MapBuilder& maps, std::vector<AffineExpr>& element) {
                     subtractOrigin(maps, element, plan.origin);
                     reorderSubscripts(element, plan.order);
                   });
}

void reportStaging(const StagingPlan& plan, const Value* fast, Remarks& remarks) {
  const char* ways = !plan.written ? "in" : plan.copiesIn ? "in and out" : "out";
  remarks.done(plan.first->loc(), "staged {} in `{}` ({}), copied {}", plan.buffer->label(),
               fast->type(), plan.sizeInBytes ? counted(*plan.sizeInBytes, "byte") : "size unknown",
               ways);
}

void stageBuffer(StagingPlan plan, const AffineCopyOptions& options, ConstantPool& constants,
                 StagedCopies& staged) {
  clampBox(plan);
  Builder before = Builder::before(*plan.first);
  SubscriptBox touched = createTouchedBox(before, plan);
  Value* fast = createFastBuffer(before, plan, touched, options, constants);
  staged.buffers.push_back({plan.buffer, fast, plan.sizeInBytes});

  CopyNestWriter copies(plan.buffer, fast, plan.origin, options, constants, plan.order);
  if (plan.copiesIn)
    writeUnderGuard(before, plan.guardIn, [&](Builder& builder) {
      append(staged.copyNests, copies.write(builder, touched, CopyNestWriter::Direction::In));
    });
  for (Operation* op : plan.accesses) redirectToFast(*op, fast, plan);
  Builder after = Builder::after(*plan.last);
  if (plan.written)
    writeUnderGuard(after, plan.guardOut, [&](Builder& builder) {
      append(staged.copyNests,
             copies.write(builder, boxToCopyBack(plan, touched), CopyNestWriter::Direction::Out));
    });
  if (copies.tag()) DeallocOp::create(after, copies.tag());
  DeallocOp::create(after, fast);
}

}  // namespace

StagingPlans planStaging(Operation& first, Operation& last, const AffineCopyOptions& options,
                         PassContext& context, Value* onlyBuffer, const MemRefRegion* alsoStaged) {
  std::vector<Access> accesses = withoutRelying(
      context, [&] { return collectAccesses(context.memory(), first, last, Views::Keep); });
  // Quadratic in the buffers of one nest, as is the search for those that overlap.
  SmallVector<SameBaseAccesses> groups;
  for (const Access& access : accesses) {
    if (!isStageable(access) || memorySpaceOf(access.base) != options.slowMemorySpace) continue;
    if (!options.onlyLoads.empty() && !contains(options.onlyLoads, access.op)) continue;
    auto group = std::ranges::find_if(
        groups, [&](const SameBaseAccesses& known) { return known.front()->hasSameBase(access); });
    if (group == groups.end())
      groups.push_back({&access});
    else
      group->push_back(&access);
  }
  StagingPlans result;
  result.plans.reserve(groups.size());
  Budget budget;
  for (const SameBaseAccesses& group : groups) {
    if (onlyBuffer && std::ranges::count(group, onlyBuffer, &Access::base) == 0) continue;
    OrRefusal<StagingPlan> plan = Refusal();
    std::vector<Value*> assumed = context.memory().collectAssumptions([&] {
      plan = tryPlan(context, [&] {
        return planBuffer(first, last, group, accesses, alsoStaged, context, budget);
      });
    });
    // The lanes of a vector have to stay neighbours.
    auto movesVector = [](const Access* access) { return access->op->is<VectorAccess>(); };
    if (plan && options.packs && std::ranges::none_of(group, movesVector))
      plan->order = orderOfWalk(
          **std::ranges::max_element(
              group, {}, [](const Access* access) { return access->domain.loops.size(); }),
          options.packsAlong);
    if (plan)
      result.plans.emplace_back(std::move(*plan)).assumed = std::move(assumed);
    else
      result.refusals.push_back(std::move(plan.failure()));
  }
  return result;
}

StagedCopies commitStaging(Operation& root, Span<StagingPlan> plans,
                           const AffineCopyOptions& options, PassContext& context) {
  StagedCopies staged;
  ConstantPool constants;
  for (const StagingPlan& plan : plans) context.memory().assume(plan.assumed);
  commit(root, context, [&] {
    for (const StagingPlan& plan : plans) {
      stageBuffer(plan, options, constants, staged);
      if (context.remarks.wantsAll())
        reportStaging(plan, staged.buffers.back().fast, context.remarks);
    }
  });
  return staged;
}

}  // namespace minir
