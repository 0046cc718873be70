#include "transforms/deallocation/module_ownership.h"

#include <algorithm>

#include "analysis/control_flow/components.h"
#include "analysis/memory/call_graph.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// A caller compares a result with each global that it may be. Past this many it leaves the result.
constexpr size_t kMostGlobalsCompared = 16;

template <class T>
void addIfMissing(std::vector<T>& list, T element) {
  if (!contains(list, element)) list.push_back(element);
}

BoundarySummary summaryOfExternal(Operation& call) {
  UseRange arguments = call.as<CallLike>()->arguments(call);
  BoundarySummary summary = {.mayKeep = std::vector<bool>(arguments.size())};
  BoundarySummary::Result any = {.mayBeNew = true};
  for (unsigned index = 0; index < arguments.size(); ++index)
    if (arguments[index].get()->type().is<MemRefType>()) any.arguments.push_back(index);
  for (Value* result : call.results()) {
    summary.results.push_back(any);
    if (result->type().is<MemRefType>()) any.twins.push_back(result->index());
  }
  return summary;
}

/// A caller tells by its address whether a result is an argument, a global or another result. It
/// cannot if a `memref.view` may have moved that address, so such a result counts as foreign.
void markShiftedResults(BufferGraph& graph, BoundarySummary& summary) {
  auto mayBeAnother = [](const BoundarySummary::Result& result) {
    return !result.arguments.empty() || !result.globals.empty() || !result.twins.empty();
  };
  if (std::ranges::none_of(summary.results, mayBeAnother)) return;
  for (Operation* exit : graph.returns()) {
    std::vector<bool> isShifted(summary.results.size());
    for (Use& use : exit->uses()) {
      BufferNode* returned = graph.nodeOf(use.get());
      if (!returned || use.index() >= summary.results.size()) continue;
      BufferGraph::walkInputs(returned, [&](BufferNode& node) {
        if (node.shift) isShifted[use.index()] = true;
        return true;
      });
      BoundarySummary::Result& result = summary.results[use.index()];
      if (isShifted[use.index()] && mayBeAnother(result)) result.mayBeForeign = true;
      for (unsigned twin : result.twins)
        if (isShifted[twin]) result.mayBeForeign = true;
    }
  }
}

}  // namespace

ModuleOwnership::ModuleOwnership(Operation& root, MemoryModel& memory) : memory_(memory) {
  walk(root, [&](Operation& op) {
    if (op.is<FunctionLike>() && !op.region().empty()) functions_.push_back(&op);
  });
  CallGraph& calls = memory.callGraph();
  forEachComponent<Operation>(
      functions_,
      [&](Operation* caller, std::vector<Operation*>& edges) {
        append(edges, calls.calleesOf(*caller));
      },
      [&](Span<Operation*> cycle) {
        for (Operation* function : cycle) {
          FunctionType type = function->as<FunctionLike>()->functionType(*function);
          of(*function).summary = {std::vector<bool>(type.inputs().size()),
                                   std::vector<BoundarySummary::Result>(type.results().size())};
        }
        bool isRecursive = cycle.size() > 1 || contains(calls.calleesOf(*cycle[0]), cycle[0]);
        bool hasGrown = false;
        do {
          hasGrown = false;
          for (auto function = cycle.rbegin(); function != cycle.rend(); ++function)
            hasGrown |= plan(**function);
        } while (hasGrown && isRecursive);
      });
}

const BoundarySummary& ModuleOwnership::summaryOf(Operation& call) {
  if (Operation* callee = memory_.callGraph().calleeOf(call)) return of(*callee).summary;
  auto [summary, isNew] = externalCalls_.insert(&call);
  if (isNew) *summary = summaryOfExternal(call);
  return *summary;
}

bool ModuleOwnership::plan(Operation& function) {
  FunctionOwnership& planned = of(function);
  planned.graph = std::make_unique<BufferGraph>(
      function, [&](Operation& call) { return &summaryOf(call); }, memory_);
  BufferGraph& graph = *planned.graph;
  planned.plan = planOwnership(graph);

  BoundarySummary summary = planned.summary;
  for (Value* argument : function.region().arguments())
    if (BufferNode* node = graph.nodeOf(argument); node && (node->escape || node->isFreed))
      summary.mayKeep[argument->index()] = true;
  for (Operation* exit : graph.returns()) {
    // For each new buffer, the results so far that may be it.
    ValueMap<std::vector<unsigned>> returnedAs;
    for (Use& use : exit->uses()) {
      BufferNode* returned = graph.nodeOf(use.get());
      if (!returned || use.index() >= summary.results.size()) continue;
      BoundarySummary::Result& result = summary.results[use.index()];
      BufferGraph::walkInputs(returned, [&](BufferNode& node) {
        addOrigin(node, result);
        if (!node.mayBeNew() || node.isLeft) return true;
        for (unsigned twin : returnedAs[node.value]) addIfMissing(result.twins, twin);
        returnedAs[node.value].push_back(use.index());
        return true;
      });
    }
  }
  markShiftedResults(graph, summary);
  if (summary == planned.summary) return false;
  // Element by element, since the graphs of callers point to the results.
  planned.summary.mayKeep = summary.mayKeep;
  std::ranges::copy(summary.results, planned.summary.results.begin());
  return true;
}

/// Adds what the node may be by itself, apart from its inputs.
void ModuleOwnership::addOrigin(const BufferNode& node, BoundarySummary::Result& result) {
  auto addGlobal = [&](Operation* symbol) {
    if (contains(result.globals, symbol)) return;
    if (symbol && symbol->is<GlobalOp>() && result.globals.size() < kMostGlobalsCompared)
      result.globals.push_back(symbol);
    else
      result.mayBeForeign = true;
  };
  if (node.mayBeNew()) (node.isLeft ? result.mayBeForeign : result.mayBeNew) = true;
  if (node.kind == BufferNode::Kind::Foreign || (node.returned && node.returned->mayBeForeign))
    result.mayBeForeign = true;
  if (node.kind == BufferNode::Kind::Argument) addIfMissing(result.arguments, node.value->index());
  if (node.returned) std::ranges::for_each(node.returned->globals, addGlobal);
  if (node.kind == BufferNode::Kind::Global) {
    Operation& op = *node.value->definingOp();
    addGlobal(memory_.callGraph().symbols().lookup(op, op.as<GlobalReference>()->global(op)));
  }
}

}  // namespace minir
