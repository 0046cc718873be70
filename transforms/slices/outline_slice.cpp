#include "transforms/slices/outline_slice.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "ir/builder.h"
#include "ir/dialects/builtin.h"
#include "ir/dialects/func.h"
#include "ir/dialects/linalg.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/symbol_table.h"
#include "ir/symbol_uses.h"
#include "ir/verifier.h"
#include "ir/walk.h"

namespace minir {
namespace {

bool canBeOutlined(const Operation& op) {
  return !op.has(Trait::Terminator) && op.successors().empty() && op.kind().spec.parents.empty() &&
         !op.is<LinalgIndexOp>();
}

std::vector<Operation*> opsToOutline(Operation& root, const SliceOptions& options) {
  auto accepts = [&](Operation& op) {
    return canBeOutlined(op) && !op.is<Allocation>() && (!options.filter || options.filter(op));
  };
  return getBackwardSlice(
      root, {.filter = accepts, .inclusive = canBeOutlined(root), .rule = SliceRule::WholeOps});
}

/// The values that `ops` and `results` need and that `ops` do not define, in the source's order.
std::vector<Value*> inputsOfSlice(Span<Operation*> ops, ValueRange results) {
  ValueSet known;
  for (Operation* op : ops)
    for (Value* result : op->results()) known.insert(result);
  std::vector<Value*> inputs;
  auto need = [&](Value* value) {
    if (known.insert(value)) inputs.push_back(value);
  };
  for (Operation* op : ops) {
    std::ranges::for_each(op->operands(), need);
    forEachCapture(*op, [&](Use& use) { need(use.get()); });
  }
  std::ranges::for_each(results, need);
  std::ranges::sort(inputs, {}, &Value::id);
  return inputs;
}

/// Copies the symbols that `function` refers to, and those that they refer to, to before it.
void copySymbols(Operation& function, const SymbolTable& table) {
  SymbolUses uses;
  walk(function, [&](Operation& op) { uses.add(op); });
  OpSet copied;
  for (size_t next = 0; next < uses.references().size(); ++next) {
    Operation* symbol = table.lookup(uses.references()[next].root());
    if (!symbol || !copied.insert(symbol)) continue;
    CloneMap map;
    walk(*Builder::before(function).clone(*symbol, map), [&](Operation& op) { uses.add(op); });
  }
}

}  // namespace

OrError<Operation*> outlineBackwardSlice(Operation* root, ValueRange results,
                                         const SliceOptions& options) {
  std::vector<Operation*> ops = root ? opsToOutline(*root, options) : std::vector<Operation*>();
  std::vector<Value*> inputs = inputsOfSlice(ops, results);
  Operation& origin = root ? *root : *results.front()->parentBlock()->front();
  SymbolTable table(*origin.enclosing(Trait::SymbolTable));

  Builder builder(origin.context(), origin.loc());
  ModuleOp module = ModuleOp::create(builder);
  builder.setPlace(module->region().front(), nullptr);
  auto type = FunctionType::get(origin.context(), ValueRange(inputs).types(), results.types());
  FuncOp function = FuncOp::create(builder, table.unusedName("slice"), type);
  Block& body = function.addEntryBlock();
  for (Value* argument : body.arguments()) argument->setName(inputs[argument->index()]->name());

  CloneMap map;
  map.map(inputs, body.arguments());
  builder.setPlace(body, nullptr);
  for (Operation* op : ops) {
    // Only in a graph region can an op need one that has not been copied yet.
    auto isMissing = [&](Value* value) { return !map.contains(value); };
    bool isOnCycle = std::ranges::any_of(op->operands(), isMissing);
    forEachCapture(*op, [&](Use& use) { isOnCycle |= isMissing(use.get()); });
    if (isOnCycle) return error(op->loc(), "cannot extract the slice: this op depends on itself");
    builder.clone(*op, map);
  }
  ReturnOp::create(builder, map.lookup(results));
  copySymbols(*function, table);

  if (std::optional<Diagnostic> fault = verify(*module)) {
    fault->message = "the slice is not valid as a function: " + fault->message;
    return std::move(*fault);
  }
  return module.op;
}

}  // namespace minir
