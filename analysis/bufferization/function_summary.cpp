#include "analysis/bufferization/function_summary.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "analysis/bufferization/buffer_types.h"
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
  std::string_view text = declared.as<StringAttr>().value();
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

/// By the leaders of the sets.
ValueMap<AliasSetUse> usesOfAliasSets(const TensorGraph& graph, const Places& places,
                                      const OneShotAnalysisState& state) {
  ValueMap<AliasSetUse> uses;
  // A read-only argument is the caller's buffer, and the caller knows whether it may write to it.
  for (const TensorNode& tensor : graph.tensors())
    if (tensor.isReadOnly && tensor.origin != Origin::Argument)
      uses[state.aliasSetOf(tensor.value)].isReadOnly = true;
  for (const TensorOperand& operand : graph.operands()) {
    bool writes = operand.access.writes && !places.rootOf(operand).isAllocation();
    if ((!writes && !operand.access.escapes) || !state.isInPlace(*operand.use)) continue;
    AliasSetUse& use = uses[state.aliasSetOf(operand.tensor->value)];
    use.escapes |= operand.access.escapes;
    use.isWritten |= writes;
  }
  return uses;
}

/// With several returns a result may have several twins, so it is the chains that are joined.
void linkTwins(FunctionSummary& summary, unsigned a, unsigned b) {
  while (summary.results[a].twin) a = *summary.results[a].twin;
  while (summary.results[b].twin) b = *summary.results[b].twin;
  if (a != b) summary.results[std::max(a, b)].twin = std::min(a, b);
}

/// `use` is that of the alias set of the returned tensor.
void summariseReturn(const TensorOperand& returned, const Place& place, AliasSetUse& use,
                     FunctionSummary& summary, const OneShotAnalysisState& state) {
  unsigned index = returned.use->index();
  FunctionSummary::Result& result = summary.results[index];
  bool isInPlace = state.isInPlace(*returned.use);
  std::optional<unsigned> argument;
  if (isInPlace && place.tensor->isBlockArgument() && !state.snapshotOf(place.tensor) &&
      place.tensor->parentBlock() == &returned.op().parentRegion()->front())
    argument = place.tensor->index();
  bool agrees = !result.type || argument == result.equivalentArgument;
  result.equivalentArgument = agrees ? argument : std::nullopt;
  result.type =
      joinBufferTypes(result.type, operandBufferType(returned, state), returned.op().loc());
  if (!isInPlace) return;

  result.isReadOnly |= use.isReadOnly || use.escapes;
  if (!contains(use.results, index)) use.results.push_back(index);
  linkTwins(summary, index, use.results[0]);
}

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

void FunctionSummaries::assume(Operation& function, bool handsOutBuffers) {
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
    summary.arguments[index].access.escapes = returnsMemRef || handsOutBuffers;
    summary.arguments[index].aliasingResults = tensorResults;
  }
}

void FunctionSummaries::record(Operation& function, const TensorGraph& graph, const Places& hoped,
                               const Places& actual, const OneShotAnalysisState& state) {
  if (of(function).isAssumed) return;
  // The returns ask the summary for their types, so it must not change while they are looked at.
  FunctionSummary summary = of(function);
  ValueMap<AliasSetUse> uses = usesOfAliasSets(graph, hoped, state);
  for (const TensorOperand& operand : graph.operands()) {
    Operation& op = operand.op();
    if (op.has(Trait::Terminator) && op.successors().empty() && op.parentOp() == &function)
      summariseReturn(operand, actual.of(*operand.tensor),
                      uses[state.aliasSetOf(operand.tensor->value)], summary, state);
  }
  for (Value* argument : function.region().arguments()) {
    if (!isTensor(argument)) continue;
    const TensorNode& tensor = graph.nodeOf(argument);
    const AliasSetUse& use = uses[state.aliasSetOf(argument)];
    FunctionSummary::Argument& entry = summary.arguments[argument->index()];
    entry.access = {.reads = tensor.isRead,
                    .writes = use.isWritten && !tensor.isReadOnly,
                    .escapes = use.escapes};
    entry.aliasingResults = use.results;
  }
  completeResultTypes(function, summary, options_.functionBoundaryLayout);
  of(function) = std::move(summary);
}

}  // namespace minir
