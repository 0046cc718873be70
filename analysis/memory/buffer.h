// The pieces of memory that the model of memory tells apart.
//
// A `Buffer` is named by where it comes from, so all that one `memref.alloc` makes in a loop are
// one `Buffer`. Two memrefs of the same `Buffer` may therefore overlap, but need not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "ir/interfaces/side_effects.h"
#include "ir/operation.h"

namespace minir {

enum class BufferKind : uint8_t {
  Allocation,  ///< Made by an op of this function, or by the callee of a call that returns it.
  Global,
  Argument,  ///< Whatever the caller passes.
  Unknown,   ///< Any global, any argument, and any allocation that has escaped.
  Anything,  ///< Any memory at all.
};

/// A small value, to be compared, sorted and hashed.
class Buffer {
 public:
  Buffer() = default;
  static Buffer allocation(Value* result) { return {BufferKind::Allocation, result->id(), result}; }
  static Buffer global(Operation& symbol) { return {BufferKind::Global, symbol.id(), &symbol}; }
  static Buffer argument(Value* value) { return {BufferKind::Argument, value->id(), value}; }
  static Buffer unknown() { return {BufferKind::Unknown, 0, nullptr}; }
  static Buffer anything() { return {}; }

  BufferKind kind() const { return kind_; }
  bool is(BufferKind kind) const { return kind_ == kind; }
  /// Whether it is an allocation or a global. Two different ones never overlap.
  bool isIdentified() const { return is(BufferKind::Allocation) || is(BufferKind::Global); }
  /// The result that is the allocation, or the argument; otherwise null.
  Value* value() const {
    bool hasValue = is(BufferKind::Allocation) || is(BufferKind::Argument);
    return hasValue ? static_cast<Value*>(origin_) : nullptr;
  }
  /// The op that defines a global; otherwise null.
  Operation* symbol() const {
    return is(BufferKind::Global) ? static_cast<Operation*>(origin_) : nullptr;
  }
  /// For messages: `%A`, `@table`, "unknown memory" or "any memory".
  std::string label() const;

  /// Different for different buffers, and the same in every run.
  uint64_t key() const { return static_cast<uint64_t>(kind_) << 32 | id_; }
  bool operator==(const Buffer& other) const { return key() == other.key(); }
  auto operator<=>(const Buffer& other) const { return key() <=> other.key(); }

 private:
  Buffer(BufferKind kind, uint32_t id, void* origin) : kind_(kind), id_(id), origin_(origin) {}

  BufferKind kind_ = BufferKind::Anything;
  uint32_t id_ = 0;
  void* origin_ = nullptr;
};

/// A sorted set. Past `kLimit` members it becomes `{Anything}`, which keeps the model linear.
class BufferSet {
 public:
  static constexpr size_t kLimit = 64;

  BufferSet() = default;
  BufferSet(Buffer buffer) : members_{buffer} {}

  /// Each returns whether the set grew.
  bool insert(Buffer buffer);
  bool insert(const BufferSet& other);

  /// Whether it is a member, or the set is `{Anything}`.
  bool covers(Buffer buffer) const;
  size_t size() const { return members_.size(); }
  bool empty() const { return members_.empty(); }
  Buffer front() const { return members_.front(); }
  auto begin() const { return members_.begin(); }
  auto end() const { return members_.end(); }

 private:
  std::vector<Buffer> members_;
};

/// Something that an op may do to a buffer.
struct BufferEffect {
  EffectKind kind = EffectKind::Read;
  Buffer buffer;
  Operation* op = nullptr;
  /// The operand or result of `op` that leads to the buffer. Null where there is none, as for a
  /// global that a callee touches. A callee may reach all of the buffer that this is a view of.
  Value* memref = nullptr;
};

}  // namespace minir

template <>
struct std::hash<minir::Buffer> {
  size_t operator()(const minir::Buffer& buffer) const { return buffer.key(); }
};
