// The ops that select or regroup the elements of a memref or tensor. Both kinds of value are views,
// so each op only works out a new offset, sizes and strides:
//
//   %whole : sizes [4, 6], strides [6, 1]
//   memref.subview %whole[1, 2] [2, 2] [1, 3]      offset 8, sizes [2, 2], strides [6, 3]
//
// A slice of a tensor is then copied, so that the whole can still be updated in place.
#include <utility>
#include <vector>

#include "analysis/execution/models/models.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/tensor.h"
#include "ir/interfaces/shaped.h"

namespace minir::execution {
namespace {

void performDim(MachineOp& op) {
  const View& view = op.view(0);
  int64_t dim = op.integer(1);
  if (dim < 0 || dim >= view.rank())
    trap("dimension {} is out of bounds: the rank is {}", dim, view.rank());
  op.set(0, Datum::ofBits(view.sizes[dim]));
}

void performShapeCast(MachineOp& op) {
  requireType(op.view(0), op.resultType());
  op.set(0, op.take(0));
}

/// The inputs are the whole, and the numbers of the slice.
void takeSlice(MachineOp& op, Span<bool> droppedDims) {
  View part = sliceOf(op.view(0), op.integersFrom(1), droppedDims);
  if (op.resultType().is<MemRefType>()) return op.set(0, toDatum(std::move(part)));
  setToCopy(op, part, Storage::Value);
}

/// The inputs are the part, the whole, and the numbers of the slice.
void insertSlice(MachineOp& op, Span<bool> droppedDims) {
  Datum whole = op.takeUnshared(1);
  op.memory.copy(op.view(0), sliceOf(*whole.view, op.integersFrom(2), droppedDims));
  op.set(0, std::move(whole));
}

View expanded(const View& source, const Reassociation& groups, std::vector<int64_t> sizes) {
  View result{source.buffer, source.offset, sizes, std::vector<int64_t>(sizes.size(), 1)};
  requireNoneNegative(sizes);
  bool fits = result.numElements() == source.numElements();
  for (size_t group = 0; group < groups.size(); ++group) {
    CheckedInt product = 1;
    for (size_t index = groups[group].size(); index-- > 0;) {
      unsigned dim = groups[group][index];
      result.strides[dim] = (product * source.strides[group]).orMax();
      product *= sizes[dim];
    }
    fits &= product.get() == source.sizes[group];
  }
  if (!fits)
    trap("cannot expand the shape {} to {}", formatShape(source.sizes), formatShape(sizes));
  return result;
}

View collapsed(const View& source, const Reassociation& groups) {
  View result{.buffer = source.buffer, .offset = source.offset};
  bool isEmpty = source.numElements() == 0;
  for (const std::vector<unsigned>& group : groups) {
    CheckedInt size = 1;
    int64_t stride = 1;
    for (size_t index = group.size(); index-- > 0; size *= source.sizes[group[index]]) {
      unsigned dim = group[index];
      if (source.sizes[dim] == 1 || isEmpty) continue;
      if (size.get() == 1) stride = source.strides[dim];
      if ((size * stride).get() != source.strides[dim])
        trap(
            "cannot collapse dimensions that are not contiguous: the sizes are {}, the strides "
            "[{}]",
            formatShape(source.sizes), joined(source.strides));
    }
    result.sizes.push_back(size.orMax());
    result.strides.push_back(stride);
  }
  if (result.numElements() != source.numElements())
    trap("cannot collapse the shape {} to a single element", formatShape(source.sizes));
  return result;
}

/// Sets the result of a reshape, whose type may state sizes that the source leaves open.
void setReshaped(MachineOp& op, View view) {
  requireType(view, TensorType::get(op.resultType().shape(), op.resultType().elementType()));
  op.set(0, toDatum(std::move(view)));
}

}  // namespace

void decodeSliced(Operation& op, CodeBuilder& code) {
  if (op.numResults() != 1) return code.refuse();
  const Sliced& sliced = *op.as<Sliced>();
  Slice slice = sliced.slice(op);
  Registers inputs = code.list(sliced.whole(op), slice.offsets, slice.sizes, slice.strides);
  bool isTaking = sliced.part(op) == op.result();
  code.perform(isTaking ? inputs : code.list(sliced.part(op), inputs),
               [isTaking, dropped = sliced.droppedDims(op)](MachineOp& running) {
                 isTaking ? takeSlice(running, dropped) : insertSlice(running, dropped);
               });
}

void decodeReshape(Operation& op, CodeBuilder& code) {
  const Reshape& reshape = *op.as<Reshape>();
  code.perform(
      code.list(op.operand(0), reshape.outputSizes(op)),
      [isExpanding = reshape.isExpanding(op), groups = reshape.groups(op)](MachineOp& running) {
        const View& source = running.view(0);
        setReshaped(running, isExpanding ? expanded(source, groups, running.integersFrom(1))
                                         : collapsed(source, groups));
      });
}

View sliceOf(const View& whole, Span<int64_t> numbers, Span<bool> droppedDims) {
  unsigned rank = whole.rank();
  Span<int64_t> sizes = numbers.slice(rank, rank);
  View part{.buffer = whole.buffer, .offset = whole.offset};
  for (unsigned dim = 0; dim < rank; ++dim) {
    int64_t first = numbers[dim], size = sizes[dim], stride = numbers[2 * rank + dim];
    if (size < 0) trap("negative size: dimension {} of the slice comes to {}", dim, size);
    // An empty slice has no element that could be out of bounds.
    bool isEmpty = contains(sizes, 0);
    if (!isEmpty) {
      for (int64_t index : {first, (CheckedInt(size - 1) * stride + first).orMax()})
        if (index < 0 || index >= whole.sizes[dim])
          trapOutOfBounds(
              index, whole.sizes[dim],
              fmt::format("the slice is out of bounds: it reaches index {} in dimension {} of {}",
                          index, dim, formatShape(whole.sizes)));
      part.offset += first * whole.strides[dim];
    }
    if (droppedDims[dim]) continue;
    part.sizes.push_back(size);
    part.strides.push_back((CheckedInt(stride) * whole.strides[dim]).get().value_or(1));
  }
  return part;
}

void addViewModels(ModelTable models) {
  models.add({MemRefDimOp::kName, TensorDimOp::kName}, performDim);
  models.add({MemRefCastOp::kName, TensorCastOp::kName}, performShapeCast);
}

}  // namespace minir::execution
