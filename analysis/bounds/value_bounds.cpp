// A select, a branch or a minimum splits the constraints into pieces. A bound of one piece is kept
// if all pieces obey it; where none is, the bound is the loosest of one from each.
//
//   %m = affine.min (8, %n)             both pieces obey both bounds:    %m <= min(8, %n)
//   %s = arith.select %c, %c8, %n       each obeys only its own:         %s <= max(8, %n)
#include "analysis/bounds/value_bounds.h"

#include <algorithm>
#include <utility>

#include "analysis/slice.h"
#include "ir/diagnostic.h"
#include "ir/dominance.h"

namespace minir {
namespace {

/// With more pieces than this, each is asked only for a constant: projecting all takes too long.
constexpr size_t kMostSymbolicPieces = 8;

const Operation& placeOfQuantity(Quantity quantity, const Operation* given = nullptr) {
  if (given) return *given;
  if (Operation* op = quantity.value->definingOp()) return *op;
  Block& block = *quantity.value->parentBlock();
  return block.empty() ? *block.parentOp() : *block.front();
}

/// Finds the bounds of one expression in a populated system.
class BoundSearch {
 public:
  BoundSearch(const BoundsSystem& bounds, LinearExpr subject, Span<BoundsSystem::Entry> terms,
              Context& context)
      : set_(bounds.system.set),
        budget_(bounds.budget),
        pieces_(bounds.system.pieces(budget_)),
        subject_(std::move(subject)),
        terms_(terms),
        context_(context) {}

  std::optional<Bound> find(BoundType type, bool closed) {
    isUpper_ = type != BoundType::Lower;
    offset_ = closed || type == BoundType::Exact ? 0 : isUpper_ ? 1 : -1;
    if (pieces_.empty()) return write({LinearBound{}}, false);  // It is never computed.

    auto [common, oneOfEach] = gatherCandidates();
    if (type == BoundType::Exact) {
      for (const LinearBound& bound : common)
        if (alwaysHolds(bound.divisor - 1 - slackOf(bound))) return write({bound}, false);
      return std::nullopt;
    }
    if (!common.empty()) return write(common, !isUpper_);
    return oneOfEach.empty() ? std::nullopt : write(oneOfEach, isUpper_);
  }

 private:
  struct Candidates {
    std::vector<LinearBound> common;     ///< Each holds in all pieces.
    std::vector<LinearBound> oneOfEach;  ///< Every piece obeys one of them; or there are none.
  };

  Candidates gatherCandidates() const {
    std::vector<LinearBound> common, oneOfEach, tried;
    for (LinearBound& bound : boundsIn(set_)) keep(std::move(bound), common, /*tightest=*/true);
    bool eachHasOne = true;
    for (const Polyhedron& piece : pieces_) {
      std::vector<LinearBound> bounds =
          pieces_.size() <= kMostSymbolicPieces ? boundsIn(piece) : constantBoundIn(piece);
      eachHasOne &= !bounds.empty();
      if (eachHasOne) keep(bounds.front(), oneOfEach, /*tightest=*/false);
      for (LinearBound& bound : bounds)
        if (tried.size() < kMostSymbolicPieces && !contains(tried, bound) &&
            alwaysHolds(slackOf(tried.emplace_back(bound))))
          keep(std::move(bound), common, /*tightest=*/true);
    }
    if (!eachHasOne) oneOfEach.clear();
    if (oneOfEach.size() == 1) keep(oneOfEach.front(), common, /*tightest=*/true);
    return {std::move(common), std::move(oneOfEach)};
  }

  std::vector<LinearBound> boundsIn(const Polyhedron& piece) const {
    LinearBounds bounds = piece.boundsOf(
        subject_, mapToVector(terms_, [](BoundsSystem::Entry term) { return term.variable; }),
        budget_);
    return isUpper_ ? bounds.upper : bounds.lower;
  }

  std::vector<LinearBound> constantBoundIn(const Polyhedron& piece) const {
    Interval range = piece.range(subject_, budget_);
    std::optional<int64_t> end = isUpper_ ? range.upper : range.lower;
    return end ? std::vector{LinearBound{*end}} : std::vector<LinearBound>();
  }

  /// Not negative where the bound holds.
  LinearExpr slackOf(const LinearBound& bound) const {
    return (bound.numerator - subject_ * bound.divisor) * (isUpper_ ? 1 : -1);
  }

  bool alwaysHolds(const LinearExpr& slack) const {
    return !slack.overflowed() && std::ranges::all_of(pieces_, [&](const Polyhedron& piece) {
      return piece.implies({slack}, budget_);
    });
  }

  /// Of two bounds that differ by a constant, only one stays.
  void keep(LinearBound bound, std::vector<LinearBound>& kept, bool tightest) const {
    for (LinearBound& other : kept) {
      std::optional<int64_t> gain = (slackOf(other) - slackOf(bound)).asConstant();
      if (!gain) continue;
      if ((*gain > 0) == tightest) other = std::move(bound);
      return;
    }
    kept.push_back(std::move(bound));
  }

  std::optional<Bound> write(Span<LinearBound> bounds, bool isMax) {
    std::vector<AffineExpr> results;
    for (const LinearBound& bound : bounds) {
      if (bound.numerator.overflowed()) return std::nullopt;
      AffineExpr numerator = write(bound.numerator);
      results.push_back(
          (isUpper_ ? floorDiv(numerator, bound.divisor) : ceilDiv(numerator, bound.divisor)) +
          offset_);
    }
    return Bound{AffineMap::get(context_, operands_.size(), 0, results), operands_, isMax};
  }

  AffineExpr write(const LinearExpr& expr) {
    AffineExpr sum = affineConstant(context_, 0);
    for (LinearExpr::Term term : expr.terms()) sum = sum + write(term.variable) * term.coefficient;
    return sum + expr.constant();
  }

  AffineExpr write(Variable variable) {
    if (const Polyhedron::Division* division = set_.division(variable))
      return floorDiv(write(division->dividend), division->divisor);
    Quantity term = std::ranges::find(terms_, variable, &BoundsSystem::Entry::variable)->quantity;
    if (!contains(operands_, term)) operands_.push_back(term);
    return affineDim(context_, std::ranges::find(operands_, term) - operands_.begin());
  }

  const Polyhedron& set_;
  const Budget& budget_;
  std::vector<Polyhedron> pieces_;
  LinearExpr subject_;
  Span<BoundsSystem::Entry> terms_;
  Context& context_;
  bool isUpper_ = true;
  int64_t offset_ = 0;
  std::vector<Quantity> operands_;
};

Interval rangeOfDifference(Quantity a, Quantity b, const Operation& place, KnownRanges known = {}) {
  BoundsSystem bounds(place, known);
  LinearExpr difference = bounds.of(a);
  difference -= bounds.of(b);
  bounds.populate();
  bounds.addGuards();
  return bounds.system.range(difference, bounds.budget);
}

bool isOutsideAsAsked(Quantity term, const BoundOptions& options) {
  return !options.outside || !options.outside->encloses(term.value);
}

}  // namespace

std::string Bound::str() const {
  std::vector<std::string> texts = mapToVector(map.results(), [&](AffineExpr result) {
    std::string text;
    appendAffineExpr(text, result,
                     [&](AffineExpr dim) { text += operands[dim.position()].label(); });
    return text;
  });
  if (texts.size() == 1) return texts.front();
  return fmt::format("{}({})", isMax ? "max" : "min", joined(texts));
}

Interval computeConstantRange(Quantity quantity, const Operation* at, KnownRanges known) {
  if (std::optional<int64_t> constant = quantity.constant()) return {constant, constant};
  return rangeOfDifference(quantity, 0, placeOfQuantity(quantity, at), known);
}

std::optional<int64_t> computeConstantBound(BoundType type, Quantity quantity,
                                            const BoundOptions& options) {
  Interval range = computeConstantRange(quantity, options.at);
  if (type == BoundType::Exact) return range.asConstant();
  std::optional<int64_t> end = type == BoundType::Upper ? range.upper : range.lower;
  if (!end || options.closed) return end;
  return (CheckedInt(*end) + (type == BoundType::Upper ? 1 : -1)).get();
}

std::optional<Bound> computeBound(BoundType type, Quantity quantity,
                                  FunctionRef<bool(Quantity)> isTerm, const BoundOptions& options) {
  BoundsSystem bounds(placeOfQuantity(quantity, options.at));
  LinearExpr subject = bounds.of(quantity);
  std::vector<BoundsSystem::Entry> terms = bounds.populate(
      [&](Quantity term) { return isOutsideAsAsked(term, options) && isTerm(term); });
  bounds.addGuards();
  return BoundSearch(bounds, subject, terms, quantity.value->context()).find(type, options.closed);
}

std::optional<Bound> computeDependentBound(BoundType type, Quantity quantity, Span<Quantity> terms,
                                           const BoundOptions& options) {
  const Operation& place = placeOfQuantity(quantity, options.at);
  BoundsSystem bounds(place);
  LinearExpr subject = bounds.of(quantity);
  DominanceInfo dominance;
  std::vector<BoundsSystem::Entry> available;
  for (Quantity term : terms)
    if (!term.constant() && isOutsideAsAsked(term, options) &&
        dominance.properlyDominates(term.value, &place))
      available.push_back({term, bounds.of(term).terms().front().variable});
  // The terms are looked through as well: they and the quantity may only share an ancestor.
  bounds.populate();
  bounds.addGuards();
  return BoundSearch(bounds, subject, available, quantity.value->context())
      .find(type, options.closed);
}

std::optional<Bound> computeIndependentBound(BoundType type, Quantity quantity, ValueRange values,
                                             const BoundOptions& options) {
  auto isIndependent = [&](Quantity term) { return !isDerivedFrom(term.value, values); };
  return computeBound(type, quantity, isIndependent, options);
}

bool isDerivedFrom(Value* value, ValueRange sources) {
  bool isDerived = contains(sources, value);
  auto inspect = [&](Operation& op) {
    bool canSeeSource = false;
    for (Value* source : sources) {
      Region& home = *source->parentRegion();
      isDerived |=
          contains(op.operands(), source) || (source->isBlockArgument() && home.parentOp() == &op);
      canSeeSource |= home.contains(&op) || op.encloses(source);
    }
    return canSeeSource && !isDerived;
  };
  getBackwardSlice(value, {.filter = inspect});
  return isDerived;
}

Answer compare(Quantity a, Comparison comparison, Quantity b) {
  if (comparison == Comparison::Greater) return compare(b, Comparison::Less, a);
  if (comparison == Comparison::GreaterEqual) return compare(b, Comparison::LessEqual, a);
  Interval excess;
  if (a.value || b.value) {
    bool isAInner =
        !b.value || (a.value && b.value->parentRegion()->contains(a.value->parentRegion()));
    excess = rangeOfDifference(a, b, placeOfQuantity(isAInner ? a : b));
  } else {
    excess.lower = excess.upper = (a.number > b.number ? 1 : 0) - (a.number < b.number ? 1 : 0);
  }
  int64_t most = comparison == Comparison::Less ? -1 : 0;
  bool needsLeast = comparison == Comparison::Equal;
  if (excess.upper && *excess.upper <= most && (!needsLeast || excess.lower >= 0))
    return Answer::Yes;
  bool isBelow = needsLeast && excess.upper && *excess.upper < 0;
  return isBelow || excess.lower > most ? Answer::No : Answer::Unknown;
}

}  // namespace minir
