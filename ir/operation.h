// Operations, blocks and regions: an op holds regions, a region blocks, and a block ops.
//
// An op is one piece of the context's arena:
//
//   | Operation | results | properties | regions | successors | operands |
//
// Operands move out of line if they outgrow their place. Everything is referred to by plain
// pointers, which stay valid until the thing is erased or the context ends.
#pragma once

#include <cassert>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "ir/attributes.h"
#include "ir/containers/linked_range.h"
#include "ir/containers/near.h"
#include "ir/location.h"
#include "ir/op_kind.h"
#include "ir/value.h"

namespace minir {

/// Everything that an op is made from. Its regions start empty.
struct OpParts {
  ValueRange operands;
  Span<Type> resultTypes;
  Span<Attr> properties;  ///< By slot; missing ones are null.
  Span<Block*> successors;
  unsigned numRegions = 0;
  Span<int64_t> segmentSizes;  ///< If not empty, becomes the last property.
};

class Operation {
 public:
  /// An op that is in no block yet. Throws `Error` past the context's limit on new ops.
  static Operation* create(const OpKind& kind, Location loc, const OpParts& parts);
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;

  uint32_t id() const { return id_; }
  const OpKind& kind() const { return *kind_; }
  std::string_view name() const { return kind_->name; }
  Context& context() const { return *kind_->context; }
  Location loc() const { return loc_; }
  void setLoc(Location loc) { loc_ = loc; }
  bool isKnown() const { return kind_->definition != nullptr; }
  bool has(Trait trait) const { return kind_->has(trait); }

  /// For an interface, a pointer to it; for a handle such as `ForOp`, that handle. Null if the op
  /// is not one.
  template <class T>
  auto as() const {
    if constexpr (requires { T::kSlot; })
      return static_cast<const T*>(kind_->interfaces[T::kSlot]);
    else
      return T{{kind_->handleTag == &T::kName ? const_cast<Operation*>(this) : nullptr}};
  }
  template <class T>
  bool is() const {
    return static_cast<bool>(as<T>());
  }

  // Operands.
  unsigned numOperands() const { return numOperands_; }
  UseRange uses() const { return {&*operands_, numOperands_}; }
  Use& use(unsigned index) const {
    assert(index < numOperands_);
    return uses()[index];
  }
  ValueRange operands() const { return uses(); }
  Value* operand(unsigned index) const { return use(index).get(); }
  void setOperand(unsigned index, Value* value) { use(index).set(value); }
  /// Puts `values` in the place of `count` operands from `start`. All `Use`s of the op may move.
  void replaceOperands(unsigned start, unsigned count, ValueRange values);
  void setOperands(ValueRange values) { replaceOperands(0, numOperands_, values); }
  /// One list of operands of an op that has several: see `OpSpec::segments`.
  UseRange segment(unsigned index) const {
    Span<int64_t> sizes = properties().back().numberParts();
    Use* first = uses().data();
    for (int64_t size : sizes.takeFront(index)) first += size;
    return {first, static_cast<size_t>(sizes[index])};
  }
  void setSegment(unsigned index, ValueRange values);

  // Results.
  unsigned numResults() const { return numResults_; }
  ValueRange results() const { return std::span<Value>(resultArray(), numResults_); }
  Value* result(unsigned index = 0) const {
    assert(index < numResults_);
    return resultArray() + index;
  }
  /// Whether any result is used.
  bool hasUses() const;

  // Properties belong to the kind of op and have slots. Any other attributes are in a dictionary.
  std::span<Attr> properties() const {
    return {reinterpret_cast<Attr*>(resultArray() + numResults_), kind_->numProperties};
  }
  Attr property(unsigned slot) const { return properties()[slot]; }
  void setProperty(unsigned slot, Attr value) { properties()[slot] = value; }
  DictionaryAttr attrs() const { return DictionaryAttr(attrs_); }
  void setAttrs(DictionaryAttr attrs);
  /// A property or other attribute by name. Null stands for none, also when setting.
  Attr attr(std::string_view name) const;
  void setAttr(std::string_view name, Attr value);

  // Regions and successors.
  unsigned numRegions() const { return numRegions_; }
  std::span<Region> regions() const;
  Region& region(unsigned index = 0) const;
  std::span<Block*> successors() const;

  // Its place.
  Block* block() const { return block_; }
  Region* parentRegion() const;
  Operation* parentOp() const;
  Operation* next() const { return next_; }
  Operation* previous() const { return previous_; }
  /// `next`, for a loop that will go on. Ops lie in memory roughly in the order of the text, but no
  /// processor guesses that from a linked list. Asking for the memory further on makes a walk over
  /// a large program several times as fast.
  Operation* nextInWalk() const {
    constexpr size_t kAhead = 8192, kCacheLine = 64;
    const char* ahead = reinterpret_cast<const char*>(this) + kAhead;
    __builtin_prefetch(ahead);
    __builtin_prefetch(ahead + kCacheLine);
    __builtin_prefetch(ahead + 2 * kCacheLine);
    return next_;
  }
  /// The nearest op around this one that has the trait, or is a `T`; or null.
  Operation* enclosing(Trait trait) const;
  template <class T>
  Operation* enclosing() const {
    Operation* parent = parentOp();
    while (parent && !parent->is<T>()) parent = parent->parentOp();
    return parent;
  }
  /// Whether `other` is this op, or nested in it.
  bool contains(const Operation* other) const;
  /// Whether `value` is defined in one of its regions.
  bool encloses(const Value* value) const;
  /// For two ops of one block.
  bool isBefore(const Operation* other) const {
    assert(block() == other->block());
    return order_ < other->order_;
  }

  /// Moves it, from wherever it is, to before `before` in `block`; to the end if that is null.
  void moveTo(Block& block, Operation* before = nullptr);
  void moveBefore(Operation* other) { moveTo(*other->block_, other); }
  void moveAfter(Operation* other) { moveTo(*other->block_, other->next()); }
  /// Takes it out of its block.
  void detach();
  void replaceAllUsesWith(ValueRange replacements);
  /// Lets go of its operands and those of the ops in it, so that a cycle of ops can be erased.
  void dropAllOperands();
  /// Frees it, with its regions. Nothing outside it may still use its results.
  void erase();

 private:
  friend class Block;
  Operation(const OpKind& kind, Location loc) : kind_(&kind), loc_(loc) {}

  Value* resultArray() const { return reinterpret_cast<Value*>(const_cast<Operation*>(this) + 1); }
  Use* inlineOperands() const;
  size_t operandCapacity() const;
  void fillOperands(ValueRange values);
  void takeOrderNumber();
  void destroy();

  Near<const OpKind> kind_;
  Near<Block> block_;
  Near<Operation> previous_;
  Near<Operation> next_;
  Near<Use> operands_;
  Near<const Node> attrs_;
  Location loc_;
  uint32_t id_ = 0;
  uint32_t order_ = 0;
  uint32_t numOperands_ = 0;
  uint32_t numResults_ = 0;
  uint16_t numRegions_ = 0;
  uint16_t numSuccessors_ = 0;
};
// Paid once for each op; measure before growing it.
static_assert(sizeof(Operation) == 48);

class BlockArgument : public Value {
 public:
  void setLoc(Location loc) { loc_ = loc; }

 private:
  friend class Block;
  friend class Value;
  BlockArgument(Type type, uint32_t id, unsigned index, Block* block, Location loc)
      : Value(type, id, index, true), block_(block), loc_(loc) {}

  Near<Block> block_;
  Location loc_;
};

/// A list of ops that runs from top to bottom, with arguments in the place of phi nodes.
class Block {
 public:
  /// A block that is in no region yet.
  static Block* create(Context& context);
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  uint32_t id() const { return id_; }
  Context& context() const { return *context_; }
  Name name() const { return name_; }
  void setName(Name name) { name_ = name; }

  unsigned numArguments() const { return numArguments_; }
  ValueRange arguments() const { return Span<Value*>(arguments_, numArguments_); }
  Value* argument(unsigned index) const { return arguments()[index]; }
  BlockArgument* addArgument(Type type, Location loc);
  BlockArgument* insertArgument(unsigned index, Type type, Location loc);
  /// It must have no uses.
  void eraseArgument(unsigned index);

  bool empty() const { return !front_; }
  /// Null in an empty block.
  Operation* front() const { return front_; }
  Operation* back() const { return back_; }
  /// `for (Operation& op : block.ops())`; the loop may erase or move `op`.
  auto ops() const { return LinkedRange<Operation, &Operation::nextInWalk>(front_); }
  auto opsReversed() const { return LinkedRange<Operation, &Operation::previous>(back_); }
  /// The last op if it is a terminator, or an unknown op that may be one; otherwise null.
  Operation* terminator() const {
    return back_ && (back_->has(Trait::Terminator) || !back_->isKnown()) ? back() : nullptr;
  }
  std::span<Block*> successors() const { return back_ ? back_->successors() : std::span<Block*>(); }

  Region* region() const { return region_; }
  Operation* parentOp() const;
  Block* next() const { return next_; }
  Block* previous() const { return previous_; }
  bool isEntry() const { return region_ && !previous_; }
  /// The op of this block that is `op` or contains it; or null.
  Operation* ancestorOf(const Operation* op) const;

  /// Moves it, from wherever it is, to before `before` in `region`; to the end if that is null.
  void moveTo(Region& region, Block* before = nullptr);
  void detach();
  /// Frees it and its ops. Nothing outside may still use its values or branch to it.
  void erase();

 private:
  friend class Operation;
  friend class Region;
  Block(Context& context, uint32_t id) : context_(&context), id_(id) {}

  void destroy();

  Context* context_;
  Region* region_ = nullptr;
  Block* previous_ = nullptr;
  Block* next_ = nullptr;
  Near<Operation> front_;
  Near<Operation> back_;
  Value** arguments_ = nullptr;
  Name name_;
  uint32_t id_;
  uint32_t numArguments_ = 0;
  uint32_t argumentCapacity_ = 0;
};

/// A list of blocks, entered at the first.
class Region {
 public:
  /// Without an op, it holds blocks while the parser has not made their op yet.
  explicit Region(Operation* parent = nullptr) : parent_(parent) {}
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;

  Operation* parentOp() const { return parent_; }
  Region* parentRegion() const { return parent_ ? parent_->parentRegion() : nullptr; }
  /// Its position among the regions of its op.
  unsigned index() const { return static_cast<unsigned>(this - parent_->regions().data()); }

  bool empty() const { return front_ == nullptr; }
  bool hasOneBlock() const { return front_ && front_ == back_; }
  Block& front() const {
    assert(front_);
    return *front_;
  }
  Block& back() const {
    assert(back_);
    return *back_;
  }
  auto blocks() const { return LinkedRange<Block, &Block::next>(front_); }
  /// Those of the entry block.
  ValueRange arguments() const { return front_ ? front_->arguments() : ValueRange(); }

  /// Appends a new block. The region must have its op.
  Block& addBlock(Span<Type> argumentTypes = {});
  /// Moves all blocks of `other` to the end of this region.
  void takeBlocks(Region& other);
  /// Erases all blocks.
  void clear();

  /// Whether `other` is this region, or nested in it.
  bool contains(const Region* other) const;
  bool contains(const Operation* op) const { return contains(op->parentRegion()); }
  /// The op directly in this region that is `op` or contains it; or null.
  Operation* ancestorOf(const Operation* op) const;
  /// Whether a use may precede its definition here: so in a module, and in an unknown op's only
  /// block.
  bool isGraph() const;

 private:
  friend class Block;

  Operation* parent_;
  Block* front_ = nullptr;
  Block* back_ = nullptr;
};

/// The base of typed views such as `ForOp`: one pointer, with names for the op's parts.
/// A handle adds `static constexpr std::string_view kName`, accessors and a static `create`.
struct OpHandle {
  Operation* op = nullptr;

  explicit operator bool() const { return op != nullptr; }
  Operation* operator->() const { return op; }
  Operation& operator*() const { return *op; }
  Location loc() const { return op->loc(); }
  friend bool operator==(OpHandle a, OpHandle b) { return a.op == b.op; }
};

inline std::span<Region> Operation::regions() const {
  return {reinterpret_cast<Region*>(properties().data() + kind_->numProperties), numRegions_};
}
inline Region& Operation::region(unsigned index) const {
  assert(index < numRegions_);
  return regions()[index];
}
inline std::span<Block*> Operation::successors() const {
  return {reinterpret_cast<Block**>(regions().data() + numRegions_), numSuccessors_};
}
inline Region* Operation::parentRegion() const { return block_ ? block_->region() : nullptr; }
inline Operation* Operation::parentOp() const { return block_ ? block_->parentOp() : nullptr; }
inline Operation* Block::parentOp() const { return region_ ? region_->parentOp() : nullptr; }
inline unsigned Use::index() const { return static_cast<unsigned>(this - owner_->uses().data()); }

inline Operation* Value::definingOp() const {
  if (isArgument_) return nullptr;
  return reinterpret_cast<Operation*>(const_cast<Value*>(this) - index_) - 1;
}
template <class T>
auto Value::definedBy() const {
  Operation* op = definingOp();
  return op ? op->as<T>() : decltype(op->as<T>()){};
}
inline Block* Value::parentBlock() const {
  return isArgument_ ? &*static_cast<const BlockArgument*>(this)->block_ : definingOp()->block();
}
inline Region* Value::parentRegion() const {
  Block* block = parentBlock();
  return block ? block->region() : nullptr;
}

}  // namespace minir
