// When does an access of the original nest run in a transformed one? No transform says so; it is
// worked out from the subscripts, since the access still has to touch the same element.
//
//   original:      %A[%i, %j]         at i = 2, j = 3
//   after a skew:  %A[%i, %j - %i]    so at i = 2, j = 5, and in the tile that holds that
//
// Where its own subscripts leave a loop open, those of its neighbours in the block are added, and
// after that the loop is taken to count as before, if it still has the same range.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "tools/picture/concrete_nest.h"

namespace minir {

/// One execution of an access.
struct Moment {
  /// For each loop around it, then for the op itself, and last for a lane. Moments compare as these
  /// lists do.
  struct Tick {
    int64_t position = 0;  ///< In the text.
    int64_t index = 0;
    bool isParallel = false;
    friend auto operator<=>(const Tick&, const Tick&) = default;
  };
  std::vector<Tick> ticks;
  /// The indices of the loops over tiles; empty if there are none.
  std::vector<int64_t> tile;

  /// Whether it comes after `other`, or may, as in another iteration of a parallel loop.
  bool mayFollow(const Moment& other) const;
};

class OrderTracer {
 public:
  /// The two may be the same.
  OrderTracer(const ConcreteNest& original, const ConcreteNest& transformed);

  /// `access` is one of the original's, and `indices` has a number for each of its loops. Nothing
  /// if it has been removed, or cannot be followed.
  std::optional<Moment> momentOf(const Access& access, Span<int64_t> indices);

 private:
  /// A copy of an original access, and which of its executions stands for which.
  struct Image {
    const Access* copy = nullptr;
    AffineSystem relation;  // The variables of the copy's domain keep their numbers.
    std::vector<LinearExpr> originalIndices;
  };
  std::vector<Image> imagesOf(const Access& access) const;
  std::optional<Image> relate(const Access& access, const Access& copy) const;
  const Access* copyBeside(const Access& access, const Access& copy) const;
  Moment momentAt(const Access& access, Span<int64_t> indices) const;

  const ConcreteNest& original_;
  const ConcreteNest& transformed_;
  OpMap<int64_t> positions_;
  OpMap<std::vector<Image>> images_;
};

}  // namespace minir
