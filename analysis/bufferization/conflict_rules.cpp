#include "analysis/bufferization/conflict_rules.h"

#include <algorithm>

#include "analysis/bufferization/slice_dependence.h"
#include "analysis/control_flow/region_graph.h"
#include "analysis/memory/effects.h"
#include "ir/interfaces/accesses.h"
#include "ir/interfaces/shaped.h"

namespace minir {
namespace {

// Undefined contents. Any elements will do for %e, even those that the insert leaves there:
//
//   %e = tensor.empty()
//   %u = tensor.insert %x into %e[%i]
//   tensor.extract %e[%i]
bool readsDefinedContents(const TensorOperand& operand) { return operand.needsContents(); }

// The order of two ops only says which runs first if no loop holds both and leaves out the
// definition. Here the second iteration reads what the first has written:
//
//   %t = ...
//   scf.for ... {                          or a cycle of branches
//     tensor.extract %t[%i]
//     tensor.insert %x into %t[%i]
//   }
bool canUseOpDominance(const LiveRange& range, const TensorOperand& write) {
  return !range.loop.overlaps(write.interval);
}

/// A loop hands its operands on when it starts. Any other op may read them until it ends.
Tick timeOfRead(const TensorOperand& read) {
  return read.op().is<RegionBranch>() && !read.access.reads ? read.interval.first
                                                            : read.interval.last;
}

/// If the op reads or writes just one element of the operand, the subscripts of that.
std::optional<ValueRange> elementSubscripts(const TensorOperand& operand) {
  const IndexedAccess* access = operand.op().as<IndexedAccess>();
  if (!access || access->accessed(operand.op()) != operand.use->get()) return std::nullopt;
  return access->indices(operand.op());
}

/// Whether no other tensor that is a root can have the same buffer.
bool ownsItsBuffer(const TensorNode& root) {
  return root.isAllocation() || root.origin == Origin::Argument;
}

/// Whether it is the destination of an insert in an `scf.forall.in_parallel`.
bool isSharedDest(const TensorOperand& operand) {
  return operand.access.writes &&
         operand.op().parentOp()->has(Trait::Terminator | Trait::NoTerminator);
}

/// Whether the buffer that `op` lets escape may still be in use when a loop around it starts over.
bool mayOutliveIteration(Operation& op) {
  auto holdsBuffers = [](Value* value) {
    return value->type().elementTypeOrSelf().is<MemRefType>();
  };
  auto isShaped = [](Value* value) { return value->type().is<ShapedType>(); };
  auto passesOn = [&](Operation& user) {
    return !user.isKnown() || user.has(Trait::Terminator) ||
           std::ranges::any_of(user.results(), isShaped) ||
           std::ranges::any_of(user.operands(), holdsBuffers);
  };
  for (Value* result : op.results())
    for (Use& use : result->uses())
      if (isShaped(result) && passesOn(*use.owner())) return true;
  return std::ranges::none_of(op.results(), isShaped);
}

}  // namespace

ConflictRules::ConflictRules(const TensorGraph& graph, const Places& places, Timeline& timeline,
                             OneShotAnalysisState& state)
    : places_(places), timeline_(timeline), state_(state) {
  for (const TensorOperand& operand : graph.operands()) addLiveRanges(operand);
}

// Live ranges.

void ConflictRules::addLiveRanges(const TensorOperand& operand) {
  Repetition repetition = repetitionAround(operand.op().block(), operand.tensor->value);
  Tick defined = operand.tensor->defined;
  auto add = [&](LiveRange::Kind kind, OpInterval interval) {
    liveRanges_.push_back({kind, &operand, interval, repetition.loop});
  };

  if (operand.access.escapes) {
    add(LiveRange::Kind::Escape, {defined + 1, timeline_.end()});
    if (OpInterval loop = loopThatReusesBuffer(operand);
        !loop.empty() && mayOutliveIteration(operand.op()))
      add(LiveRange::Kind::Carried, loop);
  } else if (isSharedDest(operand)) {
    // The rest of it belongs to other iterations, even if nothing reads it afterwards.
    add(LiveRange::Kind::Read, {defined + 1, timeline_.of(operand.op().parentOp()).last});
  } else if (readsDefinedContents(operand)) {
    add(LiveRange::Kind::Read, {defined + 1, std::max(timeOfRead(operand), repetition.loop.last)});
  } else if (operand.access.writes) {
    add(LiveRange::Kind::Scratch, operand.interval);
  }
  if (operand.needsDecision() && !repetition.parallelLoop.empty())
    add(LiveRange::Kind::Shared, repetition.parallelLoop);
}

/// The outermost loop around the op whose iterations may all see the same buffer.
OpInterval ConflictRules::loopThatReusesBuffer(const TensorOperand& operand) {
  const TensorNode& root = places_.rootOf(operand);
  return repetitionAround(operand.op().block(), ownsItsBuffer(root) ? root.value : nullptr).loop;
}

/// If `value` is null, all loops around the block count.
ConflictRules::Repetition ConflictRules::repetitionAround(Block* block, const Value* value) {
  Tick defined = value ? timeline_.definitionOf(value) : 0;
  Repetition repetition;
  for (Region* region = state_.getEnclosingRepetitiveRegion(block); region;
       region = state_.getNextEnclosingRepetitiveRegion(region)) {
    OpInterval loop = timeline_.of(region->parentOp());
    if (loop.first <= defined) break;
    repetition.loop = loop;
    if (mayRunInParallel(*region->parentOp())) repetition.parallelLoop = loop;
  }

  for (const BranchCycle* cycle = timeline_.cycleAround(block); cycle; cycle = cycle->outer) {
    bool mayAvoidDefinition = defined < cycle->interval.first ||
                              (cycle->hidesCycles && cycle->region == value->parentRegion() &&
                               block != value->parentBlock());
    if (!mayAvoidDefinition) break;
    if (repetition.loop.empty() || cycle->interval.first < repetition.loop.first)
      repetition.loop = cycle->interval;
  }
  return repetition;
}

// Finding a conflict: first whether the write comes at a bad time, then whether it hits the
// elements.

std::optional<BufferConflict> ConflictRules::findConflict(const LiveRange& range,
                                                          const TensorOperand& write) {
  // Parallel inserts into one shared tensor add up, but two such tensors need a buffer each.
  const TensorOperand& other = *range.operand;
  if (isSharedDest(other) && isSharedDest(write) && other.op().block() == write.op().block()) {
    if (other.tensor == write.tensor || haveSeparateBuffers(range, write) ||
        touchDisjointSlices(other, write))
      return std::nullopt;
    return BufferConflict{BufferConflict::Kind::TwoWrites, other.tensor->value, write.use,
                          other.use};
  }
  std::optional<BufferConflict::Kind> kind = clashInTime(range, write);
  if (!kind || isExcused(range, write, *kind)) return std::nullopt;
  return BufferConflict{*kind, range.operand->tensor->value, write.use, range.operand->use};
}

/// Whether the write can happen within the live range, and if so what kind of conflict that is.
std::optional<BufferConflict::Kind> ConflictRules::clashInTime(const LiveRange& range,
                                                               const TensorOperand& write) {
  const TensorOperand& read = *range.operand;
  if (range.kind != LiveRange::Kind::Read && range.kind != LiveRange::Kind::Escape) {
    if (!range.interval.overlaps(write.interval)) return std::nullopt;
    if (range.kind == LiveRange::Kind::Shared) return BufferConflict::Kind::ParallelWrites;
    if (range.kind == LiveRange::Kind::Carried) return BufferConflict::Kind::EscapedBuffer;
    if (&read == &write || isCopiedBeforeTheOp(read, write)) return std::nullopt;
    return BufferConflict::Kind::TwoWrites;
  }
  if (write.interval.last <= read.tensor->defined) return std::nullopt;

  // An op may write the operand that it reads: that is what working in place means.
  bool isApart = &read == &write || isCopiedBeforeTheOp(read, write) ||
                 (read.op().block() != write.op().block() &&
                  insideMutuallyExclusiveRegions(read.op(), write.op()));
  if (!isApart && !readHappensFirst(read, write)) return BufferConflict::Kind::ReadAfterWrite;
  if (!canUseOpDominance(range, write)) return BufferConflict::Kind::ReadInNextIteration;
  if (!isApart && range.kind == LiveRange::Kind::Escape) return BufferConflict::Kind::EscapedBuffer;
  return std::nullopt;
}

/// Whether the write, though it is within the live range, leaves the live elements alone.
bool ConflictRules::isExcused(const LiveRange& range, const TensorOperand& write,
                              BufferConflict::Kind kind) {
  const TensorOperand& read = *range.operand;
  if (haveSeparateBuffers(range, write)) return true;
  if (range.kind == LiveRange::Kind::Shared) return neverMeetInAnyIteration(range, write, false);
  if (range.kind != LiveRange::Kind::Read) return false;
  bool mayMeetInOneIteration =
      kind == BufferConflict::Kind::ReadAfterWrite && !isElementwiseAccess(read, write);
  if (!mayMeetInOneIteration && canUseOpDominance(range, write)) return true;
  return copiesOntoItself(read, write) || writesSliceThatIsReplaced(read, write) ||
         touchDisjointSlices(read, write) ||
         neverMeetInAnyIteration(range, write, mayMeetInOneIteration);
}

bool ConflictRules::mayWriteReadOnly(const TensorOperand& write) const {
  const TensorNode& root = places_.rootOf(write);
  return root.isReadOnly || !ownsItsBuffer(root);
}

// Rules about time.

// The read is over before the write starts, or no branches lead from the write to the read except
// through the definition, which then makes a new %t:
//
//   ^head(%t):  cf.cond_br %more, ^body, ^exit
//   ^body:      %u = tensor.insert %x into %t[%i]
//               cf.br ^head(%u)
//   ^exit:      return %t
bool ConflictRules::readHappensFirst(const TensorOperand& read, const TensorOperand& write) {
  Tick start = write.interval.first;
  Block* defining = read.tensor->value->parentBlock();
  if (timeline_.of(defining->parentOp()).last < start) return true;
  Block* reading = read.op().block();
  Block* writing = write.op().block();
  auto holdsWrite = [&](OpInterval interval) {
    return interval.first < start && start < interval.last;
  };
  while (!holdsWrite(timeline_.of(reading->parentOp()))) reading = reading->parentOp()->block();
  while (writing->parentOp() != reading->parentOp()) writing = writing->parentOp()->block();
  if (reading == writing || reading->region() != writing->region()) return timeOfRead(read) < start;
  return !timeline_.reaches(writing, reading, defining);
}

// Once one operand is copied, which happens before the op starts, the other may be in place:
//
//   func.call @overwrite_both(%t, %t)
bool ConflictRules::isCopiedBeforeTheOp(const TensorOperand& read,
                                        const TensorOperand& write) const {
  return &read.op() == &write.op() && !state_.isInPlace(*read.use);
}

// Rules about space.

// An alias set says "may". %a and %b are in one because of the select, but are never one buffer:
//
//   %a = tensor.from_elements ...
//   %b = linalg.fill outs(%empty)
//   arith.select %flag, %a, %b
//
// Nor can a tensor be in a buffer that was allocated after it was defined.
bool ConflictRules::haveSeparateBuffers(const LiveRange& range, const TensorOperand& write) const {
  const TensorNode& live = places_.rootOf(*range.operand);
  const TensorNode& written = places_.rootOf(write);
  if (&live == &written || !ownsItsBuffer(written)) return false;
  if (ownsItsBuffer(live)) return true;
  return range.kind != LiveRange::Kind::Escape && range.kind != LiveRange::Kind::Carried &&
         range.operand->tensor->defined < written.defined;
}

//   %high = tensor.extract_slice %t[2] [2] [1]
//   %u = tensor.insert_slice %x into %t[0] [2] [1]
//   tensor.extract %high[%i]
bool ConflictRules::touchDisjointSlices(const TensorOperand& read,
                                        const TensorOperand& write) const {
  // An op that writes a slice needs the rest.
  Place needed = read.access.writes ? places_.of(*read.tensor) : places_.touchedBy(read);
  return overlapOf(needed, places_.touchedBy(write)) == Overlap::Disjoint;
}

// The same with offsets that are computed. Each loop that holds both ops, but not the definition of
// the tensor, is one question to slice_dependence.h:
//
//   scf.for %i = 0 to %n step 4 iter_args(%acc = %t) {
//     tensor.extract_slice %t[%i] [4] [1]                  earlier iterations wrote only below %i
//     tensor.insert_slice %x into %acc[%i] [4] [1]
//   }
bool ConflictRules::neverMeetInAnyIteration(const LiveRange& range, const TensorOperand& write,
                                            bool mayMeetInOneIteration) {
  const TensorOperand& read = *range.operand;
  Place needed = read.access.writes ? places_.of(*read.tensor) : places_.touchedBy(read);
  Place changed = places_.touchedBy(write);
  std::optional<ValueRange> readAt = read.access.writes ? std::nullopt : elementSubscripts(read);
  std::optional<ValueRange> writtenAt = elementSubscripts(write);
  if (needed.root != changed.root || (!needed.slicer && !readAt) || (!changed.slicer && !writtenAt))
    return false;
  if (!hasComputedPosition(needed, readAt) && !hasComputedPosition(changed, writtenAt))
    return false;
  // In a cycle of branches, nothing says which values two ops see alike.
  if (timeline_.cycleAround(read.op().block()) || timeline_.cycleAround(write.op().block()))
    return false;

  budget_.topUp();
  TouchedElements reads(read.op(), needed, readAt);
  TouchedElements writes(write.op(), changed, writtenAt);
  if (mayMeetInOneIteration && reads.mayMeet(writes, nullptr, budget_)) return false;
  for (Region* region = state_.getEnclosingRepetitiveRegion(&read.op()); region;
       region = state_.getNextEnclosingRepetitiveRegion(region)) {
    Operation& loop = *region->parentOp();
    if (timeline_.of(&loop).first <= read.tensor->defined) break;
    bool counts = range.kind == LiveRange::Kind::Read || mayRunInParallel(loop);
    if (counts && timeline_.of(&loop).overlaps(write.interval) &&
        reads.mayMeet(writes, &loop, budget_))
      return false;
  }
  return true;
}

// The first half of a matching pair. The fill spoils only what the insert_slice does not need:
//
//   %old = tensor.extract_slice %t[%i] [8] [1]
//   %new = linalg.fill outs(%old)
//   tensor.insert_slice %new into %t[%i] [8] [1]
bool ConflictRules::writesSliceThatIsReplaced(const TensorOperand& read,
                                              const TensorOperand& write) {
  if (!read.access.isSliced || !read.access.writes || read.access.reads) return false;
  Overlap overlap = overlapOf(places_.touchedBy(write), places_.touchedBy(read));
  return (overlap == Overlap::Same || overlap == Overlap::Inside) && hasStableSlice(read);
}

/// `%t[%i]` at the write is not `%t[%i]` at the read if a loop changes %i and keeps %t.
bool ConflictRules::hasStableSlice(const TensorOperand& read) {
  Value* whole = read.tensor->value;
  auto isStable = [&](const MixedIndex& index) {
    if (index.constant() || timeline_.definitionOf(index.value) <= read.tensor->defined)
      return true;
    return repetitionAround(index.value->parentBlock(), whole).loop.empty();
  };
  Slice slice = read.op().as<Sliced>()->slice(read.op());
  return std::ranges::all_of(slice.offsets, isStable) &&
         std::ranges::all_of(slice.sizes, isStable) && std::ranges::all_of(slice.strides, isStable);
}

// The second half. If %new is in the buffer of %t at all, it is where it is about to be put, and so
// the insert_slice above changes none of its elements.
bool ConflictRules::copiesOntoItself(const TensorOperand& read, const TensorOperand& write) const {
  return write.copiedFrom && write.copiedFrom->tensor == read.tensor &&
         overlapOf(places_.of(*read.tensor), places_.touchedBy(write)) == Overlap::Same;
}

// Each element is read just before it is replaced, and not again:
//
//   linalg.generic {indexing_maps = [#identity, #identity]} ins(%t) outs(%t)
//
// So it is too for the copy of a single element, wherever that lies.
bool ConflictRules::isElementwiseAccess(const TensorOperand& read,
                                        const TensorOperand& write) const {
  if (write.copiedFrom == &read && read.tensor->value->type().as<ShapedType>().numElements() == 1)
    return true;
  return &read.op() == &write.op() && !read.access.writes &&
         write.model->isElementwise(*read.use, *write.use) &&
         overlapOf(places_.of(*read.tensor), places_.of(*write.tensor)) == Overlap::Same;
}

}  // namespace minir
