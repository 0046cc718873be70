// Deciding which operands are in place, which means that the op works in the operand's own buffer.
//
// The search is greedy. It starts as if every operand were copied, so that nothing conflicts, and
// then tries the operands one at a time. Putting an operand in place merges its alias set with that
// of the op's results, and adds a write to the merged set if the op writes. This is allowed unless
// a write would then fall in a live range of the same set. Only the new pairs need a test, since
// the pairs within each set were tested when that set was made.
//
//   %s = tensor.extract_slice %t ...     second: {%t} and {%s, %u} cannot merge ...
//   %u = linalg.fill outs(%s)            first: {%s} and {%u} merge, and the set gains a write
//   tensor.extract %t[%i]                ... because %t is live at the fill
//
// Each set keeps its live ranges and its writes in interval trees. A test looks up the items of the
// smaller set in the larger, and a merge moves them there. So the search takes O(n log² n) steps,
// and one more for each pair that overlaps in time and is then excused by a rule.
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
