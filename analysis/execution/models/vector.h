// How the vector ops, `scf.forall` and the runner's functions are added to the interpreter.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/execution/models/models.h"

namespace minir::execution {

/// All of the following.
void addVectorModels(ModelTable models);
void addVectorValueModels(ModelTable models);
void addVectorArithmeticModels(ModelTable models);
void addVectorAccessModels(ModelTable models);
void addPrintModels(ModelTable models);
void addForallModels(ModelTable models);

/// Sets the result to a new vector of its type, with uninitialised lanes, and returns those. They
/// lie in row-major order.
Buffer& newLanes(MachineOp& op);
/// Copies lanes between two views of one shape. Unlike `Memory::copy`, this counts as no traffic.
void copyLanes(const View& from, const View& to, Meter& meter);
/// Steps to the next subscripts in row-major order. Returns false, at all zeros, after the last.
bool nextSubscripts(std::vector<int64_t>& subscripts, Span<int64_t> sizes);

}  // namespace minir::execution
