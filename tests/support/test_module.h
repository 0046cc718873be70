// The public test helper, and what only minir's own tests need besides.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/testing/test_module.h"

namespace minir {

/// The lines of `text`, without their ends.
std::vector<std::string_view> linesOf(std::string_view text);
/// Splits at spaces outside quotes, and drops the quotes.
std::vector<std::string> shellWords(std::string_view line);

}  // namespace minir
