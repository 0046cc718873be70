#include "transforms/schedule/schedule.h"

#include <utility>
#include <vector>

#include "analysis/loops/loop_nest.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/structured.h"
#include "ir/walk.h"
#include "transforms/schedule/recipes.h"

namespace minir {
namespace schedule {
namespace {

/// The cost model compares every pair of loops.
constexpr size_t kDeepestKernel = 12;
/// A kernel with fewer iterations than this many times the size of a cache line is left alone.
constexpr double kFewestLinesOfWork = 4;

using Recipe = bool (*)(const Kernel&, Script&);

/// Offers each kernel of a nest to `recipe`, once. Those that a recipe makes are not offered.
void forEachKernel(const Stretch& nest, Script& script, Recipe recipe) {
  OpSet waiting;
  for (AffineForOp loop : nest.innermostLoops()) waiting.insert(loop.op);
  for (bool hasChanged = true; std::exchange(hasChanged, false);)
    for (AffineForOp loop : nest.innermostLoops()) {
      if (!waiting.contains(loop.op) || script.hasFinished(loop)) continue;
      waiting.erase(loop.op);
      Kernel kernel(loop, script.machine, script.context());
      if (kernel.iterations() <
          kFewestLinesOfWork * static_cast<double>(script.machine.cache.lineBytes)) {
        script.giveUp(*loop, unprofitable(loop.loc(), "the body runs only about {:.0f} times",
                                          kernel.iterations()));
      } else if (recipe(kernel, script)) {
        hasChanged = true;
        break;
      }
    }
}

bool reshape(const Kernel& kernel, Script& script) {
  return makeRegisterTiles(kernel, script) || vectorizeWindows(kernel, script) ||
         chooseLoopOrder(kernel, script) || tileTransposition(kernel, script);
}

void combine(const Stretch& stretch, Script& script) {
  fuseStreams(stretch, script);
  for (AffineForOp loop : stretch.outermostLoops())
    if (!script.hasFinished(loop) && !tileInTime(loop, script))
      combine(Stretch(loop.body()), script);
}

/// Marks a nest as finished if it is too large for the cost model.
void checkSize(AffineForOp nest, Script& script) {
  if (countOps(*nest) <= kMostOpsOfNest && gatherLoops(*nest).size() <= kDeepestKernel) return;
  script.giveUp(*nest, unsupported(nest.loc(), "the nest has more than {} ops or {} levels",
                                   kMostOpsOfNest, kDeepestKernel));
  script.finish(Stretch(*nest));
}

/// The outermost loops, of any kind, among `ops` and in them.
std::vector<Operation*> nestsAmong(Span<Operation*> ops) {
  std::vector<Operation*> nests;
  for (Operation* top : ops)
    walk(*top, [&](Operation& op) {
      if (!op.is<LoopLike>()) return WalkAction::Continue;
      nests.push_back(&op);
      return WalkAction::Skip;
    });
  return nests;
}

/// Returns, for each nest that it leaves alone, why.
std::vector<Refusal> scheduleStretch(const Stretch& stretch, Script& script, ParallelMarks& marks) {
  std::vector<std::pair<uint32_t, Location>> nests;
  for (Operation* nest : nestsAmong(stretch.ops())) {
    nests.emplace_back(nest->id(), nest->loc());
    if (auto loop = nest->as<ForOp>())
      script.take("raise", {{loop.inductionVariable()}}, "", "the other steps need affine loops");
    else if (gatherOutermostLoops(*nest).empty())
      script.giveUp(
          *nest, unsupported(nest->loc(), "`{}` is no loop that steps can reshape", nest->name()));
  }
  for (AffineForOp nest : stretch.outermostLoops()) {
    checkSize(nest, script);
    forEachKernel(Stretch(*nest), script, reshape);
  }
  combine(stretch, script);
  for (AffineForOp nest : stretch.outermostLoops())
    forEachKernel(Stretch(*nest), script, polishInnerLoop);
  if (script.machine.parallel) markParallelLoops(stretch, script, marks);

  std::vector<Refusal> reasons;
  for (auto [id, loc] : nests)
    if (std::optional<Refusal> reason = script.whyUntouched(id, loc))
      reasons.push_back(std::move(*reason));
  return reasons;
}

void remarkIfNone(const ParallelMarks& marks, PassContext& context) {
  if (!marks.hasAny && marks.obstacle)
    context.remarks.refused("mark any loop as parallel", *marks.obstacle);
}

}  // namespace
}  // namespace schedule

void scheduleLoops(Operation& root, const ScheduleOptions& options, const TakeStep& takeStep,
                   PassContext& context) {
  schedule::Script script(options, takeStep, context);
  std::vector<Block*> bodies;
  std::optional<Refusal> unlowered;
  walk(root, [&](Operation& op) {
    if (op.is<Structured>() && !unlowered) {
      unlowered = unsupported(op.loc(), "`{}` is not a loop yet", op.name());
      unlowered->help = "bufferize, then use --convert-linalg-to-affine-loops";
    }
    if (op.has(Trait::IsolatedFromAbove) && !op.has(Trait::SymbolTable))
      for (Region& region : op.regions())
        for (Block& block : region.blocks()) bodies.push_back(&block);
  });
  // Loops may stand in the module itself.
  if (bodies.empty() && root.numRegions() > 0 && !root.region().empty())
    bodies.push_back(&root.region().front());
  schedule::ParallelMarks marks;
  for (Block* body : bodies)
    for (const Refusal& reason : schedule::scheduleStretch(schedule::Stretch(*body), script, marks))
      context.remarks.refused("schedule", reason);
  if (unlowered) context.remarks.refused("schedule", *unlowered);
  schedule::remarkIfNone(marks, context);
}

std::optional<Refusal> scheduleNest(Operation& loop, const ScheduleOptions& options,
                                    const TakeStep& takeStep, PassContext& context) {
  schedule::Script script(options, takeStep, context);
  schedule::ParallelMarks marks;
  std::vector<Refusal> reasons = schedule::scheduleStretch(
      schedule::Stretch(schedule::outermostLoopAround(loop)), script, marks);
  if (!reasons.empty()) return reasons.front();
  schedule::remarkIfNone(marks, context);
  return std::nullopt;
}

}  // namespace minir
