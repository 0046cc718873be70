// The command's input and output. Nothing else touches the standard streams, so a test can run the
// whole command on strings.
#pragma once

#include <string>
#include <string_view>

#include "ir/diagnostic.h"
#include "ir/sources.h"

namespace minir {

class Console {
 public:
  virtual ~Console() = default;

  /// Results. Throws `Error` if they cannot be written.
  virtual void out(std::string_view text) = 0;
  /// Everything else.
  virtual void err(std::string_view text) = 0;
  virtual std::string readStandardInput() = 0;
  /// Whether `err` goes to a terminal.
  virtual bool isInteractive() const { return false; }

  /// Writes `FILE:LINE:COLUMN: error: ...` to `err`, with the source line and a caret.
  virtual void report(const Sources& sources, const Diagnostic& diagnostic);
};

}  // namespace minir
