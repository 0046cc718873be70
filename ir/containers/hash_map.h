// A hash table in one flat array, for the hot paths where `std::unordered_map` would spend its time
// on allocation. It cannot be iterated, so no output can come to depend on hash order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

namespace minir {

/// Folds `value` into a running hash.
constexpr uint64_t hashCombine(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 32);
}

template <class Key>
struct DefaultHash : std::hash<Key> {};

/// Most texts that are hashed are short names, for which a call into the library costs the most.
template <>
struct DefaultHash<std::string_view> {
  uint64_t operator()(std::string_view text) const {
    if (text.size() < sizeof(uint32_t)) {
      uint64_t hash = 0;
      for (char c : text) hash = hash * 257 + static_cast<uint8_t>(c);
      return hash;
    }
    auto wordAt = [&]<class Word>(Word word, size_t position) -> uint64_t {
      std::memcpy(&word, text.data() + position, sizeof word);
      return word;
    };
    // The last word may overlap the one before it.
    uint64_t hash = hashCombine(text.size(), wordAt(uint32_t{}, 0));
    if (text.size() < 8) return hashCombine(hash, wordAt(uint32_t{}, text.size() - 4));
    for (size_t at = 4; at + 8 < text.size(); at += 8)
      hash = hashCombine(hash, wordAt(uint64_t{}, at));
    return hashCombine(hash, wordAt(uint64_t{}, text.size() - 8));
  }
};

/// Open addressing with linear probing. An insertion or erasure may move every entry.
template <class Key, class T, class Hash = DefaultHash<Key>, class Equal = std::equal_to<Key>>
class HashMap {
 public:
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  const T* find(const Key& key) const {
    if (size_ == 0) return nullptr;
    const Slot& slot = slots_[probe(key, tagOf(key))];
    return slot.tag != 0 ? &slot.value : nullptr;
  }
  T* find(const Key& key) { return const_cast<T*>(std::as_const(*this).find(key)); }
  bool contains(const Key& key) const { return find(key) != nullptr; }

  /// The entry for `key`, and whether it is new. An entry that was there keeps its value.
  std::pair<T*, bool> insert(const Key& key, T value = T()) {
    if (size_ * 4 >= slots_.size() * 3) grow();
    uint32_t tag = tagOf(key);
    Slot& slot = slots_[probe(key, tag)];
    if (slot.tag != 0) return {&slot.value, false};
    slot = Slot{key, tag, std::move(value)};
    ++size_;
    return {&slot.value, true};
  }
  T& operator[](const Key& key) { return *insert(key).first; }

  void erase(const Key& key) {
    if (size_ == 0) return;
    size_t hole = probe(key, tagOf(key));
    if (slots_[hole].tag == 0) return;
    // Pull back each later entry of the run that could no longer be reached across the hole.
    for (size_t at = (hole + 1) & mask(); slots_[at].tag != 0; at = (at + 1) & mask()) {
      if (((at - slots_[at].tag) & mask()) < ((at - hole) & mask())) continue;
      slots_[hole] = std::move(slots_[at]);
      hole = at;
    }
    slots_[hole] = Slot();
    --size_;
  }
  void clear() { *this = HashMap(); }

 private:
  struct Slot {
    Key key{};
    uint32_t tag = 0;  // The key's hash with its top bit set; 0 in an empty slot.
    T value{};
  };

  static uint32_t tagOf(const Key& key) {
    return static_cast<uint32_t>(hashCombine(0, Hash()(key))) | 0x80000000U;
  }
  size_t mask() const { return slots_.size() - 1; }
  size_t probe(const Key& key, uint32_t tag) const {
    size_t at = tag & mask();
    while (slots_[at].tag != 0 && !(slots_[at].tag == tag && Equal()(slots_[at].key, key)))
      at = (at + 1) & mask();
    return at;
  }
  void grow() {
    std::vector<Slot> old(std::max<size_t>(8, slots_.size() * 2));
    old.swap(slots_);
    for (Slot& slot : old)
      if (slot.tag != 0) slots_[probe(slot.key, slot.tag)] = std::move(slot);
  }

  std::vector<Slot> slots_;
  size_t size_ = 0;
};

}  // namespace minir
