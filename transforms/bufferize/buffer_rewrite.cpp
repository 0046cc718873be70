#include "transforms/bufferize/buffer_rewrite.h"

#include <string>
#include <utility>

#include "ir/diagnostic.h"
#include "ir/dialects/bufferization.h"
#include "ir/dialects/memref.h"
#include "ir/elements.h"

namespace minir {
namespace {

/// `__constant_3x4xf32`, as in MLIR.
std::string nameForConstantBuffer(MemRefType type) {
  std::string name = "__constant_";
  for (int64_t size : type.shape()) name += fmt::format("{}x", size);
  return name + (type.rank() == 0 ? "x" : "") + type.elementType().str();
}

}  // namespace

Attr BufferRewriter::alignment() const {
  int64_t bytes = state_.options().bufferAlignment;
  return bytes == 0 ? Attr() : IntegerAttr::get(IntegerType::get(context(), 64), bytes);
}

Value* BufferRewriter::allocate(MemRefType type, ValueRange dynamicSizes) {
  allocations_.push_back(AllocOp::create(*this, type, dynamicSizes, {}, alignment()).op);
  return allocations_.back()->result();
}

Value* BufferRewriter::makeCopy(Value* source, const BufferCopy& copy) {
  if (!copy.type.hasRank()) return CloneOp::create(*this, copy.type, source)->result();
  Value* buffer = allocate(copy.type, getDynamicSizes(*this, source));
  if (copy.copiesContents) CopyOp::create(*this, source, buffer);
  return buffer;
}

void BufferRewriter::copyOperand(Use& source, Value* target) {
  if (needsCopy(source)) CopyOp::create(*this, source.get(), target);
}

Value* BufferRewriter::castTo(MemRefType type, Value* buffer) {
  return buffer->type() == type ? buffer : MemRefCastOp::create(*this, type, buffer)->result();
}

Value* BufferRewriter::constantBuffer(MemRefType type, Attr elements) {
  Operation& table = *nextOp()->enclosing(Trait::SymbolTable);
  Globals& globals = globals_[&table];
  auto [name, isNew] = globals.names.insert(elements);
  if (isNew) {
    Builder builder =
        globals.last ? Builder::after(*globals.last) : Builder::atStart(table.region().front());
    builder.setLoc(loc());
    SymbolTable& symbols = symbols_.tableOf(table);
    // The initial value of a global has no encoding.
    if (elements.type() != tensorTypeOf(type))
      elements = elements.as<ElementsAttr>().withType(tensorTypeOf(type));
    GlobalOp global = GlobalOp::create(builder, symbols.unusedName(nameForConstantBuffer(type)),
                                       type, elements, /*isConstant=*/true, alignment());
    symbols.insert(*global);
    globals.last = global.op;
    *name = global.name();
  }
  return GetGlobalOp::create(*this, type, *name)->result();
}

void BufferRewriter::replaceWithBuffers(Operation& op, ValueRange replacements) {
  setPlaceBefore(op);
  std::vector<Value*> values = toVector(replacements);
  for (Value* result : op.results())
    if (MemRefType type = state_.bufferType(result))
      values[result->index()] = castTo(type, values[result->index()]);
  replace(op, values);
}

void BufferRewriter::retypeResults(Operation& op) {
  for (Value* result : op.results())
    if (MemRefType type = state_.bufferType(result)) result->setType(type);
}

void BufferRewriter::eraseUnusedBuffers() {
  for (Operation* allocation : std::exchange(allocations_, {}))
    if (!allocation->hasUses()) allocation->erase();
}

}  // namespace minir
