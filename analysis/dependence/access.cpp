#include "analysis/dependence/access.h"

#include <algorithm>
#include <utility>

#include "analysis/dependence/lane_elements.h"
#include "analysis/memory/transfers.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/memref_views.h"
#include "ir/interfaces/accesses.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/structured.h"

namespace minir {
namespace {

using Subscripts = std::vector<LinearExpr>;

/// A longer chain of views ends at a view, which the model of memory still knows.
constexpr unsigned kLongestViewChain = 64;

MemRefType memRefTypeOf(const Value* memref) { return memref->type().as<MemRefType>(); }

// Views. Each turns subscripts of the view into those of its source.

Subscripts throughSlice(AffineSystem& system, Operation& view, const Subscripts& element) {
  Slice slice = view.as<Sliced>()->slice(view);
  SmallVector<bool> dropped = view.as<Sliced>()->droppedDims(view);
  Subscripts result;
  for (size_t dim = 0, kept = 0; dim < dropped.size(); ++dim) {
    result.push_back(system.exprOf(slice.offsets[dim]));
    if (!dropped[dim])
      result.back() +=
          system.binary(NodeKind::Mul, element[kept++], system.exprOf(slice.strides[dim]));
  }
  return result;
}

Subscripts throughExpansion(AffineSystem& system, Operation& view, const Subscripts& element) {
  MixedList sizes = view.as<Reshape>()->outputSizes(view);
  return mapToVector(view.as<Reshape>()->groups(view), [&](const std::vector<unsigned>& group) {
    LinearExpr linear = element[group.front()];
    for (unsigned dim : Span<unsigned>(group).dropFront()) {
      // Without its bounds, [0, 4] of a 4-wide expansion would be the same element as [1, 0].
      LinearExpr size = system.exprOf(sizes[dim]);
      system.set.addLessEqual(0, element[dim]);
      system.set.addLess(element[dim], size);
      linear = system.binary(NodeKind::Mul, linear, size) + element[dim];
    }
    return linear;
  });
}

std::optional<Subscripts> throughCollapse(AffineSystem& system, Operation& view, Value* source,
                                          const Subscripts& element) {
  Reassociation groups = view.as<Reshape>()->groups(view);
  Subscripts result(memRefTypeOf(source).rank());
  for (size_t index = 0; index < groups.size(); ++index) {
    LinearExpr rest = element[index];
    for (unsigned dim = groups[index].back(); dim > groups[index].front(); --dim) {
      std::optional<MixedIndex> size = knownSize(source, dim);
      if (!size || size->constant() <= 0) return std::nullopt;
      result[dim] = system.set.mod(rest, *size->constant());
      rest = system.set.floorDiv(rest, *size->constant());
    }
    result[groups[index].front()] = rest;
  }
  return result;
}

LinearExpr substituteSubscripts(AffineSystem& system, AffineExpr expr, const Subscripts& element) {
  if (!expr.isBinary()) return expr.isConstant() ? expr.value() : element[expr.position()];
  LinearExpr lhs = substituteSubscripts(system, expr.lhs(), element);
  return system.binary(expr.kind(), lhs, substituteSubscripts(system, expr.rhs(), element));
}

/// Moves `access.base` from a view to what it looks at. Returns false if it stays.
bool seeThroughView(Access& access) {
  Operation* view = access.base->definingOp();
  if (!view || !view->is<ViewLike>()) return false;
  ViewSubscripts meaning = view->as<ViewLike>()->subscripts(*view);
  if (meaning == ViewSubscripts::Unknown) return false;
  Value* source = view->as<ViewLike>()->viewSource(*view);
  MemRefType sourceType = memRefTypeOf(source);
  if (access.element) {
    AffineSystem& system = access.domain.system;
    std::optional<Subscripts> element;
    if (view->is<Sliced>())
      element = throughSlice(system, *view, *access.element);
    else if (view->is<Reshape>() && view->as<Reshape>()->isExpanding(*view))
      element = throughExpansion(system, *view, *access.element);
    else if (view->is<Reshape>())
      element = throughCollapse(system, *view, source, *access.element);
    else if (std::optional<AffineMap> map = subscriptsInSource(*view))
      element = mapToVector(map->results(), [&](AffineExpr expr) {
        return substituteSubscripts(system, expr, *access.element);
      });
    else if (meaning == ViewSubscripts::Same &&
             (!sourceType.hasRank() || sourceType.rank() == access.element->size()))
      element = access.element;
    if (!element) return false;
    access.element = std::move(element);
  }
  access.base = source;
  return true;
}

// The elements that one op touches.

/// Any element of `memref`, as new variables.
std::optional<Subscripts> anyElement(Access& access, Value* memref) {
  if (!memRefTypeOf(memref) || !memRefTypeOf(memref).hasRank()) return std::nullopt;
  AffineSystem& system = access.domain.system;
  Subscripts element;
  for (unsigned dim = 0; dim < memRefTypeOf(memref).rank(); ++dim) {
    element.push_back(LinearExpr::of(system.set.addVariable()));
    system.set.addLessEqual(0, element.back());
    if (std::optional<MixedIndex> size = knownSize(memref, dim))
      system.set.addLess(element.back(), system.exprOf(*size));
    else
      access.domain.isConditional = true;
  }
  return element;
}

/// A memref with subscripts, in either of the two notations.
struct WrittenElement {
  WrittenElement(Subscripted at) : memref(at.buffer), map(at.map), operands(at.operands) {}
  WrittenElement(IndexedBuffer at) : memref(at.buffer), operands(at.indices) {}

  Subscripts flatten(AffineSystem& system) const {
    if (map) return system.flatten(map, operands);
    return mapToVector(operands, [&](Value* index) { return system.exprOf(index); });
  }

  Value* memref;
  AffineMap map;
  ValueRange operands;
};

struct DmaTransfer {
  WrittenElement source, target, tag;
  Value* count;
  ValueRange strides;

  static std::optional<DmaTransfer> of(Operation& op) {
    if (auto dma = op.as<DmaStartOp>())
      return DmaTransfer{dma.source(), dma.target(), dma.tag(), dma.numElements(), dma.strides()};
    if (auto dma = op.as<AffineDmaStartOp>())
      return DmaTransfer{dma.source(), dma.destination(), dma.tag(), dma.count(),
                         dma.afterTag().dropFront()};
    return std::nullopt;
  }
};

int64_t dmaSpaceOf(const Value* memref) {
  auto space = memRefTypeOf(memref).memorySpace().as<IntegerAttr>();
  return space ? space.value() : 0;
}

/// The elements that follow `start` in row-major order, as far as a transfer reaches.
std::optional<Subscripts> transferredElement(Access& access, const DmaTransfer& transfer,
                                             const WrittenElement& start) {
  MemRefType type = memRefTypeOf(start.memref);
  // A transfer from a view that has gaps may run on into those.
  if (type.layout()) return std::nullopt;
  AffineSystem& system = access.domain.system;
  std::optional<Subscripts> element = anyElement(access, start.memref);
  Subscripts first = start.flatten(system);
  LinearExpr offset;
  for (unsigned dim = 0; dim < type.rank(); ++dim) {
    if (dim > 0 && type.isDynamicDim(dim)) return std::nullopt;
    offset = offset * (dim > 0 ? type.shape()[dim] : 0) + (*element)[dim] - first[dim];
  }
  system.set.addLessEqual(0, offset);
  // The strides are for the side in the lower memory space; the other side is dense.
  Value* other = &start == &transfer.source ? transfer.target.memref : transfer.source.memref;
  if (!transfer.strides.empty() && dmaSpaceOf(start.memref) <= dmaSpaceOf(other)) {
    std::optional<int64_t> stride = constantInteger(transfer.strides[0]);
    std::optional<int64_t> run = constantInteger(transfer.strides[1]);
    if (run <= 0 || stride < run || dmaSpaceOf(start.memref) == dmaSpaceOf(other))
      return std::nullopt;
    LinearExpr inRun = system.set.mod(offset, *stride);
    system.set.addLess(inRun, *run);
    offset = system.set.floorDiv(offset, *stride) * *run + inRun;
  }
  system.set.addLess(offset, system.exprOf(transfer.count));
  return element;
}

std::optional<Subscripts> touchedElement(Access& access) {
  Operation& op = *access.op;
  AffineSystem& system = access.domain.system;
  if (const AffineAccess* affine = op.as<AffineAccess>(); affine && affine->numAccesses() == 1)
    if (Subscripted at = affine->access(op, 0); at.buffer == access.memref)
      return WrittenElement(at).flatten(system);
  if (const IndexedAccess* indexed = op.as<IndexedAccess>())
    if (indexed->accessed(op) == access.memref)
      return mapToVector(indexed->indices(op),
                         [&](Value* index) { return system.subscriptOf(index, op); });
  if (const VectorAccess* vector = op.as<VectorAccess>()) return laneElement(access, *vector);
  // A callee may reach beyond the view that it is given.
  if (!op.is<MemoryEffects>()) return std::nullopt;
  const Structured* structured = op.as<Structured>();
  bool touchesAll = structured ? std::ranges::all_of(structured->indexingMaps(op),
                                                     &AffineMap::isProjectedPermutation)
                               : op.is<CopyOp>();
  access.isPartial = !touchesAll;
  // An empty dimension of another operand keeps a structured op from running at all.
  if (structured)
    for (Value* operand : op.operands())
      if (auto shaped = operand->type().as<ShapedType>())
        access.domain.isConditional |= shaped.numElements() <= 0;
  return anyElement(access, access.memref);
}

class AccessCollector {
 public:
  AccessCollector(MemoryModel& memory, Views views) : memory_(memory), views_(views) {
    accesses.reserve(8);
  }

  void visit(Operation& op, const Domain& domain) {
    if (!op.has(Trait::NoMemoryEffects)) addOwnAccesses(op, domain);
    for (Region& region : op.regions()) {
      if (region.empty()) continue;
      // A truncated domain no longer changes, and is too large to copy at each further level.
      std::optional<Domain> inner;
      if (!domain.isTruncated) inner.emplace(domain).enter(region);
      for (Block& block : region.blocks())
        for (Operation& nested : block.ops()) visit(nested, inner ? *inner : domain);
    }
  }

  std::vector<Access> accesses;

 private:
  void addOwnAccesses(Operation& op, const Domain& domain) {
    size_t first = accesses.size();
    if (std::optional<DmaTransfer> transfer = DmaTransfer::of(op)) {
      addTransfer(op, domain, *transfer);
      addTag(op, domain, transfer->tag);
    } else if (auto wait = op.as<DmaWaitOp>()) {
      addWait(op, domain, wait.tag());
    } else if (auto affineWait = op.as<AffineDmaWaitOp>()) {
      addWait(op, domain, affineWait.tag());
    } else {
      for (const BufferEffect& effect : memory_.effectsOf(op)) addEffect(effect, domain, first);
    }
    for (size_t index = first; index < accesses.size(); ++index) {
      Access& access = accesses[index];
      if (domain.isTruncated) access.element.reset();
      unsigned length = 0;
      while (views_ == Views::SeeThrough && access.base && ++length <= kLongestViewChain)
        if (!seeThroughView(access)) break;
      access.baseMayOverlapItself = access.element && memory_.mayOverlapItself(access.base);
    }
  }

  Access& add(Operation& op, const Domain& domain, bool isWrite, Value* memref, BufferSet buffers) {
    return accesses.emplace_back(Access{&op, isWrite, memref, memref, std::move(buffers), domain});
  }

  void addEffect(const BufferEffect& effect, const Domain& domain, size_t firstOfOp) {
    if (effect.kind == EffectKind::Allocate ||
        contains(memory_.takenAsPrivate, effect.buffer.value()))
      return;
    bool isWrite = effect.kind != EffectKind::Read;
    Value* memref = effect.memref;
    // A callee may also reach a buffer through a memref that is stored in its argument.
    if (memref && effect.op->is<CallLike>() && !memory_.buffersOf(memref).covers(effect.buffer))
      memref = nullptr;
    for (size_t index = firstOfOp; index < accesses.size() && memref; ++index) {
      Access& known = accesses[index];
      if (known.memref != memref || known.isWrite != isWrite) continue;
      known.buffers.insert(effect.buffer);
      if (effect.kind == EffectKind::Free) known.element.reset();
      return;
    }
    Access& access = add(*effect.op, domain, isWrite, memref, effect.buffer);
    if (memref && effect.kind != EffectKind::Free) access.element = touchedElement(access);
  }

  void addTag(Operation& op, const Domain& domain, const WrittenElement& tag) {
    Access& access = add(op, domain, /*isWrite=*/true, tag.memref, memory_.buffersOf(tag.memref));
    access.element = tag.flatten(access.domain.system);
  }

  void addTransfer(Operation& op, const Domain& domain, const DmaTransfer& transfer) {
    for (const WrittenElement* side : {&transfer.source, &transfer.target}) {
      Access& access =
          add(op, domain, side == &transfer.target, side->memref, memory_.buffersOf(side->memref));
      access.element = transferredElement(access, transfer, *side);
    }
  }

  // A transfer goes on until it is waited for, so the wait repeats its accesses. Otherwise a load
  // of the target could move above the wait.
  void addWait(Operation& wait, const Domain& domain, const WrittenElement& tag) {
    addTag(wait, domain, tag);
    EndedTransfers ended = memory_.transfers(wait.context()).endedBy(wait);
    for (Operation* start : ended.starts) addTransfer(wait, domain, *DmaTransfer::of(*start));
    for (Buffer buffer : ended.read) add(wait, domain, /*isWrite=*/false, nullptr, buffer);
    for (Buffer buffer : ended.written) add(wait, domain, /*isWrite=*/true, nullptr, buffer);
  }

  MemoryModel& memory_;
  Views views_;
};

}  // namespace

bool Access::hasSameBase(const Access& other) const {
  if (!base || !other.base) return false;
  return base == other.base ||
         (base->definedBy<GlobalReference>() && other.base->definedBy<GlobalReference>() &&
          buffers.front().is(BufferKind::Global) && buffers.front() == other.buffers.front());
}

unsigned Access::numCommonLoops(const Access& other) const {
  return std::ranges::mismatch(domain.loops, other.domain.loops, {}, &DomainLoop::op,
                               &DomainLoop::op)
             .in1 -
         domain.loops.begin();
}

std::string Access::bufferLabel() const {
  return base && !base->definedBy<GlobalReference>() ? base->label() : buffers.front().label();
}

bool mayShareBuffer(MemoryModel& memory, const BufferSet& a, const BufferSet& b) {
  for (Buffer mine : a)
    for (Buffer theirs : b)
      if (memory.mayOverlap(mine, theirs)) return true;
  return false;
}

std::vector<Access> collectAccesses(MemoryModel& memory, Operation& first, Operation& last,
                                    Views views) {
  AccessCollector collector(memory, views);
  Domain domain = Domain::around(first);
  for (Operation* op = &first; op != last.next(); op = op->next()) collector.visit(*op, domain);
  return std::move(collector.accesses);
}

std::vector<Access> collectAccessesIn(MemoryModel& memory, Operation& nest, Operation& op) {
  std::vector<Region*> regions;
  for (Operation* inner = &op; inner != &nest; inner = inner->parentOp())
    regions.push_back(inner->parentRegion());
  Domain domain = Domain::around(nest);
  for (size_t index = regions.size(); index-- > 0;) domain.enter(*regions[index]);
  AccessCollector collector(memory, Views::SeeThrough);
  collector.visit(op, domain);
  return std::move(collector.accesses);
}

}  // namespace minir
