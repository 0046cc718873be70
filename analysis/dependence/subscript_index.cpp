#include "analysis/dependence/subscript_index.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "analysis/dependence/relation.h"
#include "ir/checked.h"
#include "ir/interfaces/loop_like.h"

namespace minir {
namespace {

/// A search looks at each family. Accesses of further kinds are partners of all.
constexpr size_t kMostFamilies = 32;

/// Narrows the range of each variable by `expr >= 0` and the ranges of the others. Returns whether
/// one has got an end that it lacked.
bool narrowRanges(const LinearExpr& expr, std::vector<Interval>& ranges) {
  bool hasNewEnd = false;
  for (auto [variable, coefficient] : expr.terms()) {
    std::optional<int64_t> rest = expr.constant();  // The most that the other terms come to.
    for (auto [other, factor] : expr.terms()) {
      std::optional<int64_t> end = factor > 0 ? ranges[other].upper : ranges[other].lower;
      if (other != variable)
        rest = rest && end ? (CheckedInt(*end) * factor + *rest).get() : std::nullopt;
    }
    if (!rest || rest == INT64_MIN || coefficient == INT64_MIN) continue;
    std::optional<int64_t>& end = coefficient > 0 ? ranges[variable].lower : ranges[variable].upper;
    hasNewEnd |= !end;
    end = coefficient > 0 ? std::max(end.value_or(INT64_MIN), ceilDiv(-*rest, coefficient))
                          : std::min(end.value_or(INT64_MAX), floorDiv(*rest, -coefficient));
  }
  return hasNewEnd;
}

/// A range for each variable, by interval propagation: a loop over a tile is bounded if the loop
/// over the tiles is.
std::vector<Interval> plainRangesIn(const Polyhedron& set) {
  std::vector<Interval> ranges(set.numVariables());
  std::vector<LinearConstraint> constraints = set.constraints();
  for (bool goesOn = true; std::exchange(goesOn, false);)
    for (const auto& [expr, isEquality] : constraints) {
      if (expr.overflowed()) continue;
      goesOn |= narrowRanges(expr, ranges);
      if (isEquality && !(-expr).overflowed()) goesOn |= narrowRanges(-expr, ranges);
    }
  return ranges;
}

/// The first value and the step of a variable; 0 and 1 unless it counts a loop from a constant.
std::pair<int64_t, int64_t> countingOf(const Domain& domain, Variable variable) {
  auto loop = std::ranges::find(domain.loops, variable, &DomainLoop::variable);
  if (loop == domain.loops.end() || loop->step < 2) return {0, 1};
  const LoopLike& model = *loop->op->as<LoopLike>();
  ValueRange indices = model.inductionVariables(*loop->op);
  unsigned position = 0;
  while (indices[position] != loop->inductionVariable) ++position;
  AppliedMap lower = model.bounds(*loop->op, position)->lower;
  AffineSystem scratch;
  std::vector<LinearExpr> starts = scratch.flatten(lower.map, lower.operands);
  if (starts.size() != 1 || !starts.front().asConstant()) return {0, 1};
  return {starts.front().constant(), loop->step};
}

}  // namespace

SubscriptIndex::Element SubscriptIndex::progressionsOf(const Access& access,
                                                       Span<Interval> ranges) {
  return mapToVector(*access.element, [&](const LinearExpr& subscript) {
    const Progression anyValue{.stride = 1};
    Progression values;
    CheckedInt start = subscript.constant(), least = start, most = start;
    bool isBounded = true;
    for (auto [variable, coefficient] : subscript.terms()) {
      const AffineSystem::Binding* binding = access.domain.system.bindingOf(variable);
      if (binding && isFixedAtDepth(access, 0, binding->value)) {
        values.symbols.emplace_back(binding->value->id(), coefficient);
        continue;
      }
      auto [first, step] = countingOf(access.domain, variable);
      int64_t stride = (CheckedInt(step) * coefficient).get().value_or(INT64_MIN);
      if (stride == INT64_MIN) return anyValue;
      values.stride = std::gcd(values.stride, stride);
      start += CheckedInt(first) * coefficient;
      auto [lower, upper] = ranges[variable];
      isBounded = isBounded && lower && upper && *lower <= *upper;
      if (!isBounded) continue;
      least += CheckedInt(coefficient > 0 ? *lower : *upper) * coefficient;
      most += CheckedInt(coefficient > 0 ? *upper : *lower) * coefficient;
    }
    if (subscript.overflowed() || start.overflowed()) return anyValue;
    std::ranges::sort(values.symbols);
    values.start = *start.get();
    if (isBounded && !(most - least).overflowed()) {
      values.least = *least.get();
      values.most = *most.get();
    }
    return values;
  });
}

SubscriptIndex::SubscriptIndex(Span<Access> accesses, Span<size_t> members) {
  const Polyhedron* latest = nullptr;
  std::vector<Interval> ranges;
  for (size_t index : members) {
    // Neighbours mostly have one domain.
    const Polyhedron& set = accesses[index].domain.system.set;
    if (!latest || !(set == *latest)) ranges = plainRangesIn(set);
    latest = &set;
    if (!addToFamily(accesses, index, ranges))
      (accesses[index].isWrite ? otherWrites_ : otherReads_).push_back(index);
  }
}

bool SubscriptIndex::addToFamily(Span<Access> accesses, size_t index, Span<Interval> ranges) {
  const Access& access = accesses[index];
  if (!areComparableAtDepth(access, access, 0) || access.element->empty()) return false;
  Element element = progressionsOf(access, ranges);
  auto lengthOf = [](const Progression& values) {
    return (CheckedInt(values.most) - values.least).orMax();
  };
  auto areAlike = [&](const Progression& a, const Progression& b) {
    return a.symbols == b.symbols && a.stride == b.stride &&
           std::bit_width<uint64_t>(lengthOf(a)) == std::bit_width<uint64_t>(lengthOf(b));
  };
  size_t base = families_.size(), number = 0;
  for (; number < families_.size(); ++number) {
    const Family& family = families_[number];
    if (!areComparableAtDepth(access, accesses[family.members.front()], 0)) continue;
    base = family.base;
    if (family.isWrite == access.isWrite && std::ranges::equal(family.pattern, element, areAlike))
      break;
  }
  if (number == kMostFamilies) return false;
  if (number == families_.size())
    families_.push_back({base, access.isWrite, element, std::vector<int64_t>(element.size())});
  Family& family = families_[number];
  for (size_t dim = 0; dim < element.size(); ++dim)
    family.longest[dim] = std::max(family.longest[dim], lengthOf(element[dim]));
  family.members.push_back(index);
  members_[index] = {std::move(element), number};
  return true;
}

uint64_t SubscriptIndex::remaindersOf(const Element& element, Span<int64_t> divisors) {
  uint64_t hash = 0;
  for (size_t dim = 0; dim < element.size(); ++dim) {
    int64_t start = element[dim].start;
    hash = hashCombine(hash, divisors[dim] == 0 ? start : floorMod(start, divisors[dim]));
  }
  return hash;
}

// The members with the same remainders whose ranges may meet that of `element`, in the dimension
// where those are fewest. A dimension with other symbols says nothing.
Span<SubscriptIndex::Entry> SubscriptIndex::search(const Family& family,
                                                   const Element& element) const {
  auto hasSameSymbols = [&](size_t dim) {
    return element[dim].symbols == family.pattern[dim].symbols;
  };
  std::vector<int64_t> divisors(element.size(), 1);
  for (size_t dim = 0; dim < element.size(); ++dim)
    if (hasSameSymbols(dim))
      divisors[dim] = std::gcd(element[dim].stride, family.pattern[dim].stride);

  std::vector<std::vector<Entry>>& tables = family.tables[divisors];
  for (size_t dim = tables.size(); dim < element.size(); ++dim) {
    tables.push_back(mapToVector(family.members, [&](size_t member) {
      const Element& other = members_.find(member)->element;
      return Entry{remaindersOf(other, divisors), other[dim].least, member};
    }));
    std::ranges::sort(tables.back());
  }

  uint64_t remainders = remaindersOf(element, divisors);
  Span<Entry> fewest = tables.front();
  for (size_t dim = 0; dim < element.size(); ++dim) {
    Entry from{remainders, INT64_MIN, 0}, to{remainders, INT64_MAX, SIZE_MAX};
    if (hasSameSymbols(dim) && family.longest[dim] < INT64_MAX) {
      from.least = (CheckedInt(element[dim].least) - family.longest[dim]).get().value_or(INT64_MIN);
      to.least = element[dim].most;
    }
    Span<Entry> found(std::ranges::lower_bound(tables[dim], from),
                      std::ranges::upper_bound(tables[dim], to));
    if (found.size() < fewest.size()) fewest = found;
  }
  return fewest;
}

std::optional<std::vector<size_t>> SubscriptIndex::findPartners(size_t access, size_t most) const {
  const Member* member = members_.find(access);
  if (!member) return std::nullopt;
  const Family& own = families_[member->family];
  std::vector<size_t> partners;
  auto add = [&](Span<size_t> more) {
    if (partners.size() + more.size() > most) return false;
    append(partners, more);
    return true;
  };
  if (!add(otherWrites_) || (own.isWrite && !add(otherReads_))) return std::nullopt;
  for (const Family& family : families_) {
    if (!own.isWrite && !family.isWrite) continue;
    if (family.base != own.base) {
      if (!add(family.members)) return std::nullopt;
      continue;
    }
    Span<Entry> found = search(family, member->element);
    if (partners.size() + found.size() > most) return std::nullopt;
    for (const Entry& entry : found) partners.push_back(entry.access);
  }
  std::ranges::sort(partners);
  return partners;
}

}  // namespace minir
