#include "analysis/bufferization/conflict_rules.h"

#include <algorithm>

#include "analysis/control_flow/region_graph.h"
#include "analysis/memory/effects.h"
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
bool canUseOpDominance(const Claim& claim, const TensorOperand& write) {
  return !claim.loop.overlaps(write.period);
}

/// A loop hands its operands on when it starts. Any other op may read them until it ends.
Tick timeOfRead(const TensorOperand& read) {
  return read.op().is<RegionBranch>() && !read.access.reads ? read.period.first : read.period.last;
}

/// Whether no other tensor that is a root can have the same buffer.
bool ownsItsBuffer(const TensorNode& root) {
  return root.isAllocation() || root.origin == Origin::Argument;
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
  for (const TensorOperand& operand : graph.operands()) addClaims(operand);
}

// Claims.

void ConflictRules::addClaims(const TensorOperand& operand) {
  Repetition repetition = repetitionAround(operand.op().block(), operand.tensor->value);
  Tick defined = operand.tensor->defined;
  auto add = [&](Claim::Kind kind, Period period) {
    claims_.push_back({kind, &operand, period, repetition.loop});
  };

  if (operand.access.escapes) {
    add(Claim::Kind::Escape, {defined + 1, timeline_.end()});
    if (Period loop = loopThatReusesBuffer(operand);
        !loop.empty() && mayOutliveIteration(operand.op()))
      add(Claim::Kind::Carried, loop);
  } else if (readsDefinedContents(operand)) {
    add(Claim::Kind::Read, {defined + 1, std::max(timeOfRead(operand), repetition.loop.last)});
  } else if (operand.access.writes) {
    add(Claim::Kind::Scratch, operand.period);
  }
  if (operand.needsDecision() && !repetition.parallelLoop.empty())
    add(Claim::Kind::Shared, repetition.parallelLoop);
}

/// The outermost loop around the op whose iterations may all see the same buffer.
Period ConflictRules::loopThatReusesBuffer(const TensorOperand& operand) {
  const TensorNode& root = places_.rootOf(operand);
  return repetitionAround(operand.op().block(), ownsItsBuffer(root) ? root.value : nullptr).loop;
}

/// With no value, all loops count.
ConflictRules::Repetition ConflictRules::repetitionAround(Block* block, const Value* value) {
  Tick defined = value ? timeline_.definitionOf(value) : 0;
  Repetition repetition;
  for (Region* region = state_.getEnclosingRepetitiveRegion(block); region;
       region = state_.getNextEnclosingRepetitiveRegion(region)) {
    Period loop = timeline_.of(region->parentOp());
    if (loop.first <= defined) break;
    repetition.loop = loop;
    if (mayRunInParallel(*region->parentOp())) repetition.parallelLoop = loop;
  }

  for (const BranchCycle* cycle = timeline_.cycleAround(block); cycle; cycle = cycle->outer) {
    bool mayAvoidDefinition = defined < cycle->period.first ||
                              (cycle->hidesCycles && cycle->region == value->parentRegion() &&
                               block != value->parentBlock());
    if (!mayAvoidDefinition) break;
    if (repetition.loop.empty() || cycle->period.first < repetition.loop.first)
      repetition.loop = cycle->period;
  }
  return repetition;
}

// The verdict.

std::optional<BufferConflict> ConflictRules::findConflict(const Claim& claim,
                                                          const TensorOperand& write) {
  std::optional<BufferConflict::Kind> kind = clashInTime(claim, write);
  if (!kind || isExcused(claim, write, *kind)) return std::nullopt;
  return BufferConflict{*kind, claim.operand->tensor->value, write.use, claim.operand->use};
}

/// Whether the write can happen while the claim holds, and how.
std::optional<BufferConflict::Kind> ConflictRules::clashInTime(const Claim& claim,
                                                               const TensorOperand& write) {
  const TensorOperand& read = *claim.operand;
  if (claim.kind != Claim::Kind::Read && claim.kind != Claim::Kind::Escape) {
    if (!claim.period.overlaps(write.period)) return std::nullopt;
    if (claim.kind == Claim::Kind::Shared) return BufferConflict::Kind::ParallelWrites;
    if (claim.kind == Claim::Kind::Carried) return BufferConflict::Kind::EscapedBuffer;
    if (&read == &write || isCopiedBeforeTheOp(read, write)) return std::nullopt;
    return BufferConflict::Kind::TwoWrites;
  }
  if (write.period.last <= read.tensor->defined) return std::nullopt;

  // An op may write the operand that it reads: that is what working in place means.
  bool isApart = &read == &write || isCopiedBeforeTheOp(read, write) ||
                 (read.op().block() != write.op().block() &&
                  insideMutuallyExclusiveRegions(read.op(), write.op()));
  if (!isApart && !readHappensFirst(read, write)) return BufferConflict::Kind::ReadAfterWrite;
  if (!canUseOpDominance(claim, write)) return BufferConflict::Kind::ReadInNextIteration;
  if (!isApart && claim.kind == Claim::Kind::Escape) return BufferConflict::Kind::EscapedBuffer;
  return std::nullopt;
}

/// Whether the write, though it can happen then, leaves alone the elements that are claimed.
bool ConflictRules::isExcused(const Claim& claim, const TensorOperand& write,
                              BufferConflict::Kind kind) {
  const TensorOperand& read = *claim.operand;
  if (haveSeparateBuffers(claim, write)) return true;
  if (claim.kind != Claim::Kind::Read) return false;
  if (kind == BufferConflict::Kind::ReadAfterWrite && isElementwiseAccess(read, write) &&
      canUseOpDominance(claim, write))
    return true;
  return copiesOntoItself(read, write) || writesSliceThatIsReplaced(read, write) ||
         touchDisjointSlices(read, write);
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
  Tick start = write.period.first;
  Block* defining = read.tensor->value->parentBlock();
  if (timeline_.of(defining->parentOp()).last < start) return true;
  Block* reading = read.op().block();
  Block* writing = write.op().block();
  auto holdsWrite = [&](Period period) { return period.first < start && start < period.last; };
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
bool ConflictRules::haveSeparateBuffers(const Claim& claim, const TensorOperand& write) const {
  const TensorNode& claimed = places_.rootOf(*claim.operand);
  const TensorNode& written = places_.rootOf(write);
  if (&claimed == &written || !ownsItsBuffer(written)) return false;
  if (ownsItsBuffer(claimed)) return true;
  return claim.kind != Claim::Kind::Escape && claim.kind != Claim::Kind::Carried &&
         claim.operand->tensor->defined < written.defined;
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
bool ConflictRules::isElementwiseAccess(const TensorOperand& read,
                                        const TensorOperand& write) const {
  return &read.op() == &write.op() && !read.access.writes &&
         write.model->isElementwise(*read.use, *write.use) &&
         overlapOf(places_.of(*read.tensor), places_.of(*write.tensor)) == Overlap::Same;
}

}  // namespace minir
