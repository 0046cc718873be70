// The structured ops, as the loop nests that they stand for:
//
//   for each point of the loops, in order:  load the operands; run the body; store what it yields
//
// A tensor output becomes the result first, which copies it if it is needed elsewhere.
#include "ir/dialects/linalg.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/execution/models/models.h"
#include "ir/interfaces/structured.h"

namespace minir::execution {
namespace {

void requireSameSize(MachineOp& op, OperandDim a, OperandDim b) {
  const View &first = op.view(a.operand), &second = op.view(b.operand);
  int64_t expected = first.sizes[a.dim], found = second.sizes[b.dim];
  if (expected == found) return;
  throw Stop{
      .diagnostic = error(
          {}, "the shapes do not match: dimension {} of {} is {}, and dimension {} of {} is {}",
          a.dim, op.op().operand(a.operand)->label(), expected, b.dim,
          op.op().operand(b.operand)->label(), found),
      .wantedSizes = {{first.buffer->origin, a.dim, found},
                      {second.buffer->origin, b.dim, expected}}};
}

/// Each loop runs as far as the dimensions that it subscripts, which have to agree.
void measureLoops(MachineOp& op, Span<AffineMap> maps) {
  std::vector<std::optional<OperandDim>> measuredAt(maps.front().numDims());
  for (unsigned operand = 0; operand < maps.size(); ++operand) {
    for (unsigned dim = 0; dim < maps[operand].numResults(); ++dim) {
      AffineExpr subscript = maps[operand].result(dim);
      if (subscript.kind() != NodeKind::Dim) continue;
      std::optional<OperandDim>& first = measuredAt[subscript.position()];
      if (!first) first = {operand, dim};
      requireSameSize(op, *first, {operand, dim});
      op.set(subscript.position(), Datum::ofBits(op.view(operand).sizes[dim]));
    }
  }
}

void decodeLinalgIndex(LinalgIndexOp index, CodeBuilder& code) {
  Operation& nest = *index->parentOp();
  size_t numLoops = nest.as<Structured>()->iteratorTypes(nest).size();
  code.assign({code.of(index->result())}, {code.loopVariable(numLoops - 1 - index.loop())});
}

}  // namespace

void decodeStructured(Operation& op, CodeBuilder& code) {
  const Structured& nest = *op.as<Structured>();
  ValueRange inputs = nest.inputs(op), outputs = nest.outputs(op);
  std::vector<AffineMap> maps = nest.indexingMaps(op);
  auto isVector = [](Value* output) { return output->type().is<VectorType>(); };
  if (maps.empty() || maps.front().numSymbols() > 0 || std::ranges::any_of(outputs, isVector))
    return code.refuse();
  Registers operands = code.of(op.operands());
  Registers extents = code.newIndices(maps.front().numDims());
  Registers indices = code.newIndices(extents.size());
  code.perform(operands, extents, [maps](MachineOp& running) { measureLoops(running, maps); });

  size_t firstOutput = inputs.size();
  unsigned nextResult = 0;
  for (size_t output = firstOutput; output < operands.size(); ++output) {
    if (!op.operand(output)->type().is<TensorType>()) continue;
    Register result = code.of(op.result(nextResult++));
    code.perform({std::exchange(operands[output], result)}, {result},
                 [](MachineOp& running) { running.set(0, running.takeUnshared(0)); });
  }

  appendBoxLoops(code, extents, indices, [&] {
    for (Value* argument : nest.body(op).arguments()) {
      unsigned index = argument->index();
      if (!argument->hasUses()) continue;
      if (argument->type() == op.operand(index)->type())
        code.assign({code.of(argument)}, {operands[index]});
      else
        code.load(code.of(argument), operands[index], appendMap(code, maps[index], indices));
    }
    size_t output = firstOutput;
    for (Register yielded : code.region(op.region())) {
      code.store(yielded, operands[output], appendMap(code, maps[output], indices));
      ++output;
    }
  });
  code.release(code.of(inputs));
}

void addLinalgModels(ModelTable models) { models.addEach(decodeLinalgIndex); }

}  // namespace minir::execution
