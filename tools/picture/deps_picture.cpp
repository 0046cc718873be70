#include "tools/picture/deps_picture.h"

#include <string>
#include <utility>

#include "ir/interfaces/loop_like.h"
#include "tools/files.h"
#include "tools/lookup.h"
#include "tools/picture/nests.h"
#include "tools/picture/svg.h"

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
    throw UsageError("--loops takes one loop or two, such as %i,%j");
  if (names.size() == 1) return {.columns = findAxis(scope, names[0])};
  Plane plane{findAxis(scope, names[0]), findAxis(scope, names[1])};
  auto isAround = [](Value* outer, Value* inner) {
    return outer != inner && outer->parentRegion()->contains(inner->parentRegion());
  };
  if (!isAround(plane.rows, plane.columns)) std::swap(plane.rows, plane.columns);
  if (!isAround(plane.rows, plane.columns))
    fail(plane.rows->loc(), "cannot draw {} with {}: neither loop is inside the other", names[0],
         names[1]);
  return plane;
}

Plane choosePlane(Console& console, Operation& scope, Operation* transformed) {
  std::vector<Operation*> nests = nestsIn(scope);
  if (nests.empty()) fail({}, "there is no counted loop to draw in the input");
  if (transformed) putChangedFirst(nests, *transformed);
  if (nests.size() > 1)
    console.report(
        scope.context().sources(),
        {Severity::Remark, nests.front()->loc(),
         fmt::format("drawing this one of {} nests; --loops or -f picks another", nests.size())});
  return mostTellingPlane(planesOf(*nests.front()), transformed);
}

}  // namespace

std::vector<Option> pictureFlags() {
  return {
      textOption("svg", "FILE",
                 "for deps: draw a nest's iterations, in their order after any steps"),
      textOption("loops", "%i,%j", "for --svg: the loops to draw, as the input names them"),
      integerOption("corner", "for --svg: the most iterations on a side", {}, 1, 64),
  };
}

void writeDepsPicture(const Invocation& invocation, Operation& original, Operation& transformed) {
  const OptionValues& flags = invocation.flags;
  Operation& scope = invocation.scope(original);
  Operation* after = invocation.stages.empty() ? nullptr : &transformed;
  Plane plane = flags.has("loops") ? findPlane(scope, flags.text("loops"))
                                   : choosePlane(invocation.console, scope, after);
  std::optional<size_t> corner;
  if (flags.has("corner")) corner = flags.integer("corner");

  std::string history = "as written";
  if (after)
    history = fmt::format(
        "after {}{}",
        joined(mapToVector(invocation.stages, [](const Stage& stage) { return stage.title; }),
               "; "),
        flags.flag("force") ? " (forced)" : "");
  IterationSpace space = traceIterations(plane, after, corner);
  if (flags.flag("arguments-may-alias"))
    space.notes.emplace_back("No arrows are drawn between different arguments.");
  std::string svg = toSvg(space, history, LegendPlace::Beside);
  if (flags.text("svg") == "-") return invocation.console.out(svg);
  writeFile(std::string(flags.text("svg")), svg);
}

}  // namespace minir
