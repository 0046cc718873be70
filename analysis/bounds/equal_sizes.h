// Sizes that are equal because one structured op walks them with the same loop.
//
//   linalg.add ins(%a, %b) outs(%c)        dim(%a, 0) = dim(%b, 0) = dim(%c, 0)
//   linalg.exp ins(%b) outs(%d)            so this loop may end at dim(%a, 0) too
//
// The ops are gone once they are lowered. So the lowering gives all such loops one bound, and
// fusion sees that they have the same range. An op speaks for those before it too, since the
// program would be undefined otherwise; but only as far back as nothing may end the program in
// between.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/bounds/bounds_system.h"
#include "ir/containers/id_map.h"

namespace minir {

/// For each loop of a structured op, the size that stands for all those equal to its own. It is an
/// affine symbol at the op. Nothing for a static size, and where there is no such symbol.
using LoopSizes = std::vector<std::optional<Quantity>>;

/// For each structured op on buffers under `root`.
OpMap<LoopSizes> findCommonLoopSizes(Operation& root);

}  // namespace minir
