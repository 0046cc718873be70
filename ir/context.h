// The owner of everything: ops, interned nodes and loaded sources live as long as their context.
// Contexts share nothing but a registry, which they only read, so each may have a thread of its
// own.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "ir/attributes.h"
#include "ir/interned.h"
#include "ir/op_kind.h"
#include "ir/sources.h"
#include "ir/workspace.h"

namespace minir {

class Interner;
class OpRegistry;

class Context {
 public:
  /// `registry` must outlive the context.
  explicit Context(const OpRegistry& registry);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  const OpRegistry& registry() const { return *registry_; }
  Sources& sources() { return sources_; }
  /// That of the calling thread.
  Workspace& workspace() { return isShared_ ? workspaceOfThread() : own_; }
  const Workspace& workspace() const { return const_cast<Context*>(this)->workspace(); }
  Arena& arena() { return workspace().arena; }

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
  bool hasMetKind(std::string_view name) const;

  /// How many threads may share the work on a large program; at first, 1. See ir/threads.h.
  void setThreads(unsigned count);
  /// That number; or 1 while they are at work, and once the context has met an op that does not
  /// allow threads.
  unsigned threads() const;

  /// From now on, it is an error if this thread creates more than `count` ops. Each pass starts
  /// with this.
  void limitNewOps(int64_t count);
  /// Throws that error at once if `count` more ops would pass the limit, before any is made.
  void checkRoomForOps(int64_t count, Location loc) const;
  /// Grows whenever an op is created or erased, so that a cache can tell when it may be stale.
  uint64_t revision() const { return workspace().revision; }

 private:
  friend class Block;
  friend class Operation;
  friend class Team;
  struct Common;

  /// Higher than all that this thread has had, and all from before the threads last met.
  uint32_t takeId(Workspace& workspace, Workspace::IdKind kind) {
    Workspace::Ids& ids = workspace.ids[kind];
    if (ids.next == ids.end) ids = setIdsAside(kind);
    return ids.next++;
  }
  Workspace::Ids setIdsAside(Workspace::IdKind kind);
  const OpKind& meetKind(std::string_view name);

  // Between these two, that many threads may help the calling one. Each joins with its own number.
  void beginSharing(size_t numHelpers);
  void joinSharing(size_t helper);
  void endSharing();
  Workspace& workspaceOfThread();

  const OpRegistry* registry_;
  std::unique_ptr<Common> common_;
  Workspace own_;
  bool isShared_ = false;
  Sources sources_;
  std::unique_ptr<Interner> interner_;
  Type indexType_;
  Type boolType_;
  Type i32Type_;
  Type i64Type_;
  unsigned threads_ = 1;
};

}  // namespace minir
