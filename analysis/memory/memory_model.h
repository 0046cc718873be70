// The one model of memory: which buffers a memref may be, and what an op may do to them.
//
//   %a = memref.alloc()                        %a  {%a}
//   %v = memref.subview %a ...                 %v  {%a}
//   %s = arith.select %c, %v, %argument        %s  {%a, %argument}
//   %l = memref.load %table[%i]                %l  {unknown}: may be %a only if %a escapes
//   func.call @fill(%s)                        writes %a and %argument, if @fill writes its own
//
// It assumes one thing: callers outside the module pass memrefs that overlap neither themselves,
// each other nor a global. Calls inside the module are analysed. It notes the arguments for which
// an answer rested on that, and committing a plan marks them `llvm.noalias`. Where the attribute
// would be false of a call in the module, it does not assume. An argument that has it is believed.
//
// Making a model costs nothing; each answer is worked out when it is first asked for. A pass keeps
// one model (`PassContext::memory`) and may go on asking while it transforms: what is known about
// values is forgotten whenever an op is created or erased. What is known about functions and their
// callers is kept, since a correct transform does not change it. Values and ops given to one query
// belong to one function.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ir/containers/function_ref.h"
#include "ir/containers/small_vector.h"
#include "ir/diagnostic.h"
#include "ir/interfaces/side_effects.h"
#include "ir/operation.h"

namespace minir {

class CallGraph;
class Transfers;

enum class BufferKind : uint8_t {
  Allocation,  ///< Made by an op of this function, or by the callee of a call that returns it.
  Global,
  Argument,  ///< Whatever the caller passes.
  Unknown,   ///< Any global, any argument, and any allocation that has escaped.
  Anything,  ///< Any memory at all.
};

/// Named by where it comes from, so all that one `memref.alloc` makes in a loop are one `Buffer`.
/// Two memrefs of the same `Buffer` may therefore overlap, but need not.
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
  bool operator==(const BufferSet&) const = default;

 private:
  SmallVector<Buffer, 2> members_;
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
using BufferEffects = SmallVector<BufferEffect, 3>;

enum class EscapeKind : uint8_t {
  Return,   ///< The function returns it.
  Store,    ///< It is itself stored in memory, or becomes a tensor.
  Call,     ///< A callee may keep it or free it.
  Unknown,  ///< An op that does not say what it does with it.
};

/// A way in which a buffer gets out of sight.
struct Escape {
  EscapeKind kind = EscapeKind::Unknown;
  Use* use = nullptr;  ///< The operand through which it leaves.

  Operation& op() const { return *use->owner(); }
  /// For messages, after the buffer's name: "is returned", "is stored in memory".
  std::string describe() const;
};

struct Aliases {
  /// The value itself, then its views, the selects, arguments and results that it flows to, and the
  /// results of calls that return it.
  SmallVector<Value*> values;
  /// If there are any, it may have more aliases than `values`.
  std::vector<Escape> escapes;
  std::vector<Use*> frees;  ///< The operands that an op frees. A callee that may is an escape.
};

class MemoryModel {
 public:
  explicit MemoryModel(bool argumentsMayAlias = false);
  ~MemoryModel();

  /// The buffers that a memref may be a part of.
  BufferSet buffersOf(Value* memref);
  /// True for equal buffers. To find conflicts among many accesses, group them by buffer, and ask
  /// this only about pairs of groups of which one is not `isIdentified`.
  bool mayOverlap(Buffer a, Buffer b);
  bool mayOverlap(Buffer buffer, Value* memref);
  bool mayAlias(Value* a, Value* b);
  /// Whether different subscripts may mean one address, as with a stride that may be 0.
  bool mayOverlapItself(Value* memref);

  /// What the op itself may do; for a call, what the callee may do that the caller can see. An
  /// unknown op reads, writes and frees `Anything`.
  BufferEffects effectsOf(Operation& op);
  /// Those of `op` and of all ops in it, in the order of the text.
  std::vector<BufferEffect> effectsWithin(Operation& op);
  /// The first op, `op` or one in it, that may write or free what `memref` refers to; or null.
  Operation* findWriter(Operation& op, Value* memref);

  /// Why it may do harm at `place` to read, or to write back, elements of `memref` that the program
  /// leaves alone there: they may be freed, constant, or in use by a transfer or another iteration.
  std::optional<Note> findRiskToSpareElements(Value* memref, Operation& place, bool areWritten);

  /// Follows a memref forward, in time proportional to the uses that it meets. An alias that
  /// `isFollowed` rejects is listed, but its uses are not looked at.
  Aliases aliasesOf(Value* memref, FunctionRef<bool(Value*)> isFollowed = {});
  /// A way in which it may outlive its function; a `Return` only if there is no other.
  std::optional<Escape> findEscape(Value* memref);

  // The one assumption. Transforms reach these through transforms/support/commit.h.

  /// Calls `ask`, and returns the arguments that its answers took to be distinct, without noting
  /// them.
  std::vector<Value*> collectAssumptions(FunctionRef<void()> ask);
  /// Notes such arguments: an answer that rested on them is being used.
  void assume(ValueRange arguments);
  /// Writes `llvm.noalias` for all that have been noted.
  void stateAssumptions();
  /// Forgets them instead.
  void dropAssumptions();

  // Parts with questions of their own, each in the header of its name.
  CallGraph& callGraph();
  Transfers& transfers(const Context& context);

  /// Allocations whose accesses the dependence analysis leaves out, to see whether a transform
  /// would be legal if each iteration had its own copy of them.
  std::vector<Value*> takenAsPrivate;

  /// Calls `change`, which leaves alone the memrefs that are defined outside `op`: it may erase
  /// them, but gives none another buffer. So a long chain of them need not be followed again.
  void changeWithin(Operation& op, FunctionRef<void()> change);
  /// Needed only after changing branches, or after redirecting uses of a memref with no op created
  /// or erased since the last query.
  void forgetValues();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace minir

template <>
struct std::hash<minir::Buffer> {
  size_t operator()(const minir::Buffer& buffer) const { return buffer.key(); }
};
