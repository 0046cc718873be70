// Making, freeing, reading, writing and copying buffers.
//
//   %A = memref.alloc() : memref<4x8xf32>       float (*A)[8] = allocate(32, sizeof(float), 16);
//   %T = memref.alloca() : memref<4xf32>        float T[4] = {0};
//
// A DMA is done by the time that it has started.
#include <algorithm>
#include <optional>
#include <utility>

#include "ir/constants.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/bufferization.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/memref_views.h"
#include "ir/dialects/prefetch.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"
#include "tools/native/c/function.h"

namespace minir::native {
namespace {

constexpr int64_t kAlignmentOfMalloc = 16;
constexpr int64_t kCacheLineBytes = 64;
/// Up to this size a buffer is not worth a line of its own, and on the stack costs little to clear.
constexpr int64_t kBytesOfASmallBuffer = 256;

Expr productOf(Span<Expr> sizes) {
  Expr product = 1;
  for (const Expr& size : sizes) product = product * size;
  return product;
}

/// The offset and strides of a new buffer. The symbols of `strided<...>` are its `?`s in order.
void bindLayout(File& file, MemRefType type, Span<Expr> symbols, MemRefParts& parts) {
  parts.strides = rowMajorStridesOf(parts.sizes);
  if (!type.layout()) return;
  StridedLayout layout = *type.stridedLayout();
  auto map = type.layout().as<AffineMap>();
  size_t next = 0;
  auto bind = [&](int64_t stated, std::optional<unsigned> dim) -> Expr {
    if (stated != kDynamic) return stated;
    if (symbols.empty()) return dim ? parts.strides[*dim] : 0;
    if (!map) return symbols[next++];
    // The map is linear: the offset is its value at 0, and a stride what one step adds.
    std::vector<Expr> at(type.rank(), 0);
    if (dim) at[*dim] = 1;
    append(at, symbols);
    Expr position = affineExpression(file, map.result(0), type.rank(), at);
    return dim ? position - parts.offset : position;
  };
  parts.offset = bind(layout.offset, std::nullopt);
  for (unsigned dim = 0; dim < type.rank(); ++dim)
    parts.strides[dim] = bind(layout.strides[dim], dim);
}

Expr elementsNeeded(File& file, MemRefType type, const MemRefParts& parts) {
  if (!type.layout()) return productOf(parts.sizes);
  auto atLeastZero = [&](const Expr& x) {
    return x.number ? Expr(std::max<int64_t>(*x.number, 0)) : file.call("max", {x, 0});
  };
  Expr count = atLeastZero(parts.offset) + 1;
  for (size_t dim = 0; dim < parts.sizes.size(); ++dim)
    count = count + atLeastZero((parts.sizes[dim] - 1) * parts.strides[dim]);
  return count;
}

/// Whether an op that is given a memref may hand it to another value, at once or through memory.
bool mayHandOn(Operation& user) {
  auto isMemRef = [](Value* value) { return value->type().is<MemRefType>(); };
  auto holdsMemRefs = [&](Value* value) {
    return isMemRef(value) && value->type().elementTypeOrSelf().is<MemRefType>();
  };
  return user.has(Trait::Terminator) || user.numRegions() > 0 ||
         std::ranges::any_of(user.results(), isMemRef) ||
         std::ranges::any_of(user.operands(), holdsMemRefs);
}

/// Whether a memref, or a view of it, may reach a value that does not show where it came from.
bool mayLoseItsSource(Value* memref) {
  for (std::vector<Value*> pending{memref}; !pending.empty();) {
    Value* next = pending.back();
    pending.pop_back();
    for (Use& use : next->uses()) {
      Operation& user = *use.owner();
      if (user.is<ViewLike>())
        pending.push_back(user.result());
      else if (mayHandOn(user) || user.is<CallLike>())
        return true;
    }
  }
  return false;
}

/// A C array ends with its braces, and an alloca with its function or scope. Whether that differs.
bool mayOutliveItsBlock(Value* buffer) {
  Block& block = *buffer->parentBlock();
  if (block.isEntry() && block.parentOp()->has(Trait::AllocationScope)) return false;
  for (std::vector<Value*> pending{buffer}; !pending.empty();) {
    Value* memref = pending.back();
    pending.pop_back();
    for (Use& use : memref->uses()) {
      Operation& user = *use.owner();
      if (!block.ancestorOf(&user)) return true;
      if (user.is<ViewLike>())
        pending.push_back(user.result());
      else if (mayHandOn(user))
        return true;
    }
  }
  return false;
}

/// Memory for `count` elements on the stack.
Expr stackMemory(Value* buffer, const Expr& count, int64_t alignment, bool clears,
                 Function& function) {
  File& file = function.file;
  Type element = buffer->type().elementTypeOrSelf();
  Expr bytes = count * sizeOfElement(file, element), memory;
  if (mayOutliveItsBlock(buffer)) {
    alignment = std::max(alignment, kAlignmentOfMalloc);
    memory = file.call("align_up", {callOf("__builtin_alloca", {bytes + alignment}), alignment});
  } else {
    memory = Expr(function.newNameFor(buffer, "_data"));
    Expr room =
        count.number ? Expr(std::max<int64_t>(*count.number, 1)) : file.call("max", {count, 1});
    function.line(fmt::format(
        "{}{};", alignment > 0 ? fmt::format("_Alignas({}) ", std::max<int64_t>(alignment, 8)) : "",
        elementDeclaration(file, element, subscript(memory, room).text)));
  }
  return clears && count.number != 0 ? file.call("memset", {memory, 0, bytes}) : memory;
}

Expr callWithHeapList(File& file, std::string_view function, Span<Expr> arguments) {
  file.use("heap_list");
  return file.call(function, arguments);
}

void writeAllocation(Value* buffer, std::vector<Expr> sizes, Span<Expr> symbols,
                     Function& function) {
  File& file = function.file;
  Operation& op = *buffer->definingOp();
  auto type = buffer->type().as<MemRefType>();
  auto asked = op.attr("alignment").as<IntegerAttr>();
  int64_t alignment = asked ? asked.value() : 0;
  bool isSmall = totalSizeInBytes(type).value_or(INT64_MAX) <= kBytesOfASmallBuffer,
       isOnStack = op.is<AllocaOp>();
  // A `bool` that is neither 0 nor 1 may not even be copied.
  bool clears = function.program.options.clearsBuffers ||
                isBool(type.elementType().elementTypeOrSelf()) || (isOnStack && isSmall);
  if (isOnStack && formOf(type) == MemRefForm::Array && !function.isDeclaredAhead(buffer) &&
      !mayOutliveItsBlock(buffer)) {
    std::string name = function.newNameFor(buffer);
    function.declare(
        name,
        fmt::format("{}{}{};",
                    asked ? fmt::format("_Alignas({}) ", std::max<int64_t>(alignment, 8)) : "",
                    arrayDeclaration(file, type, name), clears ? " = {0}" : ""),
        /*isIndirect=*/false);
    return function.alias(buffer, Expr(name));
  }
  MemRefParts parts = {.sizes = std::move(sizes)};
  if (type.stridedLayout()) bindLayout(file, type, symbols, parts);
  Expr count =
      type.stridedLayout() ? elementsNeeded(file, type, parts) : Expr(mappedBufferSize(file, type));
  parts.data =
      isOnStack ? stackMemory(buffer, count, alignment, clears, function)
                : file.call(clears ? "allocate_zeros" : "allocate",
                            {count, sizeOfElement(file, type.elementType()),
                             std::max(alignment, isSmall ? kAlignmentOfMalloc : kCacheLineBytes)});
  if (!isOnStack && function.program.tracksBuffers)
    parts.data = callWithHeapList(file, "track",
                                  {parts.data, count * sizeOfElement(file, type.elementType())});
  // A `void *` needs no cast.
  function.variableFor(buffer, !isOnStack && formOf(type) == MemRefForm::Array
                                   ? parts.data
                                   : packMemRef(file, type, parts));
}

void writeAlloc(AllocHandle alloc, Function& function) {
  size_t next = 0;
  auto sizes = mapToVector(alloc.type().shape(), [&](int64_t size) {
    return size == kDynamic ? function.of(alloc.dynamicSizes()[next++]) : Expr(size);
  });
  writeAllocation(alloc->result(), sizes, function.of(alloc.symbols()), function);
}

void writeDealloc(DeallocOp dealloc, Function& function) {
  // A `memref.view` moves the pointer, so it is that of the bytes that is freed.
  Value* freed = dealloc.buffer();
  for (Operation* view = freed->definingOp(); view && view->is<ViewLike>();
       view = view->operand(0)->definingOp())
    if (view->is<MemRefViewOp>()) freed = view->operand(0);
  Expr pointer = function.of(freed);
  if (formOf(freed->type().as<MemRefType>()) >= MemRefForm::Descriptor)
    pointer = member(pointer, "data");
  if (function.program.tracksBuffers)
    pointer = callWithHeapList(function.file, "untrack", {pointer});
  function.statement(function.program.options.isHarnessed ? callOf("minir_free", {pointer})
                                                          : function.file.call("free", {pointer}));
}

void writeCopy(const Typed& source, const Typed& target, Function& function) {
  File& file = function.file;
  auto from = source.type.as<MemRefType>(), to = target.type.as<MemRefType>();
  Expr size = sizeOfElement(file, from.elementType());
  if (!from.hasRank() || !to.hasRank()) {
    Expr a = toUnranked(file, source), b = toUnranked(file, target);
    return function.loops({file.call("count_of", {a})}, [&](Span<Expr> at) {
      function.statement(file.call("memmove", {file.call("address_of", {b, at[0], size}),
                                               file.call("address_of", {a, at[0], size}), size}));
    });
  }
  std::vector<Expr> sizes = sizesOf(to.hasStaticShape() ? target : source);
  if (productOf(sizes).number == 0) return;
  if (!from.layout() && !to.layout()) {
    auto start = [&](const Typed& memref) {
      return formOf(memref.type.as<MemRefType>()) == MemRefForm::Array ? memref.expr
                                                                       : dataOf(file, memref);
    };
    return function.statement(
        file.call("memmove", {start(target), start(source), productOf(sizes) * size}));
  }
  function.loops(sizes, [&](Span<Expr> at) {
    function.assign(elementOf(file, target, at), elementOf(file, source, at));
  });
}

/// One side of a DMA, which counts its elements in row-major order.
struct TransferSide {
  Typed memref;
  std::vector<Expr> start;

  Expr elementAt(File& file, const Expr& distance) const {
    std::vector<Expr> sizes = sizesOf(memref), subscripts = sizes;
    Expr ordinal = ordinalOf(sizes, start) + distance;
    if (!memref.type.as<MemRefType>().layout()) return subscript(dataOf(file, memref), ordinal);
    for (size_t dim = sizes.size(); dim-- > 0;) {
      Expr size = sizes[dim].number == 0 ? 1 : sizes[dim];
      subscripts[dim] = dim == 0 ? ordinal : infix(ordinal, "%", size);
      ordinal = infix(ordinal, "/", size);
    }
    return elementOf(file, memref, subscripts);
  }
  int64_t memorySpace() const {
    auto space = memref.type.as<MemRefType>().memorySpace().as<IntegerAttr>();
    return space ? space.value() : 0;
  }
};

/// `amounts` is the number of elements, and perhaps a stride and the number of elements at each.
/// The stride is of the side in the lower memory space, or else of the source.
void writeTransfer(const TransferSide& source, const TransferSide& target, Span<Expr> amounts,
                   Function& function) {
  File& file = function.file;
  if (source.memref.type.elementTypeOrSelf() != target.memref.type.elementTypeOrSelf())
    file.refuse("a transfer between two types of elements");
  bool stridesTarget = target.memorySpace() < source.memorySpace();
  function.loops({amounts[0]}, [&](Span<Expr> at) {
    Expr strided = at[0];
    if (amounts.size() > 1 && amounts[2].number != 0)
      strided = infix(at[0], "/", amounts[2]) * amounts[1] + infix(at[0], "%", amounts[2]);
    function.assign(target.elementAt(file, stridesTarget ? strided : at[0]),
                    source.elementAt(file, stridesTarget ? at[0] : strided));
  });
}

bool writeDma(Operation& op, Function& function) {
  if (auto dma = op.as<DmaStartOp>()) {
    auto side = [&](IndexedBuffer at) {
      return TransferSide{function.typed(at.buffer), function.of(at.indices)};
    };
    std::vector<Expr> amounts = {function.of(dma.numElements())};
    append(amounts, function.of(dma.strides()));
    writeTransfer(side(dma.source()), side(dma.target()), amounts, function);
  } else if (auto affine = op.as<AffineDmaStartOp>()) {
    auto side = [&](const Subscripted& at) {
      return TransferSide{function.typed(at.buffer), function.apply(at.map, at.operands)};
    };
    writeTransfer(side(affine.source()), side(affine.destination()), function.of(affine.afterTag()),
                  function);
  } else {
    return op.is<DmaWaitOp>() || op.is<AffineDmaWaitOp>();
  }
  return true;
}

/// The element need not exist, and C may not even point at one that does not.
void writePrefetch(PrefetchHandle hint, Function& function) {
  File& file = function.file;
  auto type = hint.buffer()->type().as<MemRefType>();
  if (!hint.isDataCache() || !type.stridedLayout()) return;
  MemRefParts parts = partsOf(file, function.typed(hint.buffer()));
  std::vector<Expr> subscripts = function.apply(hint.subscripts());
  for (size_t dim = 0; dim < subscripts.size(); ++dim)
    parts.offset = parts.offset + subscripts[dim] * parts.strides[dim];
  Expr address =
      castTo("uintptr_t", parts.data) + parts.offset * sizeOfElement(file, type.elementType());
  function.statement(callOf("__builtin_prefetch",
                            {castTo("void *", address), hint.isWrite() ? 1 : 0, hint.locality()}));
}

bool writeElementAccess(Operation& op, Function& function) {
  bool isAffine = op.is<AffineLoadOp>() || op.is<AffineStoreOp>();
  if (!isAffine && !op.is<IndexedAccess>()) return false;
  const IndexedAccess* indexed = op.as<IndexedAccess>();
  Subscripted at = isAffine ? op.as<AffineAccess>()->access(op, 0)
                            : Subscripted{indexed->accessed(op), {}, indexed->indices(op)};
  Expr element =
      elementOf(function.file, function.typed(at.buffer), function.apply(at.map, at.operands));
  if (Value* stored =
          isAffine ? (op.numResults() == 0 ? op.operand(0) : nullptr) : indexed->storedValue(op))
    function.assign(element, function.of(stored));
  else
    function.define(op.result(), element);
  return true;
}

}  // namespace

bool mayFreeShiftedPointer(Operation& module) {
  bool losesShift = false, freesUnknown = false;
  walk(module, [&](Operation& op) {
    if (auto view = op.as<MemRefViewOp>()) {
      losesShift |= constantInteger(view.byteShift()) != 0 && mayLoseItsSource(op.result());
    } else if (auto dealloc = op.as<DeallocOp>()) {
      Operation* source = dealloc.buffer()->definingOp();
      while (source && source->is<ViewLike>()) source = source->operand(0)->definingOp();
      freesUnknown |= !source || !(source->is<AllocOp>() || source->is<CloneOp>());
    }
  });
  return losesShift && freesUnknown;
}

bool writeBufferOp(Operation& op, Function& function) {
  if (op.is<AllocOp>() || op.is<AllocaOp>()) {
    writeAlloc({{&op}}, function);
  } else if (auto dealloc = op.as<DeallocOp>()) {
    writeDealloc(dealloc, function);
  } else if (auto copy = op.as<CopyOp>()) {
    writeCopy(function.typed(copy.source()), function.typed(copy.target()), function);
  } else if (auto clone = op.as<CloneOp>(); clone &&
                                            clone.source()->type().as<ShapedType>().hasRank() &&
                                            op.result()->type().as<ShapedType>().hasRank()) {
    writeAllocation(op.result(), sizesOf(function.typed(clone.source())), {}, function);
    writeCopy(function.typed(clone.source()), function.typed(op.result()), function);
  } else if (auto reference = op.as<GetGlobalOp>()) {
    function.alias(op.result(),
                   Expr(function.program.nameOf(*function.program.lookup(op, reference.global()))));
  } else if (op.is<PrefetchOp>() || op.is<AffinePrefetchOp>()) {
    writePrefetch({{&op}}, function);
  } else {
    return writeElementAccess(op, function) || writeDma(op, function);
  }
  return true;
}

}  // namespace minir::native
