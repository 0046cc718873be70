// Read-only views of contiguous elements, and the few range helpers that C++20 lacks.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace minir {

/// A `std::span` of constant elements that can also be written as a braced list in a call.
template <class T>
class Span : public std::span<const T> {
  using Base = std::span<const T>;

 public:
  using Base::Base;
  constexpr Span(Base elements) : Base(elements) {}
  constexpr Span(std::initializer_list<T> elements) : Base(elements.begin(), elements.size()) {}

  constexpr Span slice(size_t start, size_t count) const { return Base::subspan(start, count); }
  constexpr Span takeFront(size_t count) const { return Base::first(count); }
  constexpr Span dropFront(size_t count = 1) const { return Base::subspan(count); }
  constexpr Span dropBack(size_t count = 1) const { return Base::first(Base::size() - count); }
  friend constexpr bool operator==(Span a, Span b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }
};

/// Copies any range into a vector.
template <class Range>
auto toVector(const Range& range) {
  return std::vector<std::decay_t<decltype(*range.begin())>>(range.begin(), range.end());
}

/// The results of `function` on each element.
template <class Range, class Function>
auto mapToVector(const Range& range, Function function) {
  std::vector<std::decay_t<decltype(function(*range.begin()))>> results;
  results.reserve(range.size());
  for (auto&& element : range) results.push_back(function(element));
  return results;
}

template <class Vector, class Range>
void append(Vector& to, const Range& range) {
  to.insert(to.end(), range.begin(), range.end());
}

template <class Range, class T>
bool contains(const Range& range, const T& element) {
  for (const auto& candidate : range)
    if (candidate == element) return true;
  return false;
}

}  // namespace minir
