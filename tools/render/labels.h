// What ops, blocks and values are called in tables and pictures.
#pragma once

#include <string>

#include "ir/operation.h"

namespace minir {

/// `@name` for a symbol; otherwise the op's name.
std::string titleOf(const Operation& op);
/// "line 12", or "" for an op with no place in the source.
std::string lineOf(const Operation& op);
/// "scf.for %i" for a loop, "%r = scf.if" for an op with a result, otherwise the op's name.
std::string labelOf(Operation& op);
/// `^name`, or "entry".
std::string labelOf(const Block& block);
/// "%a, %b"
std::string labelsOf(ValueRange values);
/// Visits each loop under `op`, with its label indented by its depth.
void forEachLoopWithLabel(Operation& op, FunctionRef<void(Operation&, const std::string&)> visit,
                          unsigned depth = 0);

}  // namespace minir
