// The options of `--one-shot-bufferize`, for what explains that pass without running it.
#pragma once

#include <string_view>

#include "analysis/bufferization/analysis_state.h"
#include "tools/options.h"

namespace minir {

BufferizationOptions toBufferizationOptions(const OptionValues& given);
/// From text such as "bufferize-function-boundaries cache=false". Throws `UsageError`.
BufferizationOptions parseBufferizationOptions(std::string_view text);

}  // namespace minir
