// Blocks and regions; they are declared in operation.h.
#include <algorithm>

#include "ir/context.h"
#include "ir/operation.h"

namespace minir {

Block* Block::create(Context& context) {
  Workspace& workspace = context.workspace();
  ++workspace.newBlocks;
  return new (workspace.arena.allocate(sizeof(Block)))
      Block(context, context.takeId(workspace, Workspace::kBlockIds));
}

BlockArgument* Block::addArgument(Type type, Location loc) {
  return insertArgument(numArguments_, type, loc);
}

BlockArgument* Block::insertArgument(unsigned index, Type type, Location loc) {
  Workspace& workspace = context_->workspace();
  Arena& arena = workspace.arena;
  if (numArguments_ == argumentCapacity_) {
    Value** old = arguments_;
    argumentCapacity_ = std::max(1U, 2 * argumentCapacity_);
    arguments_ = arena.allocateArray<Value*>(argumentCapacity_);
    std::copy_n(old, numArguments_, arguments_);
    arena.release(static_cast<void*>(old), numArguments_ * sizeof(void*));
  }
  for (unsigned i = numArguments_++; i > index; --i) {
    arguments_[i] = arguments_[i - 1];
    arguments_[i]->index_ = i;
  }
  auto* argument = new (arena.allocate(sizeof(BlockArgument)))
      BlockArgument(type, context_->takeId(workspace, Workspace::kValueIds), index, this, loc);
  arguments_[index] = argument;
  return argument;
}

void Block::eraseArgument(unsigned index) {
  assert(!argument(index)->hasUses());
  context_->arena().release(arguments_[index], sizeof(BlockArgument));
  --numArguments_;
  for (unsigned i = index; i < numArguments_; ++i) {
    arguments_[i] = arguments_[i + 1];
    arguments_[i]->index_ = i;
  }
}

Operation* Block::ancestorOf(const Operation* op) const {
  while (op && op->block() != this) op = op->parentOp();
  return const_cast<Operation*>(op);
}

void Block::moveTo(Region& region, Block* before) {
  if (before == this) return;
  detach();
  region_ = &region;
  next_ = before;
  previous_ = before ? before->previous_ : region.back_;
  (previous_ ? previous_->next_ : region.front_) = this;
  (next_ ? next_->previous_ : region.back_) = this;
}

void Block::detach() {
  if (!region_) return;
  (previous_ ? previous_->next_ : region_->front_) = next_;
  (next_ ? next_->previous_ : region_->back_) = previous_;
  region_ = nullptr;
  previous_ = next_ = nullptr;
}

void Block::erase() {
  detach();
  for (Operation& op : ops()) op.dropAllOperands();
  destroy();
}

void Block::destroy() {
  Arena& arena = context_->arena();
  for (Operation& op : ops()) op.destroy();
  while (numArguments_ > 0) eraseArgument(numArguments_ - 1);
  arena.release(static_cast<void*>(arguments_), argumentCapacity_ * sizeof(void*));
  arena.release(this, sizeof(Block));
}

Block& Region::addBlock(Span<Type> argumentTypes) {
  Block* block = Block::create(parent_->context());
  for (Type type : argumentTypes) block->addArgument(type, parent_->loc());
  block->moveTo(*this);
  return *block;
}

void Region::takeBlocks(Region& other) {
  for (Block& block : other.blocks()) block.moveTo(*this);
}

void Region::clear() {
  for (Block& block : blocks())
    for (Operation& op : block.ops()) op.dropAllOperands();
  for (Block& block : blocks()) block.destroy();
  front_ = back_ = nullptr;
}

bool Region::contains(const Region* other) const {
  while (other && other != this) other = other->parentRegion();
  return other == this;
}

Operation* Region::ancestorOf(const Operation* op) const {
  while (op && op->parentRegion() != this) op = op->parentOp();
  return const_cast<Operation*>(op);
}

bool Region::isGraph() const {
  return parent_ && (parent_->isKnown() ? parent_->has(Trait::GraphRegions) : hasOneBlock());
}

}  // namespace minir
