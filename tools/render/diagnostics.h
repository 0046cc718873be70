// A diagnostic as the command shows it, for a program that uses minir as a library.
//
//   OrError<ParsedModule> parsed = parseSource(context, "a.mlir", text);
//   if (!parsed) std::cerr << renderDiagnostic(context.sources(), parsed.failure());
#pragma once

#include <string>

#include "ir/diagnostic.h"
#include "ir/sources.h"

namespace minir {

/// `FILE:LINE:COLUMN: error: ...` with the source line and a caret, then the notes and the help.
std::string renderDiagnostic(const Sources& sources, const Diagnostic& diagnostic,
                             bool useColour = false);

}  // namespace minir
