#include "analysis/execution/comparison/terms.h"

#include <algorithm>
#include <utility>

#include "ir/containers/hash_map.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/scf.h"
#include "ir/dialects/tensor.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/interfaces/shaped.h"
#include "ir/interfaces/structured.h"

namespace minir::execution {
namespace {

constexpr unsigned kDeepestTerm = 100;
constexpr unsigned kMostOpsOfACondition = 24;
constexpr size_t kMostAlternatives = 64;
/// Narrower integers wrap too soon to be taken for whole numbers.
constexpr unsigned kNarrowestLinearWidth = 32;

Conjunction equality(const LinearExpr& a, const LinearExpr& b) { return {a - b, b - a}; }

Clause productOf(const Clause& left, const Clause& right) {
  Clause product;
  for (const Conjunction& a : left)
    for (const Conjunction& b : right) append(product.emplace_back(a), b);
  return product;
}

/// `a + gap <= b`, where `gap` is 0 or 1. Read as unsigned, negative numbers are the largest.
Clause ordered(const LinearExpr& a, const LinearExpr& b, int gap, bool isUnsigned) {
  LinearExpr order = b - a - gap;
  if (!isUnsigned) return {{order}};
  return {{a, order}, {a, -b - 1}, {-b - 1, order}};
}

}  // namespace

Clause negationOf(const Conjunction& conjunction) {
  return mapToVector(conjunction, [](const LinearExpr& term) { return Conjunction{-term - 1}; });
}

Terms::Terms(Operation& function, Span<Parameter> parameters, OpMap<Operation*> callOf)
    : function_(function),
      parameters_(parameters),
      callOf_(std::move(callOf)),
      unknowns_(parameters.size()) {}

LinearExpr Terms::define(FunctionRef<Formula(const LinearExpr&)> definition, bool isOpaque) {
  LinearExpr variable = LinearExpr::of(static_cast<Variable>(unknowns_.size()));
  unknowns_.push_back({definition(variable), isOpaque});
  return variable;
}

std::optional<LinearExpr> Terms::parameterOf(Value* argument, int dim) const {
  for (Variable variable = 0; variable < parameters_.size(); ++variable)
    if (parameters_[variable].argument == argument->index() && parameters_[variable].dim == dim)
      return LinearExpr::of(variable);
  return std::nullopt;
}

LinearExpr Terms::of(Value* value) {
  if (const LinearExpr* known = terms_.find(value)) return *known;
  LinearExpr term = ++depth_ > kDeepestTerm ? opaque() : compute(value);
  --depth_;
  return terms_[value] = term.overflowed() ? opaque() : term;
}

LinearExpr Terms::compute(Value* value) {
  if (!value->type().isIntegerOrIndex()) return opaque();
  if (std::optional<int64_t> constant = constantInteger(value)) return *constant;
  Operation* op = value->definingOp();
  if (!op) return ofArgument(value);
  if (opcodeOf(op)) return ofScalarOp(*op);
  if (op->is<AffineApplyOp>() || op->is<AffineMinOp>() || op->is<AffineMaxOp>())
    return extremeOf(of(AffineMapHandle{{op}}.map(), op->operands()), op->is<AffineMaxOp>());
  if (auto branch = op->as<IfOp>()) {
    Clause yes = holds(branch.condition(), true), no = holds(branch.condition(), false);
    // What an arm computes may be defined only if it runs, so just its constants are taken.
    auto yielded = [&](unsigned arm) {
      std::optional<int64_t> constant =
          constantInteger(op->region(arm).front().back()->operand(value->index()));
      return constant ? LinearExpr(*constant) : opaque();
    };
    LinearExpr a = yielded(0), b = yielded(1);
    return choose(yes, a, no, b);
  }
  if (op->is<MemRefDimOp>() || op->is<TensorDimOp>())
    if (std::optional<int64_t> dim = constantInteger(op->operand(1)); dim && *dim >= 0)
      return sizeOf(op->operand(0), static_cast<unsigned>(*dim));
  return opaque();
}

LinearExpr Terms::ofArgument(Value* argument) {
  Operation& owner = *argument->parentBlock()->parentOp();
  if (!argument->parentBlock()->isEntry()) return opaque();
  if (&owner == &function_) return *parameterOf(argument, -1);
  if (Operation* call = callOf(owner))
    return of(ValueRange(call->as<CallLike>()->arguments(*call))[argument->index()]);
  const LoopLike* loop = owner.as<LoopLike>();
  ValueRange variables = loop ? loop->inductionVariables(owner) : ValueRange();
  for (unsigned index = 0; index < variables.size(); ++index)
    if (variables[index] == argument) return loopTerms(owner, index).variable;
  return opaque();
}

LinearExpr Terms::ofScalarOp(Operation& op) {
  using enum Opcode;
  Opcode opcode = *opcodeOf(&op);
  // Each of these may define a variable. In statements of their own, their order is certain.
  if (opcode == Select) {
    Clause yes = holds(op.operand(0), true), no = holds(op.operand(0), false);
    LinearExpr a = of(op.operand(1)), b = of(op.operand(2));
    return choose(yes, a, no, b);
  }
  if (op.result()->type().bitWidth() < kNarrowestLinearWidth ||
      !op.operand(0)->type().isIntegerOrIndex())
    return opaque();
  LinearExpr a = of(op.operand(0)), b = op.numOperands() > 1 ? of(op.operand(1)) : 0;
  int64_t divisor = b.asConstant().value_or(0);
  auto ceiling = [&] { return floorOf(a + (divisor - 1), divisor); };
  switch (opcode) {
    case IndexCast:
    case ExtSI:
    case TruncI: return a;
    case AddI: return a + b;
    case SubI: return a - b;
    case MulI:
      if (a.asConstant()) return b * *a.asConstant();
      return b.asConstant() ? a * *b.asConstant() : opaque();
    case MinSI:
    case MaxSI: return extremeOf({a, b}, opcode == MaxSI);
    case MinUI:
    case MaxUI: {
      Clause isLess = ordered(a, b, 1, /*isUnsigned=*/true);
      Clause isNotLess = ordered(b, a, 0, /*isUnsigned=*/true);
      return opcode == MinUI ? choose(isLess, a, isNotLess, b) : choose(isLess, b, isNotLess, a);
    }
    default: break;
  }
  bool isSigned = opcode == DivSI || opcode == RemSI;
  // Whatever else it is, it is not negative unless an operand is.
  if (divisor < 1 && (isSigned || opcode == FloorDivSI || opcode == CeilDivSI))
    return define([&](const LinearExpr& result) { return Formula{{{result}, {-a - 1}, {-b - 1}}}; },
                  /*isOpaque=*/true);
  // This remainder is less than a positive divisor, whatever the dividend.
  if (divisor < 1 && opcode == RemUI)
    return define([&](const LinearExpr& rest) { return Formula{{{rest, b - rest - 1}, {-b}}}; },
                  /*isOpaque=*/true);
  if (divisor < 1) return opaque();
  if (opcode == FloorDivSI) return floorOf(a, divisor);
  if (opcode == CeilDivSI) return ceiling();
  if (opcode == CeilDivUI) {
    LinearExpr ifNegative = opaque();
    return choose({{a}}, ceiling(), {{-a - 1}}, ifNegative);
  }
  if (!isSigned && opcode != DivUI && opcode != RemUI) return opaque();
  LinearExpr ifNegative = isSigned ? ceiling() : opaque();
  LinearExpr quotient = choose({{a}}, floorOf(a, divisor), {{-a - 1}}, ifNegative);
  return opcode == DivSI || opcode == DivUI ? quotient : a - quotient * divisor;
}

std::vector<LinearExpr> Terms::of(AffineMap map, ValueRange operands) {
  auto inputs = mapToVector(operands, [&](Value* operand) { return of(operand); });
  return mapToVector(map.results(), [&](AffineExpr result) {
    LinearExpr term = ofExpr(result, inputs, map.numDims());
    return term.overflowed() ? opaque() : term;
  });
}

LinearExpr Terms::ofExpr(AffineExpr expr, Span<LinearExpr> operands, unsigned numDims) {
  if (expr.isConstant()) return expr.value();
  if (!expr.isBinary())
    return operands[expr.position() + (expr.kind() == NodeKind::Symbol ? numDims : 0)];
  LinearExpr a = ofExpr(expr.lhs(), operands, numDims), b = ofExpr(expr.rhs(), operands, numDims);
  if (expr.kind() == NodeKind::Add) return a + b;
  std::optional<int64_t> factor = b.asConstant();
  if (expr.kind() == NodeKind::Mul)
    return factor ? a * *factor : a.asConstant() ? b * *a.asConstant() : opaque();
  if (factor.value_or(0) < 1) return opaque();
  if (expr.kind() == NodeKind::CeilDiv) return floorOf(a + (*factor - 1), *factor);
  return expr.kind() == NodeKind::Mod ? a - floorOf(a, *factor) * *factor : floorOf(a, *factor);
}

LinearExpr Terms::floorOf(const LinearExpr& dividend, int64_t divisor) {
  if (dividend.asConstant()) return floorDiv(*dividend.asConstant(), divisor);
  if (divisor == 1) return dividend;
  return define([&](const LinearExpr& quotient) {
    LinearExpr remainder = dividend - quotient * divisor;
    return Formula{{{remainder, LinearExpr(divisor - 1) - remainder}}};
  });
}

LinearExpr Terms::extremeOf(Span<LinearExpr> terms, bool isLargest) {
  if (terms.size() == 1) return terms.front();
  return define([&](const LinearExpr& extreme) {
    Conjunction isBeyondAll;
    Clause reachesOne;
    for (const LinearExpr& term : terms) {
      isBeyondAll.push_back(isLargest ? extreme - term : term - extreme);
      reachesOne.push_back({-isBeyondAll.back()});
    }
    return Formula{{isBeyondAll}, reachesOne};
  });
}

LinearExpr Terms::choose(const Clause& condition, const LinearExpr& a, const Clause& negation,
                         const LinearExpr& b) {
  return define([&](const LinearExpr& chosen) {
    Clause either = productOf(condition, {equality(chosen, a)});
    append(either, productOf(negation, {equality(chosen, b)}));
    return Formula{either};
  });
}

LinearExpr Terms::sizeOf(Value* shaped, unsigned dim) {
  auto type = shaped->type().as<ShapedType>();
  if (!type || (type.hasRank() && dim >= type.rank()) || dim > UINT16_MAX) return opaque();
  if (type.hasRank() && type.shape()[dim] != kDynamic) return type.shape()[dim];
  if (sizes_[shaped].size() <= dim) sizes_[shaped].resize(dim + 1);
  if (sizes_[shaped][dim]) return *sizes_[shaped][dim];

  std::optional<LinearExpr> size;
  Operation* op = shaped->definingOp();
  Operation* owner = op                                 ? op
                     : shaped->parentBlock()->isEntry() ? shaped->parentBlock()->parentOp()
                                                        : nullptr;
  if (++depth_ > kDeepestTerm || !owner) {
    size = std::nullopt;
  } else if (owner == &function_) {
    size = parameterOf(shaped, static_cast<int>(dim));
  } else if (Operation* call = callOf(*owner)) {
    size = sizeOf(ValueRange(call->as<CallLike>()->arguments(*call))[shaped->index()], dim);
  } else if (const SizedResult* sized = op ? op->as<SizedResult>() : nullptr) {
    if (Value* like = sized->shapedLike(*op, shaped->index()))
      size = sizeOf(like, dim);
    else if (std::optional<MixedIndex> stated = sized->dynamicSize(*op, dim))
      size = of(*stated);
  }
  --depth_;
  return *(sizes_[shaped][dim] = size ? *size : opaque());
}

LinearExpr Terms::counterOf(Operation& loop, unsigned index) {
  return loopTerms(loop, index).counter;
}

Terms::LoopTerms Terms::loopTerms(Operation& op, unsigned index) {
  if (loops_[&op].size() <= index) loops_[&op].resize(index + 1);
  if (loops_[&op][index]) return *loops_[&op][index];

  LinearExpr first = 0, step = 1;
  std::vector<LinearExpr> ends;
  if (const Structured* nest = op.as<Structured>()) {
    if (std::optional<std::vector<OperandDim>> extents = nest->loopExtents(op))
      ends = {sizeOf(op.operand((*extents)[index].operand), (*extents)[index].dim)};
  } else if (std::optional<LoopBoundMaps> bounds = op.as<LoopLike>()->bounds(op, index)) {
    first = extremeOf(of(bounds->lower.map, bounds->lower.operands), /*isLargest=*/true);
    ends = of(bounds->upper.map, bounds->upper.operands);
    step = of(bounds->step);
  }
  if (ends.empty()) first = opaque();

  // With a step that is not known, all that is certain is that each iteration goes at least as far.
  LinearExpr distance = step.asConstant() ? LinearExpr() : opaque(), variable;
  LinearExpr counter = define([&](const LinearExpr& count) {
    variable = first + (step.asConstant() ? count * *step.asConstant() : distance);
    Conjunction range{count, step - 1, variable - first - count};
    for (const LinearExpr& end : ends) range.push_back(end - variable - 1);
    if (step.asConstant()) return Formula{{range}};
    return Formula{{range}, {{-count, -distance}, {count - 1, distance - step}}};
  });
  return *(loops_[&op][index] = LoopTerms{counter, variable});
}

Clause Terms::holds(Value* condition, bool truth) {
  unsigned opsLeft = kMostOpsOfACondition;
  return expand(condition, truth, opsLeft);
}

Clause Terms::expand(Value* condition, bool truth, unsigned& opsLeft) {
  Operation* op = condition->definingOp();
  std::optional<Opcode> opcode = opsLeft > 0 ? opcodeOf(op) : std::nullopt;
  if (opcode) --opsLeft;
  if (opcode == Opcode::CmpI) return compare(*op, truth);
  if (opcode == Opcode::XOrI && constantInteger(op->operand(1)))
    return expand(op->operand(0), truth == (*constantInteger(op->operand(1)) == 0), opsLeft);
  if (opcode == Opcode::AndI || opcode == Opcode::OrI) {
    Clause left = expand(op->operand(0), truth, opsLeft);
    Clause right = expand(op->operand(1), truth, opsLeft);
    if (left.size() * right.size() > kMostAlternatives) return unknownCondition();
    if (truth == (opcode == Opcode::AndI)) return productOf(left, right);
    append(left, right);
    return left;
  }
  return {{truth ? -of(condition) - 1 : of(condition)}};  // True is -1.
}

Clause Terms::compare(Operation& comparison, bool truth) {
  if (mayWrap(comparison.operand(0), 0) || mayWrap(comparison.operand(1), 0)) {
    // The outcome is open. The linear one comes first, as a good guess for the search.
    Clause guess = relate(comparison, truth);
    append(guess, unknownCondition());
    return guess;
  }
  return relate(comparison, truth);
}

Clause Terms::relate(Operation& comparison, bool truth) {
  using enum IntPredicate;
  LinearExpr a = of(comparison.operand(0)), b = of(comparison.operand(1));
  IntPredicate predicate = intPredicate(comparison);
  if (predicate == Eq || predicate == Ne)
    return truth == (predicate == Eq) ? Clause{equality(a, b)} : negationOf(equality(a, b));
  bool isStrict = predicate == Slt || predicate == Sgt || predicate == Ult || predicate == Ugt;
  bool isLess = predicate == Slt || predicate == Sle || predicate == Ult || predicate == Ule;
  if (isLess != truth) std::swap(a, b);
  return ordered(a, b, isStrict == truth ? 1 : 0, predicate >= Ult);
}

/// A test such as `x + 1 < x` is there to see the wrapping. Arithmetic on sizes and loop variables
/// is trusted not to wrap, since no run could get that far.
bool Terms::mayWrap(Value* value, unsigned depth) {
  using enum Opcode;
  Operation* op = value->definingOp();
  std::optional<Opcode> opcode = opcodeOf(op);
  if (!opcode || !value->type().isIntegerOrIndex()) return false;
  if (const bool* known = mayWrap_.find(value)) return *known;
  if (depth > kDeepestTerm) return true;
  bool wraps = false;
  for (Value* operand : op->operands()) wraps |= mayWrap(operand, depth + 1);
  bool isNarrowing = (opcode == TruncI || opcode == IndexCast) &&
                     value->type().bitWidth() < op->operand(0)->type().bitWidth();
  // `-1 - x` only flips the bits.
  bool isDifference = opcode == SubI && constantInteger(op->operand(0)) != -1;
  if (isNarrowing || ((opcode == AddI || isDifference || opcode == MulI) &&
                      !hasFlag(*op, Overflow::NoSignedWrap))) {
    for (Value* operand : op->operands()) {
      LinearExpr term = of(operand);
      for (LinearExpr::Term part : term.terms())
        wraps |= part.variable < parameters_.size() ? !parameters_[part.variable].isSizeLike
                                                    : unknowns_[part.variable].isOpaque;
    }
  }
  return mayWrap_[value] = wraps;
}

bool Terms::close(Formula& formula, unsigned& numVariables) const {
  bool isExact = true;
  HashMap<Variable, Variable> numbers;
  numVariables = static_cast<unsigned>(parameters_.size());
  Formula pending = std::exchange(formula, {});
  for (size_t next = 0; next < pending.size(); ++next) {
    Clause& clause = formula.emplace_back(std::move(pending[next]));
    for (Conjunction& conjunction : clause) {
      // A constraint that has overflowed says nothing.
      isExact &= std::erase_if(conjunction, [](auto& term) { return term.overflowed(); }) == 0;
      for (LinearExpr& term : conjunction) {
        LinearExpr renumbered = term.constant();
        for (auto [variable, coefficient] : term.terms()) {
          if (variable >= parameters_.size() && numbers.insert(variable, numVariables).second) {
            ++numVariables;
            isExact &= !unknowns_[variable].isOpaque;
            append(pending, unknowns_[variable].definition);
          }
          renumbered.addTerm(variable < parameters_.size() ? variable : numbers[variable],
                             coefficient);
        }
        term = renumbered;
      }
    }
  }
  return isExact;
}

}  // namespace minir::execution
