// Peeling an `scf.for`: its last, partial iteration gets a loop of its own, so that in the main
// loop a whole step always fits, and the minima that allowed for less are gone.
//
//   scf.for %i = %c0 to %n step %c4 {            scf.for %i = %c0 to %whole step %c4 { use(4) }
//     use(affine.min(4, %n - %i))          =>    scf.for %i_2 = %whole to %n step %c4 {
//   }                                              use(%n - %i_2)
//
// Or the first iteration does. Iterations keep their order, so it is always legal.
#include <vector>

#include "analysis/dependence/affine_system.h"
#include "analysis/loops/trip_count.h"
#include "ir/dialects/affine_compose.h"
#include "ir/walk.h"
#include "transforms/loops/bound_arithmetic.h"
#include "transforms/loops/remainder.h"
#include "transforms/loops/split.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/commit.h"
#include "transforms/support/map_results.h"

namespace minir {
namespace {

std::optional<Refusal> checkWorthPeeling(ForOp loop, bool front) {
  if (auto refusal = checkGivesNoSymbol(*loop)) return refusal;
  std::optional<uint64_t> trips = getConstantTripCount(loop);
  if (trips && *trips < 2 && (front || *trips == 0))
    return unprofitable(loop.loc(), "the loop runs {}", *trips == 0 ? "not at all" : "only once");
  if (front) return std::nullopt;
  std::optional<int64_t> step = constantInteger(loop.step());
  std::optional<int64_t> lower = constantInteger(loop.lower());
  std::optional<int64_t> upper = constantInteger(loop.upper());
  if (step == 1 || (trips && step && lower && upper &&
                    static_cast<uint64_t>(*lower) + *trips * static_cast<uint64_t>(*step) ==
                        static_cast<uint64_t>(*upper)))
    return unprofitable(loop.loc(), "the steps divide the range, so no iteration is partial");
  return std::nullopt;
}

/// Where the second loop starts. It lies between the bounds, so it cannot wrap around.
Value* computeCut(ForOp loop, bool front, ConstantPool& constants) {
  Builder builder = Builder::before(*loop);
  BoundArithmetic compute(builder, constants, OperandForOp::of(*loop));
  Value* end =
      compute.binary(loop.isUnsigned() ? Opcode::MaxUI : Opcode::MaxSI, loop.lower(), loop.upper());
  Value* length = compute.binary(Opcode::SubI, end, loop.lower());
  if (front) return compute.add(loop.lower(), compute.binary(Opcode::MinUI, length, loop.step()));
  return compute.binary(Opcode::SubI, end, compute.binary(Opcode::RemUI, length, loop.step()));
}

/// Replaces each `affine.min` in the loop of which one result is always the least, given whether a
/// whole step fits below `upper`.
void simplifyMinima(ForOp loop, Value* upper, bool stepFits) {
  if (!upper->type().isIndex() || loop.isUnsigned()) return;
  for (AffineMinOp minimum : collect<AffineMinOp>(*loop)) {
    AffineSystem system;
    LinearExpr left = system.exprOf(upper) - system.exprOf(loop.inductionVariable());
    LinearExpr step = system.exprOf(loop.step());
    system.set.addLessEqual(stepFits ? step : left, stepFits ? left : step);
    std::vector<LinearExpr> results = system.flatten(minimum.map(), minimum->operands());
    for (unsigned least = 0; least < results.size(); ++least) {
      auto isNoLess = [&](const LinearExpr& other) {
        return system.set.implies({other - results[least]});
      };
      if (!std::ranges::all_of(results, isNoLess)) continue;
      AppliedMap only = resultAlone(minimum.applied(), minimum.map().result(least));
      Rewriter rewriter = Builder::before(*minimum);
      rewriter.replace(*minimum, {createApply(rewriter, only)});
      break;
    }
  }
}

}  // namespace

void peelScfLoops(Operation& root, const PeelOptions& options, PassContext& context) {
  ConstantPool constants;
  std::vector<ForOp> loops = collect<ForOp>(root);
  std::optional<Refusal> pointless;
  bool hasPeeled = false;
  for (size_t next = 0; next < loops.size(); ++next) {
    ForOp loop = loops[next];
    if (std::optional<Refusal> refusal = checkWorthPeeling(loop, options.front)) {
      if (refusal->kind == RefusalKind::Unprofitable)
        pointless = refusal;
      else
        context.remarks.refused("peel", *refusal);
      continue;
    }
    hasPeeled = true;
    context.remarks.done(loop.loc(), "peeled the {} iteration", options.front ? "first" : "last");
    commit(*loop, context, [&] {
      Value *upper = loop.upper(), *cut = computeCut(loop, options.front, constants);
      ForOp rest = AnyForOp::of(*loop).appendCopy()->as<ForOp>();
      loop.setUpper(cut);
      rest.setLower(cut);
      if (!options.front) {
        simplifyMinima(loop, upper, /*stepFits=*/true);
        simplifyMinima(rest, upper, /*stepFits=*/false);
      }
      if (options.front || !options.skipPartial) append(loops, collect<ForOp>(rest.body()));
    });
  }
  if (!hasPeeled && pointless) context.remarks.refused("peel", *pointless);
}

}  // namespace minir
