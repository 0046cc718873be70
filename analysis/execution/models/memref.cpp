// The ops that make, free and access buffers, and those of `bufferization` that cross between
// buffers and tensors. A tensor never shares a buffer with a memref, so crossing copies.
#include "ir/dialects/memref.h"

#include "analysis/execution/models/models.h"
#include "ir/dialects/bufferization.h"
#include "ir/interfaces/accesses.h"

namespace minir::execution {
namespace {

void decodeAllocation(AllocHandle alloc, CodeBuilder& code) {
  Registers sizes = sizeRegisters(code, alloc.type(), alloc.dynamicSizes());
  Storage storage = alloc->is<AllocaOp>() ? Storage::Stack : Storage::Heap;
  code.perform(code.list(sizes, alloc.symbols()), [storage, rank = sizes.size()](MachineOp& op) {
    op.allocate(0, op.integers(0, rank), storage, {.symbols = op.integersFrom(rank)});
  });
}

void performDealloc(MachineOp& op) {
  Buffer& buffer = op.view(0).buffer->owner();
  // A free races with any access by another iteration, as a write of every element would.
  if (buffer.history && op.machine.races.isInLoop()) {
    op.machine.meter.countElements(buffer.size);
    for (int64_t position = 0; position < buffer.size; ++position)
      op.machine.races.access(buffer, position, true, &op.op());
  }
  op.memory.free(buffer, op.op().loc());
}

void decodeAllocaScope(AllocaScopeOp scope, CodeBuilder& code) {
  Register mark = code.newIndex();
  code.perform({}, {mark}, [](MachineOp& op) {
    op.setInteger(0, static_cast<int64_t>(op.memory.stackMark()));
  });
  code.assign(code.of(scope->results()), code.region(scope->region()));
  code.perform({mark}, {}, [end = scope.body().back()->loc()](MachineOp& op) {
    op.memory.releaseStack(op.integer(0), end);
  });
}

void decodeGetGlobal(GetGlobalOp reference, CodeBuilder& code) {
  Operation* global = code.lookup(reference.global());
  if (!global || !global->is<GlobalOp>()) return code.refuse();
  code.perform({}, [global](MachineOp& op) { op.set(0, op.machine.global(*global)); });
}

void performCopy(MachineOp& op) { op.memory.copy(op.view(0), op.view(1)); }

void performMaterialize(MachineOp& op) {
  if (op.op().numResults() == 0) return performCopy(op);
  requireSameShape(op.view(0), op.view(1));
  op.set(0, op.take(0));
}

/// Other dialects have tensor and buffer types of their own, which are only tokens here.
bool isBetweenShapedTypes(Operation& convert) {
  return convert.operand(0)->type().is<ShapedType>() && convert.result()->type().is<ShapedType>();
}

void decodeToBuffer(ToBufferOp convert, CodeBuilder& code) {
  if (!isBetweenShapedTypes(*convert)) return code.refuse();
  code.perform(code.of(convert->operands()), [isReadOnly = convert.isReadOnly()](MachineOp& op) {
    setToCopy(op, op.view(0), Storage::Outside).buffer->isConstant = isReadOnly;
  });
}

void decodeToTensor(ToTensorOp convert, CodeBuilder& code) {
  if (!isBetweenShapedTypes(*convert)) return code.refuse();
  code.perform(code.of(convert->operands()), [isWritable = convert.isWritable()](MachineOp& op) {
    const View& source = op.view(0);
    setToCopy(op, source, Storage::Value);
    if (isWritable && op.machine.role == Role::Original && !source.buffer->isConstant)
      op.memory.fill(source, Datum());
  });
}

}  // namespace

void decodeIndexedAccess(Operation& op, CodeBuilder& code) {
  const IndexedAccess& access = *op.as<IndexedAccess>();
  Register accessed = code.of(access.accessed(op));
  Registers indices = code.of(access.indices(op));
  Value* stored = access.storedValue(op);
  if (!stored) return code.load(code.of(op.result()), accessed, indices);
  // A store into a tensor gives a new one.
  if (!code.typeOf(accessed).is<MemRefType>()) {
    code.perform({accessed}, [](MachineOp& store) { store.set(0, store.takeUnshared(0)); });
    accessed = code.of(op.result());
  }
  code.store(code.of(stored), accessed, indices);
}

const View& setToCopy(MachineOp& op, const View& source, Storage storage) {
  const View& copy = op.allocate(0, source.sizes, storage);
  op.memory.copy(source, copy);
  requireType(copy, op.resultType());
  return copy;
}

void addMemRefModels(ModelTable models) {
  models.addEach(decodeAllocaScope, decodeGetGlobal, decodeToBuffer, decodeToTensor);
  models.add({AllocOp::kName, AllocaOp::kName}, decodeAllocation);
  models.add({DeallocOp::kName}, performDealloc);
  models.add({CopyOp::kName}, performCopy);
  models.add({CloneOp::kName}, [](MachineOp& op) { setToCopy(op, op.view(0), Storage::Heap); });
  models.add({MaterializeInDestinationOp::kName}, performMaterialize);
}

}  // namespace minir::execution
