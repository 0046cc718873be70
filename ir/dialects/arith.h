// Constants, and building the ops of `arith` and `math`. To inspect those, see `ScalarOp`.
//
//   Value* next = createBinary(builder, Opcode::AddI, index, indexConstant(builder, 1));
#pragma once

#include <cstdint>
#include <string_view>

#include "ir/builder.h"
#include "ir/constants.h"
#include "ir/interfaces/scalar_op.h"

namespace minir {

struct ConstantOp : OpHandle {
  static constexpr std::string_view kName = "arith.constant";
  enum : unsigned { kValue };
  /// From an `IntegerAttr`, a `FloatAttr` or a `DenseElementsAttr`.
  static ConstantOp create(Builder& builder, Attr value);

  Attr value() const { return op->property(kValue); }
};

Value* indexConstant(Builder& builder, int64_t value);
/// Of a signless integer or index type.
Value* integerConstant(Builder& builder, Type type, int64_t value);
/// The value of `index`, or a new constant.
Value* materialize(Builder& builder, MixedIndex index);

/// "arith.addi" for `AddI`.
std::string_view opName(Opcode opcode);

// These build one op with no flags, and fold nothing.
Value* createBinary(Builder& builder, Opcode opcode, Value* lhs, Value* rhs);
Value* createCast(Builder& builder, Opcode opcode, Value* operand, Type to);
Value* createCmpI(Builder& builder, IntPredicate predicate, Value* lhs, Value* rhs);
Value* createSelect(Builder& builder, Value* condition, Value* ifTrue, Value* ifFalse);

/// Removes `nsw`, `nuw` and `exact`, from an op that is about to see other intermediate values.
void dropPoisonFlags(Operation& op);

}  // namespace minir
