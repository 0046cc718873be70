// The ops that make a new tensor.
#include "ir/dialects/tensor.h"

#include <vector>

#include "analysis/execution/models/models.h"
#include "ir/dialects/bufferization.h"

namespace minir::execution {
namespace {

void appendEmptyTensor(CodeBuilder& code, Value* result, ValueRange dynamicSizes) {
  code.perform(sizeRegisters(code, result->type(), dynamicSizes),
               [](MachineOp& op) { op.allocate(0, op.integersFrom(0)); });
}

void decodeEmpty(EmptyOp empty, CodeBuilder& code) {
  appendEmptyTensor(code, empty->result(), empty.dynamicSizes());
}

void performFromElements(MachineOp& op) {
  Buffer& buffer = *op.allocate(0, toVector(op.resultType().shape())).buffer;
  for (int64_t index = 0; index < buffer.size; ++index)
    op.memory.store(buffer, index, op.input(index));
}

void decodeSplat(SplatOp splat, CodeBuilder& code) {
  appendEmptyTensor(code, splat->result(), splat.dynamicSizes());
  code.perform({code.of(splat->result()), code.of(splat.element())}, {},
               [](MachineOp& op) { op.memory.fill(op.view(0), op.input(1)); });
}

/// Runs the op's region, and stores what it yields at the subscripts that it was given.
void appendYieldedElement(CodeBuilder& code, Operation& op) {
  code.store(code.region(op.region()).front(), code.of(op.result()),
             code.of(op.region().arguments()));
}

void decodeGenerate(GenerateOp generate, CodeBuilder& code) {
  appendEmptyTensor(code, generate->result(), generate.dynamicSizes());
  appendElementLoops(code, code.of(generate->result()), code.of(generate.body().arguments()),
                     [&] { appendYieldedElement(code, *generate); });
}

/// The inputs are the source, the low amounts and the high ones. Only the inside is set.
void allocatePadded(MachineOp& op) {
  const View& source = op.view(0);
  unsigned rank = source.rank();
  std::vector<int64_t> inside = op.integers(1, rank), high = op.integers(1 + rank, rank), sizes;
  for (unsigned dim = 0; dim < rank; ++dim) {
    if (inside[dim] < 0 || high[dim] < 0)
      trap("negative size: dimension {} is padded by {} and {}", dim, inside[dim], high[dim]);
    sizes.push_back((CheckedInt(inside[dim]) + source.sizes[dim] + high[dim]).orMax());
  }
  const View& padded = op.allocate(0, sizes);
  requireType(padded, op.resultType());
  append(inside, source.sizes);
  inside.resize(3 * rank, 1);
  op.memory.copy(source, sliceOf(padded, inside, SmallVector<bool>(rank)));
}

/// The inputs are the source, the low amounts and the subscripts.
void testIsPadding(MachineOp& op) {
  const View& source = op.view(0);
  bool isPadding = false;
  for (unsigned dim = 0; dim < source.rank(); ++dim) {
    int64_t index = op.integer(1 + source.rank() + dim) - op.integer(1 + dim);
    isPadding |= index < 0 || index >= source.sizes[dim];
  }
  op.set(0, Datum::ofBits(isPadding ? 1 : 0));
}

void decodePad(PadOp pad, CodeBuilder& code) {
  Registers subscripts = code.of(pad.body().arguments());
  code.perform(code.list(pad.source(), pad.low(), pad.high()), allocatePadded);
  appendElementLoops(code, code.of(pad->result()), subscripts, [&] {
    Register isPadding = code.newIndex();
    Label next = code.newLabel();
    code.perform(code.list(pad.source(), pad.low(), subscripts), {isPadding}, testIsPadding);
    code.jumpUnless(isPadding, next);
    appendYieldedElement(code, *pad);
    code.place(next);
  });
}

void decodeAllocTensor(AllocTensorOp alloc, CodeBuilder& code) {
  if (!alloc.copy()) return appendEmptyTensor(code, alloc->result(), alloc.dynamicSizes());
  code.assign({code.of(alloc->result())}, {code.of(alloc.copy())});
}

}  // namespace

void addTensorModels(ModelTable models) {
  models.addEach(decodeEmpty, decodeSplat, decodeGenerate, decodePad, decodeAllocTensor);
  models.add({FromElementsOp::kName}, performFromElements);
}

}  // namespace minir::execution
