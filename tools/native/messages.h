// The interpreter's values as the bytes that harness.h describes, and back. Arguments are made just
// as the interpreter makes them, and results become its values, so that both print and compare
// alike.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/execution/interpreter.h"
#include "analysis/execution/memory.h"

namespace minir::native {

/// One call of a function. Its methods throw `execution::Stop`.
class Call {
 public:
  Call(Operation& function, Span<execution::Input> inputs, Span<Operation*> globals,
       const execution::RunOptions& options);

  std::string encodeArguments() const;
  /// `outcome` is what follows its first word. Returns the seconds of each timed call.
  std::vector<double> decodeOutcome(std::string_view outcome, execution::Execution& execution);
  /// Those that making the values took.
  int64_t steps() const { return meter_.statistics.steps; }

 private:
  std::string_view take(size_t bytes);
  int64_t takeWord();
  void takeElements(execution::Buffer& buffer);
  execution::Datum takeValue(Type type);

  Operation& function_;
  execution::Meter meter_;
  execution::Memory memory_{meter_};
  std::vector<execution::GlobalState> globals_;
  std::vector<execution::Datum> arguments_;
  std::vector<std::shared_ptr<execution::Buffer>> buffers_;
  std::string_view unread_;
};

}  // namespace minir::native
