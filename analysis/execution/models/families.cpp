// Ops that run by what their interfaces say. A new row of `arith`, a new named `linalg` op or a
// user's counted loop is a member of one of these families, and needs no model of its own.
//
// An elementwise op is told only about numbers. On tensors and vectors that goes into a loop:
//
//   %c = arith.addi %a, %b : tensor<4xi32>   =>   for i < 4:  %c[i] = arith.addi %a[i], %b[i]
#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/execution/models/models.h"
#include "ir/interfaces/accesses.h"
#include "ir/interfaces/decomposable.h"
#include "ir/interfaces/shaped.h"
#include "ir/interfaces/structured.h"

namespace minir::execution {
namespace {

bool holdsElementsByValue(Value* value) {
  return value->type().is<TensorType>() || value->type().is<VectorType>();
}

void allocateElementwiseResult(MachineOp& op) {
  const std::vector<int64_t>& sizes = op.view(0).sizes;
  for (size_t index = 1; index < op.numInputs(); ++index)
    if (op.view(index).sizes != sizes)
      trap("the operands have different shapes: {} and {}", formatShape(sizes),
           formatShape(op.view(index).sizes));
  requireType(op.view(0), op.resultType());
  op.allocate(0, sizes);
}

/// A loop with no carried values, or a sequential one whose results are its carried values.
void decodeCountedLoop(Operation& op, CodeBuilder& code) {
  const LoopLike& loop = *op.as<LoopLike>();
  ValueRange variables = loop.inductionVariables(op), inits = loop.inits(op);
  if (variables.empty() || op.numRegions() != 1 || op.numResults() != inits.size() ||
      (loop.isParallel(op) && !inits.empty()))
    return code.refuse();
  std::vector<Range> ranges;
  for (unsigned index = 0; index < variables.size(); ++index) {
    std::optional<LoopBoundMaps> bounds = loop.bounds(op, index);
    if (!bounds) return code.refuse();
    ranges.push_back(appendRange(code, *bounds));
  }
  Registers carried = code.of(loop.carriedArguments(op));
  code.assign(carried, code.of(ValueRange(inits)));
  auto appendBody = [&] { code.assign(carried, code.region(op.region())); };
  if (loop.isParallel(op))
    appendParallelLoops(code, ranges, code.of(variables), appendBody);
  else
    code.loops(ranges, code.of(variables), appendBody);
  code.assign(code.of(op.results()), carried);
}

void decodeDecomposed(Operation& op, CodeBuilder& code) {
  if (!isDecomposable(op)) return code.refuse();
  Region& simpler = decomposition(op);
  code.assign(code.of(simpler.arguments()), code.of(op.operands()));
  code.assign(code.of(op.results()), code.region(simpler));
}

}  // namespace

FamilyModel* familyModelOf(const OpKind& kind) {
  // What an op says that it stands for is all that it does, so that comes first.
  static constexpr std::pair<unsigned, FamilyModel*> kFamilies[] = {
      {ScalarOp::kSlot, decodeScalarOp},
      {Decomposable::kSlot, decodeDecomposed},
      {Structured::kSlot, decodeStructured},
      {LoopLike::kSlot, decodeCountedLoop},
      {IndexedAccess::kSlot, decodeIndexedAccess},
      {Sliced::kSlot, decodeSliced},
      {Reshape::kSlot, decodeReshape},
  };
  for (auto [slot, model] : kFamilies)
    if (kind.interfaces[slot]) return model;
  return nullptr;
}

bool worksElementwise(Operation& op) {
  // With one condition for all elements, a select picks a whole operand, whatever its shape.
  if (opcodeOf(&op) == Opcode::Select) return holdsElementsByValue(op.operand(0));
  return op.has(Trait::Elementwise) && op.numResults() > 0 && !op.is<Decomposable>() &&
         std::ranges::any_of(op.operands(), holdsElementsByValue) &&
         std::ranges::all_of(op.results(), holdsElementsByValue);
}

void appendElementwise(Operation& op, CodeBuilder& code, FunctionRef<void()> appendElement) {
  auto type = op.result()->type().as<ShapedType>();
  if (!type.hasRank()) return code.refuse();
  std::vector<Value*> operands;
  for (Value* operand : op.operands())
    if (holdsElementsByValue(operand) && !contains(operands, operand)) operands.push_back(operand);
  Registers inputs = code.of(operands), outputs = code.of(op.results());
  for (Register output : outputs) code.perform(inputs, {output}, allocateElementwiseResult);

  auto asElement = [&](Value* value) {
    return code.rebind(value, code.temporary(value->type().elementTypeOrSelf()));
  };
  Registers subscripts = code.newIndices(type.rank());
  appendElementLoops(code, outputs.front(), subscripts, [&] {
    for (size_t index = 0; index < inputs.size(); ++index)
      code.load(asElement(operands[index]), inputs[index], subscripts);
    Registers elements = mapToVector(op.results(), asElement);
    appendElement();
    for (size_t index = 0; index < outputs.size(); ++index)
      code.store(elements[index], outputs[index], subscripts);
  });
  for (size_t index = 0; index < inputs.size(); ++index)
    code.rebind(operands[index], inputs[index]);
  for (Value* result : op.results()) code.rebind(result, outputs[result->index()]);
  code.release(inputs);
}

}  // namespace minir::execution
