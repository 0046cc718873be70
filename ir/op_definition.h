// A kind of op is one stateless object. It holds the op's syntax, verifier and folding, and its
// other base classes are the interfaces that the op implements:
//
//   struct ForDef final : OpDef<ForOp>, LoopLike, RegionBranch {
//     OpSpec spec() const override { return {.operands = atLeast(3), .regions = 1, ...}; }
//     void parse(OpParser& parser, OpState& state) const override;
//     void print(ForOp loop, OpPrinter& printer) const override;
//     void verify(ForOp loop, OpVerifier& check) const override;
//   };
//   registry.add<ForDef>();
#pragma once

#include <string>
#include <string_view>

#include "ir/op_kind.h"
#include "ir/operation.h"

namespace minir {

class OpParser;
class OpPrinter;
class OpVerifier;
struct OpState;

/// What an op with one result is known to compute: a constant, a value that exists, or neither.
struct FoldResult {
  FoldResult() = default;
  FoldResult(Attr constant) : constant(constant) {}
  FoldResult(Value* value) : value(value) {}
  explicit operator bool() const { return constant || value; }

  Attr constant;
  Value* value = nullptr;
};

/// Derive from this for a family of ops that differ by a row of data, and otherwise from `OpDef`.
class OpDefinition {
 public:
  virtual ~OpDefinition() = default;

  virtual std::string_view name() const = 0;
  virtual OpSpec spec() const = 0;
  virtual const void* handleTag() const { return nullptr; }

  /// Reads what follows the op's name. By default an op has only the generic form.
  virtual void parse(OpParser& parser, OpState& state) const;
  /// Writes what follows the name. Only called on an op that verifies.
  virtual void printOp(Operation& op, OpPrinter& printer) const;
  /// Checks what `spec` cannot say. Ops are verified from the outside in, and from top to bottom.
  virtual void verifyOp(Operation&, OpVerifier&) const {}
  /// Changes nothing. The answer is right for all operands on which the op is defined.
  virtual FoldResult foldOp(Operation&) const { return {}; }
  /// The name that mlir-opt gives a result, or an argument of a region's entry block; or "".
  virtual std::string suggestName(Operation&, const Value&) const { return {}; }
};

/// The definition of the op that `Handle` views.
template <class Handle>
class OpDef : public OpDefinition {
 public:
  virtual void print(Handle handle, OpPrinter& printer) const {
    OpDefinition::printOp(*handle, printer);
  }
  virtual void verify(Handle, OpVerifier&) const {}
  virtual FoldResult fold(Handle) const { return {}; }

  std::string_view name() const final { return Handle::kName; }
  const void* handleTag() const final { return &Handle::kName; }
  void printOp(Operation& op, OpPrinter& printer) const final { print(view(op), printer); }
  void verifyOp(Operation& op, OpVerifier& check) const final { verify(view(op), check); }
  FoldResult foldOp(Operation& op) const final { return fold(view(op)); }

 protected:
  /// For the methods of interfaces, which take a plain op.
  static Handle view(Operation& op) { return Handle{{&op}}; }
};

}  // namespace minir
