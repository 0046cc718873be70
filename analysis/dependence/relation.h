// The dependence relation: the pairs of executions of two accesses that touch one element.
//
//   affine.for %i = 1 to 9 {                      1 <= i < 9,  1 <= i' < 9,  i = i' - 1
//     affine.load %A[%i - 1]     (target, i')
//     affine.store .., %A[%i]    (source, i)      and, with `requireOrder`, i < i'
//
// The accesses need no loop in common, so this also relates two nests that are to be fused.
// Where subscripts cannot be compared, it conservatively relates every pair, and `doubt` says why.
#pragma once

#include <optional>
#include <vector>

#include "analysis/dependence/dependences.h"

namespace minir {

class AccessRelation {
 public:
  /// The pairs that are in the same iteration of the first `depth` common loops, in either order.
  /// The accesses come from one `collectAccesses`, or from two in one block. That their buffers
  /// may overlap is taken for granted.
  AccessRelation(const Access& source, const Access& target, unsigned depth = 0);

  /// The variables of the source's domain keep their numbers and their values. Callers may add
  /// constraints.
  AffineSystem system;

  const Access& source() const { return *source_; }
  const Access& target() const { return *target_; }
  /// An expression over the target's domain, as one over `system`.
  LinearExpr ofTarget(const LinearExpr& expr) const { return expr.substitute(targetImages_); }
  LinearExpr sourceLoop(unsigned depth) const { return source_->domain.loopVariable(depth); }
  LinearExpr targetLoop(unsigned depth) const {
    return targetImages_[target_->domain.loops[depth].variable];
  }
  LinearExpr distance(unsigned depth) const { return targetLoop(depth) - sourceLoop(depth); }

  /// Keeps the pairs that the loop at `depth` carries: the source is in an earlier iteration of it.
  /// If there is no such common loop, the pairs are loop-independent and the text gives their
  /// order.
  void requireOrder();

  /// A point of the relation. Where there is a choice, it is one at which no arithmetic wraps and
  /// the element is in bounds, so that a run of the program can show it.
  Polyhedron::Sample sample(const Budget& budget) const;
  /// The relation may hold more pairs than the program has. Returns why `sample` may be one of
  /// those extra pairs; or nothing, if it is a true witness.
  std::optional<Note> doubt(const Polyhedron::Sample& sample) const;

  friend bool touchSameElement(const Access& a, const Access& b, const Budget& budget);

 private:
  struct AllPairs {};
  AccessRelation(const Access& source, const Access& target, unsigned depth, AllPairs);
  bool areSubscriptsComparable() const;
  std::vector<LinearConstraint> inBoundsConstraints() const;

  const Access* source_;
  const Access* target_;
  unsigned depth_;
  /// At least `depth_`: a buffer that a loop allocates is not shared between its iterations.
  unsigned numEqualLoops_;
  std::vector<LinearExpr> targetImages_;
};

/// Whether `value` stays the same during one iteration of the first `depth` loops of `access`.
bool isFixedAtDepth(const Access& access, unsigned depth, const Value* value);
/// Whether, during such an iteration, the two touch one element only if their subscripts are equal.
bool areComparableAtDepth(const Access& source, const Access& target, unsigned depth);

/// For each loop around two accesses, the distance between them, if only one is possible.
using KnownDistances = SmallVector<std::optional<int64_t>>;

/// In the units of a `Budget`: the cheap tests on one pair, and making a relation.
constexpr size_t kWorkOfCheapTests = 20, kWorkOfRelation = 500;

/// The cheap tests, which build no set. Returns false if the two never touch one element. Else
/// `distances` are those at which they can, where that is plain.
bool mayTouchSameElement(const Access& source, const Access& target, KnownDistances& distances);

}  // namespace minir
