// The families of ops, the models of control flow, and that of an op which is not bufferized.
#include "analysis/bufferization/models.h"

#include <algorithm>

#include "analysis/bufferization/analysis_state.h"
#include "analysis/bufferization/buffer_types.h"
#include "analysis/control_flow/region_graph.h"
#include "analysis/control_flow/value_flow.h"
#include "analysis/memory/buffer_flow.h"
#include "ir/diagnostic.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/shaped.h"
#include "ir/interfaces/structured.h"
#include "ir/op_registry.h"

namespace minir {
namespace {

/// Whether each tensor that the op takes or defines is on an edge of its region graph.
bool onlyForwardsTensors(Operation& op, const RegionBranch& branch) {
  auto areInputs = [&](ValueRange values, BranchPoint point) {
    return std::ranges::count_if(values, isTensor) ==
           std::ranges::count_if(branch.inputs(op, point), isTensor);
  };
  for (Use& use : op.uses())
    if (isTensor(use.get()) && flowTargets(use).empty()) return false;
  for (Region& region : op.regions())
    if (!areInputs(region.arguments(), BranchPoint::of(region))) return false;
  return areInputs(op.results(), BranchPoint::parent());
}

// A carried tensor is an alias of its initial value and of whatever is yielded in its position,
// just as a block argument is of what each branch passes. So a loop may swap, repeat or replace its
// tensors: that only makes an alias set larger, and costs a copy where a write then conflicts.
struct ForwardingModel final : Bufferizable {
  void checkBufferizable(Operation& op) const override {
    const RegionBranch* branch = op.as<RegionBranch>();
    if (branch && !onlyForwardsTensors(op, *branch))
      fail(op.loc(), "cannot bufferize `{}`: it does more with a tensor than hand it on",
           op.name());
  }
  TensorAccess access(Use&, const OneShotAnalysisState&) const override {
    return {.keepsContents = true};
  }
  AliasList aliases(Use& operand, const OneShotAnalysisState&) const override {
    AliasList aliases;
    for (Value* target : flowTargets(operand))
      aliases.push_back({.value = target, .isDefinite = false});
    return aliases;
  }
  Origin origin(Value*) const override { return Origin::Forwarded; }
};

// A parallel loop combines its tensors in any order, so any of them may end up as an argument of a
// combiner or as a result. They are all left alone from then on.
struct ReducingModel final : Bufferizable {
  TensorAccess access(Use&, const OneShotAnalysisState&) const override {
    return {.reads = true, .escapes = true};
  }
  MemRefType requiredType(Use&, MemRefType given, const OneShotAnalysisState&) const override {
    return bufferTypeWith(LayoutChoice::FullyDynamic, given);
  }
  std::string_view whyReadOnly(Value*, const OneShotAnalysisState&) const override {
    return "may be any of the tensors that a parallel loop combines";
  }
  MemRefType bufferType(Value* value, OperandTypes, const OneShotAnalysisState&) const override {
    return bufferTypeWith(LayoutChoice::FullyDynamic, value->type());
  }
};

// The op sees tensors, which it cannot change. But the tensors and memrefs that it makes may be
// views of its operands, so those must keep their elements, and nothing may write to what it makes.
struct OpaqueModel final : Bufferizable {
  TensorAccess access(Use& operand, const OneShotAnalysisState&) const override {
    Operation& op = *operand.owner();
    return {.reads = true,
            .escapes = op.numRegions() > 0 || std::ranges::any_of(op.results(), mayReferToBuffer)};
  }
  std::string_view whyReadOnly(Value*, const OneShotAnalysisState&) const override {
    return "comes from an op that is not bufferized";
  }
  MemRefType bufferType(Value* value, OperandTypes,
                        const OneShotAnalysisState& state) const override {
    return bufferTypeWith(state.options().unknownLayout, value->type());
  }
};

/// Whether the op is a parallel loop, or a terminator that is nested in one through terminators.
bool combinesInParallel(Operation& op) {
  Operation* owner = &op;
  while (owner->has(Trait::Terminator) && owner->successors().empty()) owner = owner->parentOp();
  const LoopLike* loop = owner->as<LoopLike>();
  return loop && loop->isParallel(*owner);
}

}  // namespace

BufferizationFamily bufferizationFamilyOf(Operation& op) {
  using Family = BufferizationFamily;
  if (op.has(Trait::Elementwise)) return Family::Elementwise;
  if (op.is<Structured>()) return Family::Structured;
  if (op.is<Reshape>()) return Family::Reshape;
  if (const Sliced* sliced = op.as<Sliced>(); sliced && op.numResults() == 1) {
    if (sliced->part(op) == op.result()) return Family::ExtractSlice;
    bool inserts = sliced->part(op) == op.operand(0) && sliced->whole(op) == op.operand(1);
    return inserts ? Family::InsertSlice : Family::None;
  }
  if (combinesInParallel(op)) return Family::Reducing;
  bool leavesRegion = op.has(Trait::Terminator) && op.successors().empty();
  bool forwards = op.is<Branch>() || op.is<RegionBranch>() ||
                  (leavesRegion && op.parentOp()->is<RegionBranch>());
  return forwards ? Family::Forwarding : Family::None;
}

const Bufferizable* findBufferizableModel(Operation& op) {
  static const ReducingModel reducingModel;
  if (const Bufferizable* own = op.as<Bufferizable>()) return own;
  switch (BufferizationFamily family = bufferizationFamilyOf(op)) {
    case BufferizationFamily::None: return nullptr;
    case BufferizationFamily::Forwarding: return &forwardingModel();
    case BufferizationFamily::Reducing: return &reducingModel;
    default: return &tensorFamilyModel(family);
  }
}

bool Bufferizable::isRepetitiveRegion(Region& region) const {
  return minir::isRepetitiveRegion(region);
}

const Bufferizable& forwardingModel() {
  static const ForwardingModel model;
  return model;
}

const Bufferizable& opaqueModel() {
  static const OpaqueModel model;
  return model;
}

void registerBufferizableModels(OpRegistry& registry) {
  registry.declare<Bufferizable>();
  attachTensorModels(registry);
  attachFunctionModels(registry);
}

}  // namespace minir
