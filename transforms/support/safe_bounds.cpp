#include "transforms/support/safe_bounds.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/loops/index_range.h"
#include "analysis/loops/loop_nest.h"
#include "ir/checked.h"
#include "ir/containers/hash_map.h"
#include "ir/containers/id_map.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/arith.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "transforms/support/control_maps.h"
#include "transforms/support/old_version.h"

namespace minir {
namespace {

/// Whether the op does the same for all values of `symbol` on one far side: each result that uses
/// it is then beyond all that it is compared with.
bool ignoresHowFar(Operation& op, Span<AppliedMap> maps, Value* symbol, IndexRange side) {
  IndexRanges actual(op), supposed;
  IndexRange possible = actual.of(symbol);
  if (side.most < 0 ? possible.least >= side.most : possible.most <= side.least) return true;
  supposed.assume(symbol, side);
  const LoopLike* loop = op.as<LoopLike>();
  for (size_t index = 0; index < maps.size(); ++index) {
    IndexRange compared =
        loop ? actual.of(loop->inductionVariables(op)[index / 2]) : IndexRange{0, 0};
    for (AffineExpr result : maps[index].map.results()) {
      if (!exprUses(result, maps[index], symbol)) continue;
      IndexRange range = supposed.of(result, maps[index]);
      if (range.least <= compared.most && range.most >= compared.least) return false;
    }
  }
  return true;
}

/// Which operands of the bounds and conditions in a nest may be far from 0, and whether clamping
/// them would change what it runs. It is taken before the nest is rewritten.
struct FarSurvey {
  explicit FarSurvey(Operation& nest, Operation* early = nullptr) {
    IndexRanges ranges(nest);
    ranges.assumeEnds(nest);
    walk(nest, [&](Operation& op) {
      std::vector<AppliedMap> maps = controlMapsOf(op);
      for (const AppliedMap& map : maps) {
        for (Value* operand : map.operands) {
          IndexRange range = ranges.of(operand);
          bool isOutside = !nest.encloses(operand);
          if (isOutside && seen.insert(operand)) operands.emplace_back(operand, range);
          if (!range.mayBeFar()) continue;
          hasFarOperand = true;
          // The variable of a loop in the nest is far only if a symbol in its bounds is.
          if (!isOutside && isAffineInductionVariable(operand)) continue;
          canClamp = canClamp && isValidSymbol(operand, affineScope(op)) &&
                     ignoresHowFar(op, maps, operand, {INT64_MIN, -kFarIndex}) &&
                     ignoresHowFar(op, maps, operand, {kFarIndex, INT64_MAX});
        }
        if (early && early->contains(&op)) continue;
        for (AffineExpr result : map.map.results())
          if (result.isBinary() && !isOld(result, map))
            oldResults[result].push_back(outsideOperandsOf(result, map));
      }
    });
  }
  FarSurvey() = default;

  /// The operand for each variable in `result`, or null if it is not one from outside the nest.
  std::vector<Value*> outsideOperandsOf(AffineExpr result, const AppliedMap& map) const {
    std::vector<Value*> found;
    forEachVariable(result, [&](AffineExpr variable) {
      bool isSymbol = variable.kind() == NodeKind::Symbol;
      Value* operand = map.operands[variable.position() + (isSymbol ? map.map.numDims() : 0)];
      found.push_back(seen.contains(operand) ? operand : nullptr);
    });
    return found;
  }

  /// Whether an old map had this result. If it overflows, it did so in the old program too.
  bool isOld(AffineExpr result, const AppliedMap& map) const {
    const auto* uses = oldResults.find(result);
    return uses && contains(*uses, outsideOperandsOf(result, map));
  }

  std::vector<Value*> farOperands() const {
    std::vector<Value*> far;
    for (auto [operand, range] : operands)
      if (range.mayBeFar()) far.push_back(operand);
    return far;
  }

  /// The operands that are defined outside, with their ranges.
  std::vector<std::pair<Value*, IndexRange>> operands;
  ValueSet seen;
  /// The results of the old maps, each with the lists of operands that it was applied to.
  HashMap<AffineExpr, std::vector<std::vector<Value*>>> oldResults;
  bool hasFarOperand = false;
  bool canClamp = true;
};

/// The ops that stand where a nest stood.
std::vector<Operation*> opsBetween(Block& block, Operation* before, Operation* after) {
  std::vector<Operation*> ops;
  for (Operation* op = before ? before->next() : block.front(); op != after; op = op->next())
    ops.push_back(op);
  return ops;
}

/// The operands of the new results that may overflow, with the sides on which they may be far.
std::vector<std::pair<Value*, IndexRange>> findOverflowingOperands(Span<Operation*> ops,
                                                                   const FarSurvey& survey) {
  std::vector<std::pair<Value*, IndexRange>> found;
  auto visit = [&](Operation& op) {
    std::optional<IndexRanges> ranges;
    for (const AppliedMap& map : controlMapsOf(op))
      for (AffineExpr result : map.map.results()) {
        if (!result.isBinary()) continue;
        // The test `%n - 1 >= 0` in front of a nest may look like a bound deep inside it.
        bool mayStandInFront =
            op.is<AffineIfOp>() && !contains(survey.outsideOperandsOf(result, map), nullptr);
        if (!mayStandInFront && survey.isOld(result, map)) continue;
        if (!ranges) {
          ranges.emplace(op).assumeEnds(op);
          for (auto [operand, range] : survey.operands) ranges->assume(operand, range);
        }
        if (!ranges->of(result, map).mayOverflow) continue;
        for (Value* operand : map.operands) {
          IndexRange range = ranges->of(operand);
          if (!range.mayBeFar() || !exprUses(result, map, operand)) continue;
          auto known = std::ranges::find(found, operand, &std::pair<Value*, IndexRange>::first);
          if (known == found.end())
            found.emplace_back(operand, range);
          else
            known->second = {std::min(known->second.least, range.least),
                             std::max(known->second.most, range.most)};
        }
      }
  };
  for (Operation* op : ops) walk(*op, visit);
  return found;
}

// All bounds get the clamped symbol, so that they still agree with each other.
void clampInControlMaps(Span<Operation*> ops, const FarSurvey& survey) {
  for (const auto& overflowing : findOverflowingOperands(ops, survey)) {
    Value *symbol = overflowing.first, *near = nullptr;
    if (!isValidSymbol(symbol, affineScope(*ops.front()))) continue;
    for (Operation* top : ops)
      walk(*top, [&](Operation& op) {
        std::vector<AppliedMap> maps = controlMapsOf(op);
        auto usesSymbol = [&](const AppliedMap& map) { return contains(map.operands, symbol); };
        if (std::ranges::none_of(maps, usesSymbol)) return;
        if (!near)
          near = createClamp(
              top->encloses(symbol) ? Builder::after(*symbol->definingOp()) : Builder::before(*top),
              symbol, overflowing.second);
        for (AppliedMap& map : maps) std::ranges::replace(map.operands, symbol, near);
        setControlMaps(op, maps);
      });
  }
}

void rewriteWithOldVersion(Operation& nest, const FarSurvey& survey, FunctionRef<void()> rewrite,
                           CallGraph& calls) {
  AffineIfOp choice = keepOldVersion(nest);
  rewrite();
  Block& block = choice.thenBlock();
  if (!findOverflowingOperands(opsBetween(block, nullptr, nullptr), survey).empty())
    return requireNearOperands(choice, survey.farOperands(), calls.unsetValues());
  Rewriter rewriter = Builder::before(*choice);
  rewriter.replace(*choice, rewriter.inlineBlock(block, {}));
}

void dropFarLimitsOf(AffineForOp loop) {
  if (loop.lowerMap().numResults() + loop.upperMap().numResults() == 2) return;
  AppliedMap lower = loop.lowerBound(), upper = loop.upperBound();
  dropFarLimits(lower, upper, loop.step());
  loop.setLowerBound(lower);
  loop.setUpperBound(upper);
}

/// The outermost loop of the perfect nest that `loop` is in, but none that defines `operands`.
Operation& topOfPerfectNest(Operation& loop, ValueRange operands = {}) {
  Operation* top = &loop;
  auto definesOperand = [&](Operation& outer) {
    return std::ranges::any_of(operands, [&](Value* value) { return outer.encloses(value); });
  };
  while (top->is<AffineForOp>() && isWholeBodyOf(*top, *top->parentOp()) &&
         !definesOperand(*top->parentOp()))
    top = top->parentOp();
  return *top;
}

}  // namespace

void dropFarLimits(AppliedMap& lower, AppliedMap& upper, int64_t step) {
  // `sign` is 1 for the upper bound. The loop would have to run too long to get to the limit.
  auto dropFrom = [&](AppliedMap& bound, const AppliedMap& other, int64_t sign) {
    if (bound.map.numResults() == 1) return;
    AppliedMap folded = canonicalizeMapAndOperands(bound);
    auto isUnreached = [&](AffineExpr result) {
      IndexRange range = IndexRanges().of(result, folded);
      int64_t nearest = sign > 0 ? range.least : range.most;
      if (nearest == (sign > 0 ? INT64_MAX : INT64_MIN)) return true;
      if (nearest / kFarIndex * sign < 1) return false;
      // Another result always wins.
      if (sign > 0 ? IndexRanges().ofMin(bound).most < kFarIndex
                   : IndexRanges().ofMax(bound).least > -kFarIndex)
        return true;
      IndexRange start = sign > 0 ? IndexRanges().ofMax(other) : IndexRanges().ofMin(other);
      return start.isWithin(kFarIndex / 2) && step <= kFarIndex / 2 / kMostTrips;
    };
    std::vector<AffineExpr> kept = toVector(folded.map.results());
    if (std::erase_if(kept, isUnreached) > 0 && !kept.empty())
      bound = {folded.map.withResults(kept), folded.operands};
  };
  dropFrom(upper, lower, 1);
  dropFrom(lower, upper, -1);
}

Value* createClamp(Builder builder, Value* symbol, IndexRange range) {
  Value* near = symbol;
  MapBuilder maps(builder.context());
  if (range.least < -kFarIndex)
    near = createMax(builder, maps.build({maps.symbol(near), maps.constant(-kFarIndex)}));
  if (range.most > kFarIndex)
    near = createMin(builder, maps.build({maps.symbol(near), maps.constant(kFarIndex)}));
  near->deriveName(symbol, "near");
  return near;
}

bool canClampBounds(Operation& nest) { return FarSurvey(nest).canClamp; }

void clampFarSymbols(Operation& nest) { clampInControlMaps({&nest}, FarSurvey()); }

void keepBoundsInRange(Operation& loop, FunctionRef<void()> rewrite, CallGraph* calls,
                       Operation* early) {
  for (AffineForOp each : collect<AffineForOp>(loop)) dropFarLimitsOf(each);
  Operation& nest = topOfPerfectNest(loop);
  FarSurvey survey(nest, early);
  if (!survey.hasFarOperand) return rewrite();
  if (!survey.canClamp && !survey.farOperands().empty()) {
    CallGraph own;
    return rewriteWithOldVersion(nest, survey, rewrite, calls ? *calls : own);
  }
  Block& block = *nest.block();
  Operation *before = nest.previous(), *after = nest.next();
  rewrite();
  if (survey.canClamp) clampInControlMaps(opsBetween(block, before, after), survey);
}

bool mayTripCountOverflow(AffineForOp loop) {
  if (loop.hasConstantBounds()) return false;
  MapBuilder maps(loop->context());
  std::vector<AffineExpr> lowers = maps.addComposed(loop.lowerBound()), computed;
  for (AffineExpr upper : maps.addComposed(loop.upperBound()))
    for (AffineExpr lower : lowers) {
      computed.push_back(ceilDiv(upper - lower, loop.step()));
      if (loop.step() > 1) computed.push_back(lower + computed.back() * loop.step());
      // With a step of 1 that sum cancels. The end of a whole number of groups does not, and its
      // terms are added in an order of their own.
      else if (!lower.isConstant())
        computed.push_back(lower + floorDiv(computed.back(), 2) * 2);
    }
  IndexRanges ranges(*loop);
  ranges.assumeEnds(*loop);
  return ranges.mayOverflow(maps.build(computed));
}

bool settleUpperBound(AffineForOp loop, Operation& place) {
  AppliedMap lower = composeAffineMapAndOperands(loop.lowerBound());
  AppliedMap upper = composeAffineMapAndOperands(loop.upperBound());
  for (const AppliedMap* bound : {&lower, &upper})
    for (Value* operand : bound->operands)
      if (place.encloses(operand) || !isValidSymbol(operand, affineScope(place))) return false;
  if (lower.map.singleConstant() && upper.map.singleConstant()) {
    loop.setLowerBound(lower);
    loop.setUpperBound(upper);
    return true;
  }
  Builder builder = Builder::before(place);
  MapBuilder maps(builder.context());
  upper = pruneMin(upper);
  std::vector<AffineExpr> candidates = upper.map.numResults() == 1
                                           ? maps.add(upper)
                                           : std::vector{maps.symbol(createMin(builder, upper))};
  lower = pruneMax(lower);
  if (lower.map.numResults() > 1) lower = AppliedMap::ofSymbol(createMax(builder, lower));
  AffineExpr start = maps.add(lower).front();
  // The smallest index does not cancel as a constant in a map, but does as a symbol. No map looks
  // into an `affine.min`.
  if (!simplifyAffineExpr(start + 1 - start).isConstant()) {
    Value* opaque = AffineMinOp::create(builder, lower)->result();
    opaque->deriveName(loop.inductionVariable(), "start");
    lower = AppliedMap::ofSymbol(opaque);
    start = maps.symbol(opaque);
  }
  candidates.push_back(start);
  Value* end = createMax(builder, maps.build(candidates));
  loop.setLowerBound(lower);
  if (IndexRanges(place).ofMax(lower).least > INT64_MIN) {
    if (!end->name() && !end->isBlockArgument()) end->deriveName(loop.inductionVariable(), "end");
    loop.setUpperBound(AppliedMap::ofSymbol(end));
    return true;
  }
  // A map subtracts by adding the negation, which the smallest index does not have.
  Value* length = createBinary(builder, Opcode::SubI, end, createApply(builder, lower));
  length->deriveName(loop.inductionVariable(), "length");
  loop.setUpperBound(maps.build({start + maps.symbol(length)}));
  return true;
}

void keepTripCountInRange(AffineForOp loop, FunctionRef<void()> rewrite) {
  dropFarLimitsOf(loop);
  if (!mayTripCountOverflow(loop) ||
      settleUpperBound(loop,
                       topOfPerfectNest(*loop, loop->operands().dropBack(loop->numResults()))))
    return rewrite();
  keepBoundsInRange(*loop, rewrite);
}

}  // namespace minir
