// The table that makes each type, attribute and affine expression exist only once.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <vector>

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

  /// While it is shared, several threads may intern at once. They read the table without a lock, so
  /// it stays as it is: new nodes wait in a second table, which has one.
  void beginSharing() { isShared_ = true; }
  void endSharing();

 private:
  /// By the hash of their parts. A node whose hash is taken has the next free one.
  using Table = HashMap<uint64_t, const Node*>;
  static constexpr size_t kRecentLeaves = 256;

  const Node* internLate(const NodeParts& parts);
  const Node* create(const NodeParts& parts);

  Context* context_;
  Table nodes_;
  std::array<std::array<const Node*, kRecentLeaves>, 3> recentLeaves_{};
  bool isShared_ = false;
  std::mutex lateMutex_;
  Table lateTable_;
  std::vector<const Node*> lateNodes_;
};

}  // namespace minir
