// Which value each `%name` means at the parser's current place.
//
// Definitions form a stack, which a region cuts back when it ends, and each is chained to the
// previous one in its hash bucket. So a look-up meets the latest first, and leaving a region costs
// only what it defined. The names themselves stay in the source, where the values point.
//
// A use that comes before its definition gets a placeholder, which is replaced when the enclosing
// isolated op ends. Whether the definition dominates the use is for the verifier to say.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/containers/hash_map.h"
#include "ir/op_parser.h"

namespace minir {

class ValueNames {
 public:
  /// What `leave` needs in order to undo `enter`.
  struct Scope {
    uint32_t numDefinitions = 0;
    uint32_t firstVisible = 0;
    uint32_t firstEarlyUse = 0;
    bool isIsolated = false;
  };

  explicit ValueNames(Context& context) : context_(context) {}

  /// Starts a region. An isolated one does not see the names around it.
  Scope enter(bool isIsolated);
  /// Ends it. Throws `Error` if it is isolated and uses a name that it does not define.
  void leave(const Scope& scope, const Region& region);
  /// Forgets the names that were defined since, after a fault in the text.
  void abandon(const Scope& scope);

  /// Gives one name to a block argument, or to neighbouring results. `name` is in the source.
  void define(std::string_view name, Location loc, ValueRange values);
  /// Whether that name has been defined, and is in scope.
  bool isVisible(std::string_view name);
  /// The value of that name, which must have that type; or a placeholder for it.
  Value* resolve(const OperandName& use, Type type);

 private:
  static constexpr uint32_t kNone = 0;
  struct Definition {
    Value* first = nullptr;
    uint32_t hash = 0;
    uint32_t previous = kNone;
  };
  struct EarlyUse {
    OperandName use;
    Value* placeholder = nullptr;
    Value* definition = nullptr;
  };
  struct EarlyUseKey {
    std::string_view name;
    unsigned resultIndex = 0;
    uint32_t isolationDepth = 0;
    bool operator==(const EarlyUseKey&) const = default;
  };
  struct EarlyUseHash {
    size_t operator()(const EarlyUseKey& key) const;
  };

  uint32_t& bucket(uint32_t hash) { return buckets_[hash & (buckets_.size() - 1)]; }
  Value* find(std::string_view name, uint32_t hash, uint32_t firstVisible);
  void growBuckets();
  Value* placeholderFor(const OperandName& use, Type type);
  void answerEarlyUse(std::string_view name, unsigned resultIndex, Value* value);
  [[noreturn]] void failUndefined(const OperandName& use, const Region& region);

  Context& context_;
  std::vector<Definition> definitions_ = std::vector<Definition>(1);  // The first is `kNone`.
  std::vector<uint32_t> buckets_ = std::vector<uint32_t>(256);
  uint32_t firstVisible_ = 1;
  uint32_t firstEarlyUse_ = 0;  // Those before it are outside the current region.
  uint32_t isolationDepth_ = 0;
  std::vector<EarlyUse> earlyUses_;
  HashMap<EarlyUseKey, size_t, EarlyUseHash> unanswered_;
  Block* placeholders_ = nullptr;  // Placeholders are the arguments of a block in no region.
};

}  // namespace minir
