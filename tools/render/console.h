// The command's input and output. Nothing else touches the standard streams, so a test can run the
// whole command on strings.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ir/diagnostic.h"
#include "ir/platform/posix.h"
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
  /// The files that standard input and output have been redirected to, if any.
  virtual std::optional<platform::FileIdentity> inputFile() const { return std::nullopt; }
  virtual std::optional<platform::FileIdentity> outputFile() const { return std::nullopt; }

  /// Writes the diagnostic to `err`: see `renderDiagnostic`.
  virtual void report(const Sources& sources, const Diagnostic& diagnostic);
};

}  // namespace minir
