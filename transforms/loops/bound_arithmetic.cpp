#include "transforms/loops/bound_arithmetic.h"

#include "analysis/loops/trip_count.h"
#include "ir/op_definition.h"

namespace minir {

Value* BoundArithmetic::chooseIfEqual(Value* a, Value* b, Value* ifEqual, Value* otherwise) {
  return createSelect(builder_, createCmpI(builder_, IntPredicate::Eq, a, b), ifEqual, otherwise);
}

Value* BoundArithmetic::advance(Value* index, int64_t steps) {
  if (steps == 0) return index;
  std::optional<int64_t> stride = constantInteger(loop_.step());
  if (!stride) return add(index, multiply(loop_.step(), number(steps)));
  std::optional<int64_t> start = constantInteger(index);
  uint64_t distance = static_cast<uint64_t>(*stride) * static_cast<uint64_t>(steps);
  Value* known = number(static_cast<int64_t>(distance + static_cast<uint64_t>(start.value_or(0))));
  return start ? known : add(index, known);
}

Value* BoundArithmetic::cast(Value* value, Type type) {
  return value->type() == type ? value
                               : folded(createCast(builder_, Opcode::IndexCastUI, value, type));
}

Value* BoundArithmetic::tripCount(bool mayBeUnreached) {
  if (std::optional<uint64_t> trips = getConstantTripCount(*loop_))
    return number(static_cast<int64_t>(*trips));
  Value* end =
      binary(loop_.isUnsigned() ? Opcode::MaxUI : Opcode::MaxSI, loop_.lower(), loop_.upper());
  Value* distance = binary(Opcode::SubI, end, loop_.lower());
  bool mayBeZero = mayBeUnreached && constantInteger(loop_.step()).value_or(0) == 0;
  return binary(Opcode::CeilDivUI, distance,
                mayBeZero ? binary(Opcode::MaxUI, loop_.step(), number(1)) : loop_.step());
}

Value* BoundArithmetic::folded(Value* result) {
  Operation& op = *result->definingOp();
  FoldResult known = op.kind().definition->foldOp(op);
  if (!known) return result;
  op.erase();
  return known.value ? known.value : constants_.get(*loop_, known.constant);
}

}  // namespace minir
