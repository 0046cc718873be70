// The ops that make vectors and move lanes about. Most of them copy from a view of their operand:
//
//   %m : sizes [2, 4], strides [4, 1]
//   vector.transpose %m, [1, 0]                  sizes [4, 2],    strides [1, 4]
//   vector.broadcast %m to vector<3x2x4xf32>     sizes [3, 2, 4], strides [0, 4, 1]
//   vector.extract %m[1]                         sizes [4],       strides [1], offset 4
#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "analysis/execution/models/vector.h"
#include "ir/dialects/vector.h"

namespace minir::execution {
namespace {

const View& newVector(MachineOp& op) {
  if (isScalable(op.resultType()))
    stop(StopKind::NotExecutable, "`{}` cannot be executed: scalable vectors are left out of minir",
         op.op().name());
  return op.allocate(0, toVector(op.resultType().shape()));
}

void setAllLanes(MachineOp& op, const Datum& lane) {
  Buffer& lanes = newLanes(op);
  for (int64_t index = 0; index < lanes.size; ++index) lanes.set(index, lane);
}

void performVectorBroadcast(MachineOp& op) {
  if (!op.op().operand(0)->type().is<VectorType>()) return setAllLanes(op, op.input(0));
  const View& source = op.view(0);
  const View& result = newVector(op);
  View repeated = {source.buffer, source.offset, result.sizes, std::vector<int64_t>(result.rank())};
  for (unsigned dim = 0; dim < source.rank(); ++dim)
    if (source.sizes[dim] != 1)
      repeated.strides[result.rank() - source.rank() + dim] = source.strides[dim];
  copyLanes(repeated, result, op.memory.meter());
}

void performVectorTranspose(MachineOp& op) {
  const View& source = op.view(0);
  View turned = {.buffer = source.buffer, .offset = source.offset};
  for (int64_t dim : op.op().as<VectorTransposeOp>().permutation()) {
    turned.sizes.push_back(source.sizes[dim]);
    turned.strides.push_back(source.strides[dim]);
  }
  copyLanes(turned, newVector(op), op.memory.meter());
}

void performVectorShapeCast(MachineOp& op) {
  copyLanes(op.view(0), newVector(op), op.memory.meter());
}

/// What the inputs from `first` on select in `whole`; nothing if that is out of bounds or poison.
std::optional<View> selectedLanes(MachineOp& op, const View& whole, size_t first) {
  View part = whole;
  size_t length = op.numInputs() - first;
  for (size_t dim = 0; dim < length; ++dim) {
    const Datum& index = op.input(first + dim);
    if (!index.isDefined || index.bits < 0 || index.bits >= whole.sizes[dim]) return std::nullopt;
    part.offset += index.bits * whole.strides[dim];
  }
  part.sizes.erase(part.sizes.begin(), part.sizes.begin() + length);
  part.strides.erase(part.strides.begin(), part.strides.begin() + length);
  return part;
}

/// The inputs are the vector and the position.
void performVectorExtract(MachineOp& op) {
  std::optional<View> part = selectedLanes(op, op.view(0), 1);
  if (op.op().result()->type().is<VectorType>()) {
    const View& result = newVector(op);
    if (part) copyLanes(*part, result, op.memory.meter());
    return;
  }
  Datum lane;
  if (part) part->buffer->get(part->offset, lane);
  op.set(0, lane);
}

/// The inputs are the value, the vector and the position.
void performVectorInsert(MachineOp& op) {
  const View& result = newVector(op);
  std::optional<View> part = selectedLanes(op, result, 2);
  if (!part) return;
  copyLanes(op.view(1), result, op.memory.meter());
  if (op.op().operand(0)->type().is<VectorType>())
    copyLanes(op.view(0), *part, op.memory.meter());
  else
    part->buffer->set(part->offset, op.input(0));
}

void decodeVectorExtract(VectorExtractOp extract, CodeBuilder& code) {
  code.perform(code.list(extract.source(), extract.position()), performVectorExtract);
}

void decodeVectorInsert(VectorInsertOp insert, CodeBuilder& code) {
  code.perform(code.list(insert.value(), insert.dest(), insert.position()), performVectorInsert);
}

void performVectorFromElements(MachineOp& op) {
  Buffer& lanes = newLanes(op);
  for (int64_t index = 0; index < lanes.size; ++index) lanes.set(index, op.input(index));
}

void performVectorStep(MachineOp& op) {
  Buffer& lanes = newLanes(op);
  for (int64_t index = 0; index < lanes.size; ++index) lanes.set(index, Datum::ofBits(index));
}

/// The inputs are how many lanes are true in each dimension.
void performLeadingMask(MachineOp& op) {
  for (size_t dim = 0; dim < op.numInputs(); ++dim)
    if (!op.input(dim).isDefined) return setAllLanes(op, op.computeWithUndefined());
  std::vector<int64_t> limits = op.integersFrom(0), subscripts(limits.size());
  std::vector<int64_t> sizes = toVector(op.resultType().shape());
  sizes.resize(limits.size(), 1);
  Buffer& lanes = newLanes(op);
  for (int64_t index = 0; index < lanes.size; ++index, nextSubscripts(subscripts, sizes)) {
    bool isSet = std::ranges::equal(subscripts, limits, std::less());
    lanes.set(index, Datum::ofBits(isSet ? -1 : 0));
  }
}

void decodeConstantMask(ConstantMaskOp mask, CodeBuilder& code) {
  code.perform(code.list(MixedList(mask.sizes().begin(), mask.sizes().end())), performLeadingMask);
}

}  // namespace

Buffer& newLanes(MachineOp& op) {
  Buffer& lanes = *newVector(op).buffer;
  op.memory.meter().countElements(lanes.size);
  return lanes;
}

void copyLanes(const View& from, const View& to, Meter& meter) {
  int64_t count = to.numElements();
  meter.countElements(count);
  Cursor source(from), target(to);
  Datum lane;
  for (int64_t index = 0; index < count; ++index) {
    from.buffer->get(source.next(), lane);
    to.buffer->set(target.next(), lane);
  }
}

bool nextSubscripts(std::vector<int64_t>& subscripts, Span<int64_t> sizes) {
  for (size_t dim = subscripts.size(); dim-- > 0; subscripts[dim] = 0)
    if (++subscripts[dim] < sizes[dim]) return true;
  return false;
}

void addVectorModels(ModelTable models) {
  for (auto add : {addVectorValueModels, addVectorArithmeticModels, addVectorAccessModels,
                   addPrintModels, addForallModels})
    add(models);
}

void addVectorValueModels(ModelTable models) {
  models.addEach(decodeVectorExtract, decodeVectorInsert, decodeConstantMask);
  models.add({VectorBroadcastOp::kName}, performVectorBroadcast);
  models.add({VectorTransposeOp::kName}, performVectorTranspose);
  models.add({VectorShapeCastOp::kName}, performVectorShapeCast);
  models.add({VectorFromElementsOp::kName}, performVectorFromElements);
  models.add({VectorStepOp::kName}, performVectorStep);
  models.add({CreateMaskOp::kName}, performLeadingMask);
}

}  // namespace minir::execution
