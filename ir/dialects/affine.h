// Loops, conditionals and accesses whose bounds, conditions and subscripts are affine maps.
//
// Each `create` makes the op's blocks with their arguments. It ends them with an `affine.yield`
// only if the op has no results, so `Builder::atStart(block)` is always the place to fill them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "ir/affine_map.h"
#include "ir/applied_map.h"
#include "ir/builder.h"
#include "ir/interfaces/accesses.h"
#include "ir/interfaces/scalar_op.h"

namespace minir {

// Which values may be operands of a map. The rules are in affine/scope.cpp.

/// The region around `op` that belongs to the nearest op with the trait `AffineScope`; or null.
Region* affineScope(const Operation& op);
/// Whether `value` is an index that stays the same while the affine ops of `scope` run. `known`
/// keeps answers between calls, for as long as the IR does not change.
bool isValidSymbol(Value* value, Region* scope, ValueMap<bool>* known = nullptr);
/// Whether it is a symbol, an affine induction variable, or an `affine.apply` of such values.
bool isValidDim(Value* value, Region* scope, ValueMap<bool>* known = nullptr,
                ValueMap<bool>* knownDims = nullptr);
/// The same, in the scope where `value` is defined.
bool isValidSymbol(Value* value);
bool isValidDim(Value* value);
/// Whether it is an induction variable of an `affine.for` or `affine.parallel`.
bool isAffineInductionVariable(const Value* value);

struct AffineYieldOp : OpHandle {
  static constexpr std::string_view kName = "affine.yield";
  static AffineYieldOp create(Builder& builder, ValueRange values = {});
};

/// Runs its body from the largest result of one map up to, but not including, the smallest of
/// another, in constant positive steps.
struct AffineForOp : OpHandle {
  static constexpr std::string_view kName = "affine.for";
  enum : unsigned { kLowerBoundMap, kUpperBoundMap, kStep };
  static AffineForOp create(Builder& builder, const AppliedMap& lower, const AppliedMap& upper,
                            int64_t step = 1, ValueRange inits = {});
  static AffineForOp create(Builder& builder, int64_t lower, int64_t upper, int64_t step = 1,
                            ValueRange inits = {});
  /// The loop whose induction variable `value` is; or null.
  static AffineForOp ofInductionVariable(const Value* value);

  AffineMap lowerMap() const { return op->property(kLowerBoundMap).as<AffineMap>(); }
  AffineMap upperMap() const { return op->property(kUpperBoundMap).as<AffineMap>(); }
  ValueRange lowerOperands() const { return op->segment(0); }
  ValueRange upperOperands() const { return op->segment(1); }
  AppliedMap lowerBound() const { return {lowerMap(), toVector(lowerOperands())}; }
  AppliedMap upperBound() const { return {upperMap(), toVector(upperOperands())}; }
  /// A bound that is written as one number.
  std::optional<int64_t> constantLower() const { return lowerMap().singleConstant(); }
  std::optional<int64_t> constantUpper() const { return upperMap().singleConstant(); }
  bool hasConstantBounds() const { return constantLower() && constantUpper(); }
  int64_t step() const { return op->property(kStep).as<IntegerAttr>().value(); }
  ValueRange inits() const { return op->segment(2); }
  Block& body() const { return op->region().front(); }
  Value* inductionVariable() const { return body().argument(0); }
  ValueRange carriedArguments() const { return body().arguments().dropFront(); }
  Operation& yield() const { return *body().back(); }

  void setLowerBound(const AppliedMap& bound) const;
  void setUpperBound(const AppliedMap& bound) const;
  void setLowerBound(int64_t bound) const;
  void setUpperBound(int64_t bound) const;
  void setStep(int64_t step) const;
  void setInits(ValueRange inits) const { op->setSegment(2, inits); }
};

/// Runs its first region if its operands are a point of an integer set, and otherwise its second.
struct AffineIfOp : OpHandle {
  static constexpr std::string_view kName = "affine.if";
  enum : unsigned { kCondition };
  /// With results there is always an else block.
  static AffineIfOp create(Builder& builder, IntegerSet condition, ValueRange operands,
                           Span<Type> resultTypes = {}, bool withElse = false);

  IntegerSet condition() const { return op->property(kCondition).as<IntegerSet>(); }
  /// The constraints as the results of a map.
  AppliedMap constraints() const { return {condition().asMap(), toVector(op->operands())}; }
  Block& thenBlock() const { return op->region(0).front(); }
  bool hasElse() const { return !op->region(1).empty(); }
  Block& elseBlock() const { return op->region(1).front(); }

  void setCondition(IntegerSet condition, ValueRange operands) const;
};

/// A nest of loops whose iterations may run in any order. Result K combines the values that the
/// iterations yield at K, starting from the identity of its reduction.
struct AffineParallelOp : OpHandle {
  static constexpr std::string_view kName = "affine.parallel";
  // clang-format off
  enum : unsigned {
    kReductions, kLowerBoundsMap, kLowerBoundsGroups, kUpperBoundsMap, kUpperBoundsGroups, kSteps,
  };
  // clang-format on
  /// One lower bound, upper bound and step for each loop; one reduction for each result.
  static AffineParallelOp create(Builder& builder, Span<AppliedMap> lowers, Span<AppliedMap> uppers,
                                 Span<int64_t> steps, Span<ReductionKind> reductions = {},
                                 Span<Type> resultTypes = {});

  Block& body() const { return op->region().front(); }
  ValueRange inductionVariables() const { return body().arguments(); }
  unsigned numLoops() const { return body().numArguments(); }
  /// As in `AffineForOp`. A bound has the operands of all lower bounds, or of all upper bounds.
  AppliedMap lowerBound(unsigned loop) const;
  AppliedMap upperBound(unsigned loop) const;
  int64_t step(unsigned loop) const;
  ReductionKind reduction(unsigned result) const;
  /// What that reduction starts from; null if its type has no constants.
  Attr reductionStart(unsigned result) const;
  Operation& yield() const { return *body().back(); }

  /// For all loops at once.
  void setBounds(Span<AppliedMap> lowers, Span<AppliedMap> uppers) const;
  void setSteps(Span<int64_t> steps) const;
};

/// What `affine.apply`, `affine.min` and `affine.max` share: all operands are those of one map.
struct AffineMapHandle : OpHandle {
  enum : unsigned { kMap };

  AffineMap map() const { return op->property(kMap).as<AffineMap>(); }
  AppliedMap applied() const { return {map(), toVector(op->operands())}; }
  void setApplied(const AppliedMap& applied) const {
    op->setProperty(kMap, applied.map);
    op->setOperands(applied.operands);
  }
};

/// The only result of its map.
struct AffineApplyOp : AffineMapHandle {
  static constexpr std::string_view kName = "affine.apply";
  static AffineApplyOp create(Builder& builder, const AppliedMap& applied);
};

struct AffineMinOp : AffineMapHandle {
  static constexpr std::string_view kName = "affine.min";
  static AffineMinOp create(Builder& builder, const AppliedMap& applied);
};

struct AffineMaxOp : AffineMapHandle {
  static constexpr std::string_view kName = "affine.max";
  static AffineMaxOp create(Builder& builder, const AppliedMap& applied);
};

struct AffineLoadOp : OpHandle {
  static constexpr std::string_view kName = "affine.load";
  enum : unsigned { kMap };
  static AffineLoadOp create(Builder& builder, Value* buffer, const AppliedMap& subscripts);

  Value* buffer() const { return op->operand(0); }
  AffineMap map() const { return op->property(kMap).as<AffineMap>(); }
  ValueRange mapOperands() const { return op->operands().dropFront(); }
  AppliedMap subscripts() const { return {map(), toVector(mapOperands())}; }
};

struct AffineStoreOp : OpHandle {
  static constexpr std::string_view kName = "affine.store";
  enum : unsigned { kMap };
  static AffineStoreOp create(Builder& builder, Value* value, Value* buffer,
                              const AppliedMap& subscripts);

  Value* value() const { return op->operand(0); }
  Value* buffer() const { return op->operand(1); }
  AffineMap map() const { return op->property(kMap).as<AffineMap>(); }
  ValueRange mapOperands() const { return op->operands().dropFront(2); }
  AppliedMap subscripts() const { return {map(), toVector(mapOperands())}; }
};

/// Starts to copy `count` elements from one buffer to another, and names the copy by an element of
/// a third buffer, the tag.
struct AffineDmaStartOp : OpHandle {
  static constexpr std::string_view kName = "affine.dma_start";
  /// `stride` is empty, or a stride and the number of elements to copy at each.
  static AffineDmaStartOp create(Builder& builder, Value* source, const AppliedMap& sourceStart,
                                 Value* destination, const AppliedMap& destinationStart, Value* tag,
                                 const AppliedMap& tagElement, Value* count,
                                 ValueRange stride = {});

  Subscripted source() const { return op->as<AffineAccess>()->access(*op, 0); }
  Subscripted destination() const { return op->as<AffineAccess>()->access(*op, 1); }
  Subscripted tag() const { return op->as<AffineAccess>()->access(*op, 2); }
  Value* count() const { return afterTag().front(); }
  bool isStrided() const { return afterTag().size() > 1; }
  /// The count and, if it is strided, the stride and the number of elements at each.
  ValueRange afterTag() const {
    return op->operands().dropFront(tag().bufferOperand + 1 + tag().operands.size());
  }
};

/// Waits for the copy that has this tag.
struct AffineDmaWaitOp : OpHandle {
  static constexpr std::string_view kName = "affine.dma_wait";
  static AffineDmaWaitOp create(Builder& builder, Value* tag, const AppliedMap& tagElement,
                                Value* count);

  Subscripted tag() const { return op->as<AffineAccess>()->access(*op, 0); }
  Value* count() const { return op->operands().back(); }
};

}  // namespace minir
