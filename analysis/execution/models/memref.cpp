// The ops of `memref`, with those of `tensor` that do the same: both kinds of value are views.
#include "ir/dialects/memref.h"

#include <utility>
#include <vector>

#include "analysis/execution/models/models.h"
#include "ir/checked.h"
#include "ir/dialects/tensor.h"

namespace minir::execution {
namespace {

void decodeAllocation(AllocHandle alloc, Decoder& decoder) {
  Registers inputs = sizeRegisters(decoder, alloc.type(), alloc.dynamicSizes());
  size_t rank = inputs.size();
  append(inputs, decoder.of(alloc.symbols()));
  Storage storage = alloc->is<AllocaOp>() ? Storage::Stack : Storage::Heap;
  decoder.compute(inputs, decoder.of(alloc->results()), [=](RunningOp& op) {
    op.allocate(0, op.integers(0, rank), storage,
                {.symbols = op.integers(rank, op.numInputs() - rank)});
  });
}

void decodeDealloc(DeallocOp, Decoder& decoder) {
  decoder.compute([](RunningOp& op) {
    Buffer& buffer = *op.view(0).buffer;
    // A free races with any access by another iteration, as a write of every element would.
    if (buffer.history && op.machine().races().isInLoop()) {
      op.machine().meter().countElements(buffer.size);
      for (int64_t position = 0; position < buffer.size; ++position)
        op.machine().races().access(buffer, position, true, &op.op());
    }
    op.memory().free(buffer, op.op().loc());
  });
}

void decodeAllocaScope(AllocaScopeOp scope, Decoder& decoder) {
  Register mark = decoder.temporary();
  decoder.compute({}, {mark}, [](RunningOp& op) {
    op.setInteger(0, static_cast<int64_t>(op.memory().stackMark()));
  });
  decoder.assign(decoder.of(scope->results()), decoder.region(scope->region()));
  decoder.compute({mark}, {}, [end = scope.body().back()->loc()](RunningOp& op) {
    op.memory().releaseStack(op.integer(0), end);
  });
}

void decodeGetGlobal(GetGlobalOp reference, Decoder& decoder) {
  Operation* global = decoder.lookup(reference.global());
  if (!global || !global->is<GlobalOp>()) return decoder.refuse();
  decoder.compute([global](RunningOp& op) { op.set(0, op.machine().global(*global)); });
}

void decodeElementRead(OpHandle read, Decoder& decoder) {
  decoder.load(decoder.of(read->result()), decoder.of(read->operand(0)),
               decoder.of(read->operands().dropFront()));
}

void decodeStore(StoreOp store, Decoder& decoder) {
  decoder.store(decoder.of(store.value()), decoder.of(store.buffer()), decoder.of(store.indices()));
}

void decodeCopy(CopyOp, Decoder& decoder) {
  decoder.compute([](RunningOp& op) { op.memory().copy(op.view(0), op.view(1)); });
}

void decodeDim(DimHandle, Decoder& decoder) {
  decoder.compute([](RunningOp& op) {
    const View& view = op.view(0);
    int64_t dim = op.integer(1);
    if (dim < 0 || dim >= view.rank())
      trap("dimension {} is out of bounds: the rank is {}", dim, view.rank());
    op.set(0, Datum::ofBits(view.sizes[dim]));
  });
}

void decodeShapeCast(OpHandle cast, Decoder& decoder) {
  decoder.compute([type = cast->result()->type().as<ShapedType>()](RunningOp& op) {
    requireType(op.view(0), type);
    op.set(0, op.take(0));
  });
}

void decodeSubView(SubViewOp subview, Decoder& decoder) {
  decoder.compute(
      prepend(decoder.of(subview.source()), sliceRegisters(decoder, subview.slice())),
      decoder.of(subview->results()), [dropped = subview.droppedDims()](RunningOp& op) {
        op.set(0, Datum::ofView(sliceOf(op.view(0), op.integers(1, op.numInputs() - 1), dropped)));
      });
}

/// Sets the result of a reshape, whose type may state sizes that the source leaves open.
void setReshaped(RunningOp& op, View view) {
  auto type = op.op().result()->type().as<ShapedType>();
  requireType(view, TensorType::get(type.shape(), type.elementType()));
  op.set(0, Datum::ofView(std::move(view)));
}

void decodeExpandShape(ReshapeHandle expand, Decoder& decoder) {
  decoder.compute(prepend(decoder.of(expand.source()), decoder.of(expand.outputSizes())),
                  decoder.of(expand->results()), [groups = expand.groups()](RunningOp& op) {
                    setReshaped(op,
                                expanded(op.view(0), groups, op.integers(1, op.numInputs() - 1)));
                  });
}

void decodeCollapseShape(ReshapeHandle collapse, Decoder& decoder) {
  decoder.compute([groups = collapse.groups()](RunningOp& op) {
    setReshaped(op, collapsed(op.view(0), groups));
  });
}

/// Reads a buffer and its subscripts from the inputs at `next`, and moves past them.
Transfer::Place readPlace(RunningOp& op, size_t& next, bool isUsed) {
  const View& view = op.view(next);
  Transfer::Place place{.view = op.input(next++).view};
  std::vector<int64_t> subscripts = op.integers(next, view.rank());
  next += view.rank();
  for (unsigned dim = 0; isUsed && dim < view.rank(); ++dim) {
    if (subscripts[dim] < 0 || subscripts[dim] >= view.sizes[dim])
      trapOutOfBounds(view, nameOf(*view.buffer), subscripts);
    place.ordinal = (CheckedInt(place.ordinal) * view.sizes[dim] + subscripts[dim]).orMax();
  }
  return place;
}

int64_t memorySpaceNumber(Type type) {
  auto space = type.as<MemRefType>().memorySpace().as<IntegerAttr>();
  return space ? space.value() : 0;
}

Registers placeRegisters(Decoder& decoder, IndexedBuffer place) {
  return prepend(decoder.of(place.buffer), decoder.of(place.indices));
}

void decodeDmaStart(DmaStartOp dma, Decoder& decoder) {
  appendTransferStart(decoder, placeRegisters(decoder, dma.source()),
                      placeRegisters(decoder, dma.target()), placeRegisters(decoder, dma.tag()),
                      prepend(decoder.of(dma.numElements()), decoder.of(dma.strides())));
}

void decodeDmaWait(DmaWaitOp wait, Decoder& decoder) {
  appendTransferWait(decoder, placeRegisters(decoder, wait.tag()));
}

}  // namespace

Registers sliceRegisters(Decoder& decoder, const Slice& slice) {
  Registers numbers = decoder.of(slice.offsets);
  append(numbers, decoder.of(slice.sizes));
  append(numbers, decoder.of(slice.strides));
  return numbers;
}

void appendTransferStart(Decoder& decoder, const Registers& source, const Registers& target,
                         const Registers& tag, const Registers& amounts) {
  Type from = decoder.typeOf(source[0]), to = decoder.typeOf(target[0]);
  if (from.elementTypeOrSelf() != to.elementTypeOrSelf()) return decoder.refuse();
  bool stridesTarget = memorySpaceNumber(to) < memorySpaceNumber(from);
  Registers inputs = amounts;
  for (const Registers* place : {&source, &target, &tag}) append(inputs, *place);
  decoder.compute(inputs, {}, [stridesTarget, numAmounts = amounts.size()](RunningOp& op) {
    size_t next = numAmounts;
    Transfer transfer{.count = op.integer(0)};
    transfer.source = readPlace(op, next, transfer.count > 0);
    transfer.target = readPlace(op, next, transfer.count > 0);
    transfer.tag = readPlace(op, next, true);
    if (numAmounts > 1) {
      transfer.stride = op.integer(1);
      transfer.run = op.integer(2);
      (stridesTarget ? transfer.target : transfer.source).isStrided = true;
    }
    op.memory().startTransfer(std::move(transfer));
  });
}

void appendTransferWait(Decoder& decoder, const Registers& tag) {
  decoder.compute(tag, {}, [](RunningOp& op) {
    size_t next = 0;
    op.memory().waitForTransfers(readPlace(op, next, true));
  });
}

void attachMemRefModels(OpRegistry& registry) {
  attachModel(registry, decodeAllocation, {AllocOp::kName, AllocaOp::kName});
  attachModel(registry, decodeDealloc);
  attachModel(registry, decodeAllocaScope);
  attachModel(registry, decodeGetGlobal);
  attachModel(registry, decodeElementRead, {LoadOp::kName, ExtractOp::kName});
  attachModel(registry, decodeStore);
  attachModel(registry, decodeCopy);
  attachModel(registry, decodeDim, {MemRefDimOp::kName, TensorDimOp::kName});
  attachModel(registry, decodeShapeCast, {MemRefCastOp::kName, TensorCastOp::kName});
  attachModel(registry, decodeSubView);
  attachModel(registry, decodeExpandShape,
              {MemRefExpandShapeOp::kName, TensorExpandShapeOp::kName});
  attachModel(registry, decodeCollapseShape,
              {MemRefCollapseShapeOp::kName, TensorCollapseShapeOp::kName});
  attachModel(registry, decodeDmaStart);
  attachModel(registry, decodeDmaWait);
}

}  // namespace minir::execution
