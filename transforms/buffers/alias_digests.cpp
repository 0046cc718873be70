#include "transforms/buffers/alias_digests.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "analysis/control_flow/components.h"
#include "ir/context.h"

namespace minir {
namespace {

/// So many aliases are followed one by one, so that a message names the nearest that is at fault.
constexpr size_t kAliasesBeforeDigests = 16;

size_t countRegionsAround(const Value* value) {
  size_t count = 0;
  for (Region* region = value->parentRegion(); region; region = region->parentRegion()) ++count;
  return count;
}

}  // namespace

AliasDigests::Point AliasDigests::commonDominator(Point a, Point b) {
  Block* block = dominance_.nearestCommonDominator(a.block, b.block);
  auto lastDominatorInBlock = [&](Point point) {
    if (point.block == block) return point.op;
    Operation* around = block->ancestorOf(point.block->parentOp());
    return around ? around : block->back();
  };
  Operation *first = lastDominatorInBlock(a), *second = lastDominatorInBlock(b);
  if (!first || !second) return {block, nullptr};
  return {block, second->isBefore(first) ? second : first};
}

void AliasDigests::addValue(Digest& digest, Value* value) {
  Point point{value->parentBlock(), value->definingOp()};
  for (Block* block = point.block; digest.isValid; block = block->parentOp()->block()) {
    digest.isValid = !block->region()->isGraph() && dominance_.isReachable(block);
    if (block->parentOp()->has(Trait::IsolatedFromAbove) || !block->parentOp()->block()) break;
  }
  if (!digest.isValid) return;
  if (!digest.first) {
    digest.first = digest.farthest = digest.outermost = value;
    digest.dominator = point;
  }
  // If the dominator moves up, this value alone is not under the old one.
  if (Point common = commonDominator(digest.dominator, point); common != digest.dominator) {
    digest.dominator = common;
    digest.farthest = value;
  }
  if (countRegionsAround(value) < countRegionsAround(digest.outermost)) digest.outermost = value;
}

void AliasDigests::addDigest(Digest& digest, const Digest& other) {
  digest.isValid &= other.isValid;
  if (!digest.isValid) return;
  for (Value* value : {other.first, other.farthest, other.outermost}) addValue(digest, value);
  if (!digest.escape) digest.escape = other.escape;
  if (!digest.free) digest.free = other.free;
}

const AliasDigests::Digest& AliasDigests::digestOf(Value* start) {
  if (const Digest* known = digests_.find(start)) return *known;
  auto stepFrom = [&](Value* value) {
    return memory_.aliasesOf(value, [](Value*) { return false; });
  };
  auto appendUnsolved = [&](Value* from, std::vector<Value*>& to) {
    for (Value* next : stepFrom(from).values)
      if (!digests_.contains(next)) to.push_back(next);
  };
  forEachComponent<Value>({start}, appendUnsolved, [&](Span<Value*> component) {
    Digest digest;
    for (Value* member : component) {
      addValue(digest, member);
      Aliases step = stepFrom(member);
      if (!digest.escape && !step.escapes.empty()) digest.escape = step.escapes.front();
      if (!digest.free && !step.frees.empty()) digest.free = step.frees.front();
      for (Value* next : step.values)
        if (const Digest* solved = digests_.find(next)) addDigest(digest, *solved);
    }
    for (Value* member : component) digests_[member] = digest;
  });
  return digests_[start];
}

Aliases AliasDigests::aliasesOf(Value* allocation) {
  if (uint64_t now = allocation->context().revision(); std::exchange(revision_, now) != now)
    digests_.clear();
  size_t numFollowed = 0;
  std::vector<const Digest*> rest;
  Aliases aliases = memory_.aliasesOf(allocation, [&](Value* alias) {
    if (++numFollowed <= kAliasesBeforeDigests ||
        memory_.buffersOf(alias) == Buffer::allocation(allocation) || !digestOf(alias).isValid)
      return true;
    rest.push_back(&digestOf(alias));
    return false;
  });
  for (const Digest* digest : rest) {
    append(aliases.values, Span<Value*>{digest->first, digest->farthest, digest->outermost});
    if (digest->escape) aliases.escapes.push_back(*digest->escape);
    if (digest->free) aliases.frees.push_back(digest->free);
  }
  return aliases;
}

}  // namespace minir
