// The ops of `tensor` that make new values, and those of `bufferization`. A tensor never shares a
// buffer with a memref, so crossing between the two copies.
#include "ir/dialects/tensor.h"

#include <utility>
#include <vector>

#include "analysis/execution/models/models.h"
#include "ir/checked.h"
#include "ir/dialects/bufferization.h"

namespace minir::execution {
namespace {

void appendEmptyTensor(Decoder& decoder, Value* result, ValueRange dynamicSizes) {
  decoder.compute(sizeRegisters(decoder, result->type(), dynamicSizes), {decoder.of(result)},
                  [](RunningOp& op) { op.allocate(0, op.integers(0, op.numInputs())); });
}

void decodeEmpty(EmptyOp empty, Decoder& decoder) {
  appendEmptyTensor(decoder, empty->result(), empty.dynamicSizes());
}

void decodeFromElements(FromElementsOp tensor, Decoder& decoder) {
  decoder.compute([type = tensor->result()->type().as<ShapedType>()](RunningOp& op) {
    Buffer& buffer = *op.allocate(0, toVector(type.shape())).buffer;
    for (int64_t index = 0; index < buffer.size; ++index)
      op.memory().store(buffer, index, op.input(index));
  });
}

void decodeSplat(SplatOp splat, Decoder& decoder) {
  appendEmptyTensor(decoder, splat->result(), splat.dynamicSizes());
  decoder.compute({decoder.of(splat->result()), decoder.of(splat.element())}, {},
                  [](RunningOp& op) { op.memory().fill(op.view(0), op.input(1)); });
}

/// Runs the op's region, and stores what it yields at the subscripts that it was given.
void appendYieldedElement(Decoder& decoder, Operation& op) {
  decoder.store(decoder.region(op.region()).front(), decoder.of(op.result()),
                decoder.of(op.region().arguments()));
}

void decodeGenerate(GenerateOp generate, Decoder& decoder) {
  appendEmptyTensor(decoder, generate->result(), generate.dynamicSizes());
  appendElementLoops(decoder, decoder.of(generate->result()),
                     decoder.of(generate.body().arguments()),
                     [&] { appendYieldedElement(decoder, *generate); });
}

/// The inputs are the source, the low amounts and the high ones. Only the inside is set.
void allocatePadded(RunningOp& op) {
  const View& source = op.view(0);
  unsigned rank = source.rank();
  std::vector<int64_t> inside = op.integers(1, rank), high = op.integers(1 + rank, rank), sizes;
  for (unsigned dim = 0; dim < rank; ++dim) {
    if (inside[dim] < 0 || high[dim] < 0)
      trap("negative size: dimension {} is padded by {} and {}", dim, inside[dim], high[dim]);
    sizes.push_back((CheckedInt(inside[dim]) + source.sizes[dim] + high[dim]).orMax());
  }
  const View& padded = op.allocate(0, sizes);
  requireType(padded, op.op().result()->type().as<ShapedType>());
  append(inside, source.sizes);
  inside.resize(3 * rank, 1);
  op.memory().copy(source, sliceOf(padded, inside, std::vector<bool>(rank)));
}

/// The inputs are the source, the low amounts and the subscripts.
void testIsPadding(RunningOp& op) {
  const View& source = op.view(0);
  bool isPadding = false;
  for (unsigned dim = 0; dim < source.rank(); ++dim) {
    int64_t index = op.integer(1 + source.rank() + dim) - op.integer(1 + dim);
    isPadding |= index < 0 || index >= source.sizes[dim];
  }
  op.set(0, Datum::ofBits(isPadding ? 1 : 0));
}

void decodePad(PadOp pad, Decoder& decoder) {
  Registers placing = prepend(decoder.of(pad.source()), decoder.of(pad.low())), testing = placing;
  Registers subscripts = decoder.of(pad.body().arguments());
  append(placing, decoder.of(pad.high()));
  append(testing, subscripts);
  decoder.compute(placing, decoder.of(pad->results()), allocatePadded);
  appendElementLoops(decoder, decoder.of(pad->result()), subscripts, [&] {
    Register isPadding = decoder.temporary();
    Label next = decoder.newLabel();
    decoder.compute(testing, {isPadding}, testIsPadding);
    decoder.jumpUnless(isPadding, next);
    appendYieldedElement(decoder, *pad);
    decoder.place(next);
  });
}

void decodeInsert(InsertOp insert, Decoder& decoder) {
  Register result = decoder.of(insert->result());
  decoder.compute({decoder.of(insert.dest())}, {result},
                  [](RunningOp& op) { op.set(0, op.takeUnshared(0)); });
  decoder.store(decoder.of(insert.value()), result, decoder.of(insert.indices()));
}

/// Sets the result to a new buffer with the elements of `source`.
const View& setToCopy(RunningOp& op, const View& source, Storage storage) {
  const View& copy = op.allocate(0, source.sizes, storage);
  op.memory().copy(source, copy);
  requireType(copy, op.op().result()->type().as<ShapedType>());
  return copy;
}

void decodeExtractSlice(ExtractSliceOp extract, Decoder& decoder) {
  decoder.compute(prepend(decoder.of(extract.source()), sliceRegisters(decoder, extract.slice())),
                  decoder.of(extract->results()), [dropped = extract.droppedDims()](RunningOp& op) {
                    View part = sliceOf(op.view(0), op.integers(1, op.numInputs() - 1), dropped);
                    setToCopy(op, part, Storage::Value);
                  });
}

void decodeInsertSlice(InsertSliceOp insert, Decoder& decoder) {
  Registers inputs = decoder.of(ValueRange{insert.source(), insert.dest()});
  append(inputs, sliceRegisters(decoder, insert.slice()));
  decoder.compute(
      inputs, decoder.of(insert->results()), [dropped = insert.droppedDims()](RunningOp& op) {
        Datum whole = op.takeUnshared(1);
        op.memory().copy(op.view(0),
                         sliceOf(*whole.view, op.integers(2, op.numInputs() - 2), dropped));
        op.set(0, std::move(whole));
      });
}

void decodeAllocTensor(AllocTensorOp alloc, Decoder& decoder) {
  if (!alloc.copy()) return appendEmptyTensor(decoder, alloc->result(), alloc.dynamicSizes());
  decoder.assign({decoder.of(alloc->result())}, {decoder.of(alloc.copy())});
}

void decodeClone(CloneOp, Decoder& decoder) {
  decoder.compute([](RunningOp& op) { setToCopy(op, op.view(0), Storage::Heap); });
}

void decodeMaterialize(MaterializeInDestinationOp, Decoder& decoder) {
  decoder.compute([](RunningOp& op) {
    if (op.op().numResults() == 0) return op.memory().copy(op.view(0), op.view(1));
    requireSameShape(op.view(0), op.view(1));
    op.set(0, op.take(0));
  });
}

/// Other dialects have tensor and buffer types of their own, which are only tokens here.
bool isBetweenShapedTypes(Operation& convert) {
  return convert.operand(0)->type().is<ShapedType>() && convert.result()->type().is<ShapedType>();
}

void decodeToBuffer(ToBufferOp convert, Decoder& decoder) {
  if (!isBetweenShapedTypes(*convert)) return decoder.refuse();
  decoder.compute([isReadOnly = convert.isReadOnly()](RunningOp& op) {
    setToCopy(op, op.view(0), Storage::Outside).buffer->isConstant = isReadOnly;
  });
}

void decodeToTensor(ToTensorOp convert, Decoder& decoder) {
  if (!isBetweenShapedTypes(*convert)) return decoder.refuse();
  decoder.compute([isWritable = convert.isWritable()](RunningOp& op) {
    const View& source = op.view(0);
    setToCopy(op, source, Storage::Value);
    if (isWritable && op.machine().options().role == Role::Original && !source.buffer->isConstant)
      op.memory().fill(source, Datum());
  });
}

}  // namespace

void attachTensorModels(OpRegistry& registry) {
  attachModel(registry, decodeEmpty);
  attachModel(registry, decodeFromElements);
  attachModel(registry, decodeSplat);
  attachModel(registry, decodeGenerate);
  attachModel(registry, decodePad);
  attachModel(registry, decodeInsert);
  attachModel(registry, decodeExtractSlice);
  attachModel(registry, decodeInsertSlice);
  attachModel(registry, decodeAllocTensor);
  attachModel(registry, decodeClone);
  attachModel(registry, decodeMaterialize);
  attachModel(registry, decodeToBuffer);
  attachModel(registry, decodeToTensor);
}

}  // namespace minir::execution
