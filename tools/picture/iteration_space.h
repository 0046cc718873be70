// A nest's iterations in the plane of two of its loops, as data for a picture.
//
// The points and the dependences are those of the original program; the order and the tiles are
// those of a transformed one. So a dependence that now runs backward shows as such.
//
// An arrow joins an access to the last write of its element, or a write to the reads since the one
// before. All other dependences are chains of these, so if any is reversed, one of these is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/dependence/conflict.h"
#include "ir/operation.h"

namespace minir {

/// The variables of the one or two loops that are drawn, the outer one first.
struct Plane {
  enum class Shape {
    Line,        ///< There is no second loop.
    Nested,      ///< A row for each iteration of the first, which is around the second.
    SideBySide,  ///< A row for each of the two loops, as before they are fused.
  };
  Shape shape() const {
    if (!second) return Shape::Line;
    return first->parentRegion()->contains(second->parentRegion()) ? Shape::Nested
                                                                   : Shape::SideBySide;
  }

  Value* first = nullptr;
  Value* second = nullptr;
};

struct IterationSpace {
  struct Axis {
    std::string label;  ///< Empty for rows that are not iterations.
    std::vector<int64_t> indices;
    bool goesOn = false;  ///< Whether there are more than those.
    /// For the rows of loops side by side: their names, which are shown in place of `indices`.
    std::vector<std::string> loops;
  };
  struct Point {
    size_t row = 0, column = 0;  ///< Positions on the axes.
    std::optional<size_t> rank;  ///< Among the points, in the order of execution.
    std::optional<size_t> tile;  ///< Tiles are numbered in that order too.
  };
  struct Arrow {
    size_t from = 0, to = 0;  ///< Positions in `points`. The same only if it is reversed.
    DependenceKind kind = DependenceKind::Flow;
    bool isReversed = false;
    std::string buffer;
  };

  std::string function;
  Axis rows, columns;
  std::vector<Point> points;
  std::vector<Arrow> arrows;
  /// What the picture assumes or leaves out, a sentence each.
  std::vector<std::string> notes;

  size_t countReversed() const;
  size_t countTiles() const;
};

/// `transformed` is a later version of the plane's module, or null for the original order.
/// Without a `corner`, which is the most points on a side, one is chosen that shows several tiles.
IterationSpace traceIterations(Plane plane, Operation* transformed,
                               std::optional<size_t> corner = {});

/// Beside the points suits a slide, and below them a narrow column.
enum class LegendPlace { Beside, Below };

/// A whole SVG document, with no style sheet and no ids, so that several can stand in one page.
/// `history` follows the function's name in the title, as in "after tile %i,%j 4,4".
std::string toSvg(const IterationSpace& space, std::string_view history, LegendPlace legend);

}  // namespace minir
