// One version of a program as the page's script wants it: lines in which values can be clicked, and
// the edges that slices follow. The slices themselves would be quadratic in size, so the script
// works one out when it is asked for.
//
//   lines:   [7, "  ", 2, "%sum", " = arith.addi ", 0, "%a", ", ", 1, "%b", " : i32"]
//            its line in the source or 0, then text and numbered values in turn
//   values:  [4, "i32", [0, 1], [4]]
//            the line that defines it, its type, the values that it is made from, and the lines of
//            the ops that make it
#pragma once

#include <string>

#include "parser/printer.h"

namespace minir {

std::string listingOf(Operation& module, const PrintOptions& options);

}  // namespace minir
