// The slice of one loop nest, the source, that an iteration of a later nest needs.
//
//   affine.for %p = 0 to 9 { store %T[%p] }
//   affine.for %c = 0 to 8 { load %T[%c]; load %T[%c + 1] }      slice:  c <= p <= c + 1
//
// The loops of the later nest that the slice is in terms of are its hosts. A slice narrows the
// bounds of the source's outer loops, as far as those are perfectly nested and carry no values.
#pragma once

#include <optional>
#include <vector>

#include "analysis/dependence/access.h"

namespace minir {

/// An access of the source and one of the later nest that may touch one element.
struct AccessLink {
  const Access* source = nullptr;
  const Access* target = nullptr;
};

/// The loops of `source` that a slice narrows, outermost first.
std::vector<AffineForOp> getSliceableLoops(AffineForOp source);

class ComputationSlice {
 public:
  struct Loop {
    AffineForOp loop;
    /// In terms of the hosts and of the slice's outer loops.
    AppliedMap lower, upper;
  };

  /// Tight bounds that hold, for each iteration of `hosts`, the iterations that `links` lead
  /// to. The hosts are around all targets, the whole later nest first. The slice keeps the budget
  /// for its own questions.
  static ComputationSlice needed(AffineForOp source, Span<AffineForOp> hosts,
                                 Span<AccessLink> links, const Budget& budget = {});
  /// The slice of classical fusion: each loop of the source keeps step with one host.
  static ComputationSlice inStep(AffineForOp source, Span<AffineForOp> hosts,
                                 const Budget& budget = {});

  AffineForOp source() const { return loops_.front().loop; }
  Span<AffineForOp> hosts() const { return hosts_; }
  Span<Loop> loops() const { return loops_; }

  /// Whether some iteration of the source may be in the slices of two iterations of the hosts.
  bool mayRepeat() const;
  /// Whether each iteration of the source is certainly in some slice.
  bool isComplete() const;
  /// How often the loop at `depth`, counting the hosts first, runs at most; if that is known.
  std::optional<int64_t> mostTrips(unsigned depth) const;

  /// Pairs each point of `domain`, that of an op in the source, with the iterations of the hosts in
  /// which it would run, and returns those.
  std::vector<LinearExpr> addHosts(Domain& domain) const;
  /// The same, with the hosts' induction variables standing for them.
  void narrow(Domain& domain) const;

 private:
  ComputationSlice(AffineForOp source, Span<AffineForOp> hosts, Budget budget);
  bool isOutside(const Value* value) const;
  bool isSourceParameter(const Value* value) const { return !hosts_.front()->encloses(value); }
  void addLoop(AffineForOp loop, LinearBounds wanted);

  Operation* source_;
  std::vector<AffineForOp> hosts_;
  std::vector<Loop> loops_;
  /// Its loops are the hosts and then those of the slice.
  Domain domain_;
  Budget budget_;
};

}  // namespace minir
