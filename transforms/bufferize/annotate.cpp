#include "transforms/bufferize/annotate.h"

#include <string>
#include <utility>
#include <vector>

#include "analysis/bufferization/function_summary.h"
#include "ir/dialects/func.h"

namespace minir {
namespace {

Operation& opThatDefines(Value* value) {
  return value->isBlockArgument() ? *value->parentBlock()->parentOp() : *value->definingOp();
}

std::string_view accessSpelling(const TensorAccess& access) {
  if (access.writes) return access.reads ? "read-write" : "write";
  return access.reads ? "read" : "none";
}

void annotateSummary(FuncOp function, const FunctionSummary& summary) {
  Context& context = function->context();
  std::vector<DictionaryAttr> attrs;
  for (const FunctionSummary::Argument& argument : summary.arguments) {
    DictionaryAttr old = function.argumentAttrs(attrs.size());
    Attr access = StringAttr::get(context, accessSpelling(argument.access));
    attrs.push_back(argument.type ? old.with(context, "bufferization.access", access) : old);
  }
  function.setArgumentAttrs(attrs);

  std::vector<Attr> equivalents;
  for (const FunctionSummary::Result& result : summary.results) {
    int64_t argument = result.equivalentArgument ? int64_t{*result.equivalentArgument} : -1;
    equivalents.push_back(IntegerAttr::get(IntegerType::get(context, 64), argument));
  }
  if (equivalents.empty()) return;
  for (Operation* exit : exitsOf(function.body()))
    exit->setAttr("__equivalent_func_args__", ArrayAttr::get(context, equivalents));
}

}  // namespace

void annotateInPlace(const BufferizationPlan& plan) {
  for (Operation* op : plan.ops) {
    bool hasTensor = false;
    std::vector<Attr> marks = mapToVector(op->uses(), [&](Use& use) -> Attr {
      if (!isTensor(use.get())) return StringAttr::get(op->context(), "none");
      hasTensor = true;
      // A copy for the sake of a layout is no finding about conflicts.
      bool isInPlace =
          plan.state->isInPlace(use) || plan.state->copyAt(use)->reason == CopyReason::Layout;
      return StringAttr::get(op->context(), isInPlace ? "true" : "false");
    });
    if (hasTensor) op->setAttr("__inplace_operands_attr__", ArrayAttr::get(op->context(), marks));
  }
  for (Operation* op : plan.functions)
    if (auto function = op->as<FuncOp>()) annotateSummary(function, summaryOf(*op, *plan.state));
}

void annotateConflicts(const BufferizationPlan& plan) {
  unsigned conflicts = 0;
  unsigned readOnlyWrites = 0;
  for (const BufferCopy& copy : plan.state->copies()) {
    if (copy.reason != CopyReason::Conflict) continue;
    const BufferConflict& conflict = copy.conflict;
    std::string id =
        conflict.read ? fmt::format("C_{}", conflicts++) : fmt::format("W_{}", readOnlyWrites++);
    auto mark = [&](Operation& op, std::string_view role, std::string_view kind, unsigned index) {
      op.setAttr(fmt::format("{}[{}: {}{}]", id, role, kind, index), UnitAttr::get(op.context()));
    };
    mark(opThatDefines(conflict.value), conflict.read ? "DEF" : "NOT-WRITABLE",
         conflict.value->isBlockArgument() ? "bbArg " : "result ", conflict.value->index());
    if (!conflict.read) continue;
    mark(*conflict.write->owner(), "CONFL-WRITE", "", conflict.write->index());
    mark(*conflict.read->owner(), "READ", "", conflict.read->index());
  }
}

void annotateAliasSets(const BufferizationPlan& plan) {
  ValueMap<std::vector<Attr>> members;  // By leader.
  for (Value* tensor : plan.tensors)
    members[plan.state->aliasSetOf(tensor)].push_back(
        StringAttr::get(tensor->context(), tensor->label()));

  auto annotate = [&](Operation& op) {
    Context& context = op.context();
    bool hasTensor = false;
    auto setsOf = [&](ValueRange values) {
      std::vector<Attr> sets;
      for (Value* value : values)
        if (isTensor(value))
          sets.push_back(ArrayAttr::get(context, members[plan.state->aliasSetOf(value)]));
      hasTensor |= !sets.empty();
      return ArrayAttr::get(context, sets);
    };
    Attr ofResults = setsOf(op.results());
    if (std::exchange(hasTensor, false)) op.setAttr("__opresult_alias_set_attr__", ofResults);
    std::vector<Attr> ofRegions;
    for (Region& region : op.regions()) {
      std::vector<Attr> ofBlocks;
      for (Block& block : region.blocks()) ofBlocks.push_back(setsOf(block.arguments()));
      ofRegions.push_back(ArrayAttr::get(context, ofBlocks));
    }
    if (hasTensor) op.setAttr("__bbarg_alias_set_attr__", ArrayAttr::get(context, ofRegions));
  };
  OpSet done;
  for (Value* tensor : plan.tensors)
    if (done.insert(&opThatDefines(tensor))) annotate(opThatDefines(tensor));
}

}  // namespace minir
