// Dependence analysis. Two executions of memory accesses depend on each other if they touch the
// same element and at least one writes it; a transform is legal if it keeps every such pair in
// order.
//
// Each question below returns nothing if there is no such pair. Otherwise it returns a `Conflict`:
// a witness, which is one concrete pair, or a doubt, which says why the analysis could not tell.
//
//   Dependences dependences(context.memory(), *band.front());
//   if (std::optional<Conflict> conflict = dependences.findUnpermutable(band))
//     return conflict->toRefusal(band.front()->loc());
//
// The questions are about one execution of the ops that were analysed. The variables of the loops
// around those ops are fixed but unknown, like the function's arguments.
//
// The object is a snapshot, so it must not be asked about ops that have changed since.
//
// The work is quadratic in the accesses to one buffer, since any two may conflict. Cheap tests
// settle most pairs, and pairs that differ only by the same constants are solved once. All
// questions to one object draw on one budget; once that is spent, each answer is a doubt.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/dependence/access.h"
#include "analysis/dependence/conflict.h"

namespace minir {

class AccessPairs;

/// The dependences from one access to another that a given loop carries, or else the
/// loop-independent ones. A loop carries a dependence if it is the outermost one whose variable
/// differs between the two executions.
struct Dependence {
  DependenceKind kind = DependenceKind::Flow;
  const Access* source = nullptr;
  const Access* target = nullptr;
  /// The depth of the loop that carries it; `distance.size()` if it stays within one iteration.
  unsigned depth = 0;
  /// The distance vector: for each loop around both, the target's index minus the source's.
  std::vector<Interval> distance;
  /// Set if the dependence could not be ruled out, but may not exist.
  std::optional<Note> doubt;
};

/// A schedule: the time at which an access runs in a new order. It is a vector over the variables
/// of its domain, compared lexicographically. Executions whose times agree as far as both go keep
/// their old order. The function may add divisions and parameters to the domain that it is given.
///
///   permute  {j, i}          tile   {set.floorDiv(i - lower, 4), set.floorDiv(j - lower, 4)}
///   shift    {i + delay, position of the op}          fuse   {i, 0} and {j, 1}
///   jam      {set.floorDiv(i - lower, factor * step), position in %i's body, j, position in %j's}
using NewOrder = FunctionRef<std::vector<LinearExpr>(Operation& op, Domain& domain)>;

/// The time of those executions of an access at which none of the `margins` is negative.
struct TimePiece {
  std::vector<LinearExpr> margins, time;
};
/// A new order that treats parts of a domain differently. Executions in no piece are not tested.
using PiecewiseOrder = FunctionRef<std::vector<TimePiece>(Operation& op, Domain& domain)>;

/// A value in `iter_args` is a dependence from each iteration to the next. Returns the first, if
/// any.
std::optional<Conflict> findCarriedValue(Operation& loop);

/// Whether the two certainly touch one and the same element whenever they run in the same
/// iteration of their common loops.
bool touchSameElement(const Access& a, const Access& b, const Budget& budget = {});

class Dependences {
 public:
  /// Chooses the pairs of accesses that a question is about.
  using Filter = FunctionRef<bool(const Access& source, const Access& target)>;

  /// Of the ops from `first` to `last` of one block, and the ops in them.
  Dependences(MemoryModel& memory, Operation& first, Operation& last);
  Dependences(MemoryModel& memory, Operation& op) : Dependences(memory, op, op) {}

  /// The work that all questions may take. A plan can share it with its other analyses.
  Budget budget;

  /// In the order of the text. Questions about an access take one of these.
  Span<Access> accesses() const;

  /// Is a dependence carried by `loop`, through memory or a carried value? If not, it is parallel.
  std::optional<Conflict> findCarried(Operation& loop) const;
  /// The same through memory alone, for a caller that deals with the carried values; with
  /// `mostIterations`, only between iterations that are at most so many apart.
  std::optional<Conflict> findCarriedInMemory(Operation& loop,
                                              std::optional<int64_t> mostIterations = {}) const;

  /// Does a dependence run backward in a loop of `band`, a perfect nest, outermost first? If not,
  /// the band is fully permutable: it can be tiled by any sizes.
  std::optional<Conflict> findUnpermutable(Span<Operation*> band) const;
  /// The same after a skew: `skewed[k]`, over variables that number the loops of the band, takes
  /// the place of loop `k`.
  std::optional<Conflict> findUnpermutable(Span<Operation*> band, Span<LinearExpr> skewed) const;

  /// Is a dependence through memory reversed by any new order of all that was analysed? Carried
  /// values, and values that one op passes to another, are left to the caller, and so are the
  /// pairs that `isRelevant` rejects.
  std::optional<Conflict> findReversedInMemory(NewOrder order, Filter isRelevant = {}) const;
  /// The same for an order that is given piece by piece.
  std::optional<Conflict> findReversedPiecewise(PiecewiseOrder order) const;

  /// Is there any dependence, carried or not, between accesses that `isRelevant` accepts? With
  /// `onlyCarried`, only between different iterations.
  std::optional<Conflict> findDependence(Filter isRelevant, bool onlyCarried = false) const;
  /// Does any other op, in any iteration, touch what `access` does, one of the two writing?
  std::optional<Conflict> findInterference(const Access& access) const;
  /// Is the element that `second` touches written after the latest execution of `first`? `first`
  /// comes earlier, in the block of `second` or one around it.
  std::optional<Conflict> findWriteBetween(const Access& first, const Access& second) const;
  /// Or read; `second` is then a write.
  std::optional<Conflict> findReadBetween(const Access& first, const Access& second) const;

  /// Visits every dependence through memory, or those between accesses that `isRelevant` accepts,
  /// until `visit` returns false or the work runs out. Returns whether all were visited.
  bool forEach(FunctionRef<bool(const Dependence&)> visit, Filter isRelevant = {}) const;

 private:
  std::optional<Conflict> findBetween(const Access& first, const Access& second, bool writes) const;

  std::shared_ptr<const AccessPairs> pairs_;
};

}  // namespace minir
