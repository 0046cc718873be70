// `--affine-super-vectorize`: choosing the loops to vectorize.
//
//   affine.for %i
//     affine.for %j                      chosen: its lanes run along the rows of %B and %C
//       affine.for %k                    tried first, and refused: it adds to one element of %C
//         %C[%i, %j] += %A[%i, %k] * %B[%k, %j]
//
// Loops are tried from the inside out, and none around one that is chosen. A loop that would mostly
// gather and scatter is taken only if no loop around it does better.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/loops/loop_nest.h"
#include "analysis/loops/trip_count.h"
#include "ir/walk.h"
#include "transforms/loops/loop_transforms.h"
#include "transforms/loops/vectorize.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

class VectorLoopChoice {
 public:
  VectorLoopChoice(const SuperVectorizeOptions& options, PassContext& context)
      : options_(options), context_(context) {}

  /// A loop too short to fill a vector gets a mask.
  VectorizeOptions optionsFor(AffineForOp loop) const {
    int64_t lanes = options_.sizes.back();
    std::optional<uint64_t> trips = getConstantTripCount(loop);
    return {lanes, trips > 1U && trips < static_cast<uint64_t>(lanes)};
  }

  /// None of them is inside another. With `explains`, an innermost loop that is in none gets a
  /// remark.
  std::vector<AffineForOp> choose(AffineForOp outermost, bool explains) {
    std::vector<AffineForOp> chosen, secondBest;
    std::vector<std::pair<AffineForOp, Refusal>> refused;
    walkPostOrder(*outermost, [&](Operation& op) {
      auto loop = op.as<AffineForOp>();
      if (!loop || (!chosen.empty() && op.contains(chosen.back().op))) return;
      OrRefusal<bool> isGood = withoutRelying(context_, [&] { return judge(loop); });
      if (!isGood)
        refused.emplace_back(loop, std::move(isGood.failure()));
      else
        (*isGood ? chosen : secondBest).push_back(loop);
    });
    auto isTaken = [&](AffineForOp loop) {
      return std::ranges::any_of(chosen, [&](AffineForOp other) {
        return other->contains(loop.op) || loop->contains(other.op);
      });
    };
    for (AffineForOp loop : secondBest)
      if (!isTaken(loop)) chosen.push_back(loop);
    for (auto& [loop, refusal] : refused)
      if (explains && !isTaken(loop)) context_.remarks.refused("vectorize", refusal);
    return chosen;
  }

 private:
  /// Whether the loop, which can be vectorized, would mostly move whole vectors.
  OrRefusal<bool> judge(AffineForOp loop) const {
    OrRefusal<VectorizePlan> plan =
        tryPlan([&] { return planVectorize(loop, optionsFor(loop), context_); });
    if (!plan) return std::move(plan.failure());
    if (loop->numResults() > 0 && !options_.vectorizeReductions)
      return unsupported(
          loop.loc(),
          "the loop carries a reduction, which needs the option `vectorize-reductions`");
    if (!options_.fastestVarying)
      return plan->numContiguous >= plan->numScattered && !plan->options.isMasked;
    if (Operation* stray = findStrayAccess(*plan))
      return unprofitable(
                 loop.loc(),
                 "the lanes do not run along the dimension that `test-fastest-varying` names")
          .note(stray->loc(), "they do not in this access");
    return true;
  }

  Operation* findStrayAccess(const VectorizePlan& plan) const {
    Operation* stray = nullptr;
    walk(plan.loop.body(), [&](Operation& op) {
      std::optional<Subscripted> access = elementAccessOf(op);
      if (!access || stray || !plan.uniformity.differs(op)) return;
      int64_t rank = access->buffer->type().as<MemRefType>().rank();
      if (plan.dimOfLanes(op) != rank - 1 - *options_.fastestVarying) stray = &op;
    });
    return stray;
  }

  const SuperVectorizeOptions& options_;
  PassContext& context_;
};

/// Jams the loop that is `distance` levels around each one that will be vectorized.
void jamAroundVectorLoops(Operation& root, VectorLoopChoice& choice, size_t distance,
                          int64_t factor, PassContext& context) {
  OpSet wanted;
  for (AffineForOp outermost : gatherOutermostLoops(root)) {
    for (AffineForOp loop : choice.choose(outermost, /*explains=*/false)) {
      Operation* around = loop.op;
      for (size_t level = 0; around && level < distance; ++level)
        around = around->enclosing<AffineForOp>();
      if (around && root.contains(around)) wanted.insert(around);
    }
  }
  std::vector<AffineForOp> innerFirst;
  walkPostOrder(root, [&](Operation& op) {
    if (wanted.contains(&op)) innerFirst.push_back(op.as<AffineForOp>());
  });
  for (AffineForOp loop : innerFirst)
    if (std::optional<Refusal> refusal = loopUnrollJamUpToFactor(loop, factor, context))
      context.remarks.refused("jam", *refusal);
}

}  // namespace

void vectorizeLoops(Operation& root, const SuperVectorizeOptions& options, PassContext& context) {
  VectorLoopChoice choice(options, context);
  for (size_t distance = 1; distance < options.sizes.size(); ++distance)
    jamAroundVectorLoops(root, choice, distance, options.sizes[options.sizes.size() - 1 - distance],
                         context);
  ConstantPool constants;
  for (AffineForOp outermost : gatherOutermostLoops(root))
    for (AffineForOp loop : choice.choose(outermost, /*explains=*/true))
      if (std::optional<Refusal> refusal =
              vectorizeLoop(loop, choice.optionsFor(loop), constants, context))
        context.remarks.refused("vectorize", *refusal);
}

}  // namespace minir
