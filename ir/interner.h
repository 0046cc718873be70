// The table that makes each type, attribute and affine expression exist only once.
#pragma once

#include <cstdint>

#include "ir/containers/hash_map.h"
#include "ir/interned.h"

namespace minir {

class Interner {
 public:
  explicit Interner(Context& context) : context_(&context) {}

  /// The one node with these parts. Throws `Error` if it would nest deeper than `kMaxNesting`.
  const Node* intern(const NodeParts& parts);

 private:
  const Node* create(const NodeParts& parts);

  Context* context_;
  /// By the hash of their parts. A node whose hash is taken has the next free one.
  HashMap<uint64_t, const Node*> nodes_;
};

}  // namespace minir
