#include "transforms/loops/carry.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/dependence/dependences.h"
#include "analysis/dependence/reached.h"
#include "ir/dialects/affine_compose.h"
#include "ir/interfaces/vector_access.h"
#include "ir/walk.h"
#include "transforms/loops/carried_values.h"
#include "transforms/loops/guards.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// Comparing each access with the elements found so far is quadratic.
constexpr size_t kMostCarriedElements = 256;

/// The loads and stores of one element, or one vector, in the order of the text.
struct UpdatedElement {
  Value* buffer = nullptr;
  AppliedMap subscripts;
  Type type;
  std::vector<Operation*> accesses;
  Operation* lastStore = nullptr;
};

struct CarryPlan {
  AffineForOp loop;
  std::vector<UpdatedElement> elements;
  bool mayBeEmpty = false;
};

/// Where an affine load or store, of an element or a vector, goes; nothing for any other op.
std::optional<Subscripted> placeOfTransfer(Operation& op) {
  if (op.is<AffineLoadOp>() || op.is<AffineStoreOp>()) return op.as<AffineAccess>()->access(op, 0);
  const VectorAccess* accessor = op.as<VectorAccess>();
  if (accessor && accessor->lanes(op).start.map) return accessor->lanes(op).start;
  return std::nullopt;
}

/// The elements that every iteration reads and then writes.
std::vector<UpdatedElement> findUpdatedElements(AffineForOp loop, Value* onlyBuffer) {
  std::vector<UpdatedElement> elements;
  for (Operation& op : loop.body().ops()) {
    std::optional<Subscripted> place = placeOfTransfer(op);
    if (!place) continue;
    Subscripted& access = *place;
    Value* value = op.numResults() == 1 ? op.result() : op.operand(0);
    if (loop->encloses(access.buffer) || (onlyBuffer && access.buffer != onlyBuffer)) continue;
    AppliedMap subscripts = composeAffineMapAndOperands({access.map, toVector(access.operands)});
    if (std::ranges::any_of(subscripts.operands, [&](Value* each) { return loop->encloses(each); }))
      continue;
    auto element = std::ranges::find_if(elements, [&](const UpdatedElement& other) {
      return other.buffer == access.buffer && other.subscripts == subscripts &&
             other.type == value->type();
    });
    if (element == elements.end()) {
      if (elements.size() == kMostCarriedElements) continue;
      element = elements.insert(element, {access.buffer, std::move(subscripts), value->type()});
    }
    element->accesses.push_back(&op);
    if (op.numResults() == 0) element->lastStore = &op;
  }
  std::erase_if(elements, [](const UpdatedElement& element) {
    return !element.lastStore || element.accesses.front()->numResults() == 0;
  });
  return elements;
}

/// Drops the elements that another access may touch. Refuses if none is left.
std::optional<Refusal> dropDisturbed(CarryPlan& plan, PassContext& context) {
  OpMap<size_t> numbers;  // From 1; 0 stands for any other access.
  for (size_t number = 1; number <= plan.elements.size(); ++number)
    for (Operation* access : plan.elements[number - 1].accesses) numbers[access] = number;
  std::vector<bool> isDisturbed(plan.elements.size() + 1);
  isDisturbed[0] = true;
  Dependences dependences(context.memory(), *plan.loop);
  bool isComplete = dependences.forEach(
      [&](const Dependence& dependence) {
        isDisturbed[numbers.lookup(dependence.source->op)] = true;
        isDisturbed[numbers.lookup(dependence.target->op)] = true;
        return true;
      },
      [&](const Access& source, const Access& target) {
        size_t a = numbers.lookup(source.op), b = numbers.lookup(target.op);
        return a != b && !(isDisturbed[a] && isDisturbed[b]);
      });
  if (!isComplete) return unknown(plan.loop.loc(), "{}", Budget::kReason);
  std::erase_if(plan.elements, [&](const UpdatedElement& element) {
    return isDisturbed[numbers.lookup(element.lastStore)];
  });
  if (!plan.elements.empty()) return std::nullopt;
  std::optional<Conflict> conflict =
      dependences.findDependence([&](const Access& source, const Access& target) {
        return numbers.lookup(source.op) != numbers.lookup(target.op);
      });
  Refusal refusal = conflict ? conflict->toRefusal(plan.loop.loc())
                             : unknown(plan.loop.loc(), "{}", Budget::kReason);
  refusal.reason = "another access shares the element: " + refusal.reason;
  return refusal;
}

OrRefusal<CarryPlan> planCarry(AffineForOp loop, Value* onlyBuffer, PassContext& context) {
  CarryPlan plan{loop, findUpdatedElements(loop, onlyBuffer)};
  if (plan.elements.empty())
    return unprofitable(loop.loc(), "no element{} is loaded and then stored in every iteration",
                        onlyBuffer ? " of " + onlyBuffer->label() : "");
  if (!context.force)
    if (std::optional<Refusal> refusal = dropDisturbed(plan, context)) return *refusal;
  plan.mayBeEmpty = !certainlyRuns(*loop);
  return plan;
}

/// A copy of one of the element's accesses, for outside the loop.
Operation* copyAccess(Builder& builder, Operation& access, const UpdatedElement& element) {
  CloneMap map;
  Operation* copy = builder.clone(access, map);
  Subscripted old = *placeOfTransfer(*copy);
  copy->replaceOperands(old.bufferOperand + 1, old.operands.size(), element.subscripts.operands);
  copy->setAttr("map", element.subscripts.map);
  return copy;
}

void applyCarry(const CarryPlan& plan) {
  if (plan.mayBeEmpty) guardAgainstNoTrip(plan.loop);
  Builder builder = Builder::before(*plan.loop);
  std::vector<Value*> inits = mapToVector(plan.elements, [&](const UpdatedElement& element) {
    Value* first = copyAccess(builder, *element.accesses.front(), element)->result();
    first->deriveName(first, "first");
    return first;
  });
  unsigned position = plan.loop->numResults();
  AffineForOp loop = carryMore(plan.loop, inits);
  builder = Builder::after(*loop);
  for (const UpdatedElement& element : plan.elements) {
    Value *current = loop.carriedArguments()[position], *last = loop->result(position++);
    current->setName(element.accesses.front()->result()->name());
    last->deriveName(current, "last");
    copyAccess(builder, *element.lastStore, element)->setOperand(0, last);
    // The yield holds the element's value as it goes, so that it hears of replaced loads.
    Operation& yield = loop.yield();
    yield.replaceOperands(yield.numOperands(), 0, {current});
    for (Operation* access : element.accesses) {
      Use& latest = yield.uses().back();
      if (access->numResults() == 0)
        latest.set(access->operand(0));
      else
        access->result()->replaceAllUsesWith(latest.get());
      access->erase();
    }
  }
}

}  // namespace

std::optional<Refusal> carryElements(AffineForOp loop, PassContext& context, Value* onlyBuffer) {
  OrRefusal<CarryPlan> plan =
      tryPlan(context, [&] { return planCarry(loop, onlyBuffer, context); });
  if (!plan) return plan.failure();
  for (const UpdatedElement& element : plan->elements)
    context.remarks.done(element.lastStore->loc(), "{} carries this element of {} as a value",
                         loop.inductionVariable()->label(), element.buffer->label());
  commit(*loop, context, [&] { applyCarry(*plan); });
  return std::nullopt;
}

std::vector<Operation*> carryAllElements(Operation& root, PassContext& context) {
  std::vector<AffineForOp> loops = collect<AffineForOp>(root);
  std::vector<Operation*> changed;
  OpSet isChanged;
  for (size_t index = loops.size(); index-- > 0;) {
    Operation* function = loops[index]->enclosing(Trait::IsolatedFromAbove);
    if (!function || !root.contains(function)) function = &root;
    std::optional<Refusal> refusal = carryElements(loops[index], context);
    if (!refusal && isChanged.insert(function)) changed.push_back(function);
    if (refusal && refusal->kind != RefusalKind::Unprofitable)
      context.remarks.refused("carry", *refusal);
  }
  std::ranges::reverse(changed);
  return changed;
}

}  // namespace minir
