#include "analysis/bufferization/function_summary.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "analysis/bufferization/buffer_types.h"
#include "analysis/bufferization/layouts.h"
#include "ir/affine_map.h"
#include "ir/diagnostic.h"
#include "ir/interfaces/function_like.h"

namespace minir {
namespace {

Attr argumentAttr(Operation& function, unsigned index, std::string_view name) {
  return function.as<FunctionLike>()->argumentAttrs(function, index).lookup(name);
}

MemRefType argumentBufferType(Operation& function, unsigned index, TensorType type,
                              LayoutChoice choice) {
  Attr layout = argumentAttr(function, index, "bufferization.buffer_layout");
  if (!layout) return bufferTypeWith(choice, type);
  auto map = layout.as<AffineMap>();
  auto strided = layout.as<StridedLayoutAttr>();
  bool fits =
      map ? map.numDims() == type.rank() : strided && strided.strides().size() == type.rank();
  if (!type.hasRank() || !fits)
    fail(function.loc(), "the `bufferization.buffer_layout` of argument {} is no layout for a `{}`",
         index, type);
  return MemRefType::get(type.shape(), type.elementType(), layout);
}

TensorAccess assumedAccess(Operation& function, unsigned index) {
  Attr declared = argumentAttr(function, index, "bufferization.access");
  if (!declared || !function.region().empty()) return {.reads = true, .writes = true};
  std::string_view text = declared.is<StringAttr>() ? declared.as<StringAttr>().value() : "";
  if (text != "none" && text != "read" && text != "write" && text != "read-write")
    fail(function.loc(),
         "the `bufferization.access` of argument {} is {}; expected \"none\", "
         "\"read\", \"write\" or \"read-write\"",
         index, declared);
  // What it does not read, it may still return.
  return {.reads = text.starts_with("read"),
          .keepsContents = text == "none",
          .writes = text.ends_with("write")};
}

/// What the body of a function does to the tensors of one alias set.
struct AliasSetUse {
  bool isWritten = false;
  bool escapes = false;
  bool isReadOnly = false;
  std::vector<unsigned> results;
};

/// Reads a summary off the analysis of a body.
class Summariser {
 public:
  Summariser(Operation& function, FunctionSummary& summary, const OneShotAnalysisState& state)
      : function_(function), summary_(summary), state_(state) {}

  void noteTensor(const TensorNode& tensor) {
    // A read-only argument is the caller's buffer, and the caller knows whether it may write to it.
    if (tensor.isReadOnly && tensor.origin != Origin::Argument)
      useOf(tensor.value).isReadOnly = true;
  }

  void noteOperand(const TensorOperand& operand, const TensorNode& root) {
    if (!state_.isInPlace(*operand.use)) return;
    AliasSetUse& use = useOf(operand.tensor->value);
    use.escapes |= operand.access.escapes;
    use.isWritten |= operand.access.writes && !root.isAllocation();
  }

  void finish(const TensorGraph& graph) {
    for (const TensorOperand& operand : graph.operands()) {
      Operation& op = operand.op();
      if (op.parentOp() == &function_ && op.has(Trait::Terminator) && op.successors().empty())
        noteReturn(operand);
    }
    for (Value* argument : function_.region().arguments()) {
      if (!isTensor(argument)) continue;
      const TensorNode& tensor = graph.nodeOf(argument);
      const AliasSetUse& use = useOf(argument);
      FunctionSummary::Argument& entry = summary_.arguments[argument->index()];
      entry.access = {.reads = tensor.isRead,
                      .writes = use.isWritten && !tensor.isReadOnly,
                      .escapes = use.escapes};
      entry.aliasingResults = use.results;
    }
  }

 private:
  AliasSetUse& useOf(Value* value) { return uses_[state_.aliasSetOf(value)]; }

  void noteReturn(const TensorOperand& operand) {
    unsigned index = operand.use->index();
    FunctionSummary::Result& result = summary_.results[index];
    bool isFirstReturn = !result.type;
    result.type =
        joinBufferTypes(result.type, operandBufferType(operand, state_), operand.op().loc());
    std::optional<unsigned> argument = equivalentArgument(operand);
    if (isFirstReturn || argument != result.equivalentArgument)
      result.equivalentArgument = isFirstReturn ? argument : std::nullopt;
    if (!state_.isInPlace(*operand.use)) return;

    AliasSetUse& use = useOf(operand.tensor->value);
    result.isReadOnly |= use.isReadOnly || use.escapes;
    if (!contains(use.results, index)) use.results.push_back(index);
    linkTwins(index, use.results[0]);
  }

  std::optional<unsigned> equivalentArgument(const TensorOperand& operand) const {
    if (!state_.isInPlace(*operand.use)) return std::nullopt;
    for (Value* argument : function_.region().arguments())
      if (state_.areEquivalentBufferizedValues(argument, operand.tensor->value))
        return argument->index();
    return std::nullopt;
  }

  /// With several returns a result may have several twins, so it is the chains that are joined.
  void linkTwins(unsigned a, unsigned b) {
    while (summary_.results[a].twin) a = *summary_.results[a].twin;
    while (summary_.results[b].twin) b = *summary_.results[b].twin;
    if (a != b) summary_.results[std::max(a, b)].twin = std::min(a, b);
  }

  Operation& function_;
  FunctionSummary& summary_;
  const OneShotAnalysisState& state_;
  ValueMap<AliasSetUse> uses_;  // By leader.
};

/// Gives a type to each tensor result that no return has told about.
void completeResultTypes(Operation& function, FunctionSummary& summary, LayoutChoice layout) {
  Span<Type> types = function.as<FunctionLike>()->functionType(function).results();
  for (size_t index = 0; index < types.size(); ++index)
    if (types[index].is<TensorType>() && !summary.results[index].type)
      summary.results[index].type = bufferTypeWith(layout, types[index]);
}

}  // namespace

Operation* FunctionSummaries::calleeOf(Operation& call) {
  Operation* callee = symbols_.lookup(call, call.as<CallLike>()->callee(call));
  return callee && callee->is<FunctionLike>() ? callee : nullptr;
}

FunctionSummary& FunctionSummaries::of(Operation& function) {
  auto [summary, isNew] = summaries_.insert(&function);
  if (!isNew) return *summary;
  FunctionType type = function.as<FunctionLike>()->functionType(function);
  for (Span<Type> types : {type.inputs(), type.results()})
    for (Type part : types)
      if (part.is<TensorType>()) checkHasBufferType(part, function.loc());
  summary->arguments.resize(type.inputs().size());
  summary->results.resize(type.results().size());
  for (unsigned index = 0; index < type.inputs().size(); ++index)
    if (auto tensor = type.inputs()[index].as<TensorType>())
      summary->arguments[index].type =
          argumentBufferType(function, index, tensor, options_.functionBoundaryLayout);
  return *summary;
}

void FunctionSummaries::assume(Operation& function) {
  FunctionSummary& summary = of(function);
  if (std::exchange(summary.isAssumed, true)) return;
  completeResultTypes(function, summary, options_.functionBoundaryLayout);
  std::vector<unsigned> tensorResults;
  for (unsigned index = 0; index < summary.results.size(); ++index) {
    if (!summary.results[index].type) continue;
    if (!tensorResults.empty()) summary.results[index].twin = tensorResults[0];
    tensorResults.push_back(index);
  }
  bool returnsMemRef =
      std::ranges::any_of(function.as<FunctionLike>()->functionType(function).results(),
                          [](Type type) { return type.is<MemRefType>(); });
  for (unsigned index = 0; index < summary.arguments.size(); ++index) {
    if (!summary.arguments[index].type) continue;
    summary.arguments[index].access = assumedAccess(function, index);
    summary.arguments[index].access.escapes = returnsMemRef;
    summary.arguments[index].aliasingResults = tensorResults;
  }
}

void FunctionSummaries::record(Operation& function, const TensorGraph& graph,
                               const ConflictRules& rules, const OneShotAnalysisState& state) {
  if (of(function).isAssumed) return;
  // The returns ask the summary for their types, so it must not change while they are looked at.
  FunctionSummary summary = of(function);
  Summariser summariser(function, summary, state);
  for (const TensorNode& tensor : graph.tensors()) summariser.noteTensor(tensor);
  for (const TensorOperand& operand : graph.operands())
    summariser.noteOperand(operand, rules.rootOf(operand));
  summariser.finish(graph);
  completeResultTypes(function, summary, options_.functionBoundaryLayout);
  of(function) = std::move(summary);
}

}  // namespace minir
