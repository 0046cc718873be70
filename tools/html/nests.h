// The iteration spaces on the page: for each stage, the nests whose order it has changed.
//
// One pair of loops cannot show every stage: `permute %k,%j` leaves the plane of %i and %k as it
// was, and a fusion leaves each of its two nests so. Each stage therefore gets the first plane in
// which it makes a difference.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ir/operation.h"

namespace minir {

struct NestPictures {
  struct Picture {
    std::string svg;
    /// They are kept out of the SVG, which a long one would widen, and so shrink on the page.
    std::vector<std::string> notes;
    bool operator==(const Picture&) const = default;
  };
  /// Positions in `pictures`; the same if the stage has kept the nest's order.
  struct Pair {
    size_t before = 0, after = 0;
  };

  std::vector<Picture> pictures;
  std::vector<std::vector<Pair>> byStage;  ///< A pair for each nest.
};

/// Draws up to `most` nests of `scope`, a part of the input. `modules` has the program that each
/// stage has made, or null if it has made none. The first stage is the input.
NestPictures drawNests(Operation& scope, Span<Operation*> modules, size_t most);

}  // namespace minir
