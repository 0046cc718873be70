#include "transforms/support/constant_pool.h"

#include "ir/dialects/arith.h"

namespace minir {

ConstantPool::Shelf& ConstantPool::shelfFor(Operation& user) {
  Region* region = user.parentRegion();
  auto isOpen = [](const Operation& op) {
    return op.isKnown() && !op.has(Trait::IsolatedFromAbove) && op.block();
  };
  while (region != top_ && isOpen(*region->parentOp())) region = region->parentRegion();

  Block& entry = region->front();
  auto [shelf, isNew] = shelves_.insert(&entry);
  for (Operation* op = entry.front(); isNew && op && op->is<ConstantOp>(); op = op->next()) {
    shelf->constants.insert(op->as<ConstantOp>().value(), op->result());
    shelf->last = op;
  }
  shelf->block = &entry;
  return *shelf;
}

Value* ConstantPool::Shelf::add(Operation& constant) {
  if (last)
    constant.moveAfter(last);
  else
    constant.moveTo(*block, block->front());
  last = &constant;
  return constants[constantValue(constant.result())] = constant.result();
}

Value* ConstantPool::get(Operation& user, Attr value) {
  Shelf& shelf = shelfFor(user);
  if (Value* const* known = shelf.constants.find(value)) return *known;
  Builder builder(user.context(), user.loc());
  return shelf.add(*ConstantOp::create(builder, value));
}

Value* ConstantPool::valueOf(Operation& user, MixedIndex index) {
  return index.value ? index.value : this->index(user, index.number);
}

Value* ConstantPool::adopt(Operation& constant) {
  Shelf& shelf = shelfFor(constant);
  Value* const* known = shelf.constants.find(constantValue(constant.result()));
  return known ? *known : shelf.add(constant);
}

void ConstantPool::forget(const Operation& op) {
  Shelf* shelf = shelves_.find(op.block());
  if (!shelf) return;
  if (shelf->last == &op) shelf->last = op.previous();
  if (auto constant = op.as<ConstantOp>())
    if (Value** known = shelf->constants.find(constant.value()); known && *known == op.result())
      shelf->constants.erase(constant.value());
}

Value* ConstantPool::integer(Operation& user, Type type, int64_t value) {
  return get(user, IntegerAttr::get(type, value));
}

Value* ConstantPool::index(Operation& user, int64_t value) {
  return integer(user, user.context().indexType(), value);
}

}  // namespace minir
