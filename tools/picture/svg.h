// Draws an iteration space. Nothing rests on colour alone: the kinds of dependence differ in their
// dashes, a reversed one is thick and crossed, tiles have borders, and the order is in numbers.
#pragma once

#include <string>
#include <string_view>

#include "tools/picture/iteration_space.h"

namespace minir {

/// Beside the points suits a slide, and below them a narrow column.
enum class LegendPlace { Beside, Below };

/// A whole SVG document, with no style sheet and no ids, so that several can stand in one page.
/// `history` follows the function's name in the title, as in "after tile %i,%j 4,4".
std::string toSvg(const IterationSpace& space, std::string_view history, LegendPlace legend);

}  // namespace minir
