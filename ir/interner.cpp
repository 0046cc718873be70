#include "ir/interner.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <new>
#include <string_view>

#include "ir/context.h"
#include "ir/diagnostic.h"
#include "ir/limits.h"

namespace minir {
namespace {

/// Parts are interned already, so their addresses stand for them and no tree is ever walked.
template <class Handle>
uint64_t hashHandles(uint64_t hash, Span<Handle> handles) {
  for (Handle handle : handles) hash = hashCombine(hash, std::hash<Handle>()(handle));
  return hash;
}

uint64_t hashOfParts(const NodeParts& parts) {
  uint64_t hash = hashCombine(1, static_cast<uint64_t>(parts.kind) << 32);
  for (int64_t number : parts.numbers) hash = hashCombine(hash + 1, number);
  hash = hashHandles(hashHandles(hashHandles(hash, parts.types), parts.attrs), parts.exprs);
  return parts.text.empty() ? hash : hashCombine(hash, DefaultHash<std::string_view>()(parts.text));
}

/// A plain loop, as a call to `memcmp` costs more than comparing these few words.
template <class T>
bool haveSameElements(Span<T> a, Span<T> b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i)
    if (a[i] != b[i]) return false;
  return true;
}

bool isMadeOf(Interned node, const NodeParts& parts) {
  return node.kind() == parts.kind && haveSameElements(node.numberParts(), parts.numbers) &&
         haveSameElements(node.typeParts(), parts.types) &&
         haveSameElements(node.attrParts(), parts.attrs) &&
         haveSameElements(node.exprParts(), parts.exprs) && node.textPart() == parts.text;
}

NodeParts partsOf(Interned node) {
  return {node.kind(),      node.numberParts(), node.typeParts(),
          node.attrParts(), node.exprParts(),   node.textPart()};
}

struct NodeLookUp {
  const Node* node = nullptr;
  uint64_t hash = 0;  ///< Its key, or the one that it would get.
};

NodeLookUp lookUpNode(const HashMap<uint64_t, const Node*>& table, const NodeParts& parts) {
  for (uint64_t hash = hashOfParts(parts);; ++hash) {
    const Node* const* node = table.find(hash);
    if (!node || isMadeOf(Interned(*node), parts)) return {node ? *node : nullptr, hash};
  }
}

template <class Handle>
unsigned deepestOf(Span<Handle> handles) {
  unsigned depth = 0;
  for (Handle handle : handles)
    if (handle) depth = std::max<unsigned>(depth, handle.node()->depth);
  return depth;
}

/// Returns the end of the copy.
template <class T>
char* copyPartsTo(char* to, Span<T> parts) {
  if (!parts.empty()) std::memcpy(to, parts.data(), parts.size_bytes());
  return to + parts.size_bytes();
}

}  // namespace

const Node* Interner::leaf(NodeKind kind, int64_t number) {
  size_t row = static_cast<size_t>(kind) - static_cast<size_t>(NodeKind::Constant);
  const Node*& recent = recentLeaves_[row][static_cast<uint64_t>(number) % kRecentLeaves];
  if (recent && AffineExpr(recent).value() == number) return recent;
  const Node* node = intern({.kind = kind, .numbers = {number}});
  if (!isShared_) recent = node;
  return node;
}

const Node* Interner::intern(const NodeParts& parts) {
  auto [found, hash] = lookUpNode(nodes_, parts);
  if (found) return found;
  if (isShared_) return internLate(parts);
  return nodes_[hash] = create(parts);
}

const Node* Interner::internLate(const NodeParts& parts) {
  std::lock_guard lock(lateMutex_);
  auto [found, hash] = lookUpNode(lateTable_, parts);
  if (found) return found;
  return lateTable_[hash] = lateNodes_.emplace_back(create(parts));
}

void Interner::endSharing() {
  isShared_ = false;
  for (const Node* node : lateNodes_)
    nodes_[lookUpNode(nodes_, partsOf(Interned(node))).hash] = node;
  lateNodes_.clear();
  lateTable_.clear();
}

const Node* Interner::create(const NodeParts& parts) {
  unsigned depth =
      1 + std::max({deepestOf(parts.types), deepestOf(parts.attrs), deepestOf(parts.exprs)});
  if (depth > kMaxNesting)
    fail(Location(), "a type, attribute or expression nests deeper than the limit of {}",
         kMaxNesting);
  if (parts.text.size() > UINT32_MAX) fail(Location(), "a constant is over the limit of 4 GiB");

  size_t bytes = sizeof(Node) + parts.numbers.size_bytes() + parts.types.size_bytes() +
                 parts.attrs.size_bytes() + parts.exprs.size_bytes() + parts.text.size();
  Node* node = new (context_->arena().allocate(bytes))
      Node{.context = context_,
           .kind = parts.kind,
           .depth = static_cast<uint16_t>(depth),
           .numNumbers = static_cast<uint32_t>(parts.numbers.size()),
           .numTypes = static_cast<uint32_t>(parts.types.size()),
           .numAttrs = static_cast<uint32_t>(parts.attrs.size()),
           .numExprs = static_cast<uint32_t>(parts.exprs.size()),
           .textSize = static_cast<uint32_t>(parts.text.size())};
  char* next = copyPartsTo(reinterpret_cast<char*>(node + 1), parts.numbers);
  next = copyPartsTo(next, parts.types);
  next = copyPartsTo(next, parts.attrs);
  next = copyPartsTo(next, parts.exprs);
  std::ranges::copy(parts.text, next);
  return node;
}

}  // namespace minir
