// Which names C leaves to the program. A source's name is kept wherever it can be:
//
//   %sum => sum      %0 => v0      %a.b => a_b      %int => int_      @free => free_
#pragma once

#include <string>
#include <string_view>

namespace minir::native {

/// Made of letters, digits and `_`, and neither a keyword nor a macro or type of a header.
std::string toIdentifier(std::string_view name);
/// Whether the C library has a function or variable of this name. A local variable may hide one.
bool isLibraryName(std::string_view name);
/// Of the library functions that the emitted code calls.
std::string_view headerOf(std::string_view function);

}  // namespace minir::native
