// Ordering any set of ops so that each comes after those whose results it uses.
//
// Where definitions dominate uses, that is the order of the text, with blocks in reverse post-order
// and an op before the ops in it. Only in a graph region do operands have to be followed; ops on a
// cycle there keep the order of the text.
#pragma once

#include <vector>

#include "ir/operation.h"

namespace minir {

/// Each op once. The ops may be in different blocks and regions.
std::vector<Operation*> topologicalSort(Span<Operation*> ops);

}  // namespace minir
