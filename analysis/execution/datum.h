// What lies behind a `Datum`. A memref, tensor or vector is a view of a buffer:
//
//   Datum --> View {offset 2, sizes [3], strides [2]} --> Buffer  . . x . x . x .
//
// A value that is neither that nor a number is a token, which can only be passed around.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "analysis/execution/interpreter.h"

namespace minir::execution {

/// How the bits of a number are to be read. Of a shaped type, `of` describes the elements.
struct NumberType {
  static NumberType of(Type type);

  bool isFloat() const { return format != FloatFormat::Other; }
  /// The low bits of `bits`, sign-extended and zero-extended.
  int64_t wrap(uint64_t bits) const {
    return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
  }
  uint64_t toUnsigned(int64_t bits) const { return bits & (~uint64_t{0} >> (64 - width)); }
  /// For a float type.
  double toDouble(int64_t bits) const;
  int64_t fromDouble(double value) const;
  /// The bits that stand for a whole number in this type.
  int64_t fromInteger(int64_t value) const;

  uint8_t width = 64;
  FloatFormat format = FloatFormat::Other;
  bool isToken = false;  ///< Not a number, or one that is too wide to compute with.
};

enum class Storage : uint8_t {
  Heap,
  Stack,
  Global,
  Outside,  ///< Made by a caller or by unknown code: it may be freed, and is no leak.
  Value,    ///< Of a tensor or vector: it lasts as long as something refers to it.
};

enum class ElementState : uint8_t { Undefined, Defined, AwaitingDma };

/// A zero-filled array whose pages cost nothing until they are touched.
template <class T>
class ZeroedArray {
 public:
  ZeroedArray() = default;
  explicit ZeroedArray(uint64_t size) {
    // Where addresses have 32 bits, not every size is a `size_t`.
    if (size < SIZE_MAX) data_.reset(static_cast<T*>(std::calloc(size + 1, sizeof(T))));
    if (!data_) throw std::bad_alloc();
  }
  explicit operator bool() const { return data_ != nullptr; }
  T& operator[](size_t index) const { return data_.get()[index]; }

 private:
  struct Free {
    void operator()(T* data) const { std::free(data); }
  };
  std::unique_ptr<T, Free> data_;
};

/// The accesses to one element that a later one could race with. See races.h.
struct AccessHistory {
  struct Entry {
    uint64_t time;
    Operation* op;
  };
  Entry write, read;
};

struct Buffer : ObservedBuffer {
  /// An element, without any check. It is uninitialised while a DMA is to fill it.
  void get(int64_t position, Datum& element) const;
  void set(int64_t position, const Datum& element);
  /// The bits of an element that is in `bytes`.
  int64_t number(int64_t position) const;
  void setNumber(int64_t position, int64_t bits);
  /// The rare half of `set`.
  void setUndefined(int64_t position, int64_t culprit);
  /// The same two for an overlay. See overlay.cpp.
  void getFromHost(int64_t position, Datum& element) const;
  void setInHost(int64_t position, const Datum& element);
  /// The buffer that has the elements.
  Buffer& owner() { return host ? *host : *this; }

  Storage storage = Storage::Heap;
  bool isLive = true;
  /// Live, an array of numbers, and with neither `host` nor `positions`: accesses take a short cut.
  bool isPlain = false;
  bool isConstant = false;
  bool wasWritten = false;
  bool hasEscaped = false;  ///< See `Statistics::escapedLeaks`.
  Location endedAt;

  uint8_t storedBytes = 0;  ///< Of each element in `bytes`; 0 if they are views, in `boxes`.
  ZeroedArray<char> bytes;
  std::vector<std::shared_ptr<const View>> boxes;
  ZeroedArray<ElementState> states;
  /// The `bits` of the uninitialised elements. It is made when the first that is not 0 is stored.
  ZeroedArray<uint32_t> culprits;
  ZeroedArray<AccessHistory> history;
  /// For a layout map that has no strides: the position of each element, in row-major order.
  std::vector<int64_t> positions;

  int64_t address = 0;  ///< Until the program asks for it, 0.
  /// Of an overlay: element p lies in `hostWidth` elements of `host`, from `firstInHost + p *
  /// hostWidth`.
  std::shared_ptr<Buffer> host;
  int64_t firstInHost = 0;
  int64_t hostWidth = 1;
  std::vector<std::weak_ptr<Buffer>> overlays;  ///< Of a host; they end with it.
};

/// A buffer of `size` elements that begin at position `first` of `under`. That holds bytes, or such
/// elements.
std::shared_ptr<Buffer> overlayOf(const std::shared_ptr<Buffer>& under, int64_t first, Type element,
                                  int64_t size);

struct View {
  unsigned rank() const { return static_cast<unsigned>(sizes.size()); }
  int64_t numElements() const;
  /// Where in the buffer `offset + i * strides[0] + ...` is.
  int64_t resolve(int64_t place) const {
    return buffer->positions.empty() ? place : buffer->positions[place];
  }
  /// The subscripts of the element that comes at `ordinal` in row-major order, and its position.
  std::vector<int64_t> subscriptsOf(int64_t ordinal) const;
  int64_t positionOf(int64_t ordinal) const;

  std::shared_ptr<Buffer> buffer;
  int64_t offset = 0;
  std::vector<int64_t> sizes;
  std::vector<int64_t> strides;
};

/// The positions of a view's elements, in row-major order.
class Cursor {
 public:
  explicit Cursor(const View& view) : view_(view), subscripts_(view.rank()), place_(view.offset) {}
  int64_t next();

 private:
  const View& view_;
  std::vector<int64_t> subscripts_;
  int64_t place_;
};

Datum toDatum(View view);
std::vector<int64_t> rowMajorStrides(Span<int64_t> sizes);
/// "4x8", or "a single element" for rank 0.
std::string formatShape(Span<int64_t> sizes);

[[gnu::always_inline]] inline int64_t Buffer::number(int64_t position) const {
  auto stored = [&](auto narrow) -> int64_t {
    std::memcpy(&narrow, &bytes[position * sizeof(narrow)], sizeof(narrow));
    return narrow;
  };
  if (storedBytes == 8) return stored(int64_t{});
  if (storedBytes == 4) return stored(int32_t{});
  return storedBytes == 2 ? stored(int16_t{}) : stored(int8_t{});
}

[[gnu::always_inline]] inline void Buffer::setNumber(int64_t position, int64_t bits) {
  auto store = [&](auto narrow) {
    std::memcpy(&bytes[position * sizeof(narrow)], &narrow, sizeof(narrow));
  };
  if (storedBytes == 8) return store(bits);
  if (storedBytes == 4) return store(static_cast<int32_t>(bits));
  storedBytes == 2 ? store(static_cast<int16_t>(bits)) : store(static_cast<int8_t>(bits));
}

inline void Buffer::get(int64_t position, Datum& element) const {
  if (host) [[unlikely]]
    return getFromHost(position, element);
  element.isDefined = states[position] == ElementState::Defined;
  if (!element.isDefined) [[unlikely]] {
    element.bits = culprits ? culprits[position] : 0;
    if (storedBytes == 0) element.view = nullptr;
  } else if (storedBytes == 0) {
    element.view = boxes[position];
  } else {
    element.bits = number(position);
  }
}

inline void Buffer::set(int64_t position, const Datum& element) {
  if (host) [[unlikely]]
    return setInHost(position, element);
  if (!element.isDefined) [[unlikely]]
    return setUndefined(position, element.bits);
  states[position] = ElementState::Defined;
  if (storedBytes == 0)
    boxes[position] = element.view;
  else
    setNumber(position, element.bits);
}

}  // namespace minir::execution
