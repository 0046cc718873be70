// Reading, writing and copying the elements of buffers. A DMA is a copy that is done by the time
// that it has started.
//
//   memref.store %x, %A[%i, %j] : memref<4x8xf32>       A[i][j] = x;
//   memref.copy %A, %B : memref<4x8xf32> to ...         memmove(B, A, 32 * sizeof(float));
#include <vector>

#include "ir/dialects/affine.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/prefetch.h"
#include "ir/interfaces/accesses.h"
#include "tools/native/c/function.h"

namespace minir::native {
namespace {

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
  Expr position = parts.positionOf(function.apply(hint.subscripts()));
  Expr address =
      castTo("uintptr_t", parts.data) + position * sizeOfElement(file, type.elementType());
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

bool writeAccess(Operation& op, Function& function) {
  if (auto copy = op.as<CopyOp>())
    writeCopy(function.typed(copy.source()), function.typed(copy.target()), function);
  else if (op.is<PrefetchOp>() || op.is<AffinePrefetchOp>())
    writePrefetch({{&op}}, function);
  else
    return writeElementAccess(op, function) || writeDma(op, function);
  return true;
}

}  // namespace minir::native
