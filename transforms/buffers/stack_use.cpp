#include "transforms/buffers/stack_use.h"

#include <algorithm>
#include <vector>

#include "analysis/bounds/value_bounds.h"
#include "analysis/control_flow/components.h"
#include "analysis/control_flow/region_graph.h"
#include "analysis/loops/trip_count.h"
#include "analysis/memory/effects.h"
#include "ir/checked.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/symbol_uses.h"
#include "ir/walk.h"
#include "transforms/support/new_work.h"

namespace minir {
namespace {

/// An upper bound on the trip count, by the ranges of the induction variables.
std::optional<int64_t> mostTripsOf(Operation& op) {
  const LoopLike* loop = op.as<LoopLike>();
  if (!loop || loop->inductionVariables(op).empty()) return std::nullopt;
  if (std::optional<uint64_t> trips = getConstantTripCount(op))
    return static_cast<int64_t>(std::min<uint64_t>(*trips, INT64_MAX));
  CheckedInt trips = 1;
  for (Value* variable : loop->inductionVariables(op)) {
    Interval range = variable->type().isIndex() ? computeConstantRange(variable) : Interval();
    if (!range.lower || !range.upper) return std::nullopt;
    trips *= range.isEmpty() ? CheckedInt(0) : CheckedInt(*range.upper) - *range.lower + 1;
  }
  return trips.get();
}

}  // namespace

std::optional<int64_t> mostRunsInScope(Operation& op, BlockCycles& cycles) {
  CheckedInt runs = 1;
  for (Operation* inner = &op; inner->parentOp(); inner = inner->parentOp()) {
    if (cycles.isOnCycle(inner->block())) return std::nullopt;
    Operation& parent = *inner->parentOp();
    if (parent.has(Trait::AllocationScope)) break;
    if (!parent.is<LoopLike>() && !isRepetitiveRegion(*inner->parentRegion())) continue;
    std::optional<int64_t> trips = mostTripsOf(parent);
    if (!trips) return std::nullopt;
    runs *= *trips;
  }
  return runs.get();
}

StackUse::Chain StackUse::Chain::operator+(const Chain& other) const {
  return {(CheckedInt(bytes) + other.bytes).orMax(), numFunctions + other.numFunctions,
          isUnbounded || other.isUnbounded};
}

void StackUse::Chain::takeWorseOf(const Chain& other) {
  *this = {std::max(bytes, other.bytes), std::max(numFunctions, other.numFunctions),
           isUnbounded || other.isUnbounded};
}

StackUse::Chain StackUse::frameOf(Operation& function) {
  Chain frame;
  walk(function, [&](Operation& op) {
    const Allocation* allocation = op.as<Allocation>();
    if (!allocation || !op.result()->type().is<MemRefType>()) return;
    frame.numFunctions = 1;
    if (!allocation->isOnStack(op)) return;
    std::optional<int64_t> runs = mostRunsInScope(op, cycles_);
    std::optional<int64_t> bytes =
        mostBytesAt(op.result()->type().as<MemRefType>(), allocation->dynamicSizes(op), op,
                    /*mustBeValid=*/false);
    // An estimate beyond the whole stack is far too high, since the program does run.
    int64_t total = runs && bytes ? (CheckedInt(*runs) * *bytes).orMax() : INT64_MAX;
    bool isKnown = total <= kStackBudget || (runs == 1 && op.numOperands() == 0);
    frame = frame + (isKnown ? Chain{total} : Chain{.isUnbounded = true});
  });
  return frame;
}

void StackUse::surveyModule(Operation& top) {
  std::vector<Operation*> all;
  SymbolUses mentioned;
  walk(top, [&](Operation& op) {
    if (op.is<FunctionLike>() && !op.region().empty()) all.push_back(&op);
    mentioned.add(op, /*except=*/op.is<CallLike>() ? op.as<CallLike>()->callee(op) : Attr());
  });
  std::vector<Operation*> calleesFirst;
  auto appendCallees = [&](Operation* caller, std::vector<Operation*>& to) {
    append(to, calls_.calleesOf(*caller));
  };
  forEachComponent<Operation>(all, appendCallees, [&](Span<Operation*> component) {
    for (Operation* op : component) {
      calleesFirst.push_back(op);
      Function function{.own = frameOf(*op), .mayBeRecursive = calls_.isRecursive(*op)};
      // A function whose address is taken may be called from anywhere, by what it calls too.
      if (mentioned.mayName(*op)) {
        function.callers.isUnbounded = true;
        for (Block& block : op->region().blocks())
          for (Operation& nested : block.ops())
            function.mayBeRecursive |= !getEffectsRecursively(nested).has_value();
      }
      function.own.isUnbounded |= function.mayBeRecursive;
      for (Operation* callee : calls_.calleesOf(*op))
        if (const Function* below = functions_.find(callee))
          function.callees.takeWorseOf(below->own + below->callees);
      functions_[op] = function;
    }
  });
  for (auto op = calleesFirst.rbegin(); op != calleesFirst.rend(); ++op) {
    Chain above = functions_[*op].callers + functions_[*op].own;
    for (Operation* callee : calls_.calleesOf(**op)) functions_[callee].callers.takeWorseOf(above);
  }
}

std::optional<int64_t> StackUse::roomIn(Operation& function) {
  Operation* top = &function;
  while (top->parentOp()) top = top->parentOp();
  if (!functions_.contains(&function)) surveyModule(*top);
  const Function& known = functions_[&function];
  if (known.mayBeRecursive) return std::nullopt;
  Chain chain = known.callers + known.own + known.callees;
  int64_t left = std::max<int64_t>(kStackBudget - chain.bytes, 0);
  if (chain.isUnbounded) left = std::min(left, kStackBesideUnbounded);
  return left / std::max<int64_t>(chain.numFunctions, 1);
}

}  // namespace minir
