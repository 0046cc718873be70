#include "analysis/execution/interpreter.h"

#include <algorithm>

#include "analysis/execution/decoder.h"
#include "analysis/execution/machine.h"

namespace minir::execution {

Interpreter::Interpreter() = default;
Interpreter::~Interpreter() = default;

Execution Interpreter::run(Operation& function, Span<Input> inputs, const RunOptions& options) {
  bool reportsValues = std::ranges::any_of(options.observers, &Observer::wantsValues);
  if (std::exchange(reportsValues_, reportsValues) != reportsValues) code_.clear();
  auto codeOf = [&](Operation& callee) {
    std::unique_ptr<Code>& code = code_[&callee];
    if (!code) code = Decoder::decodeFunction(callee, symbols_, reportsValues);
    return code.get();
  };
  return Machine(codeOf, options).run(function, inputs);
}

}  // namespace minir::execution
