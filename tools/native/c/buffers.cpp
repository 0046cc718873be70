// Making and freeing buffers.
//
//   %A = memref.alloc() : memref<4x8xf32>       float (*A)[8] = allocate(32, sizeof(float), 16);
//   %T = memref.alloca() : memref<4xf32>        float T[4] = {0};
#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "ir/constants.h"
#include "ir/dialects/bufferization.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/memref_views.h"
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

/// Where GCC works out the length of such an array, it may take a use for one after the array's
/// end.
constexpr std::string_view kAllowVariableArrays =
    "// GCC may take a pointer to a live array of variable length for a dangling one.\n"
    "#if __GNUC__ >= 12\n#pragma GCC diagnostic ignored \"-Wdangling-pointer\"\n#endif";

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
    Expr position = affineExpression(file, map.result(0), type.rank(), at, /*mayOverflow=*/true);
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

/// Whether an op that is given a memref may hand it on, at once or through memory, to a value that
/// is no view of it.
bool mayHandOn(Operation& user) {
  if (user.is<ViewLike>()) return false;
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
  return anyUserOfViews(memref,
                        [](Operation& user) { return mayHandOn(user) || user.is<CallLike>(); });
}

/// Whether the allocas in `block` end with it.
bool endsAllocas(Block& block) {
  return block.isEntry() && block.parentOp()->has(Trait::AllocationScope);
}

/// Whether an alloca may be used after its block has ended. It lives until its function or scope
/// ends, but a C array only until the closing brace.
bool mayOutliveItsBlock(Value* buffer) {
  Block& block = *buffer->parentBlock();
  if (endsAllocas(block)) return false;
  return anyUserOfViews(
      buffer, [&](Operation& user) { return !block.ancestorOf(&user) || mayHandOn(user); });
}

/// The end of an array of variable length also gives back all that `__builtin_alloca` took after
/// it. Whether that would be too early for some alloca, if `buffer` were such an array.
bool mayEndOtherAllocas(Value* buffer) {
  Block& block = *buffer->parentBlock();
  if (endsAllocas(block)) return false;
  // The two regions of an `scf.while` are in one pair of braces.
  return !walk(*block.parentOp(), [](Operation& op) {
    bool outlives = op.is<AllocaOp>() && mayOutliveItsBlock(op.result());
    return outlives ? WalkAction::Stop : WalkAction::Continue;
  });
}

/// Memory for `count` elements on the stack.
Expr stackMemory(Value* buffer, const Expr& count, int64_t alignment, bool clears,
                 Function& function) {
  File& file = function.file;
  Type element = buffer->type().elementTypeOrSelf();
  Expr bytes = count * sizeOfElement(file, element), memory;
  if (mayOutliveItsBlock(buffer) || (!count.number && mayEndOtherAllocas(buffer))) {
    alignment = std::max(alignment, kAlignmentOfMalloc);
    memory = file.call("align_up", {callOf("__builtin_alloca", {bytes + alignment}), alignment});
  } else {
    memory = Expr(function.newNameFor(buffer, "_data"));
    if (!count.number) file.addPragma(kAllowVariableArrays);
    Expr room =
        count.number ? Expr(std::max<int64_t>(*count.number, 1)) : file.call("max", {count, 1});
    function.line(fmt::format("{}{};", alignmentSpecifier(alignment),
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
    function.declare(name,
                     fmt::format("{}{}{};", alignmentSpecifier(alignment),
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
  std::vector<Expr> sizes = function.sizesFrom(alloc.type().shape(), alloc.dynamicSizes());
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
  } else if (auto clone = op.as<CloneOp>(); clone &&
                                            clone.source()->type().as<ShapedType>().hasRank() &&
                                            op.result()->type().as<ShapedType>().hasRank()) {
    writeAllocation(op.result(), sizesOf(function.typed(clone.source())), {}, function);
    writeCopy(function.typed(clone.source()), function.typed(op.result()), function);
  } else if (auto reference = op.as<GetGlobalOp>()) {
    function.alias(op.result(),
                   Expr(function.program.nameOf(*function.program.lookup(op, reference.global()))));
  } else {
    return false;
  }
  return true;
}

}  // namespace minir::native
