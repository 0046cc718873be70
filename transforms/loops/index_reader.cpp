#include "transforms/loops/index_reader.h"

#include <algorithm>
#include <utility>

#include "analysis/loops/exact_subscripts.h"
#include "ir/affine_fold.h"
#include "ir/dialects/arith.h"
#include "ir/interfaces/loop_like.h"

namespace minir {
namespace {

/// For the operands of one op. A chain that uses each link twice doubles the map at each.
constexpr int kMostValuesRead = 200;

/// Whether the value is computed outside all loops, where reading it would gain nothing.
bool isOutsideLoops(Value* value) {
  Operation* home = value->parentBlock()->parentOp();
  return !home->is<LoopLike>() && !home->enclosing<LoopLike>();
}

/// The `arith.remsi` of `r < 0 ? r + d : r`, which is how `mod` is lowered; or null.
Operation* matchLoweredMod(Operation& select) {
  Operation *test = select.operand(0)->definingOp(), *raised = select.operand(1)->definingOp();
  Value* remainder = select.operand(2);
  bool matches = opcodeOf(remainder->definingOp()) == Opcode::RemSI &&
                 opcodeOf(test) == Opcode::CmpI && intPredicate(*test) == IntPredicate::Slt &&
                 test->operand(0) == remainder && constantInteger(test->operand(1)) == 0 &&
                 opcodeOf(raised) == Opcode::AddI && raised->operand(0) == remainder &&
                 MixedIndex(raised->operand(1)) == MixedIndex(remainder->definingOp()->operand(1));
  return matches ? remainder->definingOp() : nullptr;
}

}  // namespace

IndexReader::IndexReader(Operation& user, IndexReading& shared, bool buildsCasts)
    : user_(user),
      shared_(shared),
      buildsCasts_(buildsCasts),
      maps_(user.context()),
      ranges_(user),
      valuesLeft_(kMostValuesRead) {}

// Null if it is neither an affine function of dimensions and symbols, nor one of those itself.
AffineExpr IndexReader::read(Value* value) {
  if (!value->type().isIntegerOrIndex() || value->type().bitWidth() > 64) return readLeaf(value);
  if (std::optional<int64_t> number = constantInteger(value)) return maps_.constant(*number);
  Operation* op = value->definingOp();
  bool hadObstacle = obstacle_ != nullptr;
  if (op && !isOutsideLoops(value) && --valuesLeft_ >= 0)
    if (AffineExpr expr = readResult(*op)) return expr;
  AffineExpr leaf = readLeaf(value);
  if (leaf && !hadObstacle) obstacle_ = nullptr;
  return leaf;
}

AffineExpr IndexReader::readLeaf(Value* value) {
  Region* scope = affineScope(user_);
  if (isAffineInductionVariable(value) || shared_.futureDims.contains(value))
    if (scope && scope->contains(value->parentBlock()->parentOp())) return maps_.dim(value);
  if (scope && isValidSymbol(value, scope, &shared_.symbols)) return maps_.symbol(value);
  if (value->type().isSignlessInteger() && value->type().bitWidth() <= 64 &&
      value->parentRegion() == scope) {
    if (!buildsCasts_) return maps_.symbol(value);
    Value*& cast = shared_.casts[value];
    if (!cast) {
      Operation* definer = value->definingOp();
      Builder builder =
          definer ? Builder::after(*definer) : Builder::atStart(*value->parentBlock());
      cast = createCast(builder, Opcode::IndexCast, value, builder.context().indexType());
      cast->deriveName(value, "index");
    }
    return maps_.symbol(cast);
  }
  if (!obstacle_) {
    obstacle_ = value;
    Operation* op = value->definingOp();
    obstacleWraps_ = op && isRingArithmetic(*op) && ranges_.mayWrap(*op);
  }
  return {};
}

AffineExpr IndexReader::readExpr(AffineExpr expr, const AppliedMap& applied) {
  auto readVariable = [&](AffineExpr leaf) {
    if (leaf.isConstant()) return leaf;
    return read(
        (leaf.kind() == NodeKind::Dim ? applied.dims() : applied.symbols())[leaf.position()]);
  };
  return foldAffineExpr(expr, readVariable, [](AffineExpr binary, AffineExpr lhs, AffineExpr rhs) {
    bool isAffine = lhs && rhs &&
                    (binary.kind() == NodeKind::Add || isSymbolic(rhs) ||
                     (binary.kind() == NodeKind::Mul && isSymbolic(lhs)));
    return isAffine ? affineBinary(binary.kind(), lhs, rhs) : AffineExpr();
  });
}

AffineExpr IndexReader::readResult(Operation& op) {
  if (isRingArithmetic(op)) return readRingArithmetic(op);
  // What other ops use is no part of the subscript's own sum, so it is not known not to wrap.
  SmallVector<Operation*> exactOps = std::exchange(exactOps_, {});
  AffineExpr expr;
  std::optional<Opcode> opcode = opcodeOf(&op);
  if (auto apply = op.as<AffineApplyOp>())
    expr = readExpr(apply.map().result(0), apply.applied());
  else if (opcode == Opcode::IndexCast || opcode == Opcode::ExtSI || opcode == Opcode::TruncI)
    expr = readCast(op);
  else if (opcode)
    expr = readDivision(op);
  exactOps_ = std::move(exactOps);
  return expr;
}

// A cast to fewer bits keeps the value if that fits them.
AffineExpr IndexReader::readCast(Operation& op) {
  IndexRange range = ranges_.of(op.operand(0));
  int64_t most = INT64_MAX >> (64 - op.result()->type().bitWidth());
  bool fits =
      shared_.narrowedIndices.contains(op.result()) || (range.least >= ~most && range.most <= most);
  return fits ? read(op.operand(0)) : AffineExpr();
}

AffineExpr IndexReader::readRingArithmetic(Operation& op) {
  std::optional<Opcode> opcode = opcodeOf(&op);
  AffineExpr lhs = read(op.operand(0)), rhs = lhs ? read(op.operand(1)) : lhs;
  if (!rhs || (!contains(exactOps_, &op) && ranges_.mayWrap(op))) return {};
  if (opcode == Opcode::AddI) return lhs + rhs;
  if (opcode == Opcode::SubI) return lhs - rhs;
  if (opcode == Opcode::ShLI) return lhs * (int64_t{1} << rhs.value());
  return isSymbolic(lhs) || isSymbolic(rhs) ? lhs * rhs : AffineExpr();
}

// The divisions of `arith` are the affine ones if the divisor is positive and, for most of them,
// the dividend is not negative.
AffineExpr IndexReader::readDivision(Operation& op) {
  using enum Opcode;
  Opcode opcode = *opcodeOf(&op);
  Operation* division = opcode == Select ? matchLoweredMod(op) : &op;
  bool takesAnySign = opcode == Select || opcode == FloorDivSI || opcode == CeilDivSI;
  if (!division ||
      (!takesAnySign && !contains(Span<Opcode>{DivSI, DivUI, CeilDivUI, RemSI, RemUI}, opcode)))
    return {};
  int64_t divisor = constantInteger(division->operand(1)).value_or(0);
  if (divisor < 1 || (!takesAnySign && ranges_.of(op.operand(0)).least < 0)) return {};
  AffineExpr dividend = read(division->operand(0));
  if (!dividend) return {};
  if (opcode == CeilDivSI || opcode == CeilDivUI) return ceilDiv(dividend, divisor);
  bool isRemainder = opcode == Select || opcode == RemSI || opcode == RemUI;
  return isRemainder ? floorMod(dividend, divisor) : floorDiv(dividend, divisor);
}

bool IndexReader::readExtremum(Value* value, bool isMax, std::vector<AffineExpr>& results) {
  Operation* op = value->definingOp();
  size_t numBefore = results.size();
  if (op && --valuesLeft_ >= 0) {
    bool isRead = false;
    if (opcodeOf(op) == (isMax ? Opcode::MaxSI : Opcode::MinSI)) {
      isRead = readExtremum(op->operand(0), isMax, results) &&
               readExtremum(op->operand(1), isMax, results);
    } else if (isMax ? op->is<AffineMaxOp>() : op->is<AffineMinOp>()) {
      AppliedMap applied = AffineMapHandle{{op}}.applied();
      isRead = std::ranges::all_of(applied.map.results(), [&](AffineExpr result) {
        return static_cast<bool>(results.emplace_back(readExpr(result, applied)));
      });
    }
    if (isRead) return true;
    results.resize(numBefore);
  }
  return static_cast<bool>(results.emplace_back(read(value)));
}

OrRefusal<AppliedMap> IndexReader::readBound(const AppliedMap& bound, bool isLower) {
  std::vector<AffineExpr> results;
  for (AffineExpr result : bound.map.results()) {
    bool isRead = result.kind() == NodeKind::Dim
                      ? readExtremum(bound.operands[result.position()], isLower, results)
                      : static_cast<bool>(results.emplace_back(readExpr(result, bound)));
    if (!isRead) return refusal();
  }
  return isLower ? pruneMax(maps_.build(results)) : pruneMin(maps_.build(results));
}

OrRefusal<AppliedMap> IndexReader::readSubscripts(ValueRange indices) {
  std::vector<AffineExpr> results;
  for (Value* index : indices) {
    exactOps_ =
        findExactInSubscript(index, user_, [](Value* value) { return isOutsideLoops(value); });
    if (!results.emplace_back(read(index))) return refusal();
  }
  return maps_.build(results);
}

bool IndexReader::readComparison(Value* condition, std::vector<AffineExpr>& results,
                                 AffineCondition& into) {
  Operation* op = condition->definingOp();
  if (opcodeOf(op) == Opcode::AndI && --valuesLeft_ >= 0)
    return readComparison(op->operand(0), results, into) &&
           readComparison(op->operand(1), results, into) && !into.isNegated;
  if (opcodeOf(op) != Opcode::CmpI) return false;
  using enum IntPredicate;
  IntPredicate predicate = intPredicate(*op);
  AffineExpr lhs = read(op->operand(0)), rhs = lhs ? read(op->operand(1)) : lhs;
  auto mayBeNegative = [&](Value* value) { return ranges_.of(value).least < 0; };
  if (!rhs || (predicate >= Ult && std::ranges::any_of(op->operands(), mayBeNegative)))
    return false;
  bool isLess = contains(Span<IntPredicate>{Slt, Sle, Ult, Ule}, predicate);
  bool isStrict = contains(Span<IntPredicate>{Slt, Sgt, Ult, Ugt}, predicate);
  results.push_back((isLess ? rhs - lhs : lhs - rhs) - (isStrict ? 1 : 0));
  into.equalities.push_back(predicate == Eq || predicate == Ne ? 1 : 0);
  into.isNegated |= predicate == Ne;
  return true;
}

OrRefusal<AffineCondition> IndexReader::readCondition(Value* condition) {
  AffineCondition result;
  std::vector<AffineExpr> results;
  if (!readComparison(condition, results, result))
    return obstacle_ ? refusal()
                     : unsupported(user_.loc(), "{} is not a conjunction of signed comparisons",
                                   condition->label());
  result.constraints = maps_.build(results);
  return result;
}

Refusal IndexReader::refusal() const {
  if (!obstacle_) return unsupported(user_.loc(), "it multiplies or divides by a loop variable");
  if (!obstacleWraps_)
    return unsupported(user_.loc(), "{} is not an affine function of loop variables and symbols",
                       obstacle_->label())
        .note(obstacle_->loc(), "it is defined here");
  return unknown(user_.loc(), "{} may wrap around, which an affine expression must not",
                 obstacle_->label())
      .note(obstacle_->loc(), "this `{}` has no `overflow<nsw>`", obstacle_->definingOp()->name());
}

}  // namespace minir
