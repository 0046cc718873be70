#include "parser/name_pool.h"

#include <utility>

namespace minir {

NamePool::NamePool() {
  stemFor("");
  stemFor("arg");
}

void NamePool::startOver() {
  ++round_;
  laterUsage_.clear();
}

NumberedName NamePool::split(std::string_view name) {
  // Digits before the last nine count as stem, which leaves room for fresh numbers in 32 bits.
  constexpr size_t kMostDigits = 9;
  auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  size_t start = name.size();
  while (start > 0 && isDigit(name[start - 1]) && name.size() - start < kMostDigits) --start;
  if (start == name.size()) return {stemFor(name)};
  while (start + 1 < name.size() && name[start] == '0') ++start;
  uint32_t number = 0;
  for (char digit : name.substr(start)) number = number * 10 + (digit - '0');
  return {start == 0 ? NumberedName::kEmptyStem : stemFor(name.substr(0, start)), number};
}

uint32_t NamePool::suffixedStem(NumberedName name) {
  bool isBare = name.number == NumberedName::kNoNumber;
  if (isBare && stems_[name.stem].suffixed != NumberedName::kEmptyStem)
    return stems_[name.stem].suffixed;
  std::string text(stems_[name.stem].spelling.substr(1));
  uint32_t stem = stemFor(text + (isBare ? "" : std::to_string(name.number)) + '_');
  if (isBare) stems_[name.stem].suffixed = stem;
  return stem;
}

bool NamePool::claimUnused(NumberedName name) {
  uint64_t& ever = usageOf(name).ever;
  return (std::exchange(ever, ever | bitOf(name)) & bitOf(name)) == 0;
}

NumberedName NamePool::claimNextSuffix(uint32_t stem) {
  uint32_t& suffix = current(stem).lastSuffix;
  while (!claimUnused({stem, ++suffix})) continue;
  return {stem, suffix};
}

bool NamePool::enterScope(NumberedName name) {
  Usage& usage = usageOf(name);
  if ((usage.inScope & bitOf(name)) != 0) return false;
  usage.inScope |= bitOf(name);
  usage.ever |= bitOf(name);
  return true;
}

uint32_t NamePool::stemFor(std::string_view text) {
  if (const uint32_t* known = stemsByText_.find(text)) return *known;
  std::string_view spelling = spellings_.emplace_back('%' + std::string(text));
  stems_.push_back({spelling});
  return stemsByText_[spelling.substr(1)] = static_cast<uint32_t>(stems_.size() - 1);
}

NamePool::Stem& NamePool::current(uint32_t stem) {
  Stem& entry = stems_[stem];
  if (entry.round != round_) entry = {entry.spelling, entry.suffixed, round_};
  return entry;
}

NamePool::Usage& NamePool::usageOf(NumberedName name) {
  uint32_t row = positionOf(name) / 64;
  return row == 0 ? current(name.stem).first : laterUsage_[uint64_t{name.stem} << 32 | row];
}

}  // namespace minir
