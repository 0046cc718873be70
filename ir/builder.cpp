#include "ir/builder.h"

#include <algorithm>

#include "ir/constants.h"

namespace minir {
namespace {

/// With the attributes and successors of `op`, and as many regions, all empty.
Operation* createLike(const Operation& op, ValueRange operands, Span<Type> resultTypes) {
  Operation* twin = Operation::create(op.kind(), op.loc(),
                                      {.operands = operands,
                                       .resultTypes = resultTypes,
                                       .properties = op.properties(),
                                       .successors = op.successors(),
                                       .numRegions = op.numRegions()});
  twin->setAttrs(op.attrs());
  return twin;
}

/// Copies ops in the order of the text. That is not always an order in which definitions come
/// before uses (think of a graph region), so in such a region operands are looked up at its end.
class Cloner {
 public:
  explicit Cloner(CloneMap& map) : map_(map) {}

  Operation* copy(const Operation& op) {
    SmallVector<Value*> operands;
    for (Use& use : op.uses())
      operands.push_back(unorderedDepth_ > 0 ? use.get() : map_.lookup(use.get()));
    SmallVector<Type> types;
    for (unsigned i = 0; i < op.numResults(); ++i) types.push_back(op.result(i)->type());
    Operation* twin = createLike(op, operands, types);
    if (unorderedDepth_ > 0)
      for (Use& use : twin->uses()) lateUses_.push_back(&use);
    for (Block*& successor : twin->successors()) successor = map_.lookup(successor);
    for (unsigned i = 0; i < op.numRegions(); ++i) copy(op.region(i), twin->region(i));
    for (unsigned i = 0; i < op.numResults(); ++i) adopt(op.result(i), twin->result(i));
    return twin;
  }

  void copy(const Region& from, Region& to) {
    if (from.empty()) return;
    for (Block& block : from.blocks()) {
      Block* twin = Block::create(block.context());
      twin->setName(block.name());
      twin->moveTo(to);
      map_.map(&block, twin);
      for (Value* argument : block.arguments())
        adopt(argument, twin->addArgument(argument->type(), argument->loc()));
    }
    unsigned isUnordered = from.isGraph() || !from.hasOneBlock() ? 1 : 0;
    unorderedDepth_ += isUnordered;
    for (Block& block : from.blocks()) {
      Block& twin = *map_.lookup(&block);
      for (Operation& op : block.ops()) copy(op)->moveTo(twin);
    }
    unorderedDepth_ -= isUnordered;
    if (unorderedDepth_ > 0) return;
    for (Use* use : lateUses_) use->set(map_.lookup(use->get()));
    lateUses_.clear();
  }

 private:
  void adopt(const Value* original, Value* twin) {
    twin->setName(original->name());
    map_.map(original, twin);
  }

  CloneMap& map_;
  std::vector<Use*> lateUses_;
  unsigned unorderedDepth_ = 0;
};

Builder builderAt(Block& block, Operation* before, Location loc) {
  Builder builder(block.context(), loc);
  builder.setPlace(block, before);
  return builder;
}

Location ownerLocation(const Block& block) {
  return block.parentOp() ? block.parentOp()->loc() : Location();
}

}  // namespace

void CloneMap::map(ValueRange from, ValueRange to) {
  assert(from.size() == to.size());
  for (size_t i = 0; i < from.size(); ++i) map(from[i], to[i]);
}

std::vector<Value*> CloneMap::lookup(ValueRange values) const {
  return mapToVector(values, [&](Value* value) { return lookup(value); });
}

Operation* clone(const Operation& op, CloneMap& map) { return Cloner(map).copy(op); }

void cloneInto(const Region& from, Region& to, CloneMap& map) { Cloner(map).copy(from, to); }

Builder Builder::before(Operation& op) { return builderAt(*op.block(), &op, op.loc()); }
Builder Builder::after(Operation& op) { return builderAt(*op.block(), op.next(), op.loc()); }
Builder Builder::atStart(Block& block) {
  return builderAt(block, block.front(), ownerLocation(block));
}
Builder Builder::atEnd(Block& block) { return builderAt(block, nullptr, ownerLocation(block)); }

Operation* Builder::create(std::string_view name, const OpParts& parts) {
  return insert(Operation::create(context_->kind(name), loc_, parts));
}

Operation* Builder::insert(Operation* op) {
  if (op == before_) before_ = op->next();
  if (block_) op->moveTo(*block_, before_);
  if (listener_) listener_->inserted(*op);
  return op;
}

Operation* Builder::rebuild(Operation& op, ValueRange operands, Span<Type> resultTypes) {
  Operation* twin = createLike(op, operands, resultTypes);
  for (unsigned i = 0; i < op.numRegions(); ++i) twin->region(i).takeBlocks(op.region(i));
  for (unsigned i = 0; i < std::min(op.numResults(), twin->numResults()); ++i)
    twin->result(i)->setName(op.result(i)->name());
  return insert(twin);
}

void Rewriter::replaceAllUses(Value* value, Value* replacement) {
  if (value == replacement) return;
  for (Use& use : value->uses()) {
    use.set(replacement);
    modified(*use.owner());
  }
}

void Rewriter::replace(Operation& op, ValueRange replacements) {
  assert(replacements.size() == op.numResults());
  for (unsigned i = 0; i < op.numResults(); ++i) {
    Value* replacement = replacements[i];
    // A constant may stand for many values, so it takes the name of none.
    if (!replacement->name() && !constantValue(replacement))
      replacement->setName(op.result(i)->name());
    replaceAllUses(op.result(i), replacement);
  }
  erase(op);
}

void Rewriter::erase(Operation& op) {
  if (listener()) listener()->erasing(op);
  if (nextOp() == &op) setPlaceAfter(op);
  op.erase();
}

void Rewriter::modified(Operation& op) {
  if (listener()) listener()->modified(op);
}

std::vector<Value*> Rewriter::inlineBlock(Block& block, ValueRange arguments) {
  assert(arguments.size() == block.numArguments());
  for (unsigned i = 0; i < block.numArguments(); ++i)
    replaceAllUses(block.argument(i), arguments[i]);
  Operation* terminator = block.terminator();
  for (Operation& op : block.ops())
    if (&op != terminator) insert(&op);
  return terminator ? toVector(terminator->operands()) : std::vector<Value*>();
}

}  // namespace minir
