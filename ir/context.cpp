#include "ir/context.h"

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "ir/checked.h"
#include "ir/chunks.h"
#include "ir/diagnostic.h"
#include "ir/interner.h"
#include "ir/op_registry.h"
#include "ir/types.h"

namespace minir {

/// What all threads draw on.
struct Context::Common {
  struct Helper {
    explicit Helper(Chunks& chunks) : workspace{Arena(chunks)} {}
    // Every thread reads this, so it keeps off the cache lines that its own thread writes.
    alignas(64) std::atomic<std::thread::id> thread;
    alignas(64) Workspace workspace;
  };
  /// A kind lies in the arena, which frees nothing that it owns.
  struct DestroyKind {
    void operator()(OpKind* kind) const { kind->~OpKind(); }
  };

  Chunks chunks;
  std::deque<Helper> helpers;
  std::array<std::atomic<uint32_t>, Workspace::kNumIdKinds> firstFreeIds{};
  std::mutex mutex;  // For all that follows.
  HashMap<std::string_view, std::unique_ptr<OpKind, DestroyKind>> kinds;
  bool kindsAllowThreads = true;
};

Context::Context(const OpRegistry& registry)
    : registry_(&registry),
      common_(std::make_unique<Common>()),
      own_{Arena(common_->chunks)},
      interner_(std::make_unique<Interner>(*this)) {
  indexType_ = IndexType(intern({.kind = NodeKind::IndexType}));
  boolType_ = IntegerType::get(*this, 1);
  i32Type_ = IntegerType::get(*this, 32);
  i64Type_ = IntegerType::get(*this, 64);
}

Context::~Context() = default;

const Node* Context::intern(const NodeParts& parts) { return interner_->intern(parts); }

const OpKind* Context::findKind(std::string_view name) {
  if (const OpKind** used = workspace().kinds.find(name))
    return (*used)->definition ? *used : nullptr;
  return registry_->find(name) ? &kind(name) : nullptr;
}

const OpKind& Context::kind(std::string_view name) {
  if (const OpKind** used = workspace().kinds.find(name)) return **used;
  const OpKind& kind = meetKind(name);
  workspace().kinds[kind.name] = &kind;
  return kind;
}

// A context has its own copy of each kind that it uses, so an op finds its context through its
// kind.
const OpKind& Context::meetKind(std::string_view name) {
  std::lock_guard lock(common_->mutex);
  if (const auto* met = common_->kinds.find(name)) return **met;
  std::unique_ptr<OpKind, Common::DestroyKind> kind(new (arena().allocate(sizeof(OpKind))) OpKind);
  if (const OpKind* registered = registry_->find(name)) {
    *kind = *registered;
    common_->kindsAllowThreads &= kind->allowsThreads;
  } else {
    kind->name = arena().copy(name);
    kind->spec = {.operands = atLeast(0),
                  .results = atLeast(0),
                  .regions = atLeast(0),
                  .successors = atLeast(0),
                  .properties = {anyProperty("", /*required=*/false)}};
  }
  kind->context = this;
  kind->numProperties = static_cast<uint32_t>(kind->spec.properties.size());
  name = kind->name;
  return *(common_->kinds[name] = std::move(kind));
}

bool Context::hasMetKind(std::string_view name) const {
  std::lock_guard lock(common_->mutex);
  return common_->kinds.contains(name);
}

Workspace::Ids Context::setIdsAside(Workspace::IdKind kind) {
  constexpr uint32_t kAtOnce = 1024;
  uint32_t first = common_->firstFreeIds[kind].fetch_add(kAtOnce);
  return {first, first + kAtOnce};
}

void Context::setThreads(unsigned count) {
  threads_ = count;
  own_.arena.setWorksAhead(count > 1);
}

unsigned Context::threads() const {
  return !isShared_ && common_->kindsAllowThreads && !registry_->hasLateModels() ? threads_ : 1;
}

void Context::beginSharing(size_t numHelpers) {
  while (common_->helpers.size() < numHelpers) common_->helpers.emplace_back(common_->chunks);
  own_.arena.setWorksAhead(false);  // No processor is idle.
  interner_->beginSharing();
  isShared_ = true;
}

void Context::joinSharing(size_t helper) {
  common_->helpers[helper].thread = std::this_thread::get_id();
}

void Context::endSharing() {
  isShared_ = false;
  own_.arena.setWorksAhead(true);
  own_.ids = {};
  for (Common::Helper& helper : common_->helpers) {
    helper.thread = std::thread::id();
    helper.workspace.ids = {};
    own_.revision += std::exchange(helper.workspace.revision, 0);
  }
  interner_->endSharing();
}

Workspace& Context::workspaceOfThread() {
  std::thread::id self = std::this_thread::get_id();
  for (Common::Helper& helper : common_->helpers)
    if (helper.thread == self) return helper.workspace;
  return own_;
}

void Context::limitNewOps(int64_t count) {
  workspace().newOpLimit = count;
  workspace().newOps = 0;
}

void Context::checkRoomForOps(int64_t count, Location loc) const {
  const Workspace& here = workspace();
  if ((CheckedInt(here.newOps) + count).orMax() <= here.newOpLimit && count < INT64_MAX) return;
  Diagnostic tooMany =
      error(loc, "this passes the limit on the ops that one pass may create, {}", here.newOpLimit);
  tooMany.help = "--max-new-ops changes the limit";
  throw Error(std::move(tooMany));
}

}  // namespace minir
