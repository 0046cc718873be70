// Runs functions as compiled C, in the interpreter's place:
//
//   program --lower.h--> buffers and loops --c/program.h, harness.h--> C --compiler.h--> a process
//
// Nothing traps there. What the interpreter would stop at gives some result, or a crash.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/execution/interpreter.h"
#include "tools/native/compiler.h"
#include "tools/native/harness.h"

namespace minir::native {

struct NativeOptions {
  Compiler compiler = Compiler::ofEnvironment();
  int64_t threads = 0;  ///< For parallel loops; 0 for one on each core.
  /// Whether runs are compared. Then they print nothing that may differ, and their time counts as
  /// steps.
  bool isCompared = false;
  bool isTimed = false;
  /// The functions to compile together. If empty: the one that is run or, in a comparison, all.
  std::vector<Operation*> entries;
  /// Is told again and again what is being waited for, and "" before anything else is said.
  std::function<void(std::string_view)> progress = [](std::string_view) {};
  std::function<void(std::string_view)> note = [](std::string_view) {};
  /// Gets what the program, or a sanitizer in it, writes to standard error.
  std::function<void(std::string_view)> printError = [](std::string_view) {};
};

class NativeExecutor final : public execution::Executor {
 public:
  explicit NativeExecutor(NativeOptions options) : options_(std::move(options)) {}

  /// Compiles when it is first called. A crash is a trap; trouble with the compiler throws `Error`.
  execution::Execution run(Operation& function, Span<execution::Input> inputs,
                           const execution::RunOptions& options) override;
  /// Those of each timed call in the last run.
  Span<double> seconds() const { return seconds_; }

 private:
  void compileFor(Operation& function);
  void call(Operation& function, Span<execution::Input> inputs,
            const execution::RunOptions& options, execution::Execution& execution);

  NativeOptions options_;
  std::vector<Operation*> entries_;
  std::optional<Diagnostic> notLowered_;
  Harness harness_;
  CompiledProgram program_;
  std::vector<double> seconds_;
};

}  // namespace minir::native
