#include "transforms/buffers/new_layout.h"

#include <algorithm>
#include <optional>

#include "analysis/control_flow/value_flow.h"
#include "analysis/memory/effects.h"
#include "analysis/memory/transfers.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/rank_reduction.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/scalar_op.h"

namespace minir {
namespace {

MemRefType memRefTypeOf(const Value* value) { return value->type().as<MemRefType>(); }

/// Whether the op only reaches elements through the operand, by their subscripts.
bool onlyAccessesElements(const Use& use, bool movesElements) {
  Operation& op = *use.owner();
  if (op.is<ShapeQuery>()) return true;
  if (startsTransfer(op)) return !movesElements;
  std::optional<std::vector<Effect>> effects = getEffects(op);
  return effects && contains(mapToVector(*effects, [](Effect e) { return e.buffer; }), use.get()) &&
         std::ranges::none_of(op.results(), [](Value* r) { return r->type().is<MemRefType>(); });
}

class LayoutPlanner {
 public:
  LayoutPlanner(Value* memref, bool movesElements, CallGraph& calls)
      : memref_(memref), movesElements_(movesElements), calls_(calls) {}

  OrRefusal<LayoutPlan> plan(MemRefType type) {
    reach(memref_, type);
    for (size_t next = 0; next < plan_.values.size(); ++next) {
      auto [value, newType] = plan_.values[next];
      for (Use& use : value->uses())
        if (std::optional<Refusal> refusal = adapt(use, newType)) return std::move(*refusal);
    }
    // A callee has other callers, so its types must stay. It was followed only to check that they
    // can.
    Operation* function = memref_->parentBlock()->parentOp();
    if (!function->has(Trait::IsolatedFromAbove))
      function = function->enclosing(Trait::IsolatedFromAbove);
    for (auto [value, newType] : plan_.values)
      if (newType != value->type() && !function->encloses(value))
        return unsupported(memref_->loc(), "a function that {} is passed to relies on its layout",
                           memref_->label())
            .note(value->loc(), "{} would have to become `{}`", value->label(), newType);
    plan_.values.erase(plan_.values.begin());
    std::erase_if(plan_.casts, [&](auto cast) { return !function->contains(cast.first->owner()); });
    return std::move(plan_);
  }

 private:
  void reach(Value* value, MemRefType type) {
    if (reached_.insert(value)) plan_.values.emplace_back(value, type);
  }

  Refusal refuse(RefusalKind kind, Operation& user, MemRefType type, std::string_view why) const {
    Refusal refusal = unsupported(memref_->loc(), "`{}` cannot take the new layout of {}: {}",
                                  user.name(), memref_->label(), why)
                          .note(user.loc(), "this would be given `{}`", type);
    refusal.kind = kind;
    return refusal;
  }

  std::optional<Refusal> adapt(Use& use, MemRefType type) {
    Operation& op = *use.owner();
    if (auto subview = op.as<SubViewOp>()) {
      MemRefType part = inferSubViewType(type, subview.slice(), subview.droppedDims());
      if (!followsRankReductionRule(inferSubViewType(type, subview.slice()), part))
        return refuse(RefusalKind::Unsupported, op, type, "a subview would drop other dimensions");
      reach(op.result(), part);
    } else if (auto expand = op.as<MemRefExpandShapeOp>()) {
      reach(op.result(),
            inferExpandedType(type, memRefTypeOf(op.result()).shape(), expand.groups()));
    } else if (auto collapse = op.as<MemRefCollapseShapeOp>()) {
      MemRefType collapsed = inferCollapsedType(type, collapse.groups());
      if (!collapsed || (movesElements_ && !isGuaranteedCollapsible(type, collapse.groups())))
        return refuse(RefusalKind::Illegal, op, type, "its rows would no longer be adjacent");
      reach(op.result(), collapsed);
    } else if (op.is<MemRefCastOp>()) {
      return adaptCast(op, type);
    } else if (op.is<CallLike>()) {
      return adaptCall(use, type);
    } else if (std::vector<Value*> targets = meetingPointsOf(use); !targets.empty()) {
      if (!adaptMeetingPoints(std::move(targets)))
        return refuse(RefusalKind::Unsupported, op, type, "it meets a memref without strides");
    } else if (!onlyAccessesElements(use, movesElements_) &&
               (movesElements_ || type != use.get()->type())) {
      return refuse(RefusalKind::Unsupported, op, type, "it may rely on the old one");
    }
    return std::nullopt;
  }

  std::optional<Refusal> adaptCast(Operation& cast, MemRefType type) {
    MemRefType target = memRefTypeOf(cast.result());
    // If no element moves, the sizes and strides that the cast asserts are still right.
    if (!movesElements_ && areCastCompatible(type, target)) return std::nullopt;
    if (!target.hasRank()) return refuse(RefusalKind::Unsupported, cast, type, "it would hide it");
    auto updated = type.withShape(target.shape()).as<MemRefType>();
    reach(cast.result(), isCastAlwaysDefined(updated, target) ? target : updated);
    return std::nullopt;
  }

  std::optional<Refusal> adaptCall(Use& use, MemRefType type) {
    Operation& call = *use.owner();
    MemRefType expected = memRefTypeOf(use.get());
    if (!expected.layout() || !isCastAlwaysDefined(type, expected))
      return refuse(RefusalKind::Unsupported, call, type,
                    fmt::format("{} expects `{}`", call.as<CallLike>()->callee(call), expected));
    plan_.casts.emplace_back(&use, expected);
    if (Operation* callee = movesElements_ ? calls_.calleeOf(call) : nullptr) {
      size_t position = use.index() - call.as<CallLike>()->arguments(call).front().index();
      reach(callee->region().arguments()[position], expected);
    }
    return std::nullopt;
  }

  static std::vector<Value*> meetingPointsOf(Use& use) {
    if (opcodeOf(use.owner()) == Opcode::Select) return {use.owner()->result()};
    return flowTargets(use);
  }

  /// A select or a block argument needs one type for all memrefs that flow to it. So those are cast
  /// to a fully dynamic layout, which in turn affects the other places that they flow to.
  bool adaptMeetingPoints(std::vector<Value*> pending) {
    while (!pending.empty()) {
      Value* target = pending.back();
      pending.pop_back();
      if (reached_.contains(target)) continue;
      Operation* op = target->definingOp();
      Inflow inflow = opcodeOf(op) == Opcode::Select ? Inflow{{&op->use(1), &op->use(2)}, true}
                                                     : flow_.sources(target);
      if (!inflow.isComplete || !memRefTypeOf(target).stridedLayout()) return false;
      MemRefType type = withAnyLayout(memRefTypeOf(target));
      reach(target, type);
      for (Use* source : inflow.operands) {
        plan_.casts.emplace_back(source, type);
        append(pending, meetingPointsOf(*source));
      }
    }
    return true;
  }

  Value* memref_;
  bool movesElements_;
  CallGraph& calls_;
  LayoutPlan plan_;
  ValueSet reached_;
  ValueFlow flow_;
};

}  // namespace

MemRefType withAnyLayout(MemRefType type) {
  StridedLayout layout{kDynamic, SmallVector<int64_t>(type.rank(), kDynamic)};
  return MemRefType::get(type.shape(), type.elementType(),
                         StridedLayoutAttr::get(type.context(), layout), type.memorySpace());
}

OrRefusal<LayoutPlan> planNewLayout(Value* memref, MemRefType type, bool movesElements,
                                    CallGraph& calls) {
  return LayoutPlanner(memref, movesElements, calls).plan(type);
}

void applyNewLayout(const LayoutPlan& plan) {
  for (auto [value, type] : plan.values) value->setType(type);
  for (auto [use, type] : plan.casts) {
    if (use->get()->type() == type) continue;
    Builder builder = Builder::before(*use->owner());
    use->set(MemRefCastOp::create(builder, type, use->get())->result());
  }
}

}  // namespace minir
