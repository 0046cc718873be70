#include "tools/render/console.h"

#include <cstdlib>

#include "tools/render/diagnostics.h"

namespace minir {

void Console::report(const Sources& sources, const Diagnostic& diagnostic) {
  const char* noColour = std::getenv("NO_COLOR");
  err(renderDiagnostic(sources, diagnostic, isInteractive() && !(noColour && *noColour != '\0')));
}

}  // namespace minir
