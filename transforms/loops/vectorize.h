// Vectorizing: neighbouring iterations of one loop run in lockstep, as the lanes of vectors.
//
//   affine.for %j = 0 to 10 {              affine.for %j = 0 to 8 step 4 {
//     %b = affine.load %B[%j]                %b = affine.vector_load %B[%j] : ..., vector<4xf32>
//     %p = arith.mulf %a, %b        =>       %p = arith.mulf %a_splat, %b : vector<4xf32>
//     affine.store %p, %C[%j]                affine.vector_store %p, %C[%j]
//   }                                      }
//                                          affine.for %j = 8 to 10 { the old body }
//
// All lanes finish an op before any starts the next. That is legal unless a dependence within one
// group of iterations goes from a later op to an earlier one, or to an earlier iteration of an
// inner loop. So a distance of 4 allows 4 lanes, and a dependence that runs down the text allows
// any number.
//
// The loop need not be innermost: the lanes go through an inner loop together if its bounds are the
// same for all, and what it carries becomes a vector. A value that the loop itself carries has to
// be a reduction that may be reordered; each lane then gathers a partial result. Or else it is kept
// in order: only its terms are computed as vectors, and they are added one lane after the other.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/reduction.h"
#include "ir/dialects/affine.h"
#include "transforms/loops/uniformity.h"
#include "transforms/pass_context.h"
#include "transforms/support/constant_pool.h"

namespace minir {

constexpr int64_t kMostLanes = 1024;

struct VectorizeOptions {
  int64_t lanes = 0;
  /// Turn off the lanes past the end with a mask, in place of running a remainder loop.
  bool isMasked = false;
  /// Keep the loop's reductions in order, so that they need not allow regrouping. Takes no mask.
  bool isOrdered = false;
};

/// What becomes of an op in the loop.
enum class LaneTreatment : uint8_t {
  Once,        ///< It is the same in all lanes, and stays.
  Shared,      ///< A loop or conditional that stays, around ops that have treatments of their own.
  Widened,     ///< An elementwise op now takes vectors.
  Contiguous,  ///< A load or store of neighbouring elements now moves a vector.
  LastLane,    ///< All lanes store to one element, so only the last has to.
  EachLane,    ///< There is no vector op for it, so it is repeated for each lane.
  InOrder,     ///< The combiner of an ordered reduction: each lane goes on from the one before.
};

struct VectorizePlan {
  AffineForOp loop;
  VectorizeOptions options;
  Uniformity uniformity;
  /// For each carried value.
  std::vector<Reduction> reductions;
  /// For each op in the loop's body, or in a shared op there, but the terminators.
  OpMap<LaneTreatment> treatments = {};

  // What there is to gain.
  int64_t numWidened = 0;
  int64_t numContiguous = 0;
  /// The loads and stores that are repeated for each lane: gathers and scatters.
  int64_t numScattered = 0;

  /// For a load or store of one element: the one dimension along which its lanes are neighbours.
  std::optional<unsigned> dimOfLanes(Operation& op) const;
};

OrRefusal<VectorizePlan> planVectorize(AffineForOp loop, const VectorizeOptions& options,
                                       PassContext& context);
/// The vector loop keeps the induction variable, unless it has one trip and becomes its body.
void applyVectorize(const VectorizePlan& plan, ConstantPool& constants);
/// Plans and commits.
std::optional<Refusal> vectorizeLoop(AffineForOp loop, const VectorizeOptions& options,
                                     ConstantPool& constants, PassContext& context);

struct SuperVectorizeOptions {
  /// The last is the number of lanes. Those before it jam the loops around the vector loop, so that
  /// a vector of several dimensions is several vectors of one.
  std::vector<int64_t> sizes;
  /// The dimension of memory that the lanes have to run along, counted from the last, which is 0.
  std::optional<int64_t> fastestVarying;
  bool vectorizeReductions = false;
};

/// `--affine-super-vectorize`: at most one loop around each op, the innermost that runs along
/// memory.
void vectorizeLoops(Operation& root, const SuperVectorizeOptions& options, PassContext& context);

}  // namespace minir
