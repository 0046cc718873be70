// The table that makes each type, attribute and affine expression exist only once.
#pragma once

#include <cstdint>

#include <array>

#include "ir/containers/hash_map.h"
#include "ir/interned.h"

namespace minir {

class Interner {
 public:
  explicit Interner(Context& context) : context_(&context) {}

  /// The one node with these parts. Throws `Error` if it would nest deeper than `kMaxNesting`.
  const Node* intern(const NodeParts& parts);

 private:
  static constexpr int64_t kSmallLeaves = 16;

  const Node* findOrCreate(const NodeParts& parts);
  const Node* create(const NodeParts& parts);

  Context* context_;
  /// By the hash of their parts. A node whose hash is taken has the next free one.
  HashMap<uint64_t, const Node*> nodes_;
  /// `0`, `d0`, `s0` and so on, which affine code asks for more often than for all other nodes.
  std::array<std::array<const Node*, kSmallLeaves>, 3> leaves_{};
};

}  // namespace minir
