// Values and their uses.
//
// A value is the result of an op or the argument of a block. Each operand of an op is a `Use`, and
// the uses of one value form a doubly linked list through those operands, so finding, adding and
// dropping a use all take constant time and no memory.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/containers/function_ref.h"
#include "ir/containers/linked_range.h"
#include "ir/containers/near.h"
#include "ir/containers/small_vector.h"
#include "ir/interned.h"
#include "ir/location.h"

namespace minir {

class Block;
class Operation;
class Region;
class Value;

/// The name of a value or block, without its `%` or `^`. It points into a loaded source or the
/// arena, and ends at the first character that cannot be part of a name.
class Name {
 public:
  Name() = default;
  /// `text` lives as long as the context, and is not followed by a name character.
  static Name inPlace(const char* text) { return Name(text); }
  static Name copyOf(Context& context, std::string_view text);
  static constexpr bool isNameCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || c == '_' ||
           c == '$' || c == '.' || c == '-';
  }

  explicit operator bool() const { return text_ != nullptr; }
  /// Empty for no name. A name that starts with a digit has only digits.
  std::string_view text() const;
  /// `text() == whole`, in one pass. Both are names, and neither is empty.
  bool isSpelled(std::string_view whole) const;
  /// The same spelling in the same place. The results of `%r:2 = ...` share their name so.
  bool operator==(const Name&) const = default;

 private:
  explicit Name(const char* text) : text_(text) {}
  const char* text_ = nullptr;
};

/// One operand of one op.
class Use {
 public:
  Use(const Use&) = delete;
  Use& operator=(const Use&) = delete;

  Value* get() const { return value_; }
  void set(Value* value);
  Operation* owner() const { return &*owner_; }
  /// Its position among the owner's operands.
  unsigned index() const;
  Use* nextUse() const { return next_; }

 private:
  friend class Operation;
  explicit Use(Operation* owner) : owner_(owner) {}

  Near<Value> value_;
  Near<Operation> owner_;
  Near<Use> previous_;
  Near<Use> next_;
};
static_assert(sizeof(Use) == 16);

class Value {
 public:
  Value(const Value&) = delete;
  Value& operator=(const Value&) = delete;

  uint32_t id() const { return id_; }
  Type type() const { return Type(&*type_); }
  void setType(Type type) { type_ = type.node(); }
  Context& context() const { return type().context(); }
  Location loc() const;

  /// Need not be unique: where two would clash, the printer adds a suffix.
  Name name() const { return name_; }
  void setName(Name name) { name_ = name; }
  void setName(std::string_view name);
  /// Names it after `origin`: "%i" and "tile" give `%i_tile`.
  void deriveName(const Value* origin, std::string_view suffix);
  /// For messages: `%name`, `%name#1`, or a description of a value that has no name.
  std::string label() const;

  bool isBlockArgument() const { return isArgument_; }
  /// Its position among the results of its op, or the arguments of its block.
  unsigned index() const { return index_; }
  /// Null for a block argument.
  Operation* definingOp() const;
  /// The defining op as a handle or an interface; null if it is not one, or there is none.
  template <class T>
  auto definedBy() const;
  /// The block that it is an argument of, or that holds its op.
  Block* parentBlock() const;
  Region* parentRegion() const;

  /// Latest first.
  LinkedRange<Use, &Use::nextUse> uses() const {
    return LinkedRange<Use, &Use::nextUse>(firstUse_);
  }
  bool hasUses() const { return static_cast<bool>(firstUse_); }
  bool hasOneUse() const { return firstUse_ && !firstUse_->nextUse(); }
  void replaceAllUsesWith(Value* replacement);
  void replaceUsesIf(Value* replacement, FunctionRef<bool(Use&)> shouldReplace);

 protected:
  Value(Type type, uint32_t id, unsigned index, bool isArgument)
      : type_(type.node()), id_(id), index_(index), isArgument_(isArgument) {}

 private:
  friend class Block;
  friend class Operation;
  friend class Use;

  Name name_;
  Near<const Node> type_;
  Near<Use> firstUse_;
  uint32_t id_;
  uint32_t index_ : 31;
  uint32_t isArgument_ : 1;
};
// Paid once for each result; measure before growing it.
static_assert(sizeof(Value) == sizeof(void*) + 16);

/// Some neighbouring operands of one op, as uses.
using UseRange = std::span<Use>;

/// A view of values, wherever they lie: in operands, in results, in a vector or in a braced list.
/// Like any view it must not outlive them, or a change in their number; `toVector` makes a copy.
class ValueRange {
 public:
  class Iterator;

  ValueRange() = default;
  ValueRange(Span<Value*> values) : ValueRange(values.data(), values.size(), Layout::Pointers) {}
  ValueRange(const std::vector<Value*>& values) : ValueRange(Span<Value*>(values)) {}
  template <size_t N>
  ValueRange(const SmallVector<Value*, N>& values) : ValueRange(Span<Value*>(values)) {}
  ValueRange(std::initializer_list<Value*> values) : ValueRange(Span<Value*>(values)) {}
  ValueRange(UseRange uses) : ValueRange(uses.data(), uses.size(), Layout::Uses) {}
  ValueRange(std::span<Value> values) : ValueRange(values.data(), values.size(), Layout::Values) {}

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Value* operator[](size_t index) const {
    assert(index < size_);
    if (layout_ == Layout::Uses) return static_cast<const Use*>(base_)[index].get();
    if (layout_ == Layout::Pointers) return static_cast<Value* const*>(base_)[index];
    return const_cast<Value*>(static_cast<const Value*>(base_) + index);
  }
  Value* front() const { return (*this)[0]; }
  Value* back() const { return (*this)[size_ - 1]; }
  Iterator begin() const;
  Iterator end() const;

  ValueRange slice(size_t start, size_t count) const {
    assert(start + count <= size_);
    size_t stride = layout_ == Layout::Uses ? sizeof(Use) : sizeof(Value);
    if (layout_ == Layout::Pointers) stride = sizeof(void*);
    return {static_cast<const char*>(base_) + start * stride, count, layout_};
  }
  ValueRange takeFront(size_t count) const { return slice(0, count); }
  ValueRange takeBack(size_t count) const { return slice(size_ - count, count); }
  ValueRange dropFront(size_t count = 1) const { return slice(count, size_ - count); }
  ValueRange dropBack(size_t count = 1) const { return slice(0, size_ - count); }
  std::vector<Type> types() const;
  friend bool operator==(ValueRange a, ValueRange b);

 private:
  enum class Layout : uint32_t { Pointers, Uses, Values };
  ValueRange(const void* base, size_t size, Layout layout)
      : base_(base), size_(static_cast<uint32_t>(size)), layout_(layout) {}

  const void* base_ = nullptr;
  uint32_t size_ = 0;
  Layout layout_ = Layout::Pointers;
};

class ValueRange::Iterator {
 public:
  using iterator_category = std::forward_iterator_tag;
  using value_type = Value*;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = Value*;

  Iterator() = default;
  Iterator(ValueRange range, size_t index) : range_(range), index_(index) {}
  Value* operator*() const { return range_[index_]; }
  Iterator& operator++() {
    ++index_;
    return *this;
  }
  Iterator operator++(int) { return {range_, index_++}; }
  bool operator==(const Iterator& other) const { return index_ == other.index_; }

 private:
  ValueRange range_;
  size_t index_ = 0;
};

inline ValueRange::Iterator ValueRange::begin() const { return {*this, 0}; }
inline ValueRange::Iterator ValueRange::end() const { return {*this, size_}; }

}  // namespace minir
