// Code that the interpreter cannot see: a function that is only declared, or an unknown op. Running
// it records an `Event`, changes no memory, and makes up results. They depend on the seed, on what
// is called, on its integer operands and on how often it was called with them before; so two
// programs that make the same calls get the same answers.
#pragma once

#include <string>

#include "analysis/execution/decoder.h"

namespace minir::execution {

void decodeEvent(Operation& op, ValueRange operands, Decoder& decoder);

/// The values that `event.operands` stand for.
ValueRange operandsOf(const Event& event);
/// `@print(3, %A)` or `"foo.bar"(0.5)`.
std::string formatEvent(const Event& event);

}  // namespace minir::execution
