#include "transforms/bufferize/buffer_rewrite.h"

#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "ir/diagnostic.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/bufferization.h"
#include "ir/dialects/cf.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/memref_views.h"
#include "ir/dialects/scf.h"
#include "ir/dialects/tensor.h"
#include "ir/elements.h"

namespace minir {
namespace {

/// `__constant_3x4xf32`, as in MLIR.
std::string nameForConstantBuffer(MemRefType type) {
  std::string name = "__constant_";
  for (int64_t size : type.shape()) name += fmt::format("{}x", size);
  return name + (type.rank() == 0 ? "x" : "") + type.elementType().str();
}

/// If the rank of a tensor is not known, its copy has a case for each rank up to this.
constexpr unsigned kHighestCopiedRank = 8;

/// The rank of an unranked buffer, if it was cast from a ranked one or `user` casts it to one.
std::optional<unsigned> rankShownByCasts(Value* buffer, Use* user) {
  if (user && user->owner()->is<TensorCastOp>()) {
    auto type = user->owner()->result()->type().as<ShapedType>();
    if (type.hasRank()) return type.rank();
  }
  auto cast = buffer->definedBy<MemRefCastOp>();
  return cast ? std::optional(cast.source()->type().as<ShapedType>().rank()) : std::nullopt;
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

// Only a buffer of a known rank can be allocated. `bufferization.clone` would take any, but MLIR
// may replace a clone by its source, and this buffer is about to be written.
Value* BufferRewriter::allocateUnranked(Value* like, const BufferCopy& copy) {
  auto allocateWithRank = [&](unsigned rank) {
    std::vector<Value*> sizes;
    for (unsigned dim = 0; dim < rank; ++dim)
      sizes.push_back(MemRefDimOp::create(*this, like, indexConstant(*this, dim))->result());
    MemRefType type = MemRefType::get(SmallVector<int64_t>(rank, kDynamic), copy.type.elementType(),
                                      {}, copy.type.memorySpace());
    return castTo(copy.type, allocate(type, sizes));
  };
  if (std::optional<unsigned> rank = rankShownByCasts(like, copy.operand))
    return allocateWithRank(*rank);

  Value* rank =
      create<MemRefRankOp>({.operands = {like}, .resultTypes = {context().indexType()}})->result();
  Value* fits =
      createCmpI(*this, IntPredicate::Ule, rank, indexConstant(*this, kHighestCopiedRank));
  std::string message = fmt::format("cannot copy a tensor of a rank above {}", kHighestCopiedRank);
  create<AssertOp>({.operands = {fits}, .properties = {StringAttr::get(context(), message)}});
  std::vector<int64_t> cases(kHighestCopiedRank);
  std::iota(cases.begin(), cases.end(), 0);
  auto choice = create<IndexSwitchOp>({.operands = {rank},
                                       .resultTypes = {copy.type},
                                       .properties = {DenseArrayAttr::getI64(context(), cases)},
                                       .numRegions = kHighestCopiedRank + 1});
  for (unsigned each = 0; each <= kHighestCopiedRank; ++each) {
    setPlace(choice.regionFor(each).addBlock(), nullptr);
    YieldOp::create(*this, {allocateWithRank(each)});
  }
  setPlaceAfter(*choice);
  return choice->result();
}

Value* BufferRewriter::makeCopy(Value* source, const BufferCopy& copy) {
  Value* buffer = copy.type.hasRank() ? allocate(copy.type, getDynamicSizes(*this, source))
                                      : allocateUnranked(source, copy);
  if (copy.copiesContents) CopyOp::create(*this, source, buffer);
  return buffer;
}

Value* BufferRewriter::snapshotIfNeeded(Value* tensor, Value* buffer) {
  return state_.snapshotOf(tensor) ? makeCopy(buffer, {.type = state_.bufferType(tensor)}) : buffer;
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
