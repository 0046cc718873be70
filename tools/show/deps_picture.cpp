// `minir show deps --svg FILE`: chooses a nest and two of its loops, and draws them as they run
// after the passes and steps of the command line.
#include <string>

#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "tools/lookup.h"
#include "tools/picture/concrete_nest.h"
#include "tools/picture/planes.h"
#include "tools/show/topic.h"

namespace minir {
namespace {

Value* findAxis(Operation& scope, std::string_view name) {
  Operation& loop = *findLoop(scope, name);
  std::string_view bare = name.substr(0, name.find('@'));
  for (Value* index : loop.as<LoopLike>()->inductionVariables(loop))
    if (bare == index->label() || bare == index->name().text()) return index;
  fail(loop.loc(), "cannot draw {}: its loop is not a counted one", name);
}

Plane findPlane(Operation& scope, std::string_view text) {
  std::vector<std::string_view> names = split(text, ",");
  if (names.empty() || names.size() > 2)
    throw UsageError("--svg-loops takes one loop or two, such as %i,%j");
  if (names.size() == 1) return {findAxis(scope, names[0])};
  Plane plane{findAxis(scope, names[0]), findAxis(scope, names[1])};
  auto functionOf = [](Value* index) {
    return outermostLoopAround(index).enclosing<FunctionLike>();
  };
  if (plane.first == plane.second || functionOf(plane.first) != functionOf(plane.second))
    fail(plane.first->loc(), "cannot draw {} with {}: they are not two loops of one function",
         names[0], names[1]);
  Plane swapped{plane.second, plane.first};
  return plane.shape() != Plane::Shape::Nested && swapped.shape() == Plane::Shape::Nested ? swapped
                                                                                          : plane;
}

Plane choosePlane(const Invocation& invocation, Operation& scope, Operation* transformed) {
  size_t numNests = nestsIn(scope).size();
  if (numNests == 0) fail({}, "there is no counted loop to draw in the input");
  Plane plane = choosePlanes(scope, transformed, 1).front();
  if (numNests > 1 && plane.shape() != Plane::Shape::SideBySide)
    invocation.report(
        {Severity::Remark, outermostLoopAround(plane.first).loc(),
         fmt::format("drawing this one of {} nests; --svg-loops or -f picks another", numNests)});
  return plane;
}

}  // namespace

void writeDepsPicture(const Invocation& invocation, Operation& original, Operation& transformed) {
  const OptionValues& flags = invocation.flags;
  Operation& scope = invocation.scope(original);
  Operation* after = invocation.stages.empty() ? nullptr : &transformed;
  Plane plane = flags.has("svg-loops") ? findPlane(scope, flags.text("svg-loops"))
                                       : choosePlane(invocation, scope, after);

  std::string history = "as written";
  if (after)
    history = fmt::format(
        "after {}{}",
        joined(mapToVector(invocation.stages, [](const Stage& stage) { return stage.title; }),
               "; "),
        flags.flag("force") ? " (forced)" : "");
  IterationSpace space = traceIterations(plane, after, flags.optionalInteger("svg-side"));
  if (flags.flag("arguments-may-alias"))
    space.notes.emplace_back("No arrows are drawn between different arguments.");
  invocation.write(flags.text("svg"), toSvg(space, history, LegendPlace::Beside));
}

}  // namespace minir
