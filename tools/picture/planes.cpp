#include "tools/picture/planes.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "ir/containers/hash_map.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// Of each kind, for one nest. Each takes a trace.
constexpr size_t kMostPlanesTried = 6;
constexpr size_t kMostLoopsTried = 32;
constexpr size_t kSideOfTrialPicture = 10;

/// The same number for a nest and for an unchanged copy of it in the same context.
uint64_t fingerprintOf(Operation& nest) {
  uint64_t hash = 0;
  walk(nest, [&](Operation& op) {
    hash = hashCombine(hash, op.loc().number());
    hash = hashCombine(hash, std::hash<std::string_view>()(op.name()));
    for (Attr property : op.properties()) hash = hashCombine(hash, std::hash<Attr>()(property));
    for (Value* operand : op.operands()) hash = hashCombine(hash, operand->loc().number());
  });
  return hash;
}

HashMap<uint64_t, bool> fingerprintsIn(Operation& module) {
  HashMap<uint64_t, bool> fingerprints;
  for (Operation* nest : nestsIn(module)) fingerprints.insert(fingerprintOf(*nest));
  return fingerprints;
}

/// Those of its first loops.
std::vector<Value*> loopVariablesIn(Operation& nest) {
  std::vector<Value*> variables;
  walk(nest, [&](Operation& op) {
    if (const LoopLike* loop = op.as<LoopLike>()) append(variables, loop->inductionVariables(op));
    return variables.size() < kMostLoopsTried ? WalkAction::Continue : WalkAction::Stop;
  });
  return variables;
}

/// The first few planes of one shape that two of `variables` span, outer loops first.
std::vector<Plane> planesAmong(Span<Value*> variables, Plane::Shape shape) {
  std::vector<Plane> planes;
  for (size_t later = 0; later < variables.size(); ++later)
    for (Value* earlier : variables.takeFront(later)) {
      if (Plane plane{earlier, variables[later]}; plane.shape() == shape) planes.push_back(plane);
      if (planes.size() == kMostPlanesTried) return planes;
    }
  return planes;
}

/// `partner` is the next nest that has changed too, perhaps by being fused with this one, or null.
Plane mostTellingPlane(Operation& nest, Operation* partner, Operation* transformed) {
  std::vector<Value*> variables = loopVariablesIn(nest);
  std::vector<Plane> planes = planesAmong(variables, Plane::Shape::Nested);
  if (planes.empty()) planes.push_back({variables.front()});
  std::optional<Plane> withArrows;
  for (Plane plane : planes) {
    IterationSpace space = traceIterations(plane, transformed, kSideOfTrialPicture);
    if (space.countReversed() > 0) return plane;
    if (!withArrows && !space.arrows.empty()) withArrows = plane;
    if (withArrows && !transformed) break;
  }
  if (partner) append(variables, loopVariablesIn(*partner));
  if (transformed)
    for (Plane plane : planesAmong(variables, Plane::Shape::SideBySide))
      if (traceIterations(plane, transformed).countReversed() > 0) return plane;
  return withArrows.value_or(planes.front());
}

}  // namespace

std::vector<Operation*> nestsIn(Operation& scope) {
  std::vector<Operation*> nests;
  walk(scope, [&](Operation& op) {
    if (!op.is<LoopLike>()) return WalkAction::Continue;
    if (!loopVariablesIn(op).empty()) nests.push_back(&op);
    return WalkAction::Skip;
  });
  return nests;
}

bool isKeptIn(Operation& nest, Operation& transformed) {
  return fingerprintsIn(transformed).contains(fingerprintOf(nest));
}

std::vector<Plane> choosePlanes(Operation& scope, Operation* transformed, size_t count) {
  std::vector<Operation*> nests = nestsIn(scope);
  size_t numChanged = 0;
  if (transformed) {
    HashMap<uint64_t, bool> kept = fingerprintsIn(*transformed);
    auto hasChanged = [&](Operation* nest) { return !kept.contains(fingerprintOf(*nest)); };
    numChanged = nests.size() - std::ranges::stable_partition(nests, hasChanged).size();
  }
  std::vector<Plane> planes;
  for (size_t index = 0; index < std::min(nests.size(), count); ++index) {
    Operation& nest = *nests[index];
    bool hasPartner = index + 1 < numChanged && nests[index + 1]->block() == nest.block();
    planes.push_back(mostTellingPlane(nest, hasPartner ? nests[index + 1] : nullptr,
                                      index < numChanged ? transformed : nullptr));
  }
  return planes;
}

}  // namespace minir
