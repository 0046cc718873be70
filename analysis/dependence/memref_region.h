// Footprints: the part of one buffer that some accesses touch, in terms of the values that are
// known at a chosen op, such as the variables of the loops around it.
//
//   affine.for %i = 0 to 64 step 8 {
//     affine.for %j = %i to %i + 8 {      <-- from here:  %A[i - 1 .. i + 7, 0], 9 x 1 elements
//       affine.load %A[%j, 0]
//       affine.load %A[%j - 1, 0]
//
// The region itself is a union of integer sets. Its bounding box is what a copy would move.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/dependence/access.h"

namespace minir {

class PolyhedronUnion;

struct BoundingBox {
  struct Dimension {
    /// Both ends included. An end may be missing where the buffer's size is dynamic.
    LinearBounds bounds;
    /// A window of constant size that holds the bounds: `extent` elements from `offset`. The
    /// offset is one of the lower bounds, or 0. There is no extent if no constant is large enough.
    LinearBound offset;
    std::optional<int64_t> extent;
  };

  /// What the variables of the bounds stand for; its `toLowerBound` and `toUpperBound` give maps.
  AffineSystem space;
  std::vector<Dimension> dimensions;
  /// Whether every element within the bounds is certainly touched.
  bool isExact = false;
  /// Whether every element within the bounds exists. Only an upper bound in a dynamic dimension
  /// can make this false.
  bool isInsideBuffer = false;
  /// Of the windows; nothing if one has no extent, or on overflow.
  std::optional<int64_t> numElements, sizeInBytes;
};

class MemRefRegion {
 public:
  /// An empty region of `base`, a ranked memref, in terms of the values defined before `start`.
  /// That is the first op whose accesses were collected, or one nested in those: for the region of
  /// one iteration of a loop, the first op of its body.
  MemRefRegion(Value* base, Operation& start);

  Value* base() const { return base_; }
  bool hasAccesses() const { return !parts_.empty(); }
  /// Adds what an access to `base` touches, in all iterations of the loops from `start` on. Its
  /// domain may have been narrowed, to a slice say. With no subscripts it may touch any element.
  void add(const Access& access);

  /// If the budget runs out, the box is not exact, and may be the whole buffer.
  BoundingBox boundingBox(const Budget& budget = {}) const;
  /// Whether every element of `other` is certainly touched here, for equal values of what both
  /// are in terms of.
  bool covers(const MemRefRegion& other, const Budget& budget = {}) const;

  /// Whether the two are written alike.
  bool operator==(const MemRefRegion&) const = default;

 private:
  struct Part {
    std::vector<LinearExpr> element;
    bool isExact = false;
    AffineSystem system;
    bool operator==(const Part&) const = default;
  };

  bool isParameter(const Value* value) const;
  std::optional<BoundingBox> boxOfRectangles() const;
  PolyhedronUnion pointsIn(const AffineSystem& space, const Budget& budget) const;

  Value* base_;
  Operation* start_;
  /// A variable for each dimension of the buffer, then the parameters.
  AffineSystem space_;
  std::vector<Part> parts_;
};

/// What some accesses do to one memref.
struct Footprint {
  MemRefRegion read, written, touched;
  std::vector<const Access*> accesses;
};

/// One for each ranked `base`, in the order of first use. Accesses without one are left out.
std::vector<Footprint> computeFootprints(Span<Access> accesses, Operation& start);

}  // namespace minir
