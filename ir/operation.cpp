#include "ir/operation.h"

#include <algorithm>
#include <limits>
#include <memory>

#include "ir/context.h"
#include "ir/diagnostic.h"
#include "ir/limits.h"

namespace minir {
namespace {

Attr segmentSizesAttr(Context& context, Span<int64_t> sizes) {
  return Attr(context.intern(
      {.kind = NodeKind::DenseArrayAttr, .numbers = sizes, .types = {context.i32Type()}}));
}

}  // namespace

Operation* Operation::create(const OpKind& kind, Location loc, const OpParts& parts) {
  Context& context = *kind.context;
  if (++context.newOps_ > context.newOpLimit_) context.checkRoomForOps(0, loc);
  if (std::max<size_t>(parts.numRegions, parts.successors.size()) > kMaxRegionsOrSuccessors)
    fail(loc, "the limit for the regions or successors of one op is {}", kMaxRegionsOrSuccessors);

  size_t numResults = parts.resultTypes.size();
  size_t numProperties = kind.spec.properties.size();
  size_t numOperands = parts.operands.size();
  size_t inlineCapacity = numOperands <= std::numeric_limits<uint16_t>::max() ? numOperands : 0;
  size_t bytes = sizeof(Operation) + numResults * sizeof(Value) + numProperties * sizeof(Attr) +
                 parts.numRegions * sizeof(Region) + parts.successors.size_bytes() +
                 inlineCapacity * sizeof(Use);
  auto* op = new (context.arena().allocate(bytes)) Operation(kind, loc);
  op->id_ = context.nextOpId_++;
  op->numResults_ = static_cast<uint32_t>(numResults);
  op->numProperties_ = static_cast<uint16_t>(numProperties);
  op->numRegions_ = static_cast<uint16_t>(parts.numRegions);
  op->numSuccessors_ = static_cast<uint16_t>(parts.successors.size());
  op->operandCapacity_ = op->inlineCapacity_ = static_cast<uint16_t>(inlineCapacity);
  op->operands_ = op->inlineOperands();

  for (unsigned i = 0; i < numResults; ++i)
    new (op->resultArray() + i) Value(parts.resultTypes[i], context.nextValueId_++, i, false);
  Attr* properties = op->properties().data();
  for (size_t i = 0; i < numProperties; ++i)
    new (properties + i) Attr(i < parts.properties.size() ? parts.properties[i] : Attr());
  if (!parts.segmentSizes.empty())
    properties[numProperties - 1] = segmentSizesAttr(context, parts.segmentSizes);
  for (Region& region : op->regions()) new (&region) Region(op);
  std::ranges::copy(parts.successors, op->successors().begin());
  op->fillOperands(parts.operands);
  return op;
}

Use* Operation::inlineOperands() const {
  return reinterpret_cast<Use*>(successors().data() + numSuccessors_);
}

// The op has no operands at this point.
void Operation::fillOperands(ValueRange values) {
  if (values.size() > operandCapacity_) {
    Arena& arena = context().arena();
    if (operands_ != inlineOperands()) arena.release(operands_, operandCapacity_ * sizeof(Use));
    operandCapacity_ = std::max(static_cast<uint32_t>(values.size()), 2 * operandCapacity_);
    operands_ = arena.allocateArray<Use>(operandCapacity_);
  }
  numOperands_ = static_cast<uint32_t>(values.size());
  Use* use = operands_;
  for (Value* value : values) (new (use++) Use(this))->set(value);
}

void Operation::replaceOperands(unsigned start, unsigned count, ValueRange values) {
  if (count == 0 && values.empty()) return;
  // A copy comes first, because `values` may be a view of these very operands.
  SmallVector<Value*, 8> all;
  append(all, operands().takeFront(start));
  append(all, values);
  append(all, operands().dropFront(start + count));
  for (Use& use : uses()) use.set(nullptr);
  fillOperands(all);
}

void Operation::setSegment(unsigned index, ValueRange values) {
  UseRange old = segment(index);
  if (values.size() == old.size())
    return replaceOperands(old.data() - operands_, old.size(), values);
  SmallVector<int64_t> sizes;
  append(sizes, properties().back().numberParts());
  sizes[index] = static_cast<int64_t>(values.size());
  replaceOperands(old.data() - operands_, old.size(), values);
  properties().back() = segmentSizesAttr(context(), sizes);
}

bool Operation::hasUses() const { return std::ranges::any_of(results(), &Value::hasUses); }

Attr Operation::attr(std::string_view name) const {
  if (int slot = kind_->propertyIndex(name); slot >= 0) return property(slot);
  if (!isKnown())
    if (Attr inherent = property(0).as<DictionaryAttr>().lookup(name)) return inherent;
  return attrs_.lookup(name);
}

void Operation::setAttr(std::string_view name, Attr value) {
  if (int slot = kind_->propertyIndex(name); slot >= 0) return setProperty(slot, value);
  setAttrs(attrs_.with(context(), name, value));
}

Operation* Operation::enclosing(Trait trait) const {
  Operation* parent = parentOp();
  while (parent && !parent->has(trait)) parent = parent->parentOp();
  return parent;
}

bool Operation::contains(const Operation* other) const {
  // Meeting our own block on the way up ends the search early for neighbours.
  while (other && other != this && other->block_ != block_) other = other->parentOp();
  return other == this;
}

bool Operation::encloses(const Value* value) const {
  Block* block = value->parentBlock();
  return block && block != block_ && contains(block->parentOp());
}

// Order numbers leave gaps, so a new op mostly just takes one that is free. Where there is none,
// the ops of a window around it are spread evenly. The window triples until it has room to spare,
// and a larger one must have more; so an insertion renumbers O(log n) ops on average, wherever it
// falls.
void Operation::takeOrderNumber() {
  constexpr uint64_t kEnd = uint64_t{1} << 32;
  constexpr uint64_t kStride = 1024;
  auto below = [](const Operation* op) -> uint64_t {
    return op->previous_ ? op->previous_->order_ : 0;
  };
  auto above = [](const Operation* op) -> uint64_t { return op->next_ ? op->next_->order_ : kEnd; };
  if (uint64_t gap = above(this) - below(this); gap >= 2) {
    order_ = static_cast<uint32_t>(below(this) + std::min(gap / 2, kStride));
    return;
  }
  Operation* first = this;
  Operation* last = this;
  uint64_t count = 1;
  auto spacing = [&] { return (above(last) - below(first)) / (count + 1); };
  for (uint64_t wanted = 4; spacing() < wanted && (first->previous_ || last->next_);
       wanted += wanted / 4) {
    for (uint64_t more = count; more > 0; --more) {
      count += (first->previous_ ? 1 : 0) + (last->next_ ? 1 : 0);
      if (first->previous_) first = first->previous_;
      if (last->next_) last = last->next_;
    }
  }
  uint64_t step = spacing();
  uint64_t order = below(first);
  for (Operation* op = first; op != last->next_; op = op->next_)
    op->order_ = static_cast<uint32_t>(order += step);
}

void Operation::moveTo(Block& block, Operation* before) {
  assert(!before || before->block_ == &block);
  if (before == this) return;
  detach();
  block_ = &block;
  next_ = before;
  previous_ = before ? before->previous_ : block.back_;
  (previous_ ? previous_->next_ : block.front_) = this;
  (next_ ? next_->previous_ : block.back_) = this;
  takeOrderNumber();
}

void Operation::detach() {
  if (!block_) return;
  (previous_ ? previous_->next_ : block_->front_) = next_;
  (next_ ? next_->previous_ : block_->back_) = previous_;
  block_ = nullptr;
  previous_ = next_ = nullptr;
}

void Operation::replaceAllUsesWith(ValueRange replacements) {
  assert(replacements.size() == numResults_);
  for (unsigned i = 0; i < numResults_; ++i) result(i)->replaceAllUsesWith(replacements[i]);
}

void Operation::dropAllOperands() {
  for (Use& use : uses()) use.set(nullptr);
  for (Region& region : regions())
    for (Block& block : region.blocks())
      for (Operation& op : block.ops()) op.dropAllOperands();
}

void Operation::erase() {
  detach();
  dropAllOperands();
  destroy();
}

void Operation::destroy() {
  assert(!hasUses() && "erasing an op whose results are still used");
  for (Region& region : regions())
    for (Block& block : region.blocks()) block.destroy();
  ++context().erasedOps_;
  Arena& arena = context().arena();
  if (operands_ != inlineOperands()) arena.release(operands_, operandCapacity_ * sizeof(Use));
  auto* end = reinterpret_cast<char*>(inlineOperands() + inlineCapacity_);
  arena.release(this, end - reinterpret_cast<char*>(this));
}

}  // namespace minir
