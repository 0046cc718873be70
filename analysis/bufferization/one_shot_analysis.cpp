#include "analysis/bufferization/one_shot_analysis.h"

#include <algorithm>

#include "analysis/bufferization/buffer_types.h"
#include "analysis/bufferization/explain_copies.h"
#include "analysis/bufferization/function_summary.h"
#include "analysis/bufferization/in_place_analysis.h"
#include "analysis/control_flow/components.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"

namespace minir {
namespace {

bool hasTensorInSignature(Operation& function) {
  FunctionType type = function.as<FunctionLike>()->functionType(function);
  auto isTensorType = [](Type part) { return part.is<TensorType>(); };
  return std::ranges::any_of(type.inputs(), isTensorType) ||
         std::ranges::any_of(type.results(), isTensorType);
}

/// Whether a tensor that `op` copies to a memref is that very memref, as after a `to_tensor` of it.
bool isInTargetMemRef(const Place& source, Operation& op) {
  Value* buffer = source.root->model->existingBuffer(source.root->value);
  return !source.parent && contains(op.operands(), buffer);
}

class OneShotAnalysis {
 public:
  OneShotAnalysis(Operation& root, BufferizationPlan& plan)
      : root_(root),
        plan_(plan),
        state_(*plan.state),
        summaries_(state_.addExtension<FunctionSummaries>(state_.options())) {}

  void run();

 private:
  std::vector<Operation*> calleesWithTensors(Operation& scope);
  void analyzeScope(Operation& scope);
  void checkPromises(const TensorGraph& graph);
  void findEquivalencesAndOwnCopies(const TensorGraph& graph);

  Operation& root_;
  BufferizationPlan& plan_;
  OneShotAnalysisState& state_;
  FunctionSummaries& summaries_;
};

void OneShotAnalysis::run() {
  std::vector<Operation*> scopes;
  walk(root_, [&](Operation& op) {
    if (&op == &root_ || op.has(Trait::IsolatedFromAbove)) scopes.push_back(&op);
  });
  OpMap<std::vector<Operation*>> callees;
  for (Operation* scope : scopes) {
    callees[scope] = calleesWithTensors(*scope);
    if (!scope->is<FunctionLike>() || state_.isOpaque(*scope) || !hasTensorInSignature(*scope))
      continue;
    if (scope == &root_)
      fail(scope->loc(),
           "cannot change the signature of a function without its callers; run "
           "`bufferize-function-boundaries` on the module");
    plan_.functions.push_back(scope);
    if (scope->region().empty()) summaries_.assume(*scope);
  }

  OpSet analyzed;
  forEachComponent<Operation>(
      scopes,
      [&](Operation* scope, std::vector<Operation*>& edges) { append(edges, callees[scope]); },
      [&](Span<Operation*> cycle) {
        for (auto scope = cycle.rbegin(); scope != cycle.rend(); ++scope) {
          for (Operation* callee : callees[*scope])
            if (!analyzed.contains(callee)) summaries_.assume(*callee);
          analyzeScope(**scope);
          analyzed.insert(*scope);
        }
      });
}

std::vector<Operation*> OneShotAnalysis::calleesWithTensors(Operation& scope) {
  std::vector<Operation*> callees;
  walk(scope, [&](Operation& op) {
    if (&op != &scope && op.has(Trait::IsolatedFromAbove)) return WalkAction::Skip;
    if (!op.is<CallLike>() || state_.isOpaque(op)) return WalkAction::Continue;
    Operation* callee = summaries_.calleeOf(op);
    if (callee && !hasTensorInSignature(*callee)) return WalkAction::Continue;
    if (!callee || !root_.contains(callee) || state_.isOpaque(*callee))
      fail(op.loc(), "cannot bufferize this call: its callee is not bufferized with it");
    callees.push_back(callee);
    return WalkAction::Continue;
  });
  return callees;
}

void OneShotAnalysis::analyzeScope(Operation& scope) {
  Timeline timeline(scope);
  TensorGraph graph(timeline, state_);
  ConflictRules rules(graph, timeline, state_);
  decideInPlace(graph, rules, state_);
  checkPromises(graph);
  inferBufferTypes(graph, state_);
  findEquivalencesAndOwnCopies(graph);
  if (scope.is<FunctionLike>() && !state_.isOpaque(scope))
    summaries_.record(scope, graph, rules, state_);

  append(plan_.ops, graph.ops());
  for (const TensorNode& tensor : graph.tensors()) plan_.tensors.push_back(tensor.value);
  for (const TensorOperand& operand : graph.operands())
    plan_.operands.push_back(
        {operand.use, operand.tensor->value->type(), operandBufferType(operand, state_)});
}

void OneShotAnalysis::checkPromises(const TensorGraph& graph) {
  for (const TensorOperand& operand : graph.operands()) {
    if (!operand.access.mustBeInPlace || state_.isInPlace(*operand.use)) continue;
    Diagnostic problem =
        error(operand.op().loc(), "cannot bufferize `{}`: it promises to write to the buffer of {}",
              operand.op().name(), operand.tensor->value->label());
    problem.notes = explainConflict(state_.copyAt(*operand.use)->conflict, state_);
    throw Error(problem);
  }
}

/// Now that the copies are known, places are exact: tensors at the same place are the same buffer.
void OneShotAnalysis::findEquivalencesAndOwnCopies(const TensorGraph& graph) {
  Places places(graph, [&](const Use& use) { return state_.isInPlace(use); });
  HashMap<const Place*, Value*> firstAt;
  for (const TensorNode& tensor : graph.tensors())
    state_.unionEquivalenceClasses(*firstAt.insert(&places.of(tensor), tensor.value).first,
                                   tensor.value);

  OpSet copiesOntoItself;
  for (const TensorOperand& target : graph.operands())
    if (target.copiedFrom && state_.isInPlace(*target.use) &&
        overlapOf(places.of(*target.copiedFrom->tensor), places.touchedBy(target)) == Overlap::Same)
      copiesOntoItself.insert(&target.op());
  for (const TensorOperand& source : graph.operands())
    if (source.access.isCopied && source.needsContents() &&
        !copiesOntoItself.contains(&source.op()) &&
        !isInTargetMemRef(places.of(*source.tensor), source.op()))
      state_.addCopy({.operand = source.use,
                      .reason = CopyReason::Inherent,
                      .type = state_.bufferType(source.tensor->value)});
}

}  // namespace

OrError<BufferizationPlan> analyzeOp(Operation& root, const BufferizationOptions& options) {
  BufferizationPlan plan = {.state = std::make_unique<OneShotAnalysisState>(options)};
  try {
    OneShotAnalysis(root, plan).run();
  } catch (const Error& problem) {
    return problem.diagnostic();
  }
  return plan;
}

}  // namespace minir
