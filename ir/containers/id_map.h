// Side tables for ops, values and blocks, indexed by their dense ids.
//
//   ValueMap<int> depth;   depth[value] = 2;   if (int* known = depth.find(value)) ...
//
// A table is a vector cut into pages, of which only those in use exist. Neighbours in the program
// are neighbours in memory, and a table for one function or one query costs what it holds, not the
// size of the module. Ids are never reused, so the entry of an erased op misleads nobody.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include "ir/containers/hash_map.h"

namespace minir {

class Block;
class Operation;
class Value;

/// References to entries stay valid until `clear`.
template <class Key, class T>
class IdMap {
 public:
  IdMap() = default;
  IdMap(IdMap&& other) noexcept { *this = std::move(other); }
  IdMap& operator=(IdMap&& other) noexcept {
    pages_ = std::exchange(other.pages_, {});
    recent_ = std::exchange(other.recent_, {});
    return *this;
  }

  const T* find(const Key* key) const { return entryIn(pageOf(key), key); }
  /// The same for a table that several threads read, as `find` notes which page it was on.
  const T* findShared(const Key* key) const {
    uint32_t number = key->id() / kPageSize;
    return entryIn(recent_.number == number ? recent_.page : pageNumbered(number), key);
  }
  T* find(const Key* key) { return const_cast<T*>(std::as_const(*this).find(key)); }
  bool contains(const Key* key) const { return find(key) != nullptr; }
  /// A copy of the entry, or `absent`.
  T lookup(const Key* key, T absent = T()) const {
    const T* entry = find(key);
    return entry ? *entry : absent;
  }

  /// The entry for `key`, and whether it is new. An entry that was there keeps its value.
  std::pair<T*, bool> insert(const Key* key, T value = T()) {
    Page* page = pageOf(key);
    if (!page) page = addPage(key->id() / kPageSize);
    T* entry = &page->entries[key->id() % kPageSize];
    if ((page->present & bitOf(key)) != 0) return {entry, false};
    page->present |= bitOf(key);
    *entry = std::move(value);
    return {entry, true};
  }
  T& operator[](const Key* key) { return *insert(key).first; }

  void erase(const Key* key) {
    if (Page* page = pageOf(key)) page->present &= ~bitOf(key);
  }
  void clear() { *this = IdMap(); }

 private:
  static constexpr uint32_t kPageSize = 32;
  struct Page {
    uint32_t present = 0;
    std::array<T, kPageSize> entries{};
  };
  static uint32_t bitOf(const Key* key) { return 1U << (key->id() % kPageSize); }
  struct RecentPage {
    uint32_t number = UINT32_MAX;
    Page* page = nullptr;
  };

  static const T* entryIn(const Page* page, const Key* key) {
    if (!page || (page->present & bitOf(key)) == 0) return nullptr;
    return &page->entries[key->id() % kPageSize];
  }
  Page* pageNumbered(uint32_t number) const {
    const std::unique_ptr<Page>* page = pages_.find(number);
    return page ? page->get() : nullptr;
  }
  Page* pageOf(const Key* key) const {
    uint32_t number = key->id() / kPageSize;
    if (recent_.number != number) [[unlikely]]
      recent_ = {number, pageNumbered(number)};
    return recent_.page;
  }
  [[gnu::noinline]] Page* addPage(uint32_t number) {
    recent_ = {number, (pages_[number] = std::make_unique<Page>()).get()};
    return recent_.page;
  }

  HashMap<uint32_t, std::unique_ptr<Page>> pages_;
  mutable RecentPage recent_;  // The next key is mostly a neighbour of the last.
};

/// A bit vector in pages.
template <class Key>
class IdSet {
 public:
  /// Whether `key` is new.
  bool insert(const Key* key) {
    uint64_t& word = words_[key->id() / 64];
    return (std::exchange(word, word | bitOf(key)) & bitOf(key)) == 0;
  }
  bool contains(const Key* key) const {
    const uint64_t* word = words_.find(key->id() / 64);
    return word && (*word & bitOf(key)) != 0;
  }
  void erase(const Key* key) {
    if (uint64_t* word = words_.find(key->id() / 64)) *word &= ~bitOf(key);
  }
  void clear() { words_.clear(); }

 private:
  static uint64_t bitOf(const Key* key) { return uint64_t{1} << (key->id() % 64); }

  HashMap<uint32_t, uint64_t> words_;
};

template <class T>
using OpMap = IdMap<Operation, T>;
template <class T>
using ValueMap = IdMap<Value, T>;
template <class T>
using BlockMap = IdMap<Block, T>;
using OpSet = IdSet<Operation>;
using ValueSet = IdSet<Value>;
using BlockSet = IdSet<Block>;

}  // namespace minir
