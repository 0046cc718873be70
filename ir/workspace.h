// What one thread needs to make and erase ops without asking the others. A context has one, and one
// more for each thread that helps with a pass (threads.h).
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "ir/arena.h"
#include "ir/containers/function_ref.h"
#include "ir/containers/hash_map.h"
#include "ir/interned.h"
#include "ir/op_kind.h"

namespace minir {

class Value;

struct Workspace {
  /// Ids that the context has set aside for this thread.
  struct Ids {
    uint32_t next = 0;
    uint32_t end = 0;
  };
  enum IdKind { kOpIds, kValueIds, kBlockIds, kNumIdKinds };

  Arena arena;
  std::array<Ids, kNumIdKinds> ids = {};
  HashMap<std::string_view, const OpKind*> kinds = {};  ///< Those that this thread has asked for.
  int64_t newOpLimit = INT64_MAX;
  int64_t newOps = 0;
  uint64_t newBlocks = 0;
  uint64_t revision = 0;
  /// While `foldAssuming` runs, the constants that it takes values to have; otherwise null.
  const FunctionRef<Attr(const Value*)>* assumedConstants = nullptr;
};

}  // namespace minir
