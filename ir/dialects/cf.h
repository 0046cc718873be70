// Unstructured control flow: branches between the blocks of a region.
#pragma once

#include <string_view>

#include "ir/builder.h"

namespace minir {

struct BranchOp : OpHandle {
  static constexpr std::string_view kName = "cf.br";
  static BranchOp create(Builder& builder, Block* target, ValueRange arguments = {});

  Block* target() const { return op->successors()[0]; }
  ValueRange arguments() const { return op->operands(); }
};

struct CondBranchOp : OpHandle {
  static constexpr std::string_view kName = "cf.cond_br";
  enum : unsigned { kBranchWeights };

  Value* condition() const { return op->operand(0); }
  Block* trueTarget() const { return op->successors()[0]; }
  Block* falseTarget() const { return op->successors()[1]; }
  ValueRange trueArguments() const { return op->segment(1); }
  ValueRange falseArguments() const { return op->segment(2); }
};

/// Jumps by the value of an integer. Successor 0 is the default, and K + 1 that of case K.
struct SwitchOp : OpHandle {
  static constexpr std::string_view kName = "cf.switch";
  enum : unsigned { kCaseValues, kCaseOperandSegments };

  Value* selector() const { return op->operand(0); }
  unsigned numCases() const { return static_cast<unsigned>(op->successors().size()) - 1; }
  IntegerAttr caseValue(unsigned index) const {
    return op->property(kCaseValues).as<DenseElementsAttr>().elementAt(index).as<IntegerAttr>();
  }
  /// The operands that become the arguments of a successor.
  UseRange arguments(unsigned successor) const;
};

/// Stops the program with a message unless its condition holds.
struct AssertOp : OpHandle {
  static constexpr std::string_view kName = "cf.assert";
  enum : unsigned { kMessage };

  Value* condition() const { return op->operand(0); }
  std::string_view message() const { return op->property(kMessage).as<StringAttr>().value(); }
};

}  // namespace minir
