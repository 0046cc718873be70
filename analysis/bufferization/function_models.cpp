// How functions, calls and returns use buffers. All three answer from a `FunctionSummary`.
#include "analysis/bufferization/borrowed_buffers.h"
#include "analysis/bufferization/buffer_types.h"
#include "analysis/bufferization/function_summary.h"
#include "analysis/bufferization/models.h"
#include "analysis/bufferization/shared_arguments.h"
#include "ir/dialects/func.h"
#include "ir/interfaces/function_like.h"
#include "ir/op_registry.h"

namespace minir {
namespace {

struct FunctionModel final : Bufferizable {
  Origin origin(Value*) const override { return Origin::Argument; }
  std::string_view whyReadOnly(Value* argument, const OneShotAnalysisState& state) const override {
    Operation& function = *argument->parentBlock()->parentOp();
    DictionaryAttr attrs = function.as<FunctionLike>()->argumentAttrs(function, argument->index());
    auto writable = attrs.lookup("bufferization.writable").as<IntegerAttr>();
    if (writable && writable.value() == 0) return "is marked `bufferization.writable = false`";
    if (auto* shared = state.getExtension<SharedArguments>();
        shared && shared->values.contains(argument))
      return "cannot be marked `llvm.noalias`, since a call may share its buffer";
    bool mayAlias = state.options().argumentsMayAlias && isUnpromisedArgument(argument);
    return mayAlias ? "has no `llvm.noalias`, so it may overlap itself or another argument" : "";
  }
  MemRefType bufferType(Value* argument, OperandTypes,
                        const OneShotAnalysisState& state) const override {
    Operation& function = *argument->parentBlock()->parentOp();
    return summaryOf(function, state).arguments[argument->index()].type;
  }
};

struct ReturnModel final : Bufferizable {
  TensorAccess access(Use& operand, const OneShotAnalysisState& state) const override {
    // Callers that could not wait for the analysis count on being able to write to the results.
    return {.reads = true, .writes = summaryOf(*operand.owner()->parentOp(), state).isAssumed};
  }
  MemRefType requiredType(Use& operand, MemRefType given,
                          const OneShotAnalysisState& state) const override {
    const FunctionSummary& summary = summaryOf(*operand.owner()->parentOp(), state);
    if (MemRefType settled = summary.results[operand.index()].type) return settled;
    LayoutChoice layout = state.options().functionBoundaryLayout;
    if (layout == LayoutChoice::Infer) return {};
    return bufferTypeWith(layout, given, given.memorySpace());
  }
};

struct CallModel final : Bufferizable {
  static const FunctionSummary& calleeSummary(Operation& call, const OneShotAnalysisState& state) {
    return summaryOf(*state.getExtension<FunctionSummaries>()->calleeOf(call), state);
  }
  static const FunctionSummary::Argument& entryOf(Use& operand, const OneShotAnalysisState& state) {
    return calleeSummary(*operand.owner(), state).arguments[operand.index()];
  }
  static const FunctionSummary::Result& entryOf(Value* result, const OneShotAnalysisState& state) {
    return calleeSummary(*result->definingOp(), state).results[result->index()];
  }

  TensorAccess access(Use& operand, const OneShotAnalysisState& state) const override {
    return entryOf(operand, state).access;
  }
  AliasList aliases(Use& operand, const OneShotAnalysisState& state) const override {
    AliasList aliases;
    for (unsigned index : entryOf(operand, state).aliasingResults) {
      Value* result = operand.owner()->result(index);
      std::optional<unsigned> equivalent = entryOf(result, state).equivalentArgument;
      if (!equivalent) aliases.push_back({result, BufferRelation::Unknown, false});
      if (equivalent == operand.index()) aliases.push_back({result});
    }
    return aliases;
  }
  MemRefType requiredType(Use& operand, MemRefType,
                          const OneShotAnalysisState& state) const override {
    return entryOf(operand, state).type;
  }

  std::string_view whyReadOnly(Value* result, const OneShotAnalysisState& state) const override {
    return entryOf(result, state).isReadOnly
               ? "may be a constant, or a buffer that the callee has handed out"
               : "";
  }
  Value* twin(Value* result, const OneShotAnalysisState& state) const override {
    std::optional<unsigned> twin = entryOf(result, state).twin;
    return twin ? result->definingOp()->result(*twin) : nullptr;
  }
  MemRefType bufferType(Value* result, OperandTypes,
                        const OneShotAnalysisState& state) const override {
    return entryOf(result, state).type;
  }
};

}  // namespace

void attachFunctionModels(OpRegistry& registry) {
  registry.attach<Bufferizable, FunctionModel>(FuncOp::kName);
  registry.attach<Bufferizable, ReturnModel>(ReturnOp::kName);
  registry.attach<Bufferizable, CallModel>(CallOp::kName);
}

}  // namespace minir
