// The limits on input. Past one, the answer is a quick error that names it.
#pragma once

#include <cstdint>

namespace minir {

constexpr int64_t kMaxSourceBytes = int64_t{1} << 31;
/// Of regions, types, attributes and expressions; the only things that code here recurses on.
constexpr unsigned kMaxNesting = 1000;
constexpr unsigned kMaxRegionsOrSuccessors = 65535;

}  // namespace minir
