// The vector ops that combine lanes. Each is a loop nest around the instructions for numbers:
//
//   %sums = vector.multi_reduction <add>, %m, %acc [1]      %sums = a copy of %acc
//       : vector<2x4xf32> to vector<2xf32>            =>    for i < 2, j < 4:
//                                                             %sums[i] = %sums[i] + %m[i, j]
#include <utility>
#include <vector>

#include "analysis/execution/models/vector.h"
#include "ir/dialects/vector.h"

namespace minir::execution {
namespace {

Type laneTypeOf(const Value* value) { return value->type().elementTypeOrSelf(); }
Span<int64_t> laneShapeOf(const Value* value) { return value->type().as<VectorType>().shape(); }

/// A register that holds one lane; or the value itself, if it is a scalar.
Register appendLane(CodeBuilder& code, Value* value, Registers subscripts) {
  if (!value->type().is<VectorType>()) return code.of(value);
  Register lane = code.temporary(laneTypeOf(value));
  code.load(lane, code.of(value), std::move(subscripts));
  return lane;
}

void appendLaneLoops(CodeBuilder& code, Span<int64_t> sizes, Span<Register> variables,
                     FunctionRef<void()> appendBody) {
  appendBoxLoops(code, mapToVector(sizes, [&](int64_t size) { return code.constant(size); }),
                 variables, appendBody);
}

/// Lets the result start as `acc`, in lanes of its own; or uninitialised, if `acc` is null.
void appendStartOfResult(CodeBuilder& code, Value* result, Value* acc) {
  if (!result->type().is<VectorType>()) return code.assign({code.of(result)}, {code.of(acc)});
  code.perform(acc ? code.list(acc) : Registers(), [](MachineOp& op) {
    newLanes(op);
    if (op.numInputs() > 0)
      copyLanes(op.view(0), *op.machine.datumOf(op.op().result()).view, op.memory.meter());
  });
}

/// `appendChange` is given a register with one lane of the result, which it updates.
void appendUpdate(CodeBuilder& code, Value* result, const Registers& subscripts,
                  FunctionRef<void(Register)> appendChange) {
  Register lane = appendLane(code, result, subscripts);
  appendChange(lane);
  if (result->type().is<VectorType>()) code.store(lane, code.of(result), subscripts);
}

Register appendProduct(CodeBuilder& code, Register a, Register b) {
  Type type = code.typeOf(a);
  Register product = code.temporary(type);
  appendScalar(code, type.isFloat() ? Opcode::MulF : Opcode::MulI, product, {a, b});
  return product;
}

/// `lane` as a number of a type that is at least as wide.
Register appendWidened(CodeBuilder& code, Register lane, Type type) {
  Type from = code.typeOf(lane);
  if (from == type) return lane;
  Register widened = code.temporary(type);
  if (from.isIntegerOrIndex() && type.isFloat())
    appendScalar(code, Opcode::SIToFP, widened, {lane});
  else if (from.isFloat() == type.isFloat() && !NumberType::of(from).isToken &&
           from.bitWidth() < type.bitWidth())
    appendScalar(code, type.isFloat() ? Opcode::ExtF : Opcode::ExtSI, widened, {lane});
  else
    code.refuse();
  return widened;
}

void decodeVectorFma(VectorFmaOp fma, CodeBuilder& code) {
  appendElementwise(*fma, code, [&] {
    appendScalar(code, Opcode::Fma, code.of(fma->result()), code.of(fma->operands()));
  });
}

void decodeVectorReduction(VectorReductionOp reduce, CodeBuilder& code) {
  Span<int64_t> shape = laneShapeOf(reduce.source());
  Register total = code.of(reduce->result());
  Register start =
      reduce.acc() ? code.of(reduce.acc())
                   : appendLane(code, reduce.source(), Registers(shape.size(), code.constant(0)));
  code.assign({total}, {start});
  Range lanes = {code.constant(reduce.acc() ? 0 : 1), code.constant(shape.empty() ? 1 : shape[0]),
                 code.constant(1)};
  Register index = code.newIndex();
  code.loops({lanes}, {index}, [&] {
    Register lane = appendLane(code, reduce.source(), Registers(shape.size(), index));
    appendScalar(code, *reduce.combiner(), total, {total, lane});
  });
}

void decodeMultiReduction(MultiReductionOp reduce, CodeBuilder& code) {
  if (!reduce.combiner()) return code.refuse();
  Span<int64_t> shape = laneShapeOf(reduce.source());
  Registers loops = code.newIndices(shape.size()), kept;
  for (int64_t dim = 0; dim < std::ssize(shape); ++dim)
    if (!contains(reduce.dims(), dim)) kept.push_back(loops[dim]);
  appendStartOfResult(code, reduce->result(), reduce.acc());
  appendLaneLoops(code, shape, loops, [&] {
    Register lane = appendLane(code, reduce.source(), loops);
    appendUpdate(code, reduce->result(), kept, [&](Register total) {
      appendScalar(code, *reduce.combiner(), total, {total, lane});
    });
  });
}

void decodeVectorContract(VectorContractOp contract, CodeBuilder& code) {
  std::vector<int64_t> trips(contract.indexingMap(0).numDims());
  for (unsigned factor : {0, 1})
    for (unsigned dim = 0; AffineExpr loop : contract.indexingMap(factor).results())
      trips[loop.position()] = laneShapeOf(contract->operand(factor))[dim++];
  Registers loops = code.newIndices(trips.size());
  auto subscriptsOf = [&](unsigned operand) {
    return appendMap(code, contract.indexingMap(operand), loops);
  };
  auto appendFactor = [&](unsigned operand) {
    return appendWidened(code, appendLane(code, contract->operand(operand), subscriptsOf(operand)),
                         laneTypeOf(contract->result()));
  };
  appendStartOfResult(code, contract->result(), contract->operand(2));
  appendLaneLoops(code, trips, loops, [&] {
    Register left = appendFactor(0);
    Register product = appendProduct(code, left, appendFactor(1));
    appendUpdate(code, contract->result(), subscriptsOf(2), [&](Register total) {
      appendScalar(code, *contract.combiner(), total, {total, product});
    });
  });
}

void decodeOuterProduct(OuterProductOp product, CodeBuilder& code) {
  Span<int64_t> shape = laneShapeOf(product->result());
  Registers loops = code.newIndices(shape.size());
  appendStartOfResult(code, product->result(), product.acc());
  appendLaneLoops(code, shape, loops, [&] {
    Register a = appendLane(code, product.lhs(), {loops.front()});
    Register b = appendLane(code, product.rhs(), {loops.back()});
    appendUpdate(code, product->result(), loops, [&](Register lane) {
      if (!product.acc())
        code.assign({lane}, {appendProduct(code, a, b)});
      else if (product.combiner() == Opcode::AddF)
        appendScalar(code, Opcode::Fma, lane, {a, b, lane});
      else
        appendScalar(code, *product.combiner(), lane, {lane, appendProduct(code, a, b)});
    });
  });
}

}  // namespace

void addVectorArithmeticModels(ModelTable models) {
  models.addEach(decodeVectorFma, decodeVectorReduction, decodeMultiReduction, decodeVectorContract,
                 decodeOuterProduct);
}

}  // namespace minir::execution
