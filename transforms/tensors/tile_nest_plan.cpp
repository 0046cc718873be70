// When a `linalg` op may be tiled. Tiles run one after another, so iterations change their order.
// That matters only between iterations that update the same element:
//
//   sum += a[i, j]      tile 2,0    rows 0 and 1, then 2 and 3: the same order
//                       tile 0,2    columns 0 and 1 of all rows come first: a float sum differs
#include <algorithm>
#include <utility>

#include "analysis/reduction.h"
#include "ir/dialects/linalg.h"
#include "transforms/support/commit.h"
#include "transforms/tensors/tile_nest.h"

namespace minir {
namespace {

/// Whether it is a sum of loops and constants, with no negative factor. A box of iterations then
/// reaches from the subscript of its first corner to that of its last.
bool isGrowingSum(AffineExpr subscript) {
  if (subscript.isConstant()) return subscript.value() >= 0;
  if (!subscript.isBinary()) return true;
  bool isLinear = subscript.kind() == NodeKind::Add ||
                  (subscript.kind() == NodeKind::Mul && subscript.rhs().isConstant());
  return isLinear && isGrowingSum(subscript.lhs()) && isGrowingSum(subscript.rhs());
}

class TileOrderCheck {
 public:
  TileOrderCheck(const StructuredNest& nest, Span<int64_t> sizes) : nest_(nest), sizes_(sizes) {}

  std::optional<Refusal> run(NestTilePlan& plan, MemoryModel& memory) const {
    if (auto softmax = nest_.op->as<SoftmaxOp>(); softmax && isSplit(softmax.dimension()))
      return illegal(loc_, "each element depends on all others along dimension {}",
                     softmax.dimension());
    if (plan.isForall) {
      if (auto refusal = checkTilesAreIndependent()) return refusal;
    } else if (!findReordering([](unsigned) { return true; })) {
      return std::nullopt;
    }
    if (auto refusal = nest_.checkOnlyOutputsCarry(memory)) return refusal;
    auto loops = findReordering([&](unsigned loop) { return !nest_.separatesOutputs(loop); });
    return loops ? checkMayRegroup(*loops, plan, memory) : std::nullopt;
  }

 private:
  struct LoopPair {
    unsigned outer, inner;
  };

  bool isSplit(unsigned loop) const {
    int64_t extent = nest_.staticExtent(loop);
    return sizes_[loop] > 0 && (extent == kDynamic || sizes_[loop] < extent);
  }

  /// Among the loops that count: one that is split, inside one of which a tile has several
  /// iterations. If there is none, the tiles keep the order of those loops.
  std::optional<LoopPair> findReordering(FunctionRef<bool(unsigned)> counts) const {
    std::optional<unsigned> wide;
    for (unsigned loop = 0; loop < nest_.numLoops(); ++loop) {
      if (!counts(loop) || nest_.staticExtent(loop) == 1) continue;
      if (wide && isSplit(loop)) return LoopPair{*wide, loop};
      if (!wide && sizes_[loop] != 1) wide = loop;
    }
    return std::nullopt;
  }

  bool isInEveryOutput(unsigned loop) const {
    auto isMentioned = [&](AffineExpr subscript) { return mentionsLoop(subscript, loop); };
    return std::ranges::all_of(
        Span<AffineMap>(nest_.maps).dropFront(nest_.numInputs),
        [&](AffineMap map) { return std::ranges::any_of(map.results(), isMentioned); });
  }

  std::optional<Refusal> checkTilesAreIndependent() const {
    for (unsigned loop = 0; loop < nest_.numLoops(); ++loop) {
      bool isSeparate = nest_.separatesOutputs(loop);
      if (sizes_[loop] == 0 || (isSeparate && nest_.iterators[loop] == IteratorType::Parallel))
        continue;
      if (nest_.iterators[loop] == IteratorType::Parallel && isInEveryOutput(loop))
        return unknown(loc_, "the slices that tiles along dimension {} write may overlap", loop);
      Refusal refusal =
          isSeparate || !isSplit(loop)
              ? unsupported(loc_, "dimension {} is a reduction, which never goes into a forall",
                            loop)
              : illegal(loc_,
                        "dimension {} is a reduction: its tiles would all write the same "
                        "elements at once",
                        loop);
      refusal.help =
          "give that dimension the size 0; it can then be tiled inside, without `forall`";
      return refusal;
    }
    return std::nullopt;
  }

  /// The updates of each element may be reordered if they form a reduction that allows it.
  std::optional<Refusal> checkMayRegroup(LoopPair loops, NestTilePlan& plan,
                                         MemoryModel& memory) const {
    std::string change = fmt::format(
        "splitting dimension {} inside dimension {} changes the order in which an element is "
        "updated",
        loops.inner, loops.outer);
    auto withHelp = [&](Refusal refusal) {
      refusal.help = fmt::format("give dimension {} the size 1, or dimension {} the size 0",
                                 loops.outer, loops.inner);
      return refusal;
    };
    ValueRange operands = nest_.op->operands();
    ValueRange carried = carriedValuesOf(*nest_.op);
    for (unsigned position = 0; position < carried.size(); ++position) {
      Value* output = operands[nest_.numInputs + position];
      if (nest_.isOnBuffers() && std::ranges::count(operands, output) > 1)
        return withHelp(unknown(loc_, "{}, and the body reads {} twice", change, output->label()));
      OrRefusal<Reduction> reduction = matchReduction(carried, position, &memory);
      if (!reduction || !reduction->kind)
        return withHelp(unknown(loc_, "{}, and the body is not a plain reduction", change));
      if (!reduction->mayReorder)
        return withHelp(illegal(loc_, "{}", change)
                            .note(reduction->combiners.front().op->loc(),
                                  "this rounds at each step, and lacks `fastmath<reassoc>`"));
      for (CombinerUse link : reduction->combiners) plan.regrouped.push_back(link.op);
    }
    return std::nullopt;
  }

  const StructuredNest& nest_;
  Span<int64_t> sizes_;
  Location loc_ = nest_.op->loc();
};

}  // namespace

Refusal refuseAsNotLinalg(Operation& op) {
  Refusal refusal = unsupported(op.loc(), "`{}` is not a linalg op", op.name());
  if (op.has(Trait::Elementwise)) refusal.help = "run --convert-elementwise-to-linalg first";
  return refusal;
}

std::optional<Refusal> checkHasSlices(const TiledOp& tiled) {
  const StructuredNest& nest = tiled.nest;
  Operation& op = *nest.op;
  for (Use& use : op.uses()) {
    for (AffineExpr subscript : nest.maps[use.index()].results()) {
      auto isMentioned = [&](unsigned loop) { return mentionsLoop(subscript, loop); };
      if (std::ranges::none_of(tiled.loops, isMentioned)) continue;
      if (!isGrowingSum(subscript))
        return unsupported(op.loc(), "{} has the subscript `{}`, so a tile of it is not a slice",
                           use.get()->label(), subscript);
      if (auto buffer = use.get()->type().as<MemRefType>(); buffer && !buffer.stridedLayout())
        return unsupported(op.loc(), "the layout of {} has no strides, so it has no subviews",
                           use.get()->label());
    }
  }
  if (auto refusal = nest.checkIndicesMayChange()) return refusal;
  return checkStaticSizesFit(op.loc(), op.operands(), nest.maps);
}

OrRefusal<NestTilePlan> planNestTiling(Operation& op, const NestTileOptions& options,
                                       PassContext& context) {
  std::optional<StructuredNest> nest = StructuredNest::of(op);
  if (!nest) return refuseAsNotLinalg(op);
  if (options.sizes.size() > nest->numLoops())
    return unsupported(op.loc(), "there are {} tile sizes, but `{}` has {}", options.sizes.size(),
                       op.name(), counted(nest->numLoops(), "loop"));
  std::vector<int64_t> sizes = options.sizes;
  sizes.resize(nest->numLoops());

  NestTilePlan plan{.isForall = options.isForall};
  for (unsigned loop = 0; loop < nest->numLoops(); ++loop) {
    if (sizes[loop] == 0) continue;
    if (plan.levels.empty() || !options.isForall) plan.levels.push_back({.ops = {{*nest, {}}}});
    plan.levels.back().sizes.push_back(sizes[loop]);
    plan.levels.back().ops.back().loops.push_back(loop);
  }
  if (plan.levels.empty()) return unprofitable(op.loc(), "every tile size is 0");
  for (const TileLevel& level : plan.levels)
    if (auto refusal = checkHasSlices(level.ops.back())) return *refusal;
  if (!context.force)
    if (auto refusal = TileOrderCheck(*nest, sizes).run(plan, context.memory())) return *refusal;
  if (!options.fusesProducers) return plan;

  plan.leftOutside = addProducers(plan.levels.front(), nullptr, context.memory());
  for (size_t depth = 1; depth < plan.levels.size(); ++depth) {
    OpSet outer;
    for (const TiledOp& tiled : plan.levels[depth - 1].ops) outer.insert(tiled.nest.op);
    addProducers(plan.levels[depth], &outer, context.memory());
  }
  return plan;
}

std::optional<Refusal> tileLinalgOp(Operation& op, const NestTileOptions& options,
                                    PassContext& context) {
  auto plan = tryPlan(context, [&] { return planNestTiling(op, options, context); });
  if (!plan) return plan.failure();
  Span<TiledOp> producers = Span<TiledOp>(plan->levels.front().ops).dropBack();
  if (options.fusesProducers && producers.empty() && plan->leftOutside.empty())
    plan->leftOutside.push_back(unprofitable(op.loc(), "no linalg op produces an operand of it"));
  for (const Refusal& refusal : plan->leftOutside)
    context.remarks.refused("fuse into the tiles", refusal);
  for (const TiledOp& producer : producers)
    context.remarks.done(producer.nest.op->loc(), "computed tile by tile");
  context.remarks.done(op.loc(), "tiled by {}", joined(options.sizes));
  commit(op, context, [&] { applyNestTiling(*plan); });
  return std::nullopt;
}

}  // namespace minir
