#include "ir/context.h"

#include "ir/checked.h"
#include "ir/diagnostic.h"
#include "ir/interner.h"
#include "ir/op_registry.h"
#include "ir/types.h"

namespace minir {

Context::Context(const OpRegistry& registry)
    : registry_(&registry), interner_(std::make_unique<Interner>(*this)) {
  indexType_ = IndexType(intern({.kind = NodeKind::IndexType}));
  boolType_ = IntegerType::get(*this, 1);
  i32Type_ = IntegerType::get(*this, 32);
  i64Type_ = IntegerType::get(*this, 64);
}

Context::~Context() = default;

const Node* Context::intern(const NodeParts& parts) { return interner_->intern(parts); }

// A context has its own copy of each kind that it uses, so an op finds its context through its
// kind.
const OpKind* Context::findKind(std::string_view name) {
  if (const OpKind** used = kindsByName_.find(name)) return (*used)->definition ? *used : nullptr;
  return registry_->find(name) ? &kind(name) : nullptr;
}

const OpKind& Context::kind(std::string_view name) {
  if (const OpKind** used = kindsByName_.find(name)) return **used;
  OpKind& kind = *kinds_.emplace_back(std::make_unique<OpKind>());
  if (const OpKind* registered = registry_->find(name)) {
    kind = *registered;
    kindsAllowThreads_ &= kind.allowsThreads;
  } else {
    kind.name = arena_.copy(name);
    kind.spec = {.operands = atLeast(0),
                 .results = atLeast(0),
                 .regions = atLeast(0),
                 .successors = atLeast(0),
                 .properties = {anyProperty("", /*required=*/false)}};
  }
  kind.context = this;
  kind.numProperties = static_cast<uint32_t>(kind.spec.properties.size());
  kindsByName_[kind.name] = &kind;
  return kind;
}

void Context::setThreads(unsigned count) {
  threads_ = count;
  arena_.setWorksAhead(count > 1);
}

void Context::limitNewOps(int64_t count) {
  newOpLimit_ = count;
  newOps_ = 0;
}

void Context::checkRoomForOps(int64_t count, Location loc) const {
  if ((CheckedInt(newOps_) + count).orMax() <= newOpLimit_ && count < INT64_MAX) return;
  Diagnostic tooMany =
      error(loc, "this passes the limit on the ops that one pass may create, {}", newOpLimit_);
  tooMany.help = "--max-new-ops changes the limit";
  throw Error(std::move(tooMany));
}

}  // namespace minir
