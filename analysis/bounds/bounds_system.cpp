#include "analysis/bounds/bounds_system.h"

#include <algorithm>

#include "analysis/dependence/domain.h"
#include "ir/diagnostic.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/shaped.h"
#include "ir/required_models.h"

namespace minir {
namespace {

// These make the cost of a query independent of the size of the function. Past them, less is known.
constexpr size_t kMostConstrainedQuantities = 32;
constexpr size_t kMostScaledConstraints = 12;  // A division makes two.
constexpr unsigned kMostSeparateQuestions = 16;
constexpr unsigned kMostSplits = 5;
constexpr unsigned kMostSplitsInSeparateQuestion = 2;

Operation* boundsOwnerOf(const Value* value) {
  if (!value->isBlockArgument()) return value->definingOp();
  return value->parentBlock()->isEntry() ? value->parentBlock()->parentOp() : nullptr;
}

std::optional<Quantity> declaredSize(Quantity quantity) {
  const SizedResult* sized = quantity.value->definedBy<SizedResult>();
  if (!sized || !quantity.dim) return std::nullopt;
  Operation& op = *quantity.value->definingOp();
  if (std::optional<MixedIndex> size = sized->dynamicSize(op, *quantity.dim)) return *size;
  Value* source = sized->shapedLike(op, quantity.value->index());
  if (source && source->type().as<ShapedType>().hasRank()) return quantity.in(source);
  return std::nullopt;
}

/// Those with a coefficient other than 1, from a product or a division. Solving is exponential in
/// their number.
size_t countScaledConstraints(const Polyhedron& set) {
  return std::ranges::count_if(set.constraints(), [](const LinearConstraint& constraint) {
    return std::ranges::any_of(constraint.expr.terms(), [](LinearExpr::Term term) {
      return term.coefficient < -1 || term.coefficient > 1;
    });
  });
}

}  // namespace

std::optional<int64_t> Quantity::constant() const {
  if (!value) return number;
  if (!dim) return constantInteger(value);
  int64_t size = value->type().as<ShapedType>().shape()[*dim];
  return size == kDynamic ? std::nullopt : std::optional(size);
}

std::string Quantity::label() const {
  if (!value) return std::to_string(number);
  return dim ? fmt::format("dim({}, {})", value->label(), *dim) : value->label();
}

bool hasBoundsModel(Quantity quantity) {
  Operation* owner = boundsOwnerOf(quantity.value);
  return (owner && boundsModelOf(*owner)) || declaredSize(quantity);
}

BoundsSystem::BoundsSystem(const Operation& place, KnownRanges known)
    : place_(place), known_(known) {
  if (const Allocation* allocation = place.as<Allocation>())
    nearValues = toVector(allocation->dynamicSizes(const_cast<Operation&>(place)));
}

LinearExpr BoundsSystem::of(Quantity quantity) {
  if (std::optional<int64_t> constant = quantity.constant()) return *constant;
  for (const Entry& entry : entries_)
    if (entry.quantity == quantity) return LinearExpr::of(entry.variable);
  Variable variable = system.set.addVariable();
  if (!quantity.dim) system.bind(variable, quantity.value);
  entries_.push_back({quantity, variable});
  return LinearExpr::of(variable);
}

std::vector<LinearExpr> BoundsSystem::of(const AppliedMap& applied) {
  for (Value* operand : applied.operands) of(operand);
  return system.flatten(applied.map, applied.operands);
}

void BoundsSystem::assume(const LinearExpr& a, const LinearExpr& b) {
  if (isComputed_) system.set.addLessEqual(a, b);
}

bool BoundsSystem::maySplit() {
  return ++splits_ <= (asker_ ? kMostSplitsInSeparateQuestion : kMostSplits);
}

void BoundsSystem::requireOneOf(const LinearExpr& expr, Span<LinearExpr> options) {
  if (options.empty() || (options.size() > 1 && !maySplit())) return;
  system.addChoice(mapToVector(
      options, [&](const LinearExpr& option) { return LinearConstraint{expr - option, true}; }));
}

LinearExpr BoundsSystem::extremum(Span<LinearExpr> exprs, bool isMax) {
  if (exprs.size() == 1 || maySplit()) return system.extremum(exprs, isMax);
  LinearExpr result = LinearExpr::of(system.set.addVariable());
  for (const LinearExpr& expr : exprs) system.set.add({isMax ? result - expr : expr - result});
  return result;
}

Interval BoundsSystem::rangeAt(const Operation& place, Quantity a, Quantity b, ValueRange opaque,
                               Value* near) {
  BoundsSystem* first = this;
  while (first->asker_) first = first->asker_;
  if (++first->questionsAsked_ > kMostSeparateQuestions) return {};

  BoundsSystem question(place, known_);
  question.budget = budget;
  question.asker_ = this;
  question.opaque_ = opaque;
  if (asker_) append(question.nearValues, nearValues);
  if (near) question.nearValues.push_back(near);
  LinearExpr difference = question.of(a);
  difference -= question.of(b);
  question.populate();
  return question.system.range(difference, budget);
}

bool BoundsSystem::isOpaque(Value* value) const {
  return contains(opaque_, value) || (asker_ && asker_->isOpaque(value));
}

void BoundsSystem::assumeKnownRange(Entry entry) {
  Interval range = known_(entry.quantity);
  if (range.lower) assume(*range.lower, LinearExpr::of(entry.variable));
  if (range.upper) assume(LinearExpr::of(entry.variable), *range.upper);
}

void BoundsSystem::constrain(Entry entry) {
  LinearExpr self = LinearExpr::of(entry.variable);
  Operation* owner = boundsOwnerOf(entry.quantity.value);
  if (std::optional<Quantity> size = declaredSize(entry.quantity)) {
    if (isComputed_ && size->value && !size->dim) nearValues.push_back(size->value);
    system.set.addEqual(self, of(*size));
  } else if (const ValueBounds* model = owner ? boundsModelOf(*owner) : nullptr) {
    model->constrain(*owner, entry.quantity, self, *this);
  }
}

std::vector<BoundsSystem::Entry> BoundsSystem::populate(FunctionRef<bool(Quantity)> stopsAt) {
  requireModels<ValueBounds>(place_.context(), "registerValueBounds");
  std::vector<Entry> stops;
  for (size_t next = 0; next < entries_.size(); ++next) {
    Entry entry = entries_[next];
    // Models lead only to operands and to what regions yield. So a value either dominates the
    // place, or lies in a region that the place is not in.
    isComputed_ = entry.quantity.value->parentRegion()->contains(&place_);
    if (entry.quantity.dim) assume(0, LinearExpr::of(entry.variable));
    if (known_) assumeKnownRange(entry);
    if (isComputed_ && stopsAt(entry.quantity))
      stops.push_back(entry);
    else if (next < kMostConstrainedQuantities && !isOpaque(entry.quantity.value) &&
             countScaledConstraints(system.set) < kMostScaledConstraints)
      constrain(entry);
  }
  return stops;
}

void BoundsSystem::populate() {
  populate([](Quantity) { return false; });
}

void BoundsSystem::addGuards() {
  system.intersect(Domain::around(place_).system, [](Value*) { return true; });
}

}  // namespace minir
