// A set-associative cache that evicts the least recently used line, as an observer of a run.
//
// Address A is in line A / lineBytes, which can only be in set line % sets. Buffers lie one after
// another in the order of their first use, each starting on a new line; no address is used twice.
// A write that misses brings its line in, like a read. A cache may have a next level, which sees
// just the lines that miss in this one.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "analysis/execution/interpreter.h"
#include "ir/containers/hash_map.h"

namespace minir::execution {

/// All are positive, and `bytes` is a multiple of `ways * lineBytes`.
struct CacheShape {
  int64_t bytes = 32 << 10;
  int64_t ways = 8;
  int64_t lineBytes = 64;

  int64_t sets() const { return bytes / lineBytes / ways; }
};

/// An access is to one element. It misses if any line that the element lies in is absent.
struct CacheCounts {
  std::string buffer;  ///< All buffers that one op allocates count as one.
  unsigned line = 0;   ///< Of that op, in the source.
  int64_t accesses = 0;
  int64_t misses = 0;
};

class Cache final : public Observer {
 public:
  explicit Cache(CacheShape shape);
  /// Adds a level behind the last. To be called before the first access.
  void addLevel(CacheShape shape);
  const CacheShape& shape() const { return shape_; }
  /// Null for the last level.
  const Cache* nextLevel() const { return next_.get(); }

  /// Uses the line that holds an address, and says whether it was there.
  bool touch(uint64_t address);
  void accessed(const ObservedBuffer& buffer, int64_t position, bool isWrite,
                const RunState&) override;

  /// In the order of first use.
  const std::vector<CacheCounts>& byBuffer() const { return counts_; }
  CacheCounts total() const;

 private:
  struct Home {
    uint64_t address = 0;
    size_t counts = 0;
  };
  Home homeOf(const ObservedBuffer& buffer);
  void addBuffer(const CacheCounts& counts);
  void access(uint64_t address, uint64_t bytes, size_t counts);

  CacheShape shape_;
  uint64_t sets_;
  std::vector<uint64_t> lines_;  // Set by set, each with its most recently used line first.
  HashMap<int64_t, Home> homes_;
  HashMap<const void*, size_t> countsOfOrigin_;
  std::vector<CacheCounts> counts_;
  uint64_t nextAddress_ = 0;
  std::unique_ptr<Cache> next_;
};

}  // namespace minir::execution
