// Structured control flow: loops and conditionals whose bounds and conditions are ordinary values.
//
// Each `create` makes the op's blocks with their arguments. It ends them with a terminator only
// where that has no operands, so `Builder::atStart(block)` is the place to fill them in any case.
#pragma once

#include <cstdint>
#include <string_view>

#include "ir/builder.h"

namespace minir {

/// Ends a region, and passes values to the op around it.
struct YieldOp : OpHandle {
  static constexpr std::string_view kName = "scf.yield";
  static YieldOp create(Builder& builder, ValueRange values = {});
};

/// Runs its body for each index in [lower, upper), passing values between iterations.
struct ForOp : OpHandle {
  static constexpr std::string_view kName = "scf.for";
  enum : unsigned { kUnsignedCmp };
  static ForOp create(Builder& builder, Value* lower, Value* upper, Value* step,
                      ValueRange inits = {});

  Value* lower() const { return op->operand(0); }
  Value* upper() const { return op->operand(1); }
  Value* step() const { return op->operand(2); }
  ValueRange inits() const { return op->operands().dropFront(3); }
  /// Whether the bounds compare as unsigned numbers.
  bool isUnsigned() const { return static_cast<bool>(op->property(kUnsignedCmp)); }
  Block& body() const { return op->region().front(); }
  /// An index or a signless integer, like the bounds.
  Value* inductionVariable() const { return body().argument(0); }
  ValueRange carriedArguments() const { return body().arguments().dropFront(); }
  Operation& yield() const { return *body().back(); }

  void setLower(Value* lower) const { op->setOperand(0, lower); }
  void setUpper(Value* upper) const { op->setOperand(1, upper); }
  void setStep(Value* step) const { op->setOperand(2, step); }
};

struct IfOp : OpHandle {
  static constexpr std::string_view kName = "scf.if";
  /// With results there is always an else block.
  static IfOp create(Builder& builder, Value* condition, Span<Type> resultTypes = {},
                     bool withElse = false);

  Value* condition() const { return op->operand(0); }
  Block& thenBlock() const { return op->region(0).front(); }
  bool hasElse() const { return !op->region(1).empty(); }
  Block& elseBlock() const { return op->region(1).front(); }
};

/// Ends the first region of an `scf.while`, and passes values to the second or to the results.
struct ConditionOp : OpHandle {
  static constexpr std::string_view kName = "scf.condition";

  Value* condition() const { return op->operand(0); }
  ValueRange arguments() const { return op->operands().dropFront(); }
};

/// Runs `before` and, while that ends with a true condition, `after` and `before` again.
struct WhileOp : OpHandle {
  static constexpr std::string_view kName = "scf.while";

  ValueRange inits() const { return op->operands(); }
  Block& before() const { return op->region(0).front(); }
  Block& after() const { return op->region(1).front(); }
  ConditionOp condition() const { return {{before().back()}}; }
  Operation& yield() const { return *after().back(); }
};

/// Runs its region, which may have several blocks, once.
struct ExecuteRegionOp : OpHandle {
  static constexpr std::string_view kName = "scf.execute_region";
  enum : unsigned { kNoInline };

  Region& body() const { return op->region(); }
  bool isNoInline() const { return static_cast<bool>(op->property(kNoInline)); }
};

struct IndexSwitchOp : OpHandle {
  static constexpr std::string_view kName = "scf.index_switch";
  enum : unsigned { kCases };

  Value* selector() const { return op->operand(0); }
  Span<int64_t> cases() const { return op->property(kCases).as<DenseArrayAttr>().values(); }
  Region& defaultRegion() const { return op->region(0); }
  Region& caseRegion(unsigned index) const { return op->region(index + 1); }
  /// The region that runs when the selector is `value`.
  Region& regionFor(int64_t value) const;
};

/// Ends a region of an `scf.reduce` with the combination of its two arguments.
struct ReduceReturnOp : OpHandle {
  static constexpr std::string_view kName = "scf.reduce.return";
  static ReduceReturnOp create(Builder& builder, Value* value);
};

/// Ends the body of an `scf.parallel`. Region K says how operand K is combined into result K.
struct ReduceOp : OpHandle {
  static constexpr std::string_view kName = "scf.reduce";
  static ReduceOp create(Builder& builder, ValueRange values = {});

  Block& combiner(unsigned index) const { return op->region(index).front(); }
};

/// Runs its body for each point of a box, in any order or all at once.
struct ParallelOp : OpHandle {
  static constexpr std::string_view kName = "scf.parallel";
  static ParallelOp create(Builder& builder, ValueRange lowers, ValueRange uppers, ValueRange steps,
                           ValueRange inits = {});

  ValueRange lowers() const { return op->segment(0); }
  ValueRange uppers() const { return op->segment(1); }
  ValueRange steps() const { return op->segment(2); }
  ValueRange inits() const { return op->segment(3); }
  Block& body() const { return op->region().front(); }
  ValueRange inductionVariables() const { return body().arguments(); }
  unsigned numLoops() const { return body().numArguments(); }
  ReduceOp reduce() const { return {{body().back()}}; }
};

}  // namespace minir
