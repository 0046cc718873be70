// The owner of everything: ops, interned nodes and loaded sources live as long as their context.
// Contexts share nothing but a registry, which they only read, so each may have a thread of its
// own.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "ir/attributes.h"
#include "ir/containers/arena.h"
#include "ir/containers/function_ref.h"
#include "ir/containers/hash_map.h"
#include "ir/interned.h"
#include "ir/op_kind.h"
#include "ir/sources.h"

namespace minir {

class Interner;
class OpRegistry;
class Value;

class Context {
 public:
  /// `registry` must outlive the context.
  explicit Context(const OpRegistry& registry);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  const OpRegistry& registry() const { return *registry_; }
  Sources& sources() { return sources_; }
  Arena& arena() { return arena_; }

  /// The one node with these parts. Throws `Error` if it would nest deeper than `kMaxNesting`.
  const Node* intern(const NodeParts& parts);
  Interner& interner() { return *interner_; }
  Type indexType() const { return indexType_; }
  Type boolType() const { return boolType_; }
  Type i32Type() const { return i32Type_; }
  Type i64Type() const { return i64Type_; }

  /// The registered kind of that name, or null.
  const OpKind* findKind(std::string_view name);
  /// The same, but any other name gives a kind with no definition.
  const OpKind& kind(std::string_view name);
  /// If false, no op of that name has ever existed here.
  bool hasMetKind(std::string_view name) const { return kindsByName_.contains(name); }

  /// How many threads may share the work on a large program; at first, 1. See ir/threads.h.
  void setThreads(unsigned count);
  /// That number, or 1 once the context has met an op that does not allow threads.
  unsigned threads() const { return kindsAllowThreads_ ? threads_ : 1; }

  /// From now on, creating more than `count` ops is an error. Each pass starts with this.
  void limitNewOps(int64_t count);
  /// Throws that error at once if `count` more ops would pass the limit, before any is made.
  void checkRoomForOps(int64_t count, Location loc) const;
  /// Grows whenever an op is created or erased, so that a cache can tell when it may be stale.
  uint64_t revision() const { return nextOpId_ + erasedOps_; }

  /// While `foldAssuming` runs, the constants that it takes values to have; otherwise null.
  const FunctionRef<Attr(const Value*)>* assumedConstants = nullptr;

 private:
  friend class Block;
  friend class Operation;

  const OpRegistry* registry_;
  Arena arena_;
  Sources sources_;
  std::unique_ptr<Interner> interner_;
  std::vector<std::unique_ptr<OpKind>> kinds_;
  HashMap<std::string_view, const OpKind*> kindsByName_;
  HashMap<uint32_t, DictionaryAttr> attrsOfOps_;  // By id.
  Type indexType_;
  Type boolType_;
  Type i32Type_;
  Type i64Type_;
  int64_t newOpLimit_ = INT64_MAX;
  int64_t newOps_ = 0;
  uint64_t erasedOps_ = 0;
  uint32_t nextOpId_ = 0;
  uint32_t nextValueId_ = 0;
  uint32_t nextBlockId_ = 0;
  unsigned threads_ = 1;
  bool kindsAllowThreads_ = true;
};

}  // namespace minir
