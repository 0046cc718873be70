// Writes the body of one function. Each value of the program stands for a C expression: its
// variable, a literal, or the whole of its computation.
//
// The last is for a value that the source has not named and uses once, soon after. So named values
// keep their lines, and `%0`, `%1` and `%2` melt into `C[i] = A[i] + B[i]`.
#pragma once

#include <string>
#include <vector>

#include "analysis/loops/index_range.h"
#include "ir/applied_map.h"
#include "ir/constants.h"
#include "ir/containers/id_map.h"
#include "ir/elements.h"
#include "tools/native/c/body.h"
#include "tools/native/c/program.h"
#include "tools/native/c/types.h"

namespace minir::native {

class Function : public Body {
 public:
  Function(Program& program, Operation& function)
      : Body(program.file), program(program), function_(function) {}

  /// To be called once each, in this order.
  std::vector<std::string> parameters();
  std::string write();

  // What values stand for.
  Expr of(Value* value) const { return *values_.find(value); }
  Expr of(MixedIndex index) const { return index.value ? of(index.value) : Expr(index.number); }
  std::vector<Expr> of(ValueRange values) const;
  std::vector<Expr> of(const MixedList& indices) const;
  /// The sizes of a shape, with `dynamicSizes` for its `?`s.
  std::vector<Expr> sizesFrom(Span<int64_t> shape, ValueRange dynamicSizes) const;
  Typed typed(Value* value) const { return {of(value), value->type()}; }
  /// The results of a map; for a null one, the operands.
  std::vector<Expr> apply(AffineMap map, ValueRange operands);
  std::vector<Expr> apply(const AppliedMap& applied) {
    return apply(applied.map, applied.operands);
  }
  /// The smallest or the largest of those.
  Expr extremeOf(const AppliedMap& applied, bool isLargest);

  // Giving them a meaning.
  /// `expr` is computed here, or where the value is used.
  void define(Value* value, const Expr& expr);
  /// `expr` is a literal or names something that will not change while the value is live.
  void alias(Value* value, const Expr& expr);
  /// From here on, the value is read as `expr`.
  void rebind(Value* value, const Expr& expr) { values_[value] = expr; }
  /// A variable for the value, to be assigned to; `start` may be empty.
  Expr variableFor(Value* value, const Expr& start = {});
  /// A name like the value's that is new in this scope.
  std::string newNameFor(const Value* value, std::string_view suffix = "");
  /// Whether the value has a variable outside the braces of its block.
  bool isDeclaredAhead(const Value* value) const { return values_.contains(value); }
  /// Assigns to the variables of `targets`, all at once.
  void assignAll(ValueRange targets, ValueRange sources);

  /// Writes the ops of a block, but for its terminator.
  void writeOps(Block& block);
  /// Writes a region, whose arguments have their meaning. `leave` writes each way out of it.
  void writeRegion(Region& region, FunctionRef<void(Operation& exit)> leave);
  /// Gives a block its arguments, and goes there.
  void jump(Block& target, ValueRange arguments);

  Program& program;
  bool isInParallelLoop = false;

 private:
  void writeOp(Operation& op);
  void writeReturn(Operation& exit);
  void declareSharedValues(Span<Block*> blocks);

  Operation& function_;
  ValueMap<Expr> values_;
  BlockMap<std::string> labels_;
  IndexRanges ranges_;
};

// Each of these writes an op if it is of its group, and says whether it was.
bool writeScalarOp(Operation& op, Function& function);
bool writeLoop(Operation& op, Function& function);
bool writeControlOp(Operation& op, Function& function);
bool writeBufferOp(Operation& op, Function& function);
bool writeAccess(Operation& op, Function& function);
bool writeViewOp(Operation& op, Function& function);
bool writeVectorOp(Operation& op, Function& function);
bool writeVectorAccess(Operation& op, Function& function);
bool writePrintingOp(Operation& op, Function& function);
/// For a terminator that has successors.
void writeBranch(Operation& branch, Function& function);

/// As `memref.copy` does.
void writeCopy(const Typed& source, const Typed& target, Function& function);
/// Whether `isMeant` accepts an op that uses the memref, or a view of it.
bool anyUserOfViews(Value* memref, FunctionRef<bool(Operation&)> isMeant);
/// Throws for a resource that has been left out of the file.
DenseElementsAttr elementsOf(File& file, Attr constant);

}  // namespace minir::native
