#include "analysis/execution/comparison/parameters.h"

#include <algorithm>

#include "ir/containers/id_map.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"

namespace minir::execution {
namespace {

bool isUseAsSize(Use& use) {
  Operation& op = *use.owner();
  if (op.is<CallLike>() || !op.successors().empty()) return true;
  Operation& owner = op.has(Trait::Terminator) ? *op.parentOp() : op;
  if (const LoopLike* loop = owner.as<LoopLike>()) {
    auto isThis = [&](Use& init) { return &init == &use; };
    return loop->inductionVariables(owner).empty() ||
           (&owner == &op && std::ranges::none_of(loop->inits(op), isThis));
  }
  auto isShaped = [](Value* value) { return value->type().is<ShapedType>(); };
  return use.get()->type().isIndex() && (std::ranges::any_of(op.operands(), isShaped) ||
                                         std::ranges::any_of(op.results(), isShaped));
}

bool servesAsSize(Value* argument) {
  OpSet seen;
  for (std::vector<Value*> pending{argument}; !pending.empty();) {
    Value* value = pending.back();
    pending.pop_back();
    for (Use& use : value->uses()) {
      if (isUseAsSize(use)) return true;
      Operation* user = use.owner()->has(Trait::Terminator) ? use.owner()->parentOp() : use.owner();
      if (seen.insert(user)) append(pending, user->results());
    }
  }
  return false;
}

const Input* givenFor(const Value* argument, const GivenInputs& given) {
  return argument->index() < given.size() && given[argument->index()] ? &*given[argument->index()]
                                                                      : nullptr;
}

}  // namespace

std::vector<int64_t> openShapeOf(const Value* argument, const GivenInputs& given) {
  auto type = argument->type().as<ShapedType>();
  if (!type) return {};
  if (type.hasRank()) return toVector(type.shape());
  if (const Input* input = givenFor(argument, given); input && !input->shape.empty())
    return std::vector<int64_t>(input->shape.size(), kDynamic);
  for (Use& use : argument->uses())
    for (Value* result : use.owner()->results())
      if (auto ranked = result->type().as<ShapedType>(); ranked && ranked.hasRank())
        return std::vector<int64_t>(ranked.rank(), kDynamic);
  return {kDynamic, kDynamic};
}

std::vector<Parameter> parametersOf(Operation& function, const GivenInputs& given) {
  std::vector<Parameter> parameters;
  for (Value* argument : function.region().arguments()) {
    if (!argument->type().isIntegerOrIndex()) continue;
    Parameter& parameter = parameters.emplace_back();
    parameter = {argument->index(), -1, NumberType::of(argument->type()), servesAsSize(argument)};
    const Input* input = givenFor(argument, given);
    if (input && input->pattern != Pattern::Random)
      parameter.given =
          input->pattern == Pattern::Literal
              ? input->literal.front()
              : input->pattern == Pattern::Ones || input->pattern == Pattern::Identity;
  }
  for (Value* argument : function.region().arguments()) {
    std::vector<int64_t> shape = openShapeOf(argument, given);
    const Input* input = givenFor(argument, given);
    for (size_t dim = 0; dim < shape.size(); ++dim) {
      if (shape[dim] != kDynamic) continue;
      parameters.push_back({argument->index(), static_cast<int>(dim)});
      if (input && dim < input->shape.size()) parameters.back().given = input->shape[dim];
    }
  }
  return parameters;
}

}  // namespace minir::execution
