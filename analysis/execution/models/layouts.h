// The models of the ops in ir/dialects/memref_views.h and prefetch.h.
#pragma once

#include "analysis/execution/models/models.h"

namespace minir::execution {

void addLayoutModels(ModelTable models);

}  // namespace minir::execution
