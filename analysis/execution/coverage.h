// What has run. A comparison names the *sites* that it wants to know about, and the decoded code
// gets one more instruction at each; a plain run has none.
//
//   scf.for %i = %c0 to %n step %c1 {      Loop        whether it has run once, or more often
//     %less = arith.cmpi slt, %i, %k       Comparison  which of <, = and > have occurred
//     scf.if %less { ... }                 Region      for each one, even an `else` that is left
//     out
//   }
//
// A run counts only once it is accepted, since one on which the first program traps shows nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/execution/code.h"
#include "ir/containers/id_map.h"

namespace minir::execution {

/// How the two operands of a comparison stood, as bits.
enum Relation : int64_t { kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8 };

struct Site {
  enum class Kind : uint8_t { Region, Edge, Loop, Comparison };

  Operation* op = nullptr;
  Kind kind = Kind::Region;
  unsigned index = 0;  ///< Of the region, the successor, or the loop among those of the op.
  /// For a loop that holds only other loops and branches: the sites inside it that do the work.
  /// Its iterations count only in a run in which one of those is reached.
  std::vector<size_t> workers;

  /// The most visits or iterations in a row, or the `Relation`s; over all accepted runs.
  int64_t reach = 0;
  /// The same for the present run, and the visits since its op was last entered.
  int64_t reachOfRun = 0;
  int64_t inARow = 0;
  bool isTouched = false;
};

class Coverage {
 public:
  size_t add(Site site);
  /// The number of a site, or -1 if it is not watched.
  int64_t find(const Operation& op, Site::Kind kind, unsigned index) const;
  Site& operator[](size_t site) { return sites_[site]; }
  const Site& operator[](size_t site) const { return sites_[site]; }
  size_t size() const { return sites_.size(); }

  /// The site, to be updated by the present run.
  Site& touch(size_t site);
  /// Whether the present run has come to loops, and none of them has done anything.
  bool wereAllLoopsEmpty() const;
  /// Ends the present run. Returns whether it was accepted, and has reached anything new.
  bool endRun(bool isAccepted);

 private:
  bool hasWorked(const Site& site) const;

  std::vector<Site> sites_;
  OpMap<std::vector<size_t>> sitesOfOp_;
  std::vector<size_t> touched_;
};

/// The instructions that record; `immediate` is the site. A loop's has its range in `a`, `b` and
/// `c`, and a comparison's its operands in `a` and `b`.
Handler runVisit, runRestart, runCountTrips, runCountUnsignedTrips, runRelate;

}  // namespace minir::execution
