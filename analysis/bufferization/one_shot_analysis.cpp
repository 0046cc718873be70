#include "analysis/bufferization/one_shot_analysis.h"

#include <algorithm>
#include <optional>

#include "analysis/bufferization/borrowed_buffers.h"
#include "analysis/bufferization/buffer_types.h"
#include "analysis/bufferization/function_summary.h"
#include "analysis/bufferization/in_place_analysis.h"
#include "analysis/bufferization/shared_arguments.h"
#include "analysis/control_flow/components.h"
#include "analysis/memory/effects.h"
#include "ir/interfaces/function_like.h"
#include "ir/required_models.h"
#include "ir/symbol_uses.h"
#include "ir/walk.h"

namespace minir {
namespace {

bool hasTensorInSignature(Operation& function) {
  FunctionType type = function.as<FunctionLike>()->functionType(function);
  auto isTensorType = [](Type part) { return part.is<TensorType>(); };
  return std::ranges::any_of(type.inputs(), isTensorType) ||
         std::ranges::any_of(type.results(), isTensorType);
}

/// An op without effects stands for every op like it: `--cse` merges them, and another pass may
/// move or fold one. So if its result is promised to two ops, a second buffer keeps the promise
/// just as a second op would.
bool mayStandForSeveral(Value* tensor) {
  return tensor->definingOp() && isMemoryEffectFree(*tensor->definingOp());
}

void checkPromises(const TensorGraph& graph, OneShotAnalysisState& state) {
  for (const TensorOperand& operand : graph.operands()) {
    if (!operand.access.mustBeInPlace || state.isInPlace(*operand.use) ||
        mayStandForSeveral(operand.tensor->value))
      continue;
    Diagnostic problem =
        error(operand.op().loc(), "cannot bufferize `{}`: it promises to write to the buffer of {}",
              operand.op().name(), operand.tensor->value->label());
    problem.notes = explainConflict(state.copyAt(*operand.use)->conflict, state);
    throw Error(problem);
  }
}

/// Whether an operand that its op copies lies where it is to go: in the slice that is written, or
/// in the memref that it is a `to_tensor` of.
bool isAtItsTarget(const TensorOperand& source, const Places& places,
                   const OneShotAnalysisState& state) {
  const Place& place = places.of(*source.tensor);
  if (const TensorOperand* target = source.copiedInto)
    return state.isInPlace(*target->use) &&
           overlapOf(place, places.touchedBy(*target)) == Overlap::Same;
  auto holdsSource = [&](Value* value) {
    return value->type().is<MemRefType>() && isPlaceOf(place, value);
  };
  return !state.snapshotOf(place.root->value) &&
         std::ranges::any_of(source.op().operands(), holdsSource);
}

/// These `places` take the copies into account, so tensors at the same place are the same buffer.
void findEquivalencesAndOwnCopies(const TensorGraph& graph, const Places& places,
                                  OneShotAnalysisState& state) {
  for (const TensorNode& tensor : graph.tensors())
    if (Value* first = places.of(tensor).tensor; first != tensor.value)
      state.unionEquivalenceClasses(first, tensor.value);
  for (const TensorOperand& source : graph.operands())
    if (source.access.isCopied && source.needsContents() && !isAtItsTarget(source, places, state))
      state.addCopy({.operand = source.use,
                     .reason = CopyReason::Inherent,
                     .type = state.bufferType(source.tensor->value)});
}

/// A scope is the root, or an op that is isolated from above: mostly a function.
class OneShotAnalysis {
 public:
  OneShotAnalysis(Operation& root, BufferizationPlan& plan)
      : root_(root),
        plan_(plan),
        state_(*plan.state),
        summaries_(state_.addExtension<FunctionSummaries>(state_.options())) {}

  void run() {
    if (state_.options().bufferizeFunctionBoundaries) keepSignaturesThatAreReferredTo();
    walk(root_, [&](Operation& op) {
      if (op.is<CallLike>())
        if (Operation* callee = summaries_.calleeOf(op)) called_.insert(callee);
      if (isScope(op)) addScope(op);
      if (op.is<CallLike>() && !state_.isOpaque(op)) addCall(op);
    });
    OpSet analyzed;
    forEachComponent<Operation>(
        scopes_,
        [&](Operation* scope, std::vector<Operation*>& edges) { append(edges, callees_[scope]); },
        [&](Span<Operation*> cycle) {
          bool isRecursive = cycle.size() > 1 || contains(callees_[cycle[0]], cycle[0]);
          bool handsOut = isRecursive && std::ranges::any_of(cycle, [&](Operation* scope) {
                            return handsOutBuffers(*scope);
                          });
          for (auto scope = cycle.rbegin(); scope != cycle.rend(); ++scope) {
            for (Operation* callee : callees_[*scope])
              if (!analyzed.contains(callee)) summaries_.assume(*callee, handsOut);
            analyzeScope(**scope);
            analyzed.insert(*scope);
          }
        });
  }

 private:
  bool isScope(Operation& op) const { return &op == &root_ || op.has(Trait::IsolatedFromAbove); }
  bool getsNewSignature(Operation& op) const {
    return op.is<FunctionLike>() && !state_.isOpaque(op) && hasTensorInSignature(op);
  }

  /// A reference to a function, other than a call, has the type of the function as it is now. So
  /// the function and its calls keep their tensors, and only its body gets buffers.
  void keepSignaturesThatAreReferredTo() {
    SymbolUses references;
    std::vector<Operation*> candidates;
    walk(root_, [&](Operation& op) {
      const CallLike* call = op.as<CallLike>();
      references.add(op, /*except=*/call ? call->callee(op) : Attr());
      if (call || getsNewSignature(op)) candidates.push_back(&op);
    });
    for (Operation* op : candidates) {
      Operation* function = op->is<CallLike>() ? summaries_.calleeOf(*op) : op;
      if (!function || !references.mayName(*function)) continue;
      state_.keepTensors(*op);
      if (op == function) plan_.keptFunctions.push_back(op);
    }
  }

  bool handsOutBuffers(Operation& scope) const {
    return !walk(scope, [&](Operation& op) {
      for (Use& use : op.uses())
        if (isTensor(use.get()) && state_.modelOf(op).access(use, state_).escapes)
          return WalkAction::Stop;
      return WalkAction::Continue;
    });
  }

  void addScope(Operation& scope) {
    scopes_.push_back(&scope);
    if (!getsNewSignature(scope)) return;
    if (&scope == &root_)
      fail(scope.loc(),
           "cannot change the signature of a function without its callers; run "
           "`bufferize-function-boundaries` on the module");
    plan_.functions.push_back(&scope);
    if (scope.region().empty()) summaries_.assume(scope, /*handsOutBuffers=*/false);
  }

  void addCall(Operation& call) {
    Operation* callee = summaries_.calleeOf(call);
    if (callee && !hasTensorInSignature(*callee)) return;
    if (!callee || !root_.contains(callee) || state_.isOpaque(*callee))
      fail(call.loc(), "cannot bufferize this call: its callee is not bufferized with it");
    Operation* scope = &call;
    while (!isScope(*scope)) scope = scope->parentOp();
    callees_[scope].push_back(callee);
  }

  void analyzeScope(Operation& scope) {
    Timeline timeline(scope);
    TensorGraph graph(timeline, state_);
    Places hoped(graph);
    ConflictRules rules(graph, hoped, timeline, state_);
    size_t earlierCopies = state_.copies().size();
    decideInPlace(graph, rules, state_);
    checkPromises(graph, state_);
    append(plan_.distinctArguments,
           protectBorrowedBuffers(scope, called_.contains(&scope), graph, timeline, rules, state_));
    inferBufferTypes(graph, state_);

    std::optional<Places> withCopies;
    if (state_.copies().size() > earlierCopies) withCopies.emplace(graph, &state_);
    const Places& actual = withCopies ? *withCopies : hoped;
    findEquivalencesAndOwnCopies(graph, actual, state_);
    if (getsNewSignature(scope)) summaries_.record(scope, graph, hoped, actual, state_);

    append(plan_.ops, graph.ops());
    for (const TensorNode& tensor : graph.tensors()) plan_.tensors.push_back(tensor.value);
    for (const TensorOperand& operand : graph.operands())
      plan_.operands.push_back(
          {operand.use, operand.tensor->value->type(), operandBufferType(operand, state_)});
  }

  Operation& root_;
  BufferizationPlan& plan_;
  OneShotAnalysisState& state_;
  FunctionSummaries& summaries_;
  std::vector<Operation*> scopes_;
  OpSet called_;
  OpMap<std::vector<Operation*>> callees_;  // Those that take or return tensors, by scope.
};

}  // namespace

OrError<BufferizationPlan> analyzeOp(Operation& root, const BufferizationOptions& options) {
  return analyzeOpWithShared(root, options, {});
}

OrError<BufferizationPlan> analyzeOpWithShared(Operation& root, const BufferizationOptions& options,
                                               ValueRange shared) {
  BufferizationPlan plan = {.state = std::make_unique<OneShotAnalysisState>(options)};
  SharedArguments& readOnly = plan.state->addExtension<SharedArguments>();
  for (Value* argument : shared) readOnly.values.insert(argument);
  try {
    requireModels<Bufferizable>(root.context(), "registerBufferization");
    OneShotAnalysis(root, plan).run();
  } catch (const Error& problem) {
    return problem.diagnostic();
  }
  return plan;
}

}  // namespace minir
