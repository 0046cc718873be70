// The table that makes each type, attribute and affine expression exist only once.
#pragma once

#include <array>
#include <cstdint>

#include "ir/containers/hash_map.h"
#include "ir/interned.h"

namespace minir {

class Interner {
 public:
  explicit Interner(Context& context) : context_(&context) {}

  /// The one node with these parts. Throws `Error` if it would nest deeper than `kMaxNesting`.
  const Node* intern(const NodeParts& parts);
  /// The same for a constant, dimension or symbol, which are asked for more than all other nodes.
  const Node* leaf(NodeKind kind, int64_t number);

 private:
  static constexpr size_t kRecentLeaves = 256;

  const Node* create(const NodeParts& parts);

  Context* context_;
  /// By the hash of their parts. A node whose hash is taken has the next free one.
  HashMap<uint64_t, const Node*> nodes_;
  std::array<std::array<const Node*, kRecentLeaves>, 3> recentLeaves_{};
};

}  // namespace minir
