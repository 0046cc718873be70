// Making new ops and copies of old ones, at a chosen place.
//
//   Builder builder = Builder::before(*loop);
//   Value* size = DimOp::create(builder, buffer, zero)->result();
#pragma once

#include <string_view>

#include "ir/containers/id_map.h"
#include "ir/context.h"
#include "ir/operation.h"

namespace minir {

/// What stands for each value and block in a copy. One that has no entry stands for itself.
class CloneMap {
 public:
  void map(const Value* from, Value* to) { values_[from] = to; }
  void map(ValueRange from, ValueRange to);
  void map(const Block* from, Block* to) { blocks_[from] = to; }
  Value* lookup(Value* value) const { return values_.lookup(value, value); }
  std::vector<Value*> lookup(ValueRange values) const;
  Block* lookup(Block* block) const { return blocks_.lookup(block, block); }
  bool contains(const Value* value) const { return values_.contains(value); }

 private:
  ValueMap<Value*> values_;
  BlockMap<Block*> blocks_;
};

/// A deep copy that is in no block, with the same names and locations. Operands are looked up in
/// `map`, and all that the op defines is added to it.
Operation* clone(const Operation& op, CloneMap& map);
/// Appends copies of the blocks of `from` to `to`.
void cloneInto(const Region& from, Region& to, CloneMap& map);

/// Hears of changes made through a `Builder` or `Rewriter`; the pattern driver is one.
class ChangeListener {
 public:
  /// Not told of the ops nested in `op`.
  virtual void inserted(Operation& op) = 0;
  /// Its operands, attributes or place have changed.
  virtual void modified(Operation& op) = 0;
  /// It is about to be erased, with the ops nested in it.
  virtual void erasing(Operation& op) = 0;

 protected:
  ~ChangeListener() = default;
};

/// A place between two ops, and the location that new ops get. Ops appear in the order made.
class Builder {
 public:
  /// With no place yet: the ops that it makes are in no block.
  Builder(Context& context, Location loc) : context_(&context), loc_(loc) {}
  /// These take the location of `op`, or of the op that holds the block.
  static Builder before(Operation& op);
  static Builder after(Operation& op);
  static Builder atStart(Block& block);
  /// At the very end, so after the terminator if there is one.
  static Builder atEnd(Block& block);

  /// Before `before` in `block`; at the end if that is null.
  void setPlace(Block& block, Operation* before) {
    block_ = &block;
    before_ = before;
  }
  void setPlaceBefore(Operation& op) { setPlace(*op.block(), &op); }
  void setPlaceAfter(Operation& op) { setPlace(*op.block(), op.next()); }
  Block* block() const { return block_; }
  /// The op that new ones go before; null at the end of the block.
  Operation* nextOp() const { return before_; }

  Context& context() const { return *context_; }
  Location loc() const { return loc_; }
  void setLoc(Location loc) { loc_ = loc; }
  void setListener(ChangeListener* listener) { listener_ = listener; }

  Operation* create(std::string_view name, const OpParts& parts);
  /// For a handle's own `create`, which knows what the parts are.
  template <class Handle>
  Handle create(const OpParts& parts) {
    return Handle{{create(Handle::kName, parts)}};
  }
  /// Moves `op` here.
  Operation* insert(Operation* op);
  Operation* clone(const Operation& op, CloneMap& map) { return insert(minir::clone(op, map)); }
  /// An op like `op` with other operands and result types. It takes over the regions of `op`, and
  /// has its attributes and, as far as they go, its result names. The caller replaces `op`.
  Operation* rebuild(Operation& op, ValueRange operands, Span<Type> resultTypes);

 protected:
  ChangeListener* listener() const { return listener_; }

 private:
  Context* context_;
  Location loc_;
  Block* block_ = nullptr;
  Operation* before_ = nullptr;
  ChangeListener* listener_ = nullptr;
};

/// A builder that also replaces and erases, and tells its listener. Its place stays valid when it
/// erases the op that it stands before.
class Rewriter : public Builder {
 public:
  using Builder::Builder;
  Rewriter(const Builder& builder) : Builder(builder) {}

  void replaceAllUses(Value* value, Value* replacement);
  /// Redirects the uses of its results and erases it. A replacement with no name inherits one.
  void replace(Operation& op, ValueRange replacements);
  void erase(Operation& op);
  /// Call this after changing an op in place.
  void modified(Operation& op);
  /// Moves the ops of `block`, bar its terminator, to here, with `arguments` for its arguments.
  /// Returns what the terminator passes on. The rest of the block is left for the caller to erase.
  std::vector<Value*> inlineBlock(Block& block, ValueRange arguments);
};

}  // namespace minir
