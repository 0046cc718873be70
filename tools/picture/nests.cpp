#include "tools/picture/nests.h"

#include <algorithm>
#include <cstdint>

#include "ir/containers/hash_map.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "tools/picture/iteration_space.h"

namespace minir {
namespace {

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

}  // namespace

std::vector<Operation*> nestsIn(Operation& scope) {
  std::vector<Operation*> nests;
  walk(scope, [&](Operation& op) {
    if (!op.is<LoopLike>()) return WalkAction::Continue;
    if (!planesOf(op).empty()) nests.push_back(&op);
    return WalkAction::Skip;
  });
  return nests;
}

bool isKeptIn(Operation& nest, Operation& transformed) {
  return contains(
      mapToVector(nestsIn(transformed), [](Operation* each) { return fingerprintOf(*each); }),
      fingerprintOf(nest));
}

void putChangedFirst(std::vector<Operation*>& nests, Operation& transformed) {
  HashMap<uint64_t, bool> kept;
  for (Operation* nest : nestsIn(transformed)) kept.insert(fingerprintOf(*nest));
  std::ranges::stable_partition(
      nests, [&](Operation* nest) { return !kept.contains(fingerprintOf(*nest)); });
}

}  // namespace minir
