// What a Tab may become in a shell, from the same tables as the help. `completion.bash` asks for
// it.
//
//   minir opt k.mlir --affine-loop-tile="separate tile-s     =>     tile-size=   tile-sizes=
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/registry.h"

namespace minir {

/// `line` is the command up to the cursor, with the program's name. `word` is the end of it that
/// the shell will replace. The answers are sorted; there are none where a file's name may be meant.
std::vector<std::string> completions(const Registry& registry, std::string_view line,
                                     std::string_view word);

}  // namespace minir
