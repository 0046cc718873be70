#include "analysis/sets/constraint_rows.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace minir {
namespace {

/// Elimination can square the number of rows. Past this many, a shadow loses constraints.
constexpr size_t kMostShadowRows = 400;
/// From this many rows on, looking for redundant ones pays.
constexpr size_t kRowsWorthPruning = 32;

bool isPivotCandidate(const std::vector<bool>& candidates, Variable variable) {
  return candidates.empty() || candidates[variable];
}

/// How the rows bound one variable.
struct BoundCensus {
  size_t lower = 0, upper = 0;
  /// Those in which its coefficient is not 1 or -1.
  size_t scaledLower = 0, scaledUpper = 0;
  /// Rows like `0 <= x - 4q <= 3`, which leave room for an integer wherever they are.
  size_t roomy = 0;

  void count(ConstraintRows::Row row, int64_t coefficient) {
    bool isLower = coefficient > 0 ? row.hasLower() : row.hasUpper();
    bool isUpper = coefficient > 0 ? row.hasUpper() : row.hasLower();
    lower += isLower;
    upper += isUpper;
    if (std::abs(coefficient) == 1) return;
    scaledLower += isLower;
    scaledUpper += isUpper;
    roomy += isLower && isUpper && row.width() >= std::abs(coefficient) - 1;
  }
  bool isExact() const { return scaledLower * scaledUpper == roomy; }
};

}  // namespace

Variable ConstraintRows::addVariable() {
  if (kHeader + numVariables_ == stride_) {
    size_t stride = stride_ + std::max(4u, numVariables_ / 2);
    decltype(cells_) cells(size_ * stride);
    for (size_t index = 0; index < size_; ++index)
      std::copy_n(&cells_[index * stride_], stride_, &cells[index * stride]);
    cells_ = std::move(cells);
    stride_ = stride;
  }
  return numVariables_++;
}

LinearExpr ConstraintRows::form(Row row) const {
  LinearExpr expr;
  for (Variable variable = 0; variable < numVariables_; ++variable)
    if (row[variable] != 0) expr.addTerm(variable, row[variable]);
  return expr;
}

int64_t ConstraintRows::limit(CheckedInt value, int64_t unlimited) {
  if (!(-value).overflowed() && std::abs(*value.get()) != kUnlimited) return *value.get();
  isExact_ = false;
  return unlimited;
}

int64_t* ConstraintRows::beginRow() {
  cells_.resize((size_ + 1) * stride_);
  int64_t* cells = &cells_[size_ * stride_];
  std::fill_n(cells, stride_, 0);
  return cells;
}

void ConstraintRows::finishRow(int64_t* cells) {
  int64_t* coefficients = cells + kHeader;
  int64_t &lower = cells[kLower], &upper = cells[kUpper];
  if (lower == -kUnlimited && upper == kUnlimited) return;
  int64_t divisor = 0, sign = 0;
  for (Variable variable = 0; variable < numVariables_ && divisor != 1; ++variable) {
    if (coefficients[variable] == 0) continue;
    if (sign == 0) sign = coefficients[variable] > 0 ? 1 : -1;
    divisor = std::gcd(divisor, coefficients[variable]);
  }
  if (divisor == 0) {
    isContradictory_ |= lower > 0 || upper < 0;
    return;
  }
  if (divisor > 1) {
    for (Variable variable = 0; variable < numVariables_; ++variable)
      coefficients[variable] /= divisor;
    if (lower != -kUnlimited) lower = ceilDiv(lower, divisor);
    if (upper != kUnlimited) upper = floorDiv(upper, divisor);
  }
  if (sign < 0) lower = -std::exchange(upper, -lower);
  uint64_t hash = 0;
  // From the back, so that the hash stays valid when a variable is added.
  for (Variable variable = numVariables_; variable-- > 0;)
    hash = hash * 1'000'003 + static_cast<uint64_t>(coefficients[variable] *= sign);
  cells[kHash] = static_cast<int64_t>(hash);

  int64_t* twin = cells_.data();
  while (twin[kHash] != cells[kHash] ||
         !std::equal(coefficients, coefficients + numVariables_, twin + kHeader))
    twin += stride_;  // At the latest, the new row finds itself.
  twin[kLower] = std::max(twin[kLower], lower);
  twin[kUpper] = std::min(twin[kUpper], upper);
  twin[kOrigins] &= cells[kOrigins];
  isContradictory_ |= twin[kLower] > twin[kUpper];
  size_ += twin == cells;
}

void ConstraintRows::add(const LinearExpr& expr, int64_t lower, int64_t upper) {
  if (expr.overflowed() || size_ >= kMostRows) return markInexact();
  int64_t* cells = beginRow();
  for (LinearExpr::Term term : expr.terms()) {
    assert(term.variable < numVariables_);
    cells[kHeader + term.variable] = term.coefficient;
  }
  cells[kOrigins] = static_cast<int64_t>(uint64_t{1} << numAdded_++ % 64);
  CheckedInt constant = expr.constant();
  cells[kLower] = lower == -kUnlimited ? lower : limit(lower - constant, -kUnlimited);
  cells[kUpper] = upper == kUnlimited ? upper : limit(upper - constant, kUnlimited);
  finishRow(cells);
}

// Adds `p * a + q * b`, with both limits moved inward by `margin`.
void ConstraintRows::addCombination(int64_t p, Row a, int64_t q, Row b, CheckedInt margin) {
  if (p < 0) std::swap(a.lower, a.upper);
  if (q < 0) std::swap(b.lower, b.upper);
  auto combine = [&](int64_t ofA, int64_t ofB, CheckedInt shift, int64_t unlimited) {
    if (std::abs(ofA) == kUnlimited || std::abs(ofB) == kUnlimited) return unlimited;
    return limit(CheckedInt(p) * ofA + CheckedInt(q) * ofB + shift, unlimited);
  };
  int64_t* cells = beginRow();
  cells[kOrigins] = static_cast<int64_t>(a.origins | b.origins);
  cells[kLower] = combine(a.lower, b.lower, margin, -kUnlimited);
  cells[kUpper] = combine(a.upper, b.upper, -margin, kUnlimited);
  for (Variable variable = 0; variable < numVariables_; ++variable) {
    if ((a[variable] | b[variable]) == 0) continue;
    CheckedInt sum = CheckedInt(p) * a[variable] + CheckedInt(q) * b[variable];
    if ((-sum).overflowed()) return markInexact();
    cells[kHeader + variable] = *sum.get();
  }
  finishRow(cells);
}

void ConstraintRows::erase(size_t index) {
  if (index != --size_) std::copy_n(&cells_[size_ * stride_], stride_, &cells_[index * stride_]);
}

std::optional<ConstraintRows::Pivot> ConstraintRows::choosePivot(
    const std::vector<bool>& candidates) const {
  // Ties go to the later variable, so that a sample point settles the earlier ones first.
  std::optional<Pivot> best;
  int64_t smallest = kUnlimited;
  for (size_t index = 0; index < size_ && smallest > 1; ++index) {
    Row row = (*this)[index];
    if (!row.isEquality()) continue;
    for (Variable variable = 0; variable < numVariables_; ++variable) {
      int64_t magnitude = std::abs(row[variable]);
      if (magnitude == 0 || magnitude > smallest || !isPivotCandidate(candidates, variable))
        continue;
      smallest = magnitude;
      best = Pivot{variable, index, magnitude == 1};
    }
  }
  if (best) return best;

  std::pair<bool, size_t> lowestCost;
  for (Variable variable = numVariables_; variable-- > 0;) {
    if (!isPivotCandidate(candidates, variable)) continue;
    BoundCensus census;
    for (size_t index = 0; index < size_; ++index)
      if (Row row = (*this)[index]; row[variable] != 0) census.count(row, row[variable]);
    if (census.lower + census.upper == 0) continue;
    std::pair cost(!census.isExact(), census.lower * census.upper);
    if (best && cost >= lowestCost) continue;
    lowestCost = cost;
    best = Pivot{variable, std::nullopt, census.isExact()};
    if (census.isExact() && cost.second <= 1) break;
  }
  return best;
}

ConstraintRows ConstraintRows::take(Variable variable) {
  ConstraintRows taken(numVariables_);
  taken.stride_ = stride_;
  for (size_t index = size_; index-- > 0;) {
    if ((*this)[index][variable] == 0) continue;
    const int64_t* cells = &cells_[index * stride_];
    taken.cells_.insert(taken.cells_.end(), cells, cells + stride_);
    ++taken.size_;
    erase(index);
  }
  return taken;
}

bool ConstraintRows::addShadow(const ConstraintRows& taken, Variable variable, Shadow shadow,
                               const Budget& budget) {
  auto cancel = [&](Row a, Row b) {
    budget.spend(stride_ + size_ / 4);
    int64_t p = std::abs(b[variable]), q = std::abs(a[variable]);
    CheckedInt margin = shadow == Shadow::Dark ? CheckedInt(p - 1) * (q - 1) : 0;
    addCombination(p, a, (a[variable] > 0) == (b[variable] > 0) ? -q : q, b, margin);
  };
  // An equality determines the variable, so pairs of other rows add nothing.
  std::optional<Row> equality;
  for (size_t index = 0; index < taken.size() && shadow == Shadow::Real; ++index)
    if (Row row = taken[index]; row.isEquality())
      if (!equality || std::abs(row[variable]) < std::abs((*equality)[variable])) equality = row;
  if (equality) {
    equality->origins = 0;
    for (size_t index = 0; index < taken.size(); ++index) cancel(taken[index], *equality);
    return true;
  }
  // Chernikov's rule: after k pairings, a row made of more than k + 1 constraints follows from the
  // others over the rationals. Over the integers it may not, so small systems keep such rows.
  ++numPairings_;
  size_t sizeBefore = size_ + taken.size();
  bool isLarge = size_ + taken.size() * taken.size() / 4 >= kRowsWorthPruning, isComplete = true;
  for (size_t first = 0; first < taken.size() && !isContradictory_; ++first) {
    if (size_ > kMostShadowRows || !budget.spend(taken.size() / 2)) return false;
    for (size_t second = first + (shadow == Shadow::Real); second < taken.size(); ++second) {
      if (isLarge && std::popcount(taken[first].origins | taken[second].origins) > numPairings_ + 1)
        isComplete = false;
      else
        cancel(taken[first], taken[second]);
    }
  }
  if (size_ > sizeBefore && size_ >= kRowsWorthPruning) dropRowsImpliedByRanges();
  return isComplete;
}

// With 0 <= x <= 9 and 0 <= y <= 9, the row x + y <= 20 says nothing.
void ConstraintRows::dropRowsImpliedByRanges() {
  std::vector<Row> ranges(numVariables_);
  auto numTerms = [&](Row row) {
    return numVariables_ - std::count(row.coefficients, row.coefficients + numVariables_, 0);
  };
  for (size_t index = 0; index < size_; ++index)
    if (Row row = (*this)[index]; numTerms(row) == 1)
      ranges[form(row).terms().front().variable] = {row.lower, row.upper};
  // The largest value of `sign * row` within the ranges.
  auto largest = [&](Row row, int64_t sign) {
    CheckedInt sum;
    for (Variable variable = 0; variable < numVariables_; ++variable) {
      if (row[variable] == 0) continue;
      int64_t end = sign * row[variable] > 0 ? ranges[variable].upper : ranges[variable].lower;
      if (std::abs(end) == kUnlimited) return kUnlimited;
      sum += CheckedInt(sign * row[variable]) * end;
    }
    return sum.orMax();
  };
  for (size_t index = size_; index-- > 0;) {
    Row row = (*this)[index];
    if (numTerms(row) == 1 || row.isEquality()) continue;
    if (largest(row, 1) <= row.upper) cells_[index * stride_ + kUpper] = kUnlimited;
    if (largest(row, -1) <= -row.lower) cells_[index * stride_ + kLower] = -kUnlimited;
    if (row = (*this)[index]; !row.hasLower() && !row.hasUpper()) erase(index);
  }
}

LinearExpr ConstraintRows::reduceEquality(const Pivot& pivot, const std::vector<bool>& candidates) {
  Row equality = (*this)[*pivot.equality];
  std::vector<int64_t> shift(numVariables_);
  for (Variable variable = 0; variable < numVariables_; ++variable)
    if (variable != pivot.variable && isPivotCandidate(candidates, variable))
      shift[variable] = -(equality[variable] / equality[pivot.variable]);
  Row shiftRow{0, 0, shift.data()};
  ConstraintRows taken = take(pivot.variable);
  for (size_t index = 0; index < taken.size(); ++index)
    addCombination(1, taken[index], taken[index][pivot.variable], shiftRow, 0);
  return form(shiftRow);
}

bool ConstraintRows::operator==(const ConstraintRows& other) const {
  if (numVariables_ != other.numVariables_ || size_ != other.size_ || isExact_ != other.isExact_ ||
      isContradictory_ != other.isContradictory_)
    return false;
  for (size_t index = 0; index < size_; ++index) {
    Row a = (*this)[index], b = other[index];
    if (a.lower != b.lower || a.upper != b.upper ||
        !std::equal(a.coefficients, a.coefficients + numVariables_, b.coefficients))
      return false;
  }
  return true;
}

}  // namespace minir
