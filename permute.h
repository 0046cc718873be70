// Permuting: the loops of a band change places. Unless it is a rectangle, they get new bounds.
//
//   affine.for %i = 0 to %n {              affine.for %j = 0 to %n {
//     affine.for %j = 0 to %i + 1 {   =>     affine.for %i = %j to %n {
//
// It is legal if no dependence is reversed; distance (1, -1) would become (-1, 1).
#pragma once

#include <optional>

#include "transforms/loops/band.h"

namespace minir {

/// Whether each number from 0 up to their count is there.
bool isPermutation(Span<int64_t> positions);

/// Loop `k` of the band goes to `positions[k]`. The ops stay where they are, and trade their
/// bounds, attributes and the roles of their variables, so `band` is outermost first afterwards
/// too.
std::optional<Refusal> permuteLoops(Band band, Span<int64_t> positions, PassContext& context);

/// `--affine-loop-permute`: permutes the last loops of every perfect nest that has enough of them.
void permuteNests(Operation& root, Span<int64_t> positions, PassContext& context);

}  // namespace minir
