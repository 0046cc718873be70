// Arithmetic on bounds that are operands, as `MapBuilder` is for bounds that are affine maps. It
// builds `arith` ops, and folds those whose result is known.
#pragma once

#include <cstdint>

#include "ir/dialects/arith.h"
#include "transforms/loops/any_for.h"
#include "transforms/support/constant_pool.h"

namespace minir {

class BoundArithmetic {
 public:
  BoundArithmetic(Builder& builder, ConstantPool& constants, OpHandle loop)
      : builder_(builder), constants_(constants), loop_{{loop}} {}

  /// In the type of the loop's bounds.
  Value* number(int64_t value) { return constants_.integer(*loop_, loop_.step()->type(), value); }
  Value* binary(Opcode opcode, Value* a, Value* b) {
    return folded(createBinary(builder_, opcode, a, b));
  }
  Value* add(Value* a, Value* b) { return binary(Opcode::AddI, a, b); }
  Value* multiply(Value* a, Value* b) { return binary(Opcode::MulI, a, b); }
  /// `a == b ? ifEqual : otherwise`
  Value* chooseIfEqual(Value* a, Value* b, Value* ifEqual, Value* otherwise);
  /// The loop's index in the trip of that number.
  Value* indexOfTrip(Value* trip) { return add(multiply(trip, loop_.step()), loop_.lower()); }
  /// `index` moved on by so many of the loop's steps. It makes no constant that it does not use.
  Value* advance(Value* index, int64_t steps);
  /// An unsigned number, to or from `index`.
  Value* cast(Value* value, Type type);
  /// The loop's, as an unsigned number. Where the loop may not be reached, its step may be 0.
  Value* tripCount(bool mayBeUnreached = false);

 private:
  Value* folded(Value* result);

  Builder& builder_;
  ConstantPool& constants_;
  OperandForOp loop_;
};

}  // namespace minir
