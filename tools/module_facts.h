// What a topic of `minir show` is given besides its function.
#pragma once

#include <vector>

#include "analysis/bufferization/one_shot_analysis.h"
#include "analysis/memory/memory_model.h"
#include "ir/containers/id_map.h"

namespace minir {

/// What is worked out for the whole module, because it depends on calls.
struct ModuleFacts {
  MemoryModel memory;
  /// By function, or under the module if outside functions. Filled only for `show copies`.
  OpMap<std::vector<ExplainedCopy>> copies;
};

}  // namespace minir
