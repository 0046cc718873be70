// The one place where a plan is made and committed. Every transform has this shape:
//
//   OrRefusal<TilePlan> plan = tryPlan(context, [&] { return planTile(band, sizes, context); });
//   if (!plan) return plan.failure();
//   commit(*band.front(), context, [&] { applyTile(*plan); });
//
// The two calls do what all transforms have in common, so that none can forget it:
//
//   tryPlan   makes a refusal of a limit that is hit while planning, and refuses a plan whose new
//             work is not safe (new_work.h).
//   commit    writes `llvm.noalias` on the arguments that the plan took to be distinct, applies the
//             plan, and repairs each `affine.apply` that has become invalid (affine_validity.h).
//
// A pass may make many plans and commit them together, or make them inside one `commit` of its
// root.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "ir/containers/function_ref.h"
#include "ir/operation.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// Calls `plan`, which only reads and returns an `OrRefusal`. For a plan that asks nothing of the
/// model of memory and adds no work.
template <class Planner>
auto tryPlan(const Planner& plan) -> decltype(plan()) {
  try {
    return plan();
  } catch (const Error& limit) {
    const Diagnostic& what = limit.diagnostic();
    return Refusal{RefusalKind::Unsupported, what.loc, what.message, what.notes, what.help};
  }
}

/// The same for any plan. If it has a member `newWork`, that is checked. What the model of memory
/// assumed is kept for the next `commit` only if there is a plan.
template <class Planner>
auto tryPlan(PassContext& context, const Planner& plan) -> decltype(plan()) {
  std::optional<decltype(plan())> result;
  std::vector<Value*> assumed = context.memory().collectAssumptions([&] {
    result.emplace(tryPlan(plan));
    if constexpr (requires { (*result)->newWork; })
      if (result->ok())
        if (std::optional<Refusal> refusal = checkNewWork((*result)->newWork, context))
          result.emplace(std::move(*refusal));
  });
  if (result->ok()) context.memory().assume(assumed);
  return std::move(*result);
}

/// The same for a check that gives no plan, only a refusal or nothing.
std::optional<Refusal> tryCheck(PassContext& context, FunctionRef<std::optional<Refusal>()> check);

/// Returns the answer to a question that no plan will rest on, such as one about profit or advice.
/// An analysis that several plans share, such as `Dependences`, is built in this way too.
template <class Question>
auto withoutRelying(PassContext& context, const Question& ask) {
  std::optional<decltype(ask())> answer;
  context.memory().collectAssumptions([&] { answer.emplace(ask()); });
  return std::move(*answer);
}

/// Calls `apply`, which may change, replace or erase `op` and what is in it. Takes time in
/// proportion to `op`; or to the op around it, if `op` is no loop and gives an index, a memref or a
/// tensor.
void commit(Operation& op, PassContext& context, FunctionRef<void()> apply);
/// For a transform that asks nothing of the model of memory.
void commit(Operation& op, FunctionRef<void()> apply);

}  // namespace minir
