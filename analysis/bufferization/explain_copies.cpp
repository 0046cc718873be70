// The copies of a plan in words, with the places in the source that call for them.
//
//   line 4: copy of %t (16 bytes) for tensor.insert: its old elements are read after the write
//     line 2: %t is defined here
//     line 4: its buffer would be overwritten here
//     line 5: and %t is read again here
//     help: moving the read on line 5 above line 4 would avoid the copy
#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "analysis/bufferization/one_shot_analysis.h"
#include "ir/context.h"
#include "ir/dominance.h"

namespace minir {
namespace {

constexpr size_t kDefinitionsShown = 3;

std::string_view summaryOfConflict(const BufferConflict& conflict) {
  switch (conflict.kind) {
    case BufferConflict::Kind::ReadAfterWrite:
      return conflict.read->owner() == conflict.write->owner()
                 ? "one op would both read and overwrite the buffer"
                 : "the old elements are read after a write";
    case BufferConflict::Kind::ReadInNextIteration:
      return "the next iteration needs the old elements";
    case BufferConflict::Kind::EscapedBuffer:
      return "the buffer has been handed out, and may still be in use";
    case BufferConflict::Kind::TwoWrites: return "two writes would share the buffer";
    case BufferConflict::Kind::ParallelWrites: return "parallel iterations would share the buffer";
    case BufferConflict::Kind::ReadOnly: break;
  }
  return "a read-only buffer would be written";
}

std::string describeLaterUse(const BufferConflict& conflict) {
  std::string value = conflict.value->label();
  switch (conflict.kind) {
    case BufferConflict::Kind::ReadInNextIteration:
      return fmt::format("and {} is read again here, in the next iteration", value);
    case BufferConflict::Kind::EscapedBuffer:
      return fmt::format("after the buffer of {} was handed out here", value);
    case BufferConflict::Kind::TwoWrites:
      return fmt::format("while this op is writing to {} as well", value);
    case BufferConflict::Kind::ParallelWrites:
      return fmt::format("while other iterations use {} here", value);
    default: return fmt::format("and {} is read again here", value);
  }
}

std::string reasonFor(const BufferCopy& copy, const OneShotAnalysisState& state) {
  switch (copy.reason) {
    case CopyReason::Conflict: return std::string(summaryOfConflict(copy.conflict));
    case CopyReason::Layout:
      return fmt::format("it cannot take a `{}`", state.bufferType(copy.operand->get()));
    case CopyReason::Requested: return "`copy-before-write` asks for it";
    case CopyReason::Inherent: break;
  }
  return "the op puts these elements into another buffer";
}

/// "" unless the conflict would go away if its read came just before its write.
std::string suggestMovingRead(const BufferConflict& conflict, OneShotAnalysisState& state,
                              DominanceInfo& dominance) {
  if (conflict.kind != BufferConflict::Kind::ReadAfterWrite || !conflict.isOnlyOne) return {};
  Operation& reader = *conflict.read->owner();
  Operation* writer = reader.block()->ancestorOf(conflict.write->owner());
  if (!writer || writer == &reader || !writer->isBefore(&reader)) return {};
  // Moving an op that makes a tensor, or does more than read, could cause another conflict.
  if (!reader.has(Trait::NoMemoryEffects) || reader.has(Trait::Terminator) ||
      reader.numRegions() > 0 || std::ranges::any_of(reader.results(), isTensor))
    return {};
  auto isAvailable = [&](Value* operand) { return dominance.properlyDominates(operand, writer); };
  if (state.isOpaque(reader) || !std::ranges::all_of(reader.operands(), isAvailable)) return {};
  const Sources& sources = reader.context().sources();
  return fmt::format("moving the read on line {} above line {} would avoid the copy",
                     sources.line(reader.loc()), sources.line(writer->loc()));
}

std::string describeBufferSize(MemRefType type) {
  if (std::optional<int64_t> bytes = totalSizeInBytes(type)) return counted(*bytes, "byte");
  return fmt::format("{} each for a dynamic number of elements",
                     counted(*sizeInBytes(type.elementType()), "byte"));
}

ExplainedCopy explainSnapshot(const BufferSnapshot& snapshot, const OneShotAnalysisState& state) {
  Value* tensor = snapshot.tensor;
  MemRefType type = state.bufferType(tensor);
  Diagnostic explanation = {
      .severity = Severity::Remark,
      .loc = tensor->loc(),
      .message = fmt::format("copy of {} ({}) where it is defined: the memref that it lies in may "
                             "change while it is live",
                             tensor->label(), describeBufferSize(type)),
      .notes = {snapshot.change,
                {snapshot.later->owner()->loc(),
                 fmt::format("and {} is still needed here", snapshot.later->get()->label())}}};
  Operation* op = tensor->isBlockArgument() ? tensor->parentBlock()->front() : tensor->definingOp();
  return {op, true, totalSizeInBytes(type), std::move(explanation)};
}

ExplainedCopy explainCopy(const BufferCopy& copy, OneShotAnalysisState& state,
                          DominanceInfo& dominance) {
  Operation& op = *copy.operand->owner();
  std::string size = describeBufferSize(copy.type);
  Diagnostic explanation = {
      .severity = Severity::Remark,
      .loc = op.loc(),
      .message =
          fmt::format("{} {}{} ({}) for {}: {}",
                      copy.copiesContents ? "copy of" : "new buffer, with no copy, in place of",
                      copy.isOfSlice ? "a slice of " : "", copy.operand->get()->label(), size,
                      op.name(), reasonFor(copy, state))};
  if (copy.reason == CopyReason::Conflict) {
    explanation.notes = explainConflict(copy.conflict, state);
    explanation.help = suggestMovingRead(copy.conflict, state, dominance);
  }
  return {&op, copy.copiesContents, totalSizeInBytes(copy.type), std::move(explanation)};
}

}  // namespace

std::vector<Note> explainConflict(const BufferConflict& conflict, OneShotAnalysisState& state) {
  Value* value = conflict.value;
  Note write = {conflict.write->owner()->loc(), "its buffer would be overwritten here"};
  if (conflict.write->get() != value)
    write.message += fmt::format(", through {}", conflict.write->get()->label());
  if (conflict.kind == BufferConflict::Kind::ReadOnly) {
    std::string_view why = state.modelOf(value).whyReadOnly(value, state);
    if (conflict.write->owner()->has(Trait::Terminator))
      write.message = "its buffer would be returned here, and a recursive caller may write to it";
    return {{value->loc(), fmt::format("{} {}", value->label(), why)}, write};
  }

  std::vector<Note> notes;
  for (Value* definition : state.findDefinitionsCached(value))
    if (definition != value && notes.size() < kDefinitionsShown)
      notes.push_back({definition->loc(), fmt::format("{} gets its elements from {}, defined here",
                                                      value->label(), definition->label())});
  notes.push_back({value->loc(), fmt::format("{} is defined here", value->label())});
  notes.push_back(write);
  notes.push_back({conflict.read->owner()->loc(), describeLaterUse(conflict)});
  return notes;
}

std::vector<ExplainedCopy> explainCopies(const BufferizationPlan& plan) {
  DominanceInfo dominance;
  std::vector<ExplainedCopy> explained;
  for (Value* tensor : plan.tensors)
    if (const BufferSnapshot* snapshot = plan.state->snapshotOf(tensor))
      explained.push_back(explainSnapshot(*snapshot, *plan.state));
  for (const BufferizationPlan::Operand& operand : plan.operands)
    if (const BufferCopy* copy = plan.state->copyAt(*operand.use))
      explained.push_back(explainCopy(*copy, *plan.state, dominance));
  return explained;
}

}  // namespace minir
