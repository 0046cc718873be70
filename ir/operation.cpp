#include "ir/operation.h"

#include <algorithm>
#include <bit>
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
  Workspace& workspace = context.workspace();
  ++workspace.revision;
  if (++workspace.newOps > workspace.newOpLimit) context.checkRoomForOps(0, loc);
  if (std::max<size_t>(parts.numRegions, parts.successors.size()) > kMaxRegionsOrSuccessors)
    fail(loc, "the limit for the regions or successors of one op is {}", kMaxRegionsOrSuccessors);

  size_t numResults = parts.resultTypes.size();
  size_t numProperties = kind.numProperties;
  size_t bytes = sizeof(Operation) + numResults * sizeof(Value) + numProperties * sizeof(Attr) +
                 parts.numRegions * sizeof(Region) + parts.successors.size_bytes() +
                 parts.operands.size() * sizeof(Use);
  auto* op = new (workspace.arena.allocate(bytes)) Operation(kind, loc);
  op->id_ = context.takeId(workspace, Workspace::kOpIds);
  op->numResults_ = static_cast<uint32_t>(numResults);
  op->numRegions_ = static_cast<uint16_t>(parts.numRegions);
  op->numSuccessors_ = static_cast<uint16_t>(parts.successors.size());
  op->operands_ = op->inlineOperands();

  for (unsigned i = 0; i < numResults; ++i)
    new (op->resultArray() + i)
        Value(parts.resultTypes[i], context.takeId(workspace, Workspace::kValueIds), i, false);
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

// Out of line there is room up to a power of two, so adding operands one by one wastes little.
size_t Operation::operandCapacity() const {
  return operands_ == inlineOperands() ? numOperands_ : std::bit_ceil(numOperands_);
}

// The op has no operands at this point, and room for these.
void Operation::fillOperands(ValueRange values) {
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
  if (all.size() > operandCapacity()) {
    Arena& arena = context().arena();
    Use* larger = arena.allocateArray<Use>(std::bit_ceil(all.size()));
    if (operands_ != inlineOperands()) arena.release(operands_, operandCapacity() * sizeof(Use));
    operands_ = larger;
  }
  fillOperands(all);
}

void Operation::setSegment(unsigned index, ValueRange values) {
  UseRange old = segment(index);
  if (values.size() == old.size())
    return replaceOperands(old.data() - uses().data(), old.size(), values);
  SmallVector<int64_t> sizes;
  append(sizes, properties().back().numberParts());
  sizes[index] = static_cast<int64_t>(values.size());
  replaceOperands(old.data() - uses().data(), old.size(), values);
  properties().back() = segmentSizesAttr(context(), sizes);
}

bool Operation::hasUses() const { return std::ranges::any_of(results(), &Value::hasUses); }

void Operation::setAttrs(DictionaryAttr attrs) {
  attrs_ = attrs.size() > 0 ? attrs.node() : nullptr;
}

Attr Operation::attr(std::string_view name) const {
  if (int slot = kind_->propertyIndex(name); slot >= 0) return property(slot);
  if (!isKnown())
    if (Attr inherent = property(0).as<DictionaryAttr>().lookup(name)) return inherent;
  return attrs().lookup(name);
}

void Operation::setAttr(std::string_view name, Attr value) {
  if (int slot = kind_->propertyIndex(name); slot >= 0) return setProperty(slot, value);
  setAttrs(attrs().with(context(), name, value));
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
  constexpr uint64_t kEnd = uint64_t{1} << 31;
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
  Workspace& workspace = context().workspace();
  ++workspace.revision;
  Arena& arena = workspace.arena;
  Use* end = inlineOperands();
  if (operands_ == end)
    end += numOperands_;
  else
    arena.release(operands_, operandCapacity() * sizeof(Use));
  arena.release(this, reinterpret_cast<char*>(end) - reinterpret_cast<char*>(this));
}

}  // namespace minir
