// Writing the findings of the analysis into the program, under MLIR's names, instead of acting on
// them.
//
//   tensor.insert %x into %t[%i] {__inplace_operands_attr__ = ["none", "false", "none"]}
#pragma once

#include "analysis/bufferization/one_shot_analysis.h"

namespace minir {

/// Marks each operand "true" if it is in place, "false" if it conflicts and "none" if it is no
/// tensor; and marks arguments and returns with their function's summary.
void annotateInPlace(const BufferizationPlan& plan);
/// Gives the definition, the write and the read of each conflict a mark with the same number.
void annotateConflicts(const BufferizationPlan& plan);
/// Lists the alias set of each tensor at its op. The lists are quadratic in the size of a set.
void annotateAliasSets(const BufferizationPlan& plan);

}  // namespace minir
