#include "transforms/constant_pool.h"

#include "ir/dialects/arith.h"

namespace minir {

Value* ConstantPool::get(Operation& user, Attr value) {
  Region* region = user.parentRegion();
  auto isOpen = [](const Operation& op) {
    return op.isKnown() && !op.has(Trait::IsolatedFromAbove) && op.block();
  };
  while (region != top_ && isOpen(*region->parentOp())) region = region->parentRegion();

  Block& entry = region->front();
  auto [shelf, isNew] = shelves_.insert(&entry);
  for (Operation* op = entry.front(); isNew && op->is<ConstantOp>(); op = op->next()) {
    shelf->constants.insert(op->as<ConstantOp>().value(), op->result());
    shelf->last = op;
  }
  Value*& constant = shelf->constants[value];
  if (!constant) {
    Builder builder = shelf->last ? Builder::after(*shelf->last) : Builder::atStart(entry);
    builder.setLoc(user.loc());
    shelf->last = ConstantOp::create(builder, value).op;
    constant = shelf->last->result();
  }
  return constant;
}

Value* ConstantPool::integer(Operation& user, Type type, int64_t value) {
  return get(user, IntegerAttr::get(type, value));
}

Value* ConstantPool::index(Operation& user, int64_t value) {
  return integer(user, user.context().indexType(), value);
}

}  // namespace minir
