#include "tools/html/nests.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <tuple>
#include <utility>

#include "ir/containers/hash_map.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "tools/picture/concrete_nest.h"
#include "tools/picture/planes.h"
#include "tools/render/labels.h"

namespace minir {
namespace {

/// For one nest and stage, beyond the planes that the nest has had so far. Each takes two traces.
constexpr size_t kMostOtherPlanes = 3;
constexpr size_t kMostLoopsPaired = 12;

Operation& loopOfIndex(Value* index) { return *index->parentBlock()->parentOp(); }

/// Those of all counted loops, in the order of the text.
std::vector<Value*> indicesUnder(Operation& root) {
  std::vector<Value*> indices;
  walk(root, [&](Operation& op) {
    if (const LoopLike* loop = op.as<LoopLike>()) append(indices, loop->inductionVariables(op));
  });
  return indices;
}

/// Whether a loop that comes from `host` holds an op that comes from the body of `guest`.
bool hasTakenIn(Value* host, Value* guest, Span<Value*> indices) {
  HashMap<uint32_t, bool> places;
  walk(*guest->parentBlock(), [&](Operation& op) { places.insert(op.loc().number()); });
  return std::ranges::any_of(indices, [&](Value* index) {
    return index->loc() == host->loc() && !walk(*index->parentBlock(), [&](Operation& op) {
             return places.contains(op.loc().number()) ? WalkAction::Stop : WalkAction::Continue;
           });
  });
}

/// How the two loops of a plane stand to each other in a program with the loops `indices`. It is a
/// cheap hint at which planes are worth a trace. For nested loops it lists the parts of both: "ab"
/// at first, "ba" once they are permuted, "abab" once they are tiled.
std::string arrangementOf(Plane plane, Span<Value*> indices) {
  if (plane.shape() == Plane::Shape::SideBySide) {
    bool areFused = hasTakenIn(plane.first, plane.second, indices) ||
                    hasTakenIn(plane.second, plane.first, indices);
    return areFused ? "fused" : "apart";
  }
  std::string parts;
  for (Value* index : indices) {
    if (index->loc() == plane.first->loc()) parts += 'a';
    if (index->loc() == plane.second->loc()) parts += 'b';
  }
  return parts;
}

/// The loops of `nest` that are one inside the other, or in one block; and its outermost loop
/// beside that of each later nest among `others`.
std::vector<Plane> planesOfNest(Operation& nest, Span<Plane> others) {
  std::vector<Value*> indices = indicesUnder(nest);
  indices.resize(std::min(indices.size(), kMostLoopsPaired));
  for (Plane other : others)
    if (Operation& later = outermostLoopAround(other.first);
        later.block() == nest.block() && nest.isBefore(&later))
      indices.push_back(indicesUnder(later).front());
  std::vector<Plane> planes;
  for (size_t inner = 0; inner < indices.size(); ++inner)
    for (Value* outer : Span<Value*>(indices).takeFront(inner)) {
      Plane plane{outer, indices[inner]};
      bool areSiblings = loopOfIndex(outer).block() == loopOfIndex(plane.second).block();
      if (nest.encloses(outer) && (areSiblings || plane.shape() == Plane::Shape::Nested))
        planes.push_back(plane);
    }
  return planes;
}

class NestPainter {
 public:
  explicit NestPainter(Span<Operation*> modules) : modules_(modules) {
    result_.byStage.resize(modules.size());
    for (Operation* module : modules)
      indices_.push_back(module ? indicesUnder(*module) : std::vector<Value*>());
  }

  /// `usual` is the plane that tells most of the whole pipeline.
  void addNest(Plane usual, Span<Plane> others) {
    Plane shown = usual;
    for (size_t stage = 0, previous = 0; stage < modules_.size(); ++stage) {
      size_t before = previous;
      if (modules_[stage]) previous = stage;
      auto differs = [&](Plane plane) { return draw(plane, before) != draw(plane, previous); };
      std::vector<Plane> planes{usual, shown};
      if (before != previous) append(planes, rearranged(others, before, previous));
      if (auto found = std::ranges::find_if(planes, differs); found != planes.end()) shown = *found;
      result_.byStage[stage].push_back({draw(shown, before), draw(shown, previous)});
    }
  }

  NestPictures finish() { return std::move(result_); }

 private:
  std::vector<Plane> rearranged(Span<Plane> planes, size_t before, size_t after) const {
    std::vector<Plane> found;
    for (Plane plane : planes)
      if (found.size() < kMostOtherPlanes &&
          arrangementOf(plane, indices_[before]) != arrangementOf(plane, indices_[after]))
        found.push_back(plane);
    return found;
  }

  /// Pictures that look the same get the same number.
  size_t draw(Plane plane, size_t stage) {
    auto [number, isNew] = numbers_.emplace(std::tuple(plane.first, plane.second, stage), 0);
    if (!isNew) return number->second;
    IterationSpace space = traceIterations(plane, stage == 0 ? nullptr : modules_[stage]);
    std::vector<std::string> notes = std::exchange(space.notes, {});
    std::string title = "at " + lineOf(outermostLoopAround(plane.first));
    NestPictures::Picture picture{toSvg(space, title, LegendPlace::Below), std::move(notes)};
    std::vector<NestPictures::Picture>& pictures = result_.pictures;
    number->second = std::ranges::find(pictures, picture) - pictures.begin();
    if (number->second == pictures.size()) pictures.push_back(std::move(picture));
    return number->second;
  }

  Span<Operation*> modules_;
  std::vector<std::vector<Value*>> indices_;  // Of each of the modules.
  std::map<std::tuple<Value*, Value*, size_t>, size_t> numbers_;
  NestPictures result_;
};

}  // namespace

NestPictures drawNests(Operation& scope, Span<Operation*> modules, size_t most) {
  if (most == 0) return NestPainter(modules).finish();
  Operation* last = nullptr;
  for (Operation* module : modules.dropFront())
    if (module) last = module;
  std::vector<Plane> planes = choosePlanes(scope, last, most);
  NestPainter painter(modules);
  for (Plane plane : planes)
    painter.addNest(plane, planesOfNest(outermostLoopAround(plane.first), planes));
  return painter.finish();
}

}  // namespace minir
