// Deciding which operands are in place.
//
// At first every operand is taken to be copied, and so nothing conflicts. Putting one in place
// merges its alias set with that of its results, and perhaps adds a write. That is allowed unless a
// write of the one set breaks a claim of the other, or the new write one of either: the pairs
// within a set were settled when it was made.
//
//   %s = tensor.extract_slice %t ...     then {%t} and {%s, %u} stay apart: the fill breaks a claim
//   %u = linalg.fill outs(%s)            first {%s} and {%u} merge, and gain a write
//   tensor.extract %t[%i]                this claims %t
//
// Each set keeps its claims and writes in a `PeriodIndex`. A test looks up the items of the smaller
// side in the larger, and a merge moves them there, so the whole takes O(n log² n) steps, and one
// more for each pair that overlaps in time and is then excused by a rule.
#pragma once

#include <vector>

#include "analysis/bufferization/conflict_rules.h"

namespace minir {

/// The operands that need a decision, in the order in which they get one.
std::vector<const TensorOperand*> decisionOrder(const TensorGraph& graph,
                                                AnalysisHeuristic heuristic);

/// Merges alias sets in `state`, and adds a copy for each operand that cannot be in place.
void decideInPlace(const TensorGraph& graph, ConflictRules& rules, OneShotAnalysisState& state);

}  // namespace minir
