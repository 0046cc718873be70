// Finds the pairs of accesses that a question about dependences has to look at.
//
// Accesses are grouped by buffer, so that only groups which may overlap are paired. A large
// group is indexed by subscript (subscript_index.h). And among many accesses, a pair is skipped if
// an earlier one differs from it only by a shift of both:
//
//   (%A[i + j], %A[i + j + 1])   stands for   (%A[i + j + 7], %A[i + j + 8])
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/dependence/relation.h"

namespace minir {

class SubscriptIndex;

/// Two accesses, at least one a write, that the cheap tests could not tell apart.
struct AccessPair {
  const Access& source;
  const Access& target;
  /// For each common loop, the distance, if only one is possible.
  Span<std::optional<int64_t>> distances;

  unsigned numCommonLoops() const { return static_cast<unsigned>(distances.size()); }
  /// Whether the loop at `depth` may carry a dependence or, for `numCommonLoops()`, whether there
  /// may be one within an iteration.
  bool mayDependAt(unsigned depth) const;
};

class AccessPairs {
 public:
  /// What to do after a pair: stop, or go on with or without the pairs that are shifted copies of
  /// it.
  enum class Next { Stop, SkipRepeats, KeepRepeats };
  using Visit = FunctionRef<Next(const AccessPair&)>;

  /// The accesses with these indices, `end` excluded.
  struct Range {
    size_t begin = 0, end = SIZE_MAX;
  };

  struct Selection {
    Range range;
    Dependences::Filter isRelevant;
    /// The schedule of each access, or empty. A pair repeats another only if their times do too.
    Span<std::vector<LinearExpr>> times;
  };

  AccessPairs(MemoryModel& memory, std::vector<Access> accesses);

  Span<Access> accesses() const { return accesses_; }
  size_t indexOf(const Access& access) const { return &access - accesses_.data(); }
  Domain& domainOf(size_t index) { return accesses_[index].domain; }

  // These two stop early if the budget runs out.

  /// Visits both orders of each pair, and each write paired with itself.
  void forEach(const Selection& selection, const Budget& budget, Visit visit) const;
  /// Visits the pairs that have this target, and their source in `sources`.
  void forEachTo(const Access& target, Range sources, const Budget& budget, Visit visit) const;

 private:
  /// A group that is apart from another only if some arguments are distinct; or the group itself,
  /// if only that keeps its elements apart. A question that it spares relies on those arguments.
  struct AssumedApart {
    size_t group;
    std::vector<Value*> arguments;
  };
  struct Group {
    BufferSet buffers;
    /// Indices of accesses, in order; and of those that write.
    SmallVector<size_t, 4> members, writers;
    /// The groups that may overlap it, itself included.
    SmallVector<size_t, 4> neighbours;
    std::vector<AssumedApart> assumedApart;
    /// Null for a small group.
    std::shared_ptr<const SubscriptIndex> bySubscript;
  };

  void linkGroups(MemoryModel& memory);
  Span<size_t> partnersIn(const Group& group, size_t access, Range range) const;
  void noteAssumptions(size_t access, Range range, Dependences::Filter isRelevant) const;
  bool forEachPartner(size_t access, Range range, const Budget& budget,
                      FunctionRef<bool(size_t)> visit) const;

  MemoryModel* memory_;
  std::vector<Access> accesses_;
  std::vector<size_t> groupOf_;
  std::vector<Group> groups_;
};

}  // namespace minir
