// The models of `Bufferizable` for minir's own ops, in three families.
#pragma once

#include <array>
#include <string_view>

#include "analysis/bufferization/bufferizable.h"

namespace minir {

/// The ops that only hand tensors on, between regions or blocks. They share one model.
inline constexpr std::array<std::string_view, 14> kForwardingOps = {
    "scf.for",
    "scf.if",
    "scf.while",
    "scf.execute_region",
    "scf.index_switch",
    "scf.condition",
    "scf.yield",
    "affine.for",
    "affine.if",
    "affine.yield",
    "memref.alloca_scope",
    "memref.alloca_scope.return",
    "cf.br",
    "cf.cond_br",
};

/// The ops of a parallel loop that combines tensors.
inline constexpr std::array<std::string_view, 3> kReducingOps = {"scf.parallel", "scf.reduce",
                                                                 "scf.reduce.return"};

void attachTensorModels(OpRegistry& registry);
void attachFunctionModels(OpRegistry& registry);

/// For those ops, and for the arguments of blocks that are branched to.
const Bufferizable& forwardingModel();
/// For an op that keeps its tensors, so that its operands and results are converted around it.
const Bufferizable& opaqueModel();

}  // namespace minir
