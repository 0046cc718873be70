#include "transforms/locality/copy_guard.h"

#include <algorithm>
#include <utility>

#include "analysis/dependence/reached.h"
#include "analysis/sets/polyhedron_union.h"
#include "ir/interfaces/function_like.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"
#include "transforms/support/conditions.h"

namespace minir {
namespace {

/// Each one repeats the copy in the text.
constexpr size_t kMostGuardAlternatives = 4;

class CopyGuardPlanner {
 public:
  CopyGuardPlanner(Operation& first, const Budget& budget) : first_(first), budget_(budget) {}

  std::optional<CopyGuard> run(Span<const Access*> accesses, const SubscriptBox& box) {
    std::vector<Domain> domains;
    for (const Access* access : accesses) domains.push_back(domainOf(*access));
    for (const Domain& domain : domains)
      space_.addParametersOf(domain.system, [&](Value* value) { return isParameter(value); });
    assumeCopyOf(box);
    for (const Domain& domain : domains) add(domain);
    if (covers(certain_, known_.pieces(budget_))) return CopyGuard();
    if (certain_.empty() || certain_.size() > kMostGuardAlternatives ||
        !covers(certain_, possible_))
      return std::nullopt;
    CopyGuard guard;
    for (const Polyhedron& alternative : certain_) {
      std::optional<AppliedMap> condition = toCondition(alternative);
      if (!condition) return std::nullopt;
      if (condition->map.numResults() == 0) return CopyGuard();
      guard.push_back(std::move(*condition));
    }
    return guard;
  }

 private:
  bool isParameter(const Value* value) const {
    Operation* definer =
        value->definingOp() ? value->definingOp() : value->parentBlock()->parentOp();
    Operation* ancestor = first_.block()->ancestorOf(definer);
    return !ancestor || ancestor->isBefore(&first_);
  }

  bool covers(Span<Polyhedron> whole, Span<Polyhedron> part) const {
    unsigned size = space_.set.numVariables();
    return PolyhedronUnion(size, whole).contains(PolyhedronUnion(size, part), budget_) ==
           Answer::Yes;
  }

  /// An empty box is harmless, so the guard may take for granted that it has an element.
  void assumeCopyOf(const SubscriptBox& box) {
    known_ = space_;
    known_.intersect(Domain::around(first_).system, [](Value*) { return true; });
    for (const auto& [lower, upper] : box)
      for (const LinearExpr& start : known_.flatten(lower.map, lower.operands))
        for (const LinearExpr& end : known_.flatten(upper.map, upper.operands))
          known_.set.addLess(start, end);
  }

  /// From `first_` inward. Unlike the access's own domain, it has nothing of the subscripts.
  Domain domainOf(const Access& access) const {
    std::vector<Region*> regions;
    for (Operation* op = access.op; op->block() != first_.block(); op = op->parentOp())
      regions.push_back(op->parentRegion());
    Domain domain;
    for (; !regions.empty(); regions.pop_back()) domain.enter(*regions.back());
    domain.isConditional |= access.isPartial;
    return domain;
  }

  void add(const Domain& domain) {
    AffineSystem system = space_;
    system.intersect(domain.system, [&](Value* value) { return isParameter(value); });
    bool isExact = !domain.isConditional;
    for (const AffineSystem::Binding& binding : domain.system.bindings())
      isExact &= !binding.isOpaque || isParameter(binding.value);
    // A product or quotient is not kept: the guard might divide by zero where the loops did not.
    std::vector<Variable> kept = mapToVector(
        space_.bindings(), [](const AffineSystem::Binding& binding) { return binding.variable; });
    isExact &= !system.constrainsTerms();
    for (const Polyhedron& piece : system.pieces(budget_)) {
      Polyhedron runs = piece.project(kept, budget_);
      if (!isExact || !runs.isExact()) {
        possible_.push_back(std::move(runs));
      } else if (!covers(certain_, {runs})) {
        std::erase_if(certain_, [&](const Polyhedron& old) { return covers({runs}, {old}); });
        runs.removeRedundant(budget_);
        certain_.push_back(std::move(runs));
      }
    }
  }

  /// The constraints of `set` that are not known to hold.
  std::optional<AppliedMap> toCondition(const Polyhedron& set) const {
    AffineSystem system = known_;
    std::vector<LinearExpr> images = Polyhedron::identity(space_.set.numVariables());
    while (images.size() < set.numVariables()) {
      const Polyhedron::Division* division = set.division(static_cast<Variable>(images.size()));
      LinearExpr dividend =
          division ? division->dividend.substitute(images) : LinearExpr::undefined();
      images.push_back(dividend.overflowed() ? dividend
                                             : system.set.floorDiv(dividend, division->divisor));
    }
    std::vector<LinearExpr> margins;
    for (const LinearConstraint& constraint : set.constraints()) {
      LinearExpr margin = constraint.expr.substitute(images);
      if (margin.overflowed() || (-margin).overflowed()) return std::nullopt;
      if (!system.set.implies({margin}, budget_)) margins.push_back(margin);
      if (constraint.isEquality && !system.set.implies({-margin}, budget_))
        margins.push_back(-margin);
    }
    return system.toMap(margins, first_);
  }

  Operation& first_;
  const Budget& budget_;
  /// The values that are known before `first_`; and the same with what holds of them.
  AffineSystem space_, known_;
  /// The values for which an access certainly runs, and those for which one may.
  std::vector<Polyhedron> certain_, possible_;
};

bool takesBuffersFromOutside(Operation& function) {
  if (!function.is<FunctionLike>() || !isPublicSymbol(function)) return false;
  return std::ranges::any_of(function.as<FunctionLike>()->functionType(function).inputs(),
                             [](Type type) { return type.is<MemRefType>(); });
}

}  // namespace

bool mayComeFromOutside(Value* memref, MemoryModel& memory) {
  auto isOwn = [](Buffer buffer) {
    return buffer.is(BufferKind::Allocation) || buffer.is(BufferKind::Global);
  };
  if (std::ranges::all_of(memory.buffersOf(memref), isOwn)) return false;
  Operation* top = memref->parentBlock()->parentOp();
  for (; top->parentOp(); top = top->parentOp())
    if (takesBuffersFromOutside(*top)) return true;
  // A public function may pass its arguments on.
  return !walk(*top, [](Operation& op) {
    if (takesBuffersFromOutside(op)) return WalkAction::Stop;
    return op.is<FunctionLike>() ? WalkAction::Skip : WalkAction::Continue;
  });
}

std::optional<CopyGuard> planCopyGuard(Span<const Access*> accesses, const SubscriptBox& box,
                                       Operation& first, const Budget& budget) {
  // The accesses of one block run together.
  std::vector<const Access*> samples;
  BlockSet blocks;
  for (const Access* access : accesses) {
    if (!access->isPartial && !blocks.insert(access->op->block())) continue;
    if (!access->isPartial &&
        isCertainlyReached(*access->op, *first.block()->ancestorOf(access->op)))
      return CopyGuard();
    samples.push_back(access);
  }
  return CopyGuardPlanner(first, budget).run(samples, box);
}

void writeUnderGuard(Builder& builder, const CopyGuard& guard, FunctionRef<void(Builder&)> write) {
  if (guard.empty()) return write(builder);
  Builder outer = builder;
  for (const AppliedMap& condition : guard) {
    bool isLast = &condition == &guard.back();
    AffineIfOp test = createIfNonNegative(outer, condition, {}, /*withElse=*/!isLast);
    Builder inner = builder;
    inner.setPlaceBefore(*test.thenBlock().back());
    write(inner);
    if (!isLast) outer.setPlaceBefore(*test.elseBlock().back());
  }
}

}  // namespace minir
