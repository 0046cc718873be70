// `minir show deps --svg FILE`: chooses a nest and two of its loops, and draws them as they run
// after the passes and steps of the command line.
#pragma once

#include <vector>

#include "tools/command.h"

namespace minir {

/// `--svg`, `--svg-loops` and `--svg-side`.
std::vector<Option> pictureFlags();

/// `original` is the program as it was read, and `transformed` what the pipeline made of it.
void writeDepsPicture(const Invocation& invocation, Operation& original, Operation& transformed);

}  // namespace minir
