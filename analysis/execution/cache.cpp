#include "analysis/execution/cache.h"

#include <bit>
#include <utility>

#include "ir/checked.h"
#include "ir/context.h"

namespace minir::execution {

namespace {

/// Most caches have powers of two, and a shift is many times quicker than a division.
uint64_t quotientOf(uint64_t number, uint64_t divisor) {
  return (divisor & (divisor - 1)) == 0 ? number >> std::countr_zero(divisor) : number / divisor;
}

}  // namespace

Cache::Cache(CacheShape shape)
    : shape_(shape), sets_(shape.sets()), lines_(shape.sets() * shape.ways, ~uint64_t{0}) {}

bool Cache::touch(uint64_t address) {
  uint64_t line = quotientOf(address, shape_.lineBytes);
  uint64_t* set = &lines_[(line - quotientOf(line, sets_) * sets_) * shape_.ways];
  // Each line moves back one place, until this one's old place is filled or the last falls out.
  uint64_t moving = line;
  for (int64_t way = 0; way < shape_.ways; ++way) {
    std::swap(moving, set[way]);
    if (moving == line) return true;
  }
  return false;
}

Cache::Home Cache::homeOf(const ObservedBuffer& buffer) {
  if (const Home* known = homes_.find(buffer.id)) return *known;
  const void* origin = buffer.global ? static_cast<const void*>(buffer.global) : buffer.origin;
  auto [counts, isNew] = countsOfOrigin_.insert(origin, counts_.size());
  if (isNew) {
    Location loc = buffer.origin   ? buffer.origin->loc()
                   : buffer.global ? buffer.global->loc()
                                   : Location();
    addBuffer({buffer.name(), buffer.elementType.context().sources().line(loc)});
  }
  Home home{nextAddress_, *counts};
  nextAddress_ += ceilDiv(buffer.size * buffer.elementBytes, shape_.lineBytes) * shape_.lineBytes;
  return homes_[buffer.id] = home;
}

void Cache::addLevel(CacheShape shape) {
  Cache* last = this;
  while (last->next_) last = last->next_.get();
  last->next_ = std::make_unique<Cache>(shape);
}

void Cache::addBuffer(const CacheCounts& counts) {
  for (Cache* level = this; level; level = level->next_.get()) level->counts_.push_back(counts);
}

void Cache::accessed(const ObservedBuffer& buffer, int64_t position, bool, const RunState&) {
  Home home = homeOf(buffer);
  access(home.address + position * buffer.elementBytes, buffer.elementBytes, home.counts);
}

void Cache::access(uint64_t address, uint64_t bytes, size_t counts) {
  uint64_t end = address + bytes;
  bool isHit = true;
  address = quotientOf(address, shape_.lineBytes) * shape_.lineBytes;
  for (; address < end; address += shape_.lineBytes) {
    if (touch(address)) continue;
    isHit = false;
    if (next_) next_->access(address, shape_.lineBytes, counts);
  }
  ++counts_[counts].accesses;
  if (!isHit) ++counts_[counts].misses;
}

CacheCounts Cache::total() const {
  CacheCounts sum{.buffer = "total"};
  for (const CacheCounts& counts : counts_) {
    sum.accesses += counts.accesses;
    sum.misses += counts.misses;
  }
  return sum;
}

}  // namespace minir::execution
