// How control and values move: between the blocks of a region, and between an op and its regions.
#pragma once

#include "ir/containers/small_vector.h"
#include "ir/operation.h"

namespace minir {

/// A terminator that passes control, and some of its operands, to another block of its region.
class Branch {
 public:
  static constexpr unsigned kSlot = 1;
  virtual ~Branch() = default;

  /// The operands that become the arguments of that successor.
  virtual UseRange successorOperands(Operation& op, unsigned successor) const = 0;
  virtual void setSuccessorOperands(Operation& op, unsigned successor, ValueRange values) const = 0;
};

/// One of an op's regions, or the op itself: its start as a source, and its end as a target.
struct BranchPoint {
  Region* region = nullptr;

  static BranchPoint parent() { return {}; }
  static BranchPoint of(Region& region) { return {&region}; }
  bool isParent() const { return region == nullptr; }
  bool operator==(const BranchPoint&) const = default;
};
using BranchPoints = SmallVector<BranchPoint, 2>;

/// How control and values move between an op and its regions.
///
///   %r = scf.for ... iter_args(%acc = %init) {      parent -> body     %init -> %acc
///     scf.yield %next                               parent -> parent   %init -> %r
///   }                                               body   -> body     %next -> %acc
///                                                   body   -> parent   %next -> %r
///
/// A region argument or result that is not among the `inputs` of its point is made by the op
/// itself, as an induction variable or the result of a parallel reduction is.
class RegionBranch {
 public:
  static constexpr unsigned kSlot = 0;
  virtual ~RegionBranch() = default;

  /// Where control may go from `from`, whatever the operands are.
  virtual BranchPoints successors(Operation& op, BranchPoint from) const = 0;
  /// Those that remain when constant operands are taken into account.
  virtual BranchPoints feasibleSuccessors(Operation& op, BranchPoint from) const {
    return successors(op, from);
  }

  /// The arguments or results that receive values on an edge to `to`.
  virtual ValueRange inputs(Operation& op, BranchPoint to) const {
    return to.isParent() ? op.results() : to.region->arguments();
  }
  /// The operands of `op` that flow into those on the edge from its start to `to`.
  virtual UseRange entryOperands(Operation&, BranchPoint /*to*/) const { return {}; }
  /// The operands of `exit`, a terminator with no successors in one of the regions, that do.
  virtual UseRange exitOperands(Operation& exit, BranchPoint /*to*/) const { return exit.uses(); }
};

}  // namespace minir
