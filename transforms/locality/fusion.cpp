#include "transforms/locality/fusion.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/dependence/conflict_search.h"
#include "analysis/loops/loop_nest.h"
#include "analysis/loops/trip_count.h"
#include "transforms/locality/copy_nest.h"
#include "transforms/locality/fusion_cost.h"
#include "transforms/locality/fusion_interchange.h"
#include "transforms/locality/fusion_order.h"
#include "transforms/locality/private_buffer.h"
#include "transforms/locality/safe_slice.h"
#include "transforms/locality/shifted_fusion.h"
#include "transforms/loops/unroll.h"
#include "transforms/support/commit.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

/// The affine loops around `op`, from `nest` inward, as far as nothing else comes between.
std::vector<AffineForOp> affineLoopsDownTo(Operation& op, AffineForOp nest) {
  std::vector<AffineForOp> loops;
  for (Operation* inner = &op; inner != nest.op; inner = inner->parentOp())
    if (auto loop = inner->parentOp()->as<AffineForOp>())
      loops.push_back(loop);
    else
      loops.clear();
  std::ranges::reverse(loops);
  return loops;
}

/// The operands of the slice's bounds that no loop at or around their place has looked at so far.
std::vector<Value*> findEarlyOperands(const ComputationSlice& slice) {
  std::vector<Value*> early;
  for (size_t depth = 0; const auto& [loop, lower, upper] : slice.loops()) {
    ++depth;
    for (const AppliedMap* bound : {&lower, &upper})
      for (Value* operand : bound->operands) {
        if (isAffineInductionVariable(operand) || contains(loop->operands(), operand)) continue;
        Domain lookedAt = Domain::around(*slice.hosts().back().body().front());
        for (const ComputationSlice::Loop& outer : slice.loops().takeFront(depth))
          lookedAt.enter(outer.loop->region());
        if (!lookedAt.system.variableOf(operand)) early.push_back(operand);
      }
  }
  return early;
}

/// Whether the source is a nest of tiles, and makes a very deep nest with the hosts. A slice that
/// cuts its tiles to pieces is then not worth having, and slow to find.
bool isDeepInTiles(AffineForOp source, Span<AffineForOp> hosts) {
  constexpr size_t kMostLoopsOfPlainSlice = 10;
  return source.step() > 1 &&
         getSliceableLoops(source).size() + hosts.size() > kMostLoopsOfPlainSlice;
}

/// Deep in tiles, that is only as far as the tiles of the two nests match.
size_t deepestWorthTrying(AffineForOp source, Span<AffineForOp> hosts) {
  if (!isDeepInTiles(source, hosts)) return hosts.size();
  std::vector<AffineForOp> loops = getSliceableLoops(source);
  auto unlike = std::ranges::mismatch(hosts, loops, {}, &AffineForOp::step, &AffineForOp::step);
  return std::max<size_t>(unlike.in1 - hosts.begin(), 1);
}

class FusionPlanner {
 public:
  FusionPlanner(AffineForOp source, const FusionTarget& target, const FusionOptions& options,
                PassContext& context, const Budget& budget)
      : source_(source),
        target_(target),
        options_(options),
        memory_(context.memory()),
        force_(context.force),
        dependences_(memory_, *source),
        budget_(budget),
        consumed_(target.accessesMeeting(dependences_.accesses())) {
    dependences_.budget = budget;
    budget.spend((dependences_.accesses().size() + consumed_.size()) * kWorkOfRelation);
  }

  std::optional<OrRefusal<FusionPlan>> plan() {
    auto isTooDeep = [](const Access& access) { return access.domain.isTruncated; };
    if (std::ranges::any_of(dependences_.accesses(), isTooDeep) ||
        std::ranges::any_of(consumed_, isTooDeep))
      return unknown(source_.loc(), "loops are nested more than {} deep", Domain::kDeepestNest);
    linkAccesses();
    if (budget_.isSpent()) return unknown(source_.loc(), "{}", Budget::kReason);
    if (!isWanted()) return std::nullopt;
    if (source_->numResults() > 0)
      return unsupported(source_.loc(), "the outermost loop of the first nest carries values");
    std::vector<AffineForOp> hosts = findHosts();
    unsigned deepest =
        options_.depth.value_or(force_ && !isPass() ? 1 : deepestWorthTrying(source_, hosts));
    if (deepest < 1 || deepest > hosts.size())
      return unsupported(target_.loop.loc(),
                         "the depth is {}, but the slice can go {} deep at most", deepest,
                         counted(hosts.size(), "loop"));
    std::vector<std::string> rejections;
    for (hosts.resize(deepest);; hosts.pop_back()) {
      OrRefusal<FusionPlan> plan = planAt(hosts);
      if (plan && belongsBeforeLastHost(*plan))
        plan = unprofitable(
            source_.loc(),
            "all iterations of that loop need the same slice, which belongs before it");
      if (budget_.isSpent()) return unknown(source_.loc(), "{}", Budget::kReason);
      if (plan) plan->rejections = rejections;
      if (plan || options_.depth || hosts.size() == 1) return plan;
      rejections.push_back(fmt::format("not at depth {}: {}", hosts.size(), plan.failure().reason));
    }
  }

  Span<AccessLink> flows() const { return flows_; }

 private:
  /// Whether the innermost host reads the same elements from the source in each of its iterations.
  /// With the slice inside it, a loop that was parallel would carry a dependence.
  bool belongsBeforeLastHost(const FusionPlan& plan) const {
    size_t depth = plan.slice.hosts().size() - 1;
    if (depth == 0 || options_.depth || (isPass() && !options_.computeTolerance)) return false;
    auto isRepeated = [&](AccessLink link) { return !variesWithLoop(*link.target, depth); };
    return !flows_.empty() && std::ranges::all_of(flows_, isRepeated) &&
           getConstantTripCount(plan.slice.hosts().back()) != 1U;
  }

  bool isPass() const { return options_.mode != FusionMode::Any; }
  bool isWanted() const {
    if (!flows_.empty()) return options_.mode != FusionMode::Sibling;
    return !isPass() || (options_.mode != FusionMode::Producer && !sharedReads_.empty());
  }

  void linkAccesses() {
    for (const Access& source : dependences_.accesses()) {
      for (const Access& target : consumed_) {
        if (budget_.isSpent()) return;
        if (!mayMeet(memory_, source, target, budget_)) continue;
        budget_.spend(kWorkOfRelation);
        if (AccessRelation(source, target).system.sample(budget_).exists == Answer::No) continue;
        // Siblings line up along one buffer: two may well be walked in different orders.
        if (target.isWrite)
          overwrites_.push_back({&source, &target});
        else if (source.isWrite)
          flows_.push_back({&source, &target});
        else if (source.hasSameBase(target) &&
                 (sharedReads_.empty() || sharedReads_.front().source->hasSameBase(source)))
          sharedReads_.push_back({&source, &target});
      }
    }
    if (!flows_.empty()) sharedReads_.clear();
  }

  /// The loops of the destination that are around every access that has to do with the source.
  std::vector<AffineForOp> findHosts() const {
    std::vector<AffineForOp> hosts;
    for (const std::vector<AccessLink>* links : {&flows_, &overwrites_, &sharedReads_}) {
      for (AccessLink link : *links) {
        std::vector<AffineForOp> around = affineLoopsDownTo(*link.target->op, target_.loop);
        if (hosts.empty()) hosts = around;
        hosts.erase(std::ranges::mismatch(hosts, around).in1, hosts.end());
      }
    }
    if (hosts.empty()) hosts = getPerfectlyNestedLoops(target_.loop);
    // The hosts and the slice's loops make up one domain.
    size_t room = Domain::kDeepestNest -
                  std::min<size_t>(getSliceableLoops(source_).size(), Domain::kDeepestNest);
    hosts.resize(std::min(hosts.size(), room));
    return hosts;
  }

  /// Tries the slice that is needed and the one in step, which does not overlap for a stencil that
  /// only looks back. For loops with steps, such as tiles, it also has the plainer bounds.
  OrRefusal<FusionPlan> planAt(Span<AffineForOp> hosts) {
    auto planInStep = [&] {
      return planSlice(ComputationSlice::inStep(source_, hosts, budget_), false);
    };
    Span<AccessLink> links = flows_.empty() ? sharedReads_ : flows_;
    if (links.empty()) return planInStep();
    bool hasSteps = source_.step() > 1;
    bool staysInStep = !options_.depth && hosts.size() > 2 && isDeepInTiles(source_, hosts);
    if (hasSteps)
      if (OrRefusal<FusionPlan> inStep = planInStep(); inStep || staysInStep) return inStep;
    OrRefusal<FusionPlan> needed =
        planSlice(ComputationSlice::needed(source_, hosts, links, budget_), !flows_.empty());
    if (!needed && !hasSteps)
      if (OrRefusal<FusionPlan> inStep = planInStep()) return inStep;
    return needed;
  }

  /// With `feedsEachRead`, a slice is known to hold all that its iteration reads from the source.
  OrRefusal<FusionPlan> planSlice(ComputationSlice slice, bool feedsEachRead) {
    bool isComplete = slice.isComplete();
    FusionPlan plan{.slice = std::move(slice), .isProducer = !flows_.empty()};
    plan.isReordering = isComplete && !plan.slice.mayRepeat();
    if (!plan.isReordering && !feedsEachRead)
      return unsupported(source_.loc(), "the iterations of the two nests do not pair up");
    plan.keepsSource = !isComplete && !writesOnlyTemporaries();
    if (!force_)
      if (std::optional<Refusal> refusal = checkLegal(plan, feedsEachRead)) return *refusal;

    if (!force_)
      if (auto refusal = checkSliceBoundsFit(plan.slice, flows_.empty() ? sharedReads_ : flows_))
        return *refusal;

    plan.sourceWork = workOfNest(source_);
    plan.destinationWork = target_.work;
    plan.sliceWork = plan.isReordering ? plan.sourceWork : workOfSlices(plan.slice);
    if (std::optional<Refusal> refusal = checkTolerance(plan)) return *refusal;
    planPrivateBuffers(plan);
    plan.newWork = {source_.loc(), findEarlyOperands(plan.slice)};
    // Without a private buffer the next round would also find the same pair again.
    if (plan.keepsSource && plan.privateBuffers.empty() && isPass())
      return unprofitable(source_.loc(), "the first nest has to stay, and no buffer would shrink");
    return plan;
  }

  /// Whether the iterations that the destination does not need have no effect that lasts. A buffer
  /// from an outer block could pass their results on to the next time round.
  bool writesOnlyTemporaries() const {
    return std::ranges::all_of(dependences_.accesses(), [&](const Access& access) {
      return !access.isWrite || (isTemporaryOf(access.base, *source_, *target_.loop) &&
                                 access.base->parentBlock() == source_->block());
    });
  }

  std::optional<Refusal> checkLegal(FusionPlan& plan, bool feedsEachRead) const {
    if (!plan.isReordering)
      if (std::optional<Refusal> refusal = checkRepeatable(source_, dependences_)) return refusal;
    std::optional<Conflict> conflict = findReversedLink(plan.slice, overwrites_);
    if (!conflict && !feedsEachRead) conflict = findReversedLink(plan.slice, flows_);
    if (!conflict && plan.isReordering)
      conflict = dependences_.findReversedInMemory(
          [&](Operation&, Domain& domain) { return plan.slice.addHosts(domain); });
    if (conflict) return conflict->toRefusal(source_.loc(), "fused iteration");

    if (plan.keepsSource)
      return checkNotOverwritten(memory_, *source_, dependences_, *target_.loop);
    auto followers = findFollowers(memory_, *source_, dependences_, target_);
    if (!followers) return followers.failure();
    plan.followers = std::move(*followers);
    return std::nullopt;
  }

  std::optional<Conflict> findReversedLink(const ComputationSlice& slice,
                                           Span<AccessLink> links) const {
    ConflictSearch search(Conflict::Finding::IsReversed, {}, budget_);
    for (AccessLink link : links) {
      if (!search.goesOn()) break;
      Access source = *link.source;
      std::vector<LinearExpr> sourceTime = slice.addHosts(source.domain), targetTime;
      for (unsigned depth = 0; depth < sourceTime.size(); ++depth)
        targetTime.push_back(link.target->domain.loopVariable(depth));
      search.testReversal(AccessRelation(source, *link.target), sourceTime, targetTime);
    }
    return search.take();
  }

  std::optional<Refusal> checkTolerance(const FusionPlan& plan) const {
    if (force_ || !options_.computeTolerance || plan.addedWork() <= *options_.computeTolerance)
      return std::nullopt;
    if (std::isnan(plan.addedWork()))
      return unprofitable(source_.loc(),
                          "work would be repeated, and the trip counts do not say how much");
    return unprofitable(source_.loc(), "it would add {:.1f}% to the work; the tolerance is {:.1f}%",
                        plan.addedWork() * 100, *options_.computeTolerance * 100);
  }

  void planPrivateBuffers(FusionPlan& plan) const {
    ValueSet seen;
    for (AccessLink flow : flows_) {
      Value* buffer = flow.source->memref;
      if (!buffer || !seen.insert(buffer)) continue;
      auto touching = [&](Span<Access> accesses) {
        std::vector<const Access*> found;
        for (const Access& access : accesses)
          if (mayShareBuffer(memory_, flow.source->buffers, access.buffers))
            found.push_back(&access);
        return found;
      };
      std::vector<const Access*> produced = touching(dependences_.accesses());
      std::vector<const Access*> consumed = touching(consumed_);
      auto readsOldValue = [&](const Access* access) {
        return !access->isWrite && !followsOwnStore(*access, dependences_);
      };
      // A source that stays has already written what others will look for.
      bool isSpare = plan.keepsSource && std::ranges::none_of(consumed, &Access::isWrite);
      if ((!isSpare && !isTemporaryOf(buffer, *source_, *target_.loop)) ||
          source_->encloses(buffer) || std::ranges::any_of(produced, readsOldValue))
        continue;
      if (auto shrunk = planPrivateBuffer(buffer, plan.slice, produced, consumed, budget_)) {
        shrunk->type = inFastMemoryIfSmall(shrunk->type);
        plan.privateBuffers.push_back(std::move(*shrunk));
      }
    }
  }

  MemRefType inFastMemoryIfSmall(MemRefType type) const {
    std::optional<int64_t> elementBytes = sizeInBytes(type.elementType());
    if (!options_.fastMemorySpace || !elementBytes ||
        (CheckedInt(*elementBytes) * *type.numElements()).orMax() > options_.fastBufferBytes)
      return type;
    return MemRefType::get(type.shape(), type.elementType(), {},
                           memorySpaceAttr(source_->context(), *options_.fastMemorySpace));
  }

  AffineForOp source_;
  const FusionTarget& target_;
  const FusionOptions& options_;
  MemoryModel& memory_;
  bool force_;
  Dependences dependences_;
  /// For all questions of this plan.
  const Budget& budget_;
  /// The accesses of the destination to the buffers of the source.
  std::vector<Access> consumed_;
  /// By what the destination does: it reads what was written, writes, or reads what was read.
  std::vector<AccessLink> flows_, overwrites_, sharedReads_;
};

/// Puts the source, or a copy of it, at the start of the innermost host, with the slice's bounds.
void insertSlice(const FusionPlan& plan, ConstantPool& constants) {
  auto hasSymbols = [](const ComputationSlice::Loop& loop) {
    return loop.lower.map.numSymbols() + loop.upper.map.numSymbols() > 0;
  };
  bool mayNeedClamps = std::ranges::any_of(plan.slice.loops(), hasSymbols);
  bool canClamp = mayNeedClamps && canClampSlice(plan.slice);
  Builder builder = Builder::atStart(plan.slice.hosts().back().body());
  CloneMap copies;
  if (plan.keepsSource)
    builder.clone(*plan.slice.source(), copies);
  else
    builder.insert(plan.slice.source().op);
  std::vector<AffineForOp> loops;
  for (const auto& [original, lower, upper] : plan.slice.loops()) {
    loops.push_back(AffineForOp::ofInductionVariable(copies.lookup(original.inductionVariable())));
    loops.back().setLowerBound({lower.map, copies.lookup(lower.operands)});
    loops.back().setUpperBound({upper.map, copies.lookup(upper.operands)});
  }
  if (canClamp || (mayNeedClamps && canClampBounds(*loops.front())))
    clampFarSymbols(*loops.front());
  for (AffineForOp loop : loops) dissolveShortLoop(*loop, constants);
}

}  // namespace

std::optional<OrRefusal<FusionPlan>> planFusion(AffineForOp source, const FusionTarget& target,
                                                const FusionOptions& options, PassContext& context,
                                                const Budget& budget) {
  if (source->block() != target.loop->block() || !source->isBefore(target.loop.op))
    return unsupported(source.loc(), "the first loop does not come before the second in one block");
  bool isWanted = true;
  OrRefusal<FusionPlan> plan = tryPlan(context, [&]() -> OrRefusal<FusionPlan> {
    FusionPlanner planner(source, target, options, context, budget);
    std::optional<OrRefusal<FusionPlan>> found = planner.plan();
    isWanted = found.has_value();
    if (!found) return Refusal();
    if (found->ok() || context.force || budget.isSpent()) return std::move(*found);
    std::vector<int64_t> positions =
        chooseInterchange(target.loop, planner.flows(), context, budget);
    if (positions.empty()) return std::move(*found);
    // A slice is in terms of the loops around it, so they have to stand in their new order.
    applyInterchange(target.loop, positions);
    OrRefusal<FusionPlan> interchanged = tryPlan([&] {
      return FusionPlanner(source, target, options, context, budget).plan().value_or(Refusal());
    });
    applyInterchange(target.loop, positions, /*isUndone=*/true);
    if (!interchanged) return std::move(*found);
    interchanged->interchange = std::move(positions);
    return interchanged;
  });
  return isWanted ? std::optional(std::move(plan)) : std::nullopt;
}

void applyFusion(const FusionPlan& plan, FusionTarget& target, ConstantPool& constants) {
  if (!plan.interchange.empty()) applyInterchange(target.loop, plan.interchange);
  Operation* last = target.loop.op;
  for (Operation* follower : plan.followers) follower->moveAfter(std::exchange(last, follower));
  Block& body = plan.slice.hosts().back().body();
  Operation* oldFront = body.front();
  insertSlice(plan, constants);
  for (const PrivateBuffer& buffer : plan.privateBuffers) {
    target.forget(buffer.original);
    applyPrivateBuffer(buffer, *target.loop);
  }
  for (Operation* op = body.front(); op != oldFront; op = op->next()) target.add(*op);
  target.work += plan.sliceWork;
}

OrRefusal<FusionPlan> canFuseLoops(AffineForOp source, AffineForOp destination,
                                   PassContext& context, std::optional<unsigned> depth) {
  OrRefusal<FusionPlan> plan = *planFusion(source, FusionTarget(context.memory(), destination),
                                           {.depth = depth}, context, Budget());
  auto shiftHelps = [&] { return planShiftedFusion(source, destination, context, {depth}).ok(); };
  if (!plan && withoutRelying(context, shiftHelps))
    plan.failure().help =
        fmt::format("-e 'fuse {} {}{} shift' delays the second nest, which makes it legal",
                    source.inductionVariable()->label(), destination.inductionVariable()->label(),
                    depth ? fmt::format(" {}", *depth) : "");
  return plan;
}

void fuseLoops(const FusionPlan& plan, PassContext& context) {
  if (context.remarks.wantsAll()) context.remarks.add(plan.explain());
  FusionTarget target(context.memory(), plan.slice.hosts().front());
  ConstantPool constants;
  commit(*target.loop->parentOp(), context, [&] { applyFusion(plan, target, constants); });
}

}  // namespace minir
