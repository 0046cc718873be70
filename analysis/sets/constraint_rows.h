// The storage behind a Polyhedron, and the one step that all its algorithms share: eliminating a
// variable (Fourier-Motzkin, with the refinements of Pugh's Omega test).
//
// A row bounds one linear form from both sides, and is normalized as it is added: coefficients
// without a common factor, the first of them positive. Rows with the same form are merged:
//
//   2x + 4y >= 3,  -x - 2y >= -2    =>    2 <= x + 2y <= 2
//
// That one rule is the GCD test, finds equalities and contradictions, and drops duplicates.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "analysis/sets/polyhedron.h"

namespace minir {

class ConstraintRows {
 public:
  /// Past this many rows, further constraints are lost: adding one compares it with all others.
  static constexpr size_t kMostRows = 1'000;
  /// A missing upper limit; its negation is a missing lower one.
  static constexpr int64_t kUnlimited = std::numeric_limits<int64_t>::max();

  /// `lower <= form <= upper`. A view, valid until the rows change.
  struct Row {
    int64_t lower = -kUnlimited;
    int64_t upper = kUnlimited;
    const int64_t* coefficients = nullptr;
    /// A bit for each added constraint that went into it; past 64, constraints share bits.
    uint64_t origins = 0;

    int64_t operator[](Variable variable) const { return coefficients[variable]; }
    bool hasLower() const { return lower != -kUnlimited; }
    bool hasUpper() const { return upper != kUnlimited; }
    bool isEquality() const { return lower == upper; }
    /// `upper - lower`, or the largest integer.
    int64_t width() const {
      return hasLower() && hasUpper() ? (CheckedInt(upper) - lower).orMax() : kUnlimited;
    }
  };

  /// The variable that is best eliminated next.
  struct Pivot {
    Variable variable = 0;
    /// The row of an equality that involves it.
    std::optional<size_t> equality;
    /// Whether every integer point of its real shadow has an integer point above it.
    bool isExact = false;
  };

  /// The real shadow holds the points with a rational point above them, the dark shadow only
  /// points that are sure to have an integer one.
  enum class Shadow { Real, Dark };

  explicit ConstraintRows(unsigned numVariables = 0)
      : numVariables_(numVariables), stride_(kHeader + numVariables + 4) {}

  unsigned numVariables() const { return numVariables_; }
  Variable addVariable();
  size_t size() const { return size_; }
  /// What it costs to copy the rows or to look at each, in the units of a `Budget`.
  size_t work() const { return (size_ + 8) * stride_; }
  Row operator[](size_t index) const {
    const int64_t* cells = &cells_[index * stride_];
    return {cells[kLower], cells[kUpper], cells + kHeader, static_cast<uint64_t>(cells[kOrigins])};
  }
  LinearExpr form(Row row) const;

  /// Whether normalizing has shown that there is no solution.
  bool isContradictory() const { return isContradictory_; }
  /// False once a constraint was lost, so that the rows describe too many points.
  bool isExact() const { return isExact_; }
  void markInexact() { isExact_ = false; }

  /// Adds `lower <= expr <= upper`.
  void add(const LinearExpr& expr, int64_t lower, int64_t upper);
  /// Removes a row; the last one takes its place.
  void erase(size_t index);

  /// Chooses among the `candidates` that occur in a row; an empty vector stands for all.
  std::optional<Pivot> choosePivot(const std::vector<bool>& candidates) const;
  /// Removes the rows that involve `variable`, and returns them.
  ConstraintRows take(Variable variable);
  /// Adds what `taken`, the rows that involved `variable`, imply about the other variables.
  /// Returns false if it left some of that out, to keep the number of rows or the work down.
  bool addShadow(const ConstraintRows& taken, Variable variable, Shadow shadow,
                 const Budget& budget);
  /// One step of Euclid's algorithm on the pivot's equality: replaces the pivot `x` by `x + shift`
  /// everywhere, to leave the other candidates smaller coefficients than its own. Returns the
  /// shift.
  LinearExpr reduceEquality(const Pivot& pivot, const std::vector<bool>& candidates);

  /// The Omega test: is there an integer solution? If so, `point` is one. Uses up the rows.
  Answer solve(std::vector<int64_t>& point, const Budget& budget) &&;

  /// Whether the two are written alike.
  bool operator==(const ConstraintRows& other) const;

 private:
  // The cells of a row are a hash of its form, its limits, its origins and its coefficients.
  static constexpr size_t kHash = 0, kLower = 1, kUpper = 2, kOrigins = 3, kHeader = 4;

  void addCombination(int64_t p, Row a, int64_t q, Row b, CheckedInt margin);
  int64_t limit(CheckedInt value, int64_t unlimited);
  int64_t* beginRow();
  void finishRow(int64_t* cells);
  void dropRowsImpliedByRanges();

  SmallVector<int64_t, 56> cells_;
  size_t size_ = 0;
  unsigned numVariables_;
  size_t stride_;
  unsigned numAdded_ = 0;
  /// The variables that were eliminated by pairing inequalities.
  int numPairings_ = 0;
  bool isContradictory_ = false;
  bool isExact_ = true;
};

}  // namespace minir
