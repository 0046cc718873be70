// The models of control flow, and that of an op which is not bufferized.
#include "analysis/bufferization/models.h"

#include <algorithm>

#include "analysis/bufferization/analysis_state.h"
#include "analysis/bufferization/buffer_types.h"
#include "analysis/control_flow/region_graph.h"
#include "analysis/control_flow/value_flow.h"
#include "analysis/memory/buffer_flow.h"
#include "ir/op_registry.h"

namespace minir {
namespace {

// A carried tensor is an alias of its initial value and of whatever is yielded in its position,
// just as a block argument is of what each branch passes. So a loop may swap, repeat or replace its
// tensors: that only makes an alias set larger, and costs a copy where a write then conflicts.
struct ForwardingModel final : Bufferizable {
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

}  // namespace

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
  for (std::string_view name : kForwardingOps) registry.attach<Bufferizable, ForwardingModel>(name);
  for (std::string_view name : kReducingOps) registry.attach<Bufferizable, ReducingModel>(name);
  attachTensorModels(registry);
  attachFunctionModels(registry);
}

}  // namespace minir
