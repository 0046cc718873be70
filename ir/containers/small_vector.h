// A vector whose first `N` elements lie in the object itself.
//
// Most lists in a compiler are short: the subscripts of an access, the loops of a nest. With
// `SmallVector<Value*, 4>` they cost no call to the allocator. It offers the part of `std::vector`
// that minir uses, and moving it moves the elements that lie inside.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <span>
#include <utility>

namespace minir {

template <class T, size_t N = 6>
class SmallVector {
 public:
  using value_type = T;

  SmallVector() {}  // Not defaulted, which would make `SmallVector()` fill the storage with zeros.
  explicit SmallVector(size_t count, const T& value = T()) { resize(count, value); }
  template <std::forward_iterator Iterator>
  SmallVector(Iterator first, Iterator last) {
    for (reserve(std::distance(first, last)); first != last; ++first)
      std::construct_at(data_ + size_++, *first);
  }
  explicit SmallVector(std::span<const T> elements)
      : SmallVector(elements.begin(), elements.end()) {}
  SmallVector(std::initializer_list<T> elements) : SmallVector(elements.begin(), elements.end()) {}
  SmallVector(const SmallVector& other) : SmallVector(other.begin(), other.end()) {}
  SmallVector(SmallVector&& other) noexcept { takeFrom(other); }
  SmallVector& operator=(SmallVector other) noexcept {
    release();
    takeFrom(other);
    return *this;
  }
  ~SmallVector() { release(); }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  T& operator[](size_t index) { return *checked(index); }
  T& front() { return *checked(0); }
  T& back() { return *checked(size_ - 1); }
  const T* data() const { return data_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  const T& operator[](size_t index) const { return *checked(index); }
  const T& front() const { return *checked(0); }
  const T& back() const { return *checked(size_ - 1); }

  void reserve(size_t count) {
    if (count > capacity_) grow(count);
  }
  void push_back(T element) {  // NOLINT(readability-identifier-naming)
    reserve(size_ + size_t{1});
    std::construct_at(data_ + size_++, std::move(element));
  }
  void pop_back() { erase(end() - 1, end()); }  // NOLINT(readability-identifier-naming)
  void resize(size_t count, T value = T()) {
    reserve(count);
    if (count < size_) std::destroy(data_ + count, end());
    if (count > size_) std::uninitialized_fill(end(), data_ + count, value);
    size_ = static_cast<uint32_t>(count);
  }
  void clear() { erase(begin(), end()); }

  /// The new elements must not be in this vector.
  template <std::forward_iterator Iterator>
  void insert(const T* before, Iterator first, Iterator last) {
    size_t position = before - data_;
    size_t oldSize = size_;
    reserve(oldSize + std::distance(first, last));
    size_ = static_cast<uint32_t>(std::uninitialized_copy(first, last, end()) - data_);
    if (position < oldSize) std::rotate(data_ + position, data_ + oldSize, end());
  }
  void insert(const T* before, T element) { insert(before, &element, &element + 1); }
  void erase(T* first, T* last) {
    if (first == last) return;
    T* newEnd = std::move(last, end(), first);
    std::destroy(newEnd, end());
    size_ = static_cast<uint32_t>(newEnd - data_);
  }
  void erase(T* element) { erase(element, element + 1); }

  friend bool operator==(const SmallVector& a, const SmallVector& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }
  friend bool operator<(const SmallVector& a, const SmallVector& b) {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  T* checked(size_t index) const {
    assert(index < size_);
    return data_ + index;
  }

  void grow(size_t least) {
    size_t capacity = std::max(least, size_t{2} * capacity_);
    T* larger = std::allocator<T>().allocate(capacity);
    std::uninitialized_move(begin(), end(), larger);
    release();
    data_ = larger;
    capacity_ = static_cast<uint32_t>(capacity);
  }

  /// Leaves the members dangling, for the caller to set.
  void release() {
    std::destroy(begin(), end());
    if (data_ != inside_) std::allocator<T>().deallocate(data_, capacity_);
  }

  void takeFrom(SmallVector& other) {
    data_ = inside_;
    if (other.data_ == other.inside_) {
      std::uninitialized_move(other.begin(), other.end(), inside_);
      std::destroy(other.begin(), other.end());
    } else {
      data_ = std::exchange(other.data_, other.inside_);
    }
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, N);
  }

  T* data_ = inside_;
  uint32_t size_ = 0;
  uint32_t capacity_ = N;
  union {
    T inside_[N];       // In a union, so that no element is constructed before its time.
    char touched_ = 0;  // Or GCC warns when an empty vector's `data()` is passed on.
  };
};

}  // namespace minir
