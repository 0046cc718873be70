// `minir show deps`: the dependences that involve a loop, and which loops are parallel.
//
//   kind  from               to                    distance  carried by
//   flow  %A[i, j]  line 6   %A[i - 1, j]  line 4  (1, 0)    %i
//
//   affine.for %i    line 2  sequential: flow dependence on %A
//     affine.for %j  line 3  parallel

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "analysis/dependence/dependences.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "tools/render/linear_text.h"
#include "tools/show/topic.h"

namespace minir {
namespace {

/// Dependences are quadratic in the accesses; nobody reads more of them than this.
constexpr size_t kMostDependencesShown = 2000;

/// "1", "-2..3", ">=1" or "*".
std::string describeDistance(const Interval& distance) {
  if (distance.asConstant()) return std::to_string(*distance.lower);
  if (distance.lower && distance.upper)
    return fmt::format("{}..{}", *distance.lower, *distance.upper);
  if (distance.lower) return fmt::format(">={}", *distance.lower);
  return distance.upper ? fmt::format("<={}", *distance.upper) : "*";
}

/// A dealloc has no subscripts, but there is no doubt about what it touches: all of its buffer.
bool endsInFree(MemoryModel& memory, const Dependence& dependence) {
  auto isFree = [](const BufferEffect& effect) { return effect.kind == EffectKind::Free; };
  const Access& target = *dependence.target;
  return target.hasSameBase(*dependence.source) && !target.op->is<CallLike>() &&
         std::ranges::all_of(memory.effectsOf(*target.op), isFree);
}

std::vector<std::string> dependenceRow(MemoryModel& memory, const Dependence& dependence) {
  const Access &source = *dependence.source, &target = *dependence.target;
  std::string carrier = "-";
  if (dependence.depth < dependence.distance.size()) {
    const DomainLoop& loop = source.domain.loops[dependence.depth];
    carrier = loop.inductionVariable ? loop.inductionVariable->label() : labelOf(*loop.op);
  }
  std::vector<std::string> row = {
      std::string(nameOf(dependence.kind)),
      describeAccess(source),
      lineOf(*source.op),
      describeAccess(target),
      lineOf(*target.op),
      fmt::format("({})", joined(mapToVector(dependence.distance, describeDistance))),
      carrier};
  if (endsInFree(memory, dependence))
    row.emplace_back("the buffer is freed");
  else if (dependence.doubt)
    row.push_back("unknown: " + dependence.doubt->message);
  return row;
}

std::string dependenceTable(MemoryModel& memory, Operation& function) {
  Dependences dependences(memory, function);
  std::vector<Dependence> found;
  bool isComplete = dependences.forEach(
      [&](const Dependence& dependence) {
        found.push_back(dependence);
        return found.size() < kMostDependencesShown;
      },
      [](const Access& source, const Access& target) {
        return !source.domain.loops.empty() || !target.domain.loops.empty();
      });
  if (found.empty() && isComplete) return "  no dependences through memory\n";
  // The accesses lie in one array, in the order of the text.
  std::ranges::sort(found, {}, [](const Dependence& each) {
    return std::tuple(std::min(each.source, each.target), each.kind, each.source, each.target,
                      each.depth);
  });
  Table table;
  table.addRow({"kind", "from", "", "to", "", "distance", "carried by"});
  for (const Dependence& dependence : found) table.addRow(dependenceRow(memory, dependence));
  return table.render(2) +
         (isComplete ? "" : fmt::format("  stopped after {}; there may be more\n", found.size()));
}

std::string parallelVerdict(MemoryModel& memory, Operation& loop) {
  if (loop.as<LoopLike>()->inductionVariables(loop).empty())
    return "sequential: not a counted loop";
  std::optional<Conflict> conflict = Dependences(memory, loop).findCarried(loop);
  if (!conflict) return "parallel";
  if (conflict->carriedValue) return "sequential: carries " + conflict->carriedValue->label();
  if (conflict->doubt) return "unknown: " + conflict->doubt->message;
  return fmt::format("sequential: {} dependence on {}", nameOf(conflict->kind), conflict->buffer);
}

}  // namespace

std::string describeDeps(Operation& function, ModuleFacts& facts) {
  Table loops;
  forEachLoopWithLabel(function, [&](Operation& loop, const std::string& label) {
    loops.addRow({label, lineOf(loop), parallelVerdict(facts.memory, loop)});
  });
  return loops.empty() ? "" : dependenceTable(facts.memory, function) + "\n" + loops.render(2);
}

}  // namespace minir
