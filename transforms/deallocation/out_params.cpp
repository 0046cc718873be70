// Results that become arguments, so that the caller decides where the buffer is.
//
//   func.func private @f() -> memref<4xf32> {        func.func private @f(%out: memref<4xf32>) {
//     %m = memref.alloc()                              %m = memref.alloc()
//     ...                                     =>       ...
//     return %m                                        memref.copy %m, %out
//   }                                                  memref.dealloc %m
//                                                      return
//                                                    }
//
// The copy would part a result from its aliases. So only a result that is always a new buffer,
// which nothing else refers to, is converted; and only if it is all of that buffer, in row-major
// order, as the caller's will be.
#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/control_flow/value_flow.h"
#include "analysis/memory/call_graph.h"
#include "ir/dialects/func.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/shaped.h"
#include "ir/symbol_uses.h"
#include "ir/walk.h"
#include "transforms/deallocation/deallocation.h"
#include "transforms/deallocation/module_ownership.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

struct OutParam {
  unsigned result = 0;
  MemRefType type;
  /// For each `?` in the shape, the argument that gives its size.
  std::vector<unsigned> sizeArguments;
  Attr alignment;
  bool replacesAllocation = false;
};

struct OutParamPlan {
  FuncOp function;
  std::vector<Operation*> returns;
  std::vector<OutParam> params;
};

MemRefType rowMajorTypeLike(MemRefType type) {
  return MemRefType::get(type.shape(), type.elementType(), {}, type.memorySpace());
}

using CallsByCallee = OpMap<std::vector<Operation*>>;

/// Whether the op gives a part of a buffer, or one whose elements may not be in row-major order.
bool givesIrregularMemRef(Operation& op) {
  if (const ViewLike* view = op.as<ViewLike>())
    return view->subscripts(op) != ViewSubscripts::Same && !op.is<Reshape>();
  return op.is<AllocOp>() && op.result()->type().as<MemRefType>().layout();
}

/// The memrefs that may come from such an op, in any function.
ValueSet findIrregularMemRefs(Operation& root, CallsByCallee& callsOf, CallGraph& calls) {
  ValueSet found;
  std::vector<Value*> pending;
  auto add = [&](ValueRange values) {
    for (Value* value : values)
      if (value->type().is<MemRefType>() && found.insert(value)) pending.push_back(value);
  };
  walk(root, [&](Operation& op) {
    if (givesIrregularMemRef(op)) add(op.results());
  });
  while (!pending.empty()) {
    Value* value = pending.back();
    pending.pop_back();
    for (Use& use : value->uses()) {
      Operation& user = *use.owner();
      if (Operation* callee = user.is<CallOp>() ? calls.calleeOf(user) : nullptr)
        add({callee->region().arguments()[use.index()]});
      else if (user.is<ReturnOp>())
        for (Operation* call : callsOf[user.parentOp()]) add({call->result(use.index())});
      else if (std::vector<Value*> targets = flowTargets(use); !targets.empty())
        add(targets);
      else if (!user.is<Allocation>())
        add(user.results());
    }
  }
  return found;
}

/// The allocation that every return gives for that result, if it runs once in each call; or null.
AllocOp allocationReturnedAs(unsigned result, const OutParamPlan& plan) {
  if (plan.returns.empty()) return {};
  Value* value = plan.returns[0]->operand(result);
  bool isTheOnly = std::ranges::all_of(
      plan.returns, [&](Operation* exit) { return exit->operand(result) == value; });
  bool runsOnce = value->parentBlock() == &plan.function.body().front();
  return isTheOnly && runsOnce ? value->definedBy<AllocOp>() : AllocOp();
}

OrRefusal<OutParam> planOutParam(unsigned index, const OutParamPlan& plan,
                                 const BoundarySummary& summary, const ValueSet& irregular,
                                 bool isCalled, const OutParamOptions& options) {
  Location loc = plan.function.loc();
  OutParam param = {index, plan.function.type().results()[index].as<MemRefType>()};
  auto isItsTwin = [&](const BoundarySummary::Result& other) {
    return contains(other.twins, index);
  };
  if (!summary.results[index].isAlwaysNew() || std::ranges::any_of(summary.results, isItsTwin))
    return unknown(loc, "it may be a buffer that has other names, which a copy would not share");
  if (!param.type.hasRank() ||
      (param.type.layout() && !isCastAlwaysDefined(rowMajorTypeLike(param.type), param.type)))
    return unsupported(loc, "no new buffer is a `{}`", param.type);
  for (Operation* exit : plan.returns)
    if (irregular.contains(exit->operand(index)))
      return unknown(loc, "it may be a part of its buffer, or have strides that a copy would lose")
          .note(exit->loc(), "it is returned here");

  AllocOp alloc = allocationReturnedAs(index, plan);
  bool isStatic = param.type.hasStaticShape();
  if (alloc) {
    param.alignment = alloc.alignment();
    for (Value* size : alloc.dynamicSizes())
      if (size->isBlockArgument()) param.sizeArguments.push_back(size->index());
    param.replacesAllocation = isStatic ? options.hoistStaticAllocs : options.hoistDynamicAllocs;
  }
  if (isCalled && param.sizeArguments.size() != param.type.numDynamicDims())
    return unsupported(loc, "its callers cannot tell its size from the arguments");
  return param;
}

/// The entries of a list for each result, without those of the results that become arguments.
template <class T>
std::vector<T> withoutOutParams(std::vector<T> list, Span<OutParam> params) {
  for (auto param = params.rbegin(); param != params.rend(); ++param)
    list.erase(list.begin() + param->result);
  return list;
}

void passOutParams(Operation& call, Span<OutParam> params) {
  Rewriter rewriter = Builder::before(call);
  std::vector<Value*> operands = toVector(call.operands());
  for (const OutParam& param : params) {
    std::vector<Value*> sizes =
        mapToVector(param.sizeArguments, [&](unsigned index) { return call.operand(index); });
    Value* buffer =
        AllocOp::create(rewriter, rowMajorTypeLike(param.type), sizes, {}, param.alignment)
            ->result();
    if (buffer->type() != param.type)
      buffer = MemRefCastOp::create(rewriter, param.type, buffer)->result();
    if (call.numResults() == 1) buffer->setName(call.result()->name());
    call.result(param.result)->replaceAllUsesWith(buffer);
    operands.push_back(buffer);
  }
  std::vector<Value*> kept = withoutOutParams(toVector(call.results()), params);
  Operation* shorter = rewriter.rebuild(call, operands, ValueRange(kept).types());
  // These are lists by position.
  shorter->setProperty(CallOp::kArgAttrs, {});
  shorter->setProperty(CallOp::kResAttrs, {});
  for (size_t index = 0; index < kept.size(); ++index) {
    shorter->result(index)->setName(kept[index]->name());
    kept[index]->replaceAllUsesWith(shorter->result(index));
  }
  rewriter.erase(call);
}

void takeOutParams(const OutParamPlan& plan, const OutParamOptions& options) {
  FuncOp function = plan.function;
  Context& context = function->context();
  std::vector<Type> inputs = toVector(function.type().inputs());
  std::vector<DictionaryAttr> argumentAttrs;
  std::vector<Attr> resultAttrs;
  for (unsigned index = 0; index < inputs.size(); ++index)
    argumentAttrs.push_back(function.argumentAttrs(index));
  if (auto attrs = function->property(FuncOp::kResAttrs).as<ArrayAttr>())
    resultAttrs = withoutOutParams(toVector(attrs.elements()), plan.params);

  for (const OutParam& param : plan.params) {
    Value* out = function.body().front().addArgument(param.type, function.loc());
    out->setName("out");
    inputs.push_back(param.type);
    DictionaryAttr attrs = function.resultAttrs(param.result);
    if (options.addResultAttribute)
      attrs = attrs.with(context, "bufferize.result", UnitAttr::get(context));
    // The body was written for a buffer that nothing else refers to.
    if (param.replacesAllocation && isPublicSymbol(*function))
      attrs = attrs.with(context, FunctionLike::kNoAlias, UnitAttr::get(context));
    argumentAttrs.push_back(attrs);
    if (param.replacesAllocation) {
      Operation& alloc = *plan.returns[0]->operand(param.result)->definingOp();
      Rewriter(Builder::before(alloc)).replace(alloc, {out});
      continue;
    }
    for (Operation* exit : plan.returns) {
      Builder builder = Builder::before(*exit);
      CopyOp::create(builder, exit->operand(param.result), out);
      DeallocOp::create(builder, exit->operand(param.result));
    }
  }
  for (Operation* exit : exitsOf(function.body()))
    if (exit->is<ReturnOp>())
      exit->setOperands(withoutOutParams(toVector(exit->operands()), plan.params));
  function->setProperty(FuncOp::kResAttrs,
                        resultAttrs.empty() ? Attr() : ArrayAttr::get(context, resultAttrs));
  function.setType(FunctionType::get(
      context, inputs, withoutOutParams(toVector(function.type().results()), plan.params)));
  function.setArgumentAttrs(argumentAttrs);
}

std::optional<Refusal> findReasonToKeepSignature(Operation& function, Operation& root,
                                                 const SymbolUses& references,
                                                 const OutParamOptions& options) {
  Location loc = function.loc();
  if (!function.is<FuncOp>())
    return unsupported(loc, "the signature of a `{}` cannot be changed", function.name());
  if (&function == &root)
    return unsupported(loc, "its callers have to change too; run the pass on the module");
  if (references.mayName(function))
    return unsupported(loc, "something other than a call refers to the function");
  if (options.modifyPublicFunctions || !isPublicSymbol(function)) return std::nullopt;
  Refusal refusal = unsupported(loc, "the function is public");
  refusal.help = "the option `modify-public-functions` changes such functions too";
  return refusal;
}

}  // namespace

void convertResultsToOutParams(Operation& root, const OutParamOptions& options,
                               PassContext& context) {
  ModuleOwnership module(root, context.memory());
  SymbolUses references;
  CallsByCallee callsOf;
  walk(root, [&](Operation& op) {
    Operation* callee = op.is<CallOp>() ? context.memory().callGraph().calleeOf(op) : nullptr;
    references.add(op, /*except=*/callee ? op.as<CallOp>().callee() : Attr());
    if (callee) callsOf[callee].push_back(&op);
  });
  ValueSet irregular = findIrregularMemRefs(root, callsOf, context.memory().callGraph());

  std::vector<OutParamPlan> plans;
  for (Operation* function : module.functions()) {
    OutParamPlan plan = {function->as<FuncOp>(), module.of(*function).graph->returns()};
    Span<Type> results = function->as<FunctionLike>()->functionType(*function).results();
    for (unsigned index = 0; index < results.size(); ++index) {
      if (!results[index].is<MemRefType>()) continue;
      std::optional<Refusal> refusal =
          findReasonToKeepSignature(*function, root, references, options);
      OrRefusal<OutParam> param =
          refusal ? *refusal
                  : planOutParam(index, plan, module.of(*function).summary, irregular,
                                 !callsOf[function].empty(), options);
      if (!context.accepts(fmt::format("make result {} an argument", index), param)) continue;
      context.remarks.done(function->loc(), "made result {} an argument", index);
      plan.params.push_back(*param);
    }
    if (!plan.params.empty()) plans.push_back(std::move(plan));
  }
  commit(root, [&] {
    for (const OutParamPlan& plan : plans) takeOutParams(plan, options);
    for (const OutParamPlan& plan : plans)
      for (Operation* call : callsOf[plan.function.op]) passOutParams(*call, plan.params);
  });
}

}  // namespace minir
