#include "analysis/dependence/affine_system.h"

#include <algorithm>

#include "analysis/loops/exact_subscripts.h"
#include "analysis/loops/index_range.h"
#include "analysis/sets/polyhedron_union.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/affine_index.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"

namespace minir {
namespace {

/// A value that is more ops than this away from a subscript or bound counts as opaque.
constexpr unsigned kLongestRecoveredChain = 64;
/// For showing that a dividend is not negative, which each `arith` division may ask.
constexpr int64_t kWorkForSignOfDividend = Budget::kOnePlan / 4000;
/// Choices multiply the pieces of a system. One that would pass this many is left out.
constexpr size_t kMostSystemPieces = 64;
/// Each nested `mod` doubles an expression that is written with `floordiv` alone.
constexpr int kMostVariablesWritten = 10'000;

/// Rebuilds affine expressions over the values that the variables stand for.
class AffineMapWriter {
 public:
  AffineMapWriter(const AffineSystem& system, const Operation& place)
      : system_(system), maps_(place.context()), scope_(affineScope(place)) {}

  AffineExpr write(const LinearExpr& expr) {
    isValid_ &= !expr.overflowed();
    if (expr.terms().empty()) return maps_.constant(expr.constant());
    AffineExpr sum = maps_.constant(0);
    for (LinearExpr::Term term : expr.terms()) sum = sum + write(term.variable) * term.coefficient;
    return sum + expr.constant();
  }

  std::optional<AppliedMap> finish(Span<AffineExpr> results) {
    if (!isValid_ || results.empty()) return std::nullopt;
    return maps_.build(results);
  }

 private:
  AffineExpr write(Variable variable) {
    isValid_ &= ++numWritten_ <= kMostVariablesWritten;
    if (!isValid_) return maps_.constant(0);
    if (const Polyhedron::Division* division = system_.set.division(variable))
      return floorDiv(write(division->dividend), division->divisor);
    if (const AffineSystem::SemiAffineTerm* term = system_.termOf(variable)) {
      AffineExpr lhs = write(term->lhs), rhs = write(term->rhs);
      isValid_ &= isSymbolic(rhs) || (term->kind == NodeKind::Mul && isSymbolic(lhs));
      return isValid_ ? affineBinary(term->kind, lhs, rhs) : lhs;
    }
    if (const AffineSystem::Binding* binding = system_.bindingOf(variable)) {
      if (isValidSymbol(binding->value, scope_)) return maps_.symbol(binding->value);
      if (isValidDim(binding->value, scope_)) return maps_.dim(binding->value);
    }
    isValid_ = false;
    return maps_.constant(0);
  }

  const AffineSystem& system_;
  MapBuilder maps_;
  Region* scope_;
  int numWritten_ = 0;
  bool isValid_ = true;
};

bool isFarConstant(const LinearExpr& expr) {
  return expr.asConstant() &&
         !IndexRange{expr.constant(), expr.constant()}.isWithin(kFarIndex / 64);
}

/// Whether `op` casts an integer that varies in a loop, and keeps its value as a signed number.
bool isExactCastInLoop(Operation& op) {
  std::optional<Opcode> opcode = opcodeOf(&op);
  if (opcode != Opcode::IndexCast && opcode != Opcode::ExtSI) return false;
  Operation* home = op.operand(0)->parentBlock()->parentOp();
  return op.operand(0)->type().bitWidth() <= op.result()->type().bitWidth() && home &&
         (home->is<LoopLike>() || home->enclosing<LoopLike>());
}

/// The bound, if it is just one number.
std::optional<int64_t> asSingleConstant(Span<LinearBound> bounds) {
  if (bounds.size() != 1 || bounds.front().divisor != 1) return std::nullopt;
  return bounds.front().numerator.asConstant();
}

}  // namespace

std::optional<Variable> AffineSystem::variableOf(const Value* value) const {
  for (const Binding& binding : bindings_)
    if (binding.value == value) return binding.variable;
  return std::nullopt;
}

const AffineSystem::Binding* AffineSystem::bindingOf(Variable variable) const {
  const Binding* found = std::ranges::find(bindings_, variable, &Binding::variable);
  return found == bindings_.end() ? nullptr : found;
}

const AffineSystem::SemiAffineTerm* AffineSystem::termOf(Variable variable) const {
  auto found = std::ranges::find(terms_, variable, &SemiAffineTerm::variable);
  return found == terms_.end() ? nullptr : &*found;
}

void AffineSystem::bind(Variable variable, Value* value) {
  Binding* old = std::ranges::find(bindings_, variable, &Binding::variable);
  if (old != bindings_.end()) bindings_.erase(old);
  bindings_.push_back({variable, value});
}

LinearExpr AffineSystem::recover(MixedIndex index, unsigned depth) {
  if (std::optional<int64_t> constant = index.constant()) return *constant;
  Value* value = index.value;
  if (std::optional<Variable> variable = variableOf(value)) return LinearExpr::of(*variable);
  for (const auto& [known, expr] : recovered_)
    if (known == value) return expr;

  Operation* op = value->definingOp();
  std::optional<LinearExpr> expr;
  std::optional<AppliedMap> split =
      op && depth < kLongestRecoveredChain ? indexMapOf(*op) : std::nullopt;
  if (split)
    expr = flatten(split->map.result(value->index()), split->map.numDims(), split->operands,
                   depth + 1);
  // A narrow integer that is computed outside all loops may as well be a parameter.
  else if (op && depth < kLongestRecoveredChain &&
           (value->type().isIndex() ||
            (value->type().isSignlessInteger() && op->enclosing<LoopLike>())))
    expr = recoverArithmetic(*op, depth + 1);
  if (expr && (!isRingArithmetic(*op) || !IndexRanges(*op).mayWrap(*op)))
    return recovered_.emplace_back(value, std::move(*expr)).second;
  Variable variable = set.addVariable();
  bindings_.push_back({variable, value, /*isOpaque=*/true});
  if (expr) wrappings_.push_back({variable, value, std::move(*expr)});
  return LinearExpr::of(variable);
}

LinearExpr AffineSystem::subscriptOf(Value* index, Operation& access) {
  auto hasVariable = [&](Value* value) { return value != index && variableOf(value); };
  return recoverExactly(index, findExactInSubscript(index, access, hasVariable));
}

// Nothing is remembered, since a condition that uses the same ops would see them wrap.
LinearExpr AffineSystem::recoverExactly(Value* value, Span<Operation*> exactOps) {
  Operation* op = value->definingOp();
  if (!contains(exactOps, op)) return exprOf(value);
  LinearExpr lhs = recoverExactly(op->operand(0), exactOps);
  return ringResult(*op, std::move(lhs), recoverExactly(op->operand(1), exactOps));
}

LinearExpr AffineSystem::ringResult(Operation& op, LinearExpr lhs, const LinearExpr& rhs) {
  switch (*opcodeOf(&op)) {
    case Opcode::AddI: return lhs + rhs;
    case Opcode::SubI: return lhs - rhs;
    case Opcode::ShLI: return lhs * (int64_t{1} << rhs.constant());
    default: return binary(NodeKind::Mul, std::move(lhs), rhs);
  }
}

// For an op that may wrap, this is what it gives if it does not.
std::optional<LinearExpr> AffineSystem::recoverArithmetic(Operation& op, unsigned depth) {
  auto extremumOf = [&](Span<LinearExpr> exprs, bool isMax) -> std::optional<LinearExpr> {
    // A limit that is far away says next to nothing, and would make the set's arithmetic overflow.
    if (exprs.size() > 1 && std::ranges::any_of(exprs, isFarConstant)) return std::nullopt;
    LinearExpr result = extremum(exprs, isMax);
    if (exprs.size() > 1) bind(result.terms().front().variable, op.result());
    return result;
  };
  if (op.is<AffineApplyOp>() || op.is<AffineMinOp>() || op.is<AffineMaxOp>())
    return extremumOf(flatten(AffineMapHandle{{&op}}.map(), op.operands(), depth),
                      op.is<AffineMaxOp>());

  if (isExactCastInLoop(op)) return recover(op.operand(0), depth);
  std::optional<Opcode> opcode = opcodeOf(&op);
  if (!opcode || op.numOperands() != 2 || opcode == Opcode::CmpI || opcode == Opcode::CmpF ||
      op.result()->type().bitWidth() > 64)
    return std::nullopt;
  LinearExpr lhs = recover(op.operand(0), depth), rhs = recover(op.operand(1), depth);
  if (isRingArithmetic(op)) return ringResult(op, std::move(lhs), rhs);
  // The divisions of `arith` are the affine ones if the divisor is positive and, for most of them,
  // the dividend is not negative.
  auto divide = [&](NodeKind kind, bool needsNaturalDividend) -> std::optional<LinearExpr> {
    if (rhs.asConstant() <= 0 ||
        (needsNaturalDividend && !set.implies({lhs}, Budget(kWorkForSignOfDividend))))
      return std::nullopt;
    return binary(kind, lhs, rhs);
  };
  switch (*opcode) {
    case Opcode::FloorDivSI: return divide(NodeKind::FloorDiv, false);
    case Opcode::CeilDivSI: return divide(NodeKind::CeilDiv, false);
    case Opcode::DivSI:
    case Opcode::DivUI: return divide(NodeKind::FloorDiv, true);
    case Opcode::RemSI:
    case Opcode::RemUI: return divide(NodeKind::Mod, true);
    case Opcode::MinSI: return extremumOf({lhs, rhs}, false);
    case Opcode::MaxSI: return extremumOf({lhs, rhs}, true);
    default: return std::nullopt;
  }
}

std::vector<LinearExpr> AffineSystem::flatten(AffineMap map, ValueRange operands, unsigned depth) {
  return mapToVector(map.results(), [&](AffineExpr result) {
    return flatten(result, map.numDims(), operands, depth);
  });
}

LinearExpr AffineSystem::flatten(AffineExpr expr, unsigned numDims, ValueRange operands,
                                 unsigned depth) {
  if (expr.isConstant()) return expr.value();
  if (!expr.isBinary())
    return recover(operands[expr.position() + (expr.kind() == NodeKind::Dim ? 0 : numDims)], depth);
  // Nesting counts toward the depth too, so that the two limits do not multiply on the stack.
  LinearExpr lhs = flatten(expr.lhs(), numDims, operands, depth + 1);
  return binary(expr.kind(), std::move(lhs), flatten(expr.rhs(), numDims, operands, depth + 1));
}

LinearExpr AffineSystem::binary(NodeKind kind, LinearExpr lhs, const LinearExpr& rhs) {
  if (kind == NodeKind::Add) return lhs + rhs;
  std::optional<int64_t> constant = rhs.asConstant();
  if (kind == NodeKind::Mul && constant) return lhs * *constant;
  if (kind == NodeKind::Mul && lhs.asConstant()) return rhs * lhs.constant();
  if (constant > 0)
    return kind == NodeKind::Mod        ? set.mod(lhs, *constant)
           : kind == NodeKind::FloorDiv ? set.floorDiv(lhs, *constant)
                                        : set.ceilDiv(lhs, *constant);
  for (const SemiAffineTerm& term : terms_)
    if (term.kind == kind && term.lhs == lhs && term.rhs == rhs)
      return LinearExpr::of(term.variable);
  terms_.push_back({set.addVariable(), kind, std::move(lhs), rhs});
  return LinearExpr::of(terms_.back().variable);
}

LinearExpr AffineSystem::extremum(Span<LinearExpr> exprs, bool isMax) {
  if (exprs.size() == 1) return exprs.front();
  LinearExpr result = LinearExpr::of(set.addVariable());
  std::vector<LinearConstraint> isReached;
  for (const LinearExpr& expr : exprs) {
    LinearExpr gap = isMax ? result - expr : expr - result;
    set.add({gap});
    isReached.push_back({-gap});
  }
  addChoice(std::move(isReached));
  return result;
}

void AffineSystem::addChoice(std::vector<LinearConstraint> alternatives) {
  if (alternatives.size() == 1) return set.add(alternatives.front());
  if (!contains(choices_, alternatives)) choices_.push_back(std::move(alternatives));
}

// Nothing, or an undefined expression, for a variable that has no meaning outside `other`.
std::optional<LinearExpr> AffineSystem::importVariable(const AffineSystem& other, Variable variable,
                                                       Span<LinearExpr> images,
                                                       FunctionRef<bool(Value*)> isShared) {
  if (const Binding* binding = other.bindingOf(variable)) {
    if (!isShared(binding->value)) return std::nullopt;
    if (std::optional<Variable> known = variableOf(binding->value)) return LinearExpr::of(*known);
    bindings_.push_back({set.addVariable(), binding->value, binding->isOpaque});
    return LinearExpr::of(bindings_.back().variable);
  }
  if (const Polyhedron::Division* division = other.set.division(variable))
    return set.floorDiv(division->dividend.substitute(images), division->divisor);
  if (const SemiAffineTerm* term = other.termOf(variable)) {
    LinearExpr lhs = term->lhs.substitute(images), rhs = term->rhs.substitute(images);
    if (!lhs.overflowed() && !rhs.overflowed()) return binary(term->kind, std::move(lhs), rhs);
  }
  return std::nullopt;
}

std::vector<LinearExpr> AffineSystem::intersect(const AffineSystem& other,
                                                FunctionRef<bool(Value*)> isShared) {
  std::vector<LinearExpr> images;
  images.reserve(other.set.numVariables());
  for (Variable variable = 0; variable < other.set.numVariables(); ++variable) {
    std::optional<LinearExpr> image = importVariable(other, variable, images, isShared);
    images.push_back(image ? std::move(*image) : LinearExpr::of(set.addVariable()));
  }
  images = set.intersect(other.set, std::move(images));
  for (std::vector<LinearConstraint> alternatives : other.choices_) {
    for (LinearConstraint& each : alternatives) each.expr = each.expr.substitute(images);
    addChoice(std::move(alternatives));
  }
  for (const Wrapping& wrapping : other.wrappings_)
    wrappings_.push_back({images[wrapping.variable].terms().front().variable, wrapping.value,
                          wrapping.exact.substitute(images)});
  return images;
}

void AffineSystem::addParametersOf(const AffineSystem& other, FunctionRef<bool(Value*)> isShared) {
  if (other.terms_.empty() && std::ranges::none_of(other.bindings_, isShared, &Binding::value))
    return;
  SmallVector<LinearExpr> images;
  for (Variable variable = 0; variable < other.set.numVariables(); ++variable)
    images.push_back(
        importVariable(other, variable, images, isShared).value_or(LinearExpr::undefined()));
}

std::vector<Polyhedron> AffineSystem::pieces(const Budget& budget) const {
  std::vector<Polyhedron> result = {set};
  for (const std::vector<LinearConstraint>& alternatives : choices_) {
    std::vector<Polyhedron> split;
    auto isTooMuch = [&] { return split.size() > kMostSystemPieces || budget.isSpent(); };
    for (Polyhedron rest : result) {
      for (const LinearConstraint& alternative : alternatives) {
        if (isTooMuch()) break;
        Polyhedron piece = rest;
        piece.add(alternative);
        if (piece.isEmpty(budget) != Answer::Yes) split.push_back(std::move(piece));
        if (!alternative.isEquality) rest.addLess(alternative.expr, 0);
      }
    }
    if (!isTooMuch())
      result = std::move(split);
    else
      for (Polyhedron& piece : result) piece.markInexact();
  }
  return result;
}

Polyhedron::Sample AffineSystem::sample(const Budget& budget) const {
  Polyhedron::Sample found = set.sample(budget);
  if (choices_.empty() || found.exists == Answer::No) return found;
  return PolyhedronUnion(0, pieces(budget)).sample(budget);
}

Interval AffineSystem::range(const LinearExpr& expr, const Budget& budget) const {
  return PolyhedronUnion(0, pieces(budget)).range(expr, budget);
}

bool AffineSystem::constrainsTerms() const {
  if (terms_.empty()) return false;
  auto involvesTerm = [&](const LinearConstraint& constraint) {
    return std::ranges::any_of(constraint.expr.terms(),
                               [&](LinearExpr::Term term) { return termOf(term.variable); });
  };
  auto anyInvolvesTerm = [&](const std::vector<LinearConstraint>& constraints) {
    return std::ranges::any_of(constraints, involvesTerm);
  };
  auto isDivision = [](const SemiAffineTerm& term) { return term.kind != NodeKind::Mul; };
  return std::ranges::any_of(terms_, isDivision) || anyInvolvesTerm(set.constraints()) ||
         std::ranges::any_of(choices_, anyInvolvesTerm);
}

void AffineSystem::completePoint(std::vector<int64_t>& point) const {
  if (constrainsTerms()) return;
  for (const SemiAffineTerm& term : terms_)
    point[term.variable] = (term.lhs.evaluate(point) * term.rhs.evaluate(point)).orMax();
}

bool AffineSystem::mayWrap(Variable variable) const {
  return std::ranges::count(wrappings_, variable, &Wrapping::variable) > 0;
}

void AffineSystem::assumeNoWrap() {
  for (const Wrapping& wrapping : wrappings_)
    set.addEqual(LinearExpr::of(wrapping.variable), wrapping.exact);
}

Value* AffineSystem::findWrapped(Span<int64_t> point) const {
  for (const Wrapping& wrapping : wrappings_)
    if (wrapping.exact.evaluate(point).get() != point[wrapping.variable]) return wrapping.value;
  return nullptr;
}

std::optional<AppliedMap> AffineSystem::toMap(Span<LinearExpr> results,
                                              const Operation& place) const {
  if (results.empty()) return AppliedMap{AffineMap::get(place.context(), 0, 0, {}), {}};
  AffineMapWriter writer(*this, place);
  return writer.finish(
      mapToVector(results, [&](const LinearExpr& result) { return writer.write(result); }));
}

std::optional<AppliedMap> AffineSystem::toLowerBound(const LinearBounds& bounds,
                                                     const Operation& place) const {
  if (std::optional<int64_t> first = asSingleConstant(bounds.lower))
    return AppliedMap::constant(place.context(), *first);
  AffineMapWriter writer(*this, place);
  return writer.finish(mapToVector(bounds.lower, [&](const LinearBound& bound) {
    return ceilDiv(writer.write(bound.numerator), bound.divisor);
  }));
}

std::optional<AppliedMap> AffineSystem::toUpperBound(const LinearBounds& bounds,
                                                     const Operation& place) const {
  if (std::optional<int64_t> last = asSingleConstant(bounds.upper); last && *last < INT64_MAX)
    return AppliedMap::constant(place.context(), *last + 1);
  AffineMapWriter writer(*this, place);
  return writer.finish(mapToVector(bounds.upper, [&](const LinearBound& bound) {
    if (bound.divisor == 1) return writer.write(bound.numerator + 1);
    return floorDiv(writer.write(bound.numerator), bound.divisor) + 1;
  }));
}

bool operator==(const AffineSystem& a, const AffineSystem& b) {
  return a.bindings_ == b.bindings_ && a.terms_ == b.terms_ && a.choices_ == b.choices_ &&
         a.set == b.set;
}

}  // namespace minir
