// Which line of a program's listing a stage's message is about.
//
// A message only has a place in the source, and the copies that tiling or unrolling make of an op
// all have the same one. Where that leaves a doubt, the stage is run once more, on a copy of the
// program in which each line has a location of its own.
#pragma once

#include <cstdint>
#include <vector>

#include "parser/printer.h"
#include "tools/command.h"

namespace minir {

/// The line of a message, and then that of each note, counted from 0; -1 for none.
using MessageLines = std::vector<int64_t>;

/// `messages` are what `stage` has said of `before`, which comes from `file`. The stage is null if
/// none has run.
std::vector<MessageLines> placeMessages(const Invocation& invocation, const SourceFile& file,
                                        const Stage* stage, Operation& before,
                                        const PrintOptions& options, Span<Diagnostic> messages);

}  // namespace minir
