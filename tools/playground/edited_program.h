// What an editor needs to know of a program and its script, beyond what the command prints: where
// the problems are, what the next step can name, and which steps a loop would take.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/command.h"

namespace minir {

class EditedProgram final : private Console {
 public:
  /// Reads both files, and takes the steps up to the first that fails. `flags` are those of `opt`.
  EditedProgram(const Registry& registry, const std::string& programPath,
                const std::string& scriptPath, Span<std::string> flags);

  /// The problems, and the loops and values that those steps have left, as JSON.
  std::string describe();
  /// Steps for a loop, each tried on a copy, as JSON. The loop is the one of that name from that
  /// line of the source, or else the outermost from there.
  std::string offer(const std::string& name, const std::string& line);

 private:
  void out(std::string_view) override {}
  void err(std::string_view) override {}
  std::string readStandardInput() override { return ""; }
  void report(const Sources&, const Diagnostic& diagnostic) override;

  void readScript(const std::string& path);
  void takeSteps();
  std::string tryStep(const std::string& step, const std::string& unchanged);
  std::string placeToJson(Location loc);
  std::string problemToJson(const Diagnostic& diagnostic);

  Context context_;
  Invocation invocation_;
  const SourceFile* script_ = nullptr;
  Operation* module_ = nullptr;
  Operation* scope_ = nullptr;  // Where steps look names up; null if there is no such place.
  Location step_;               // That which is being taken; afterwards, that which has failed.
  Location malformed_;          // The first step that is not written as it should be.
  std::vector<std::string> problems_, writtenLoops_;
};

}  // namespace minir
