// Finds, among many accesses to one buffer, the few that may touch the same element as another.
//
// Each subscript lies in a range, and steps through it by a fixed stride. Two accesses are apart if
// in some dimension the ranges do not meet, or the subscripts differ by no multiple of the strides:
//
//   affine.for %i = 0 to 64 {
//     %A[%i, 0]    %A[%i, 1]    ...              stride 0, so each constant is by itself
//     %B[%i * 100]    %B[%i * 100 + 1]    ...    other remainders of 100
//     %C[%i]    %C[%i + 64]    ...               0 to 63, then 64 to 127
//
// The accesses are sorted by remainders and ranges, so a search takes logarithmic time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/dependence/access.h"
#include "ir/containers/hash_map.h"

namespace minir {

class SubscriptIndex {
 public:
  /// Of the `accesses` whose indices are `members`.
  SubscriptIndex(Span<Access> accesses, Span<size_t> members);

  /// In order, the members that may conflict with `access`: one of the two writes, and they may
  /// share an element. Nothing if there are more than `most`, or if it cannot tell.
  std::optional<std::vector<size_t>> findPartners(size_t access, size_t most) const;

 private:
  /// The values `symbols + start + stride * k`, from `symbols + least` to `symbols + most`.
  struct Progression {
    /// Values that are the same for all executions, with their coefficients.
    std::vector<std::pair<uint32_t, int64_t>> symbols;
    int64_t start = 0, stride = 0;
    int64_t least = INT64_MIN, most = INT64_MAX;
  };
  using Element = std::vector<Progression>;

  struct Entry {
    uint64_t remainders = 0;  ///< A hash of those in all dimensions.
    int64_t least = 0;
    size_t access = 0;
    auto operator<=>(const Entry&) const = default;
  };
  /// Accesses whose subscripts have the same symbols and strides, and ranges of about one length.
  struct Family {
    /// Equal for the families whose subscripts can be compared.
    size_t base = 0;
    bool isWrite = false;
    Element pattern;               ///< Of the first member.
    std::vector<int64_t> longest;  ///< For each dimension, the largest `most - least`.
    std::vector<size_t> members;
    /// For each list of divisors that was asked for, the members sorted along each dimension.
    mutable std::map<std::vector<int64_t>, std::vector<std::vector<Entry>>> tables;
  };
  struct Member {
    Element element;
    size_t family = 0;
  };

  static Element progressionsOf(const Access& access, Span<Interval> ranges);
  static uint64_t remaindersOf(const Element& element, Span<int64_t> divisors);
  bool addToFamily(Span<Access> accesses, size_t index, Span<Interval> ranges);
  Span<Entry> search(const Family& family, const Element& element) const;

  std::vector<Family> families_;
  HashMap<size_t, Member> members_;
  std::vector<size_t> otherReads_, otherWrites_;  // In no family.
};

}  // namespace minir
