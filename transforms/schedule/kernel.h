// The scheduler's cost model. A kernel is an innermost loop, with the loops around it:
//
//   for i, for j, for k:  C[i, j] += A[i, k] * B[k, j]         strides in bytes     i     j     k
//                                                              C                 8000     8     0
//                                                              A                 8000     0     8
//                                                              B                    0     8  8000
//
// Its time is estimated from three things: the work of its ops, which vectors share out if the
// innermost loop has unit strides; the longest chain of ops from one iteration to the next, which
// nothing can hurry; and the cache lines that it fetches, which follow from its footprints.
//
// These are estimates. They choose among legal steps, and never decide that a step is legal.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ir/dialects/affine.h"
#include "transforms/schedule/estimates.h"
#include "transforms/schedule/schedule.h"

namespace minir::schedule {

/// A loop of a kernel, by its depth in it.
using Depth = size_t;
/// Loops of a kernel, outermost first.
using LoopOrder = std::vector<Depth>;

/// A load or a store.
struct Reference {
  Operation* op = nullptr;
  Value* buffer = nullptr;
  std::string label;  ///< The buffer's, for reasons that are written after a step has replaced it.
  bool isWrite = false;
  double elementBytes = 0;
  /// For each loop, the bytes from the element of one iteration to that of the next.
  std::vector<double> strides;
  /// The constant part of its address.
  double offset = 0;

  bool variesWith(Depth loop) const { return strides[loop] != 0; }
  bool isContiguousIn(Depth loop) const { return strides[loop] == elementBytes; }
  /// Whether the loop takes it from element to element, backward perhaps, or nowhere.
  bool staysCloseIn(Depth loop) const;
  /// Whether it is one element throughout, as a C front end makes of a local variable.
  bool isScalar() const;
  /// Whether the two move through one buffer side by side, and so share their cache lines.
  bool movesWith(const Reference& other) const {
    return buffer == other.buffer && strides == other.strides;
  }
};

class Kernel {
 public:
  Kernel(AffineForOp innermost, const ScheduleOptions& machine, PassContext& context);

  std::vector<AffineForOp> loops;
  std::vector<TripCount> trips;
  std::vector<Reference> references;
  /// The cycles that the arithmetic of one iteration keeps the processor busy.
  double arithmetic = 0;
  /// Whether the body has only loads, stores and arithmetic that a vector unit can do.
  bool isPlain = true;

  Depth innermost() const { return loops.size() - 1; }
  LoopOrder presentOrder() const;
  Value* index(Depth loop) const { return loops[loop].inductionVariable(); }
  /// How often the body runs in one run of the loop at `from`.
  double iterations(Depth from = 0) const;
  /// How many elements fit in a vector.
  int64_t lanes() const;
  /// The cycles of one iteration, loads and stores included, if it waits for nothing.
  double work() const;

  /// Whether the loop adds into the same elements, or carried values, again and again.
  bool isReduction(Depth loop) const;
  /// The depth of the first of the reduction loops that the kernel ends in; past the end if none.
  Depth firstOfInnerReductions() const;
  /// Whether each iteration of the loop writes the same array elements again, as a time step does.
  bool rewrites(Depth loop) const;
  /// Whether the bounds of one of the two use the variable of the other.
  bool areEntangled(Depth a, Depth b) const;
  /// The cycles from one iteration of the loop to when the next can use its result; 0 if it has no
  /// need of that.
  double chainLatency(Depth loop) const;
  /// Whether its iterations look fit to share a vector.
  bool suitsVectors(Depth loop) const;

  /// The bytes of the cache lines that `reference`, or the whole body, touches in these loops.
  double footprint(const Reference& reference, Span<Depth> inner) const;
  double footprint(Span<Depth> inner) const;
  /// The same for the loop at `from` and those in it.
  double footprintFrom(const Reference& reference, Depth from) const;
  double footprintFrom(Depth from) const;
  /// The estimated cycles for each iteration, with the loops in this order.
  double cycles(const LoopOrder& order) const;

  /// "%A and %B": the buffers of the references that `isMeant` accepts.
  std::string buffersWhere(FunctionRef<bool(const Reference&)> isMeant) const;

 private:
  bool feedsNextIteration(const Reference& load, Depth loop) const;
  double missesOfEachIteration(const LoopOrder& order, const CacheLevel& cache) const;

  const ScheduleOptions& machine_;
  /// One of each group of references that move together.
  std::vector<size_t> leaders_;
};

/// The affine loops around `loop`, and itself; outermost first.
std::vector<AffineForOp> loopsDownTo(AffineForOp loop);

}  // namespace minir::schedule
