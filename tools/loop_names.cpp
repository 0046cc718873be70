#include "tools/loop_names.h"

#include <string>
#include <string_view>
#include <vector>

#include "ir/containers/hash_map.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"

namespace minir {
namespace {

struct LoopOrigin {
  std::string_view name;
  uint32_t place = 0;
  bool operator==(const LoopOrigin&) const = default;
};

struct HashOfLoopOrigin {
  uint64_t operator()(const LoopOrigin& origin) const {
    return hashCombine(DefaultHash<std::string_view>()(origin.name), origin.place);
  }
};

class SeenLoops {
 public:
  /// False if a loop from that place has had that name.
  bool add(Name name, Location loc) {
    // Most loops are alone at their place, and then the source need not be fetched for their names.
    auto [first, isAlone] = firstAt_.insert(loc.number(), name);
    if (isAlone) return true;
    return first->text() != name.text() && later_.insert({name.text(), loc.number()}).second;
  }

 private:
  HashMap<uint32_t, Name> firstAt_;
  HashMap<LoopOrigin, bool, HashOfLoopOrigin> later_;
};

void giveFreeSuffixes(Operation& function, Span<Value*> copies) {
  HashMap<std::string_view, int64_t> lastSuffix;  // Has every suffixed name that is taken.
  auto take = [&](ValueRange values) {
    for (Value* value : values)
      if (std::string_view name = value->name().text(); contains(name, '_'))
        lastSuffix.insert(name, 1);
  };
  walk(function, [&](Operation& op) {
    take(op.results());
    for (Region& region : op.regions())
      for (Block& block : region.blocks()) take(block.arguments());
  });
  for (Value* copy : copies) {
    Name original = copy->name();
    do {
      copy->setName(original);
      copy->deriveName(copy, std::to_string(++*lastSuffix.insert(original.text(), 1).first));
    } while (!lastSuffix.insert(copy->name().text(), 1).second);
  }
}

}  // namespace

void numberCopiedLoops(Operation& root) {
  SeenLoops seen;
  std::vector<Value*> copies;
  walk(root, [&](Operation& op) {
    if (op.numRegions() == 0) return WalkAction::Skip;
    if (&op != &root && op.has(Trait::IsolatedFromAbove)) {
      numberCopiedLoops(op);
      return WalkAction::Skip;
    }
    if (const LoopLike* loop = op.as<LoopLike>())
      for (Value* variable : loop->inductionVariables(op))
        if (variable->name() && !seen.add(variable->name(), op.loc())) copies.push_back(variable);
    return WalkAction::Continue;
  });
  if (!copies.empty()) giveFreeSuffixes(root, copies);
}

}  // namespace minir
