// Reading a decimal number as a `double`, the same with every standard library and in every locale.
#pragma once

#include <optional>
#include <string_view>

namespace minir {

/// The double nearest to all of `text`, such as `-1.5e3`, `.5`, `7`, `inf` or `nan`. A number that
/// is out of range becomes infinity or zero.
std::optional<double> parseDouble(std::string_view text);

}  // namespace minir
