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

/// Stops the program with a message unless its condition holds.
struct AssertOp : OpHandle {
  static constexpr std::string_view kName = "cf.assert";
  enum : unsigned { kMessage };

  Value* condition() const { return op->operand(0); }
  std::string_view message() const { return op->property(kMessage).as<StringAttr>().value(); }
};

}  // namespace minir
