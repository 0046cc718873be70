#include "parser/printed_names.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "ir/literals.h"
#include "ir/op_definition.h"

namespace minir {
namespace {

/// Digits before the last nine count as stem, which leaves room for fresh numbers in 32 bits.
constexpr size_t kMostNameDigits = 9;

bool isNumericName(std::string_view name) {
  return !name.empty() && name[0] >= '0' && name[0] <= '9';
}

bool endsLikeSuffix(std::string_view name) {
  size_t last = name.find_last_not_of("0123456789");
  return last < name.size() - 1 && name[last] == '_';
}

}  // namespace

PrintedNames::PrintedNames(Operation& root, const PrintOptions& options)
    : options_(options), root_(root) {
  stemFor("");
  stemFor("arg");
  if (options.renumber) nameResults(root);
  nameRegionsOf(root);
  if (!options.renumber) nameResults(root);
  renameClashes();
}

void PrintedNames::nameRegionsOf(Operation& op) {
  if (op.numRegions() == 0) return;
  // Generic form is also for IR that does not verify, and mlir-opt numbers it straight through.
  if (&op != &root_ && op.has(Trait::IsolatedFromAbove) && scope_.empty() && !options_.generic) {
    leftOut_.insert(&op);
    return;
  }
  for (unsigned index = 0; index < op.numRegions(); ++index) {
    size_t outerNames = scope_.size();
    if (options_.renumber)
      nameOutsideIn(op.region(op.numRegions() - 1 - index));
    else
      nameInTextOrder(op.region(index));
    leaveScope(outerNames);
  }
}

/// A name is taken from its definition on, as in a parser. But where a use may come before its
/// definition, a nested value of that name would capture it, so there it is taken throughout.
void PrintedNames::nameInTextOrder(const Region& region) {
  bool usesFollowDefinitions = region.hasOneBlock() && !region.isGraph();
  if (usesFollowDefinitions)
    for (unsigned index = 0; index < region.arguments().size(); ++index)
      nameGroup(region.arguments().slice(index, 1));
  else
    nameOwnValues(region);
  for (Block& block : region.blocks()) {
    for (Operation& op : block.ops()) {
      nameRegionsOf(op);
      if (usesFollowDefinitions) nameResults(op);
    }
  }
}

/// mlir-opt's order: a region's own values, then the regions in it from last to first.
void PrintedNames::nameOutsideIn(const Region& region) {
  if (region.empty()) return;
  Counters outer = next_;
  nameOwnValues(region);
  for (Block* block = &region.back(); block; block = block->previous())
    for (Operation& op : block->opsReversed()) nameRegionsOf(op);
  if (!options_.generic) next_ = outer;
}

void PrintedNames::nameOwnValues(const Region& region) {
  for (Block& block : region.blocks()) {
    for (unsigned index = 0; index < block.numArguments(); ++index)
      nameGroup(block.arguments().slice(index, 1));
    for (Operation& op : block.ops()) nameResults(op);
  }
}

void PrintedNames::nameResults(Operation& op) {
  auto startsGroup = [&](const Value* result, const Value* previous) {
    if (!options_.renumber && (result->name() || previous->name()))
      return result->name() != previous->name();
    return !suggestionFor(result).empty();
  };
  unsigned first = 0;
  for (unsigned end = 1; end <= op.numResults(); ++end) {
    if (end < op.numResults() && !startsGroup(op.result(end), op.result(end - 1))) continue;
    nameGroup(op.results().slice(first, end - first));
    first = end;
  }
}

void PrintedNames::nameGroup(ValueRange group) {
  if (options_.renumber)
    renumber(group);
  else
    keepName(group);
}

void PrintedNames::keepName(ValueRange group) {
  std::string_view name = group[0]->name().text();
  Label label = labelFor(name);
  if (label.stem == kNumberStem && !name.empty())
    next_.number = std::max(next_.number, label.number + 1);
  // `%007`, and a number that is too long, would mean the same as a fresh one or be in its way.
  bool isKept = !name.empty() && isNumericName(name) == (label.stem == kNumberStem);
  if (isKept && enterScope(label)) return assign(group, label);
  scope_.emplace_back();
  clashes_.push_back(group);
}

/// Comes last, so that a new name never takes one that the source uses further on. Each stem counts
/// its own suffixes, so a million copies of one name take a million steps.
void PrintedNames::renameClashes() {
  HashMap<const char*, uint32_t> suffixedStems;  // Copies of a value share the text of its name.
  for (ValueRange group : clashes_) {
    std::string suggestion = group[0]->name() ? "" : suggestionFor(group[0]);
    std::string_view name = group[0]->name() ? group[0]->name().text() : suggestion;
    if (name.empty() || isNumericName(name)) {
      assign(group, {kNumberStem, next_.number++});
    } else if (suggestion.empty()) {
      auto [stem, isNew] = suffixedStems.insert(name.data());
      if (isNew) *stem = stemFor(std::string(name) + '_');
      assign(group, claimNextSuffix(*stem));
    } else {
      Label bare = labelFor(name);
      assign(group, claimUnused(bare) ? bare : claimNextSuffix(stemFor(suggestion + '_')));
    }
  }
}

PrintedNames::Label PrintedNames::claimNextSuffix(uint32_t stem) {
  Label label{stem, ++stems_[stem].lastSuffix};
  while (!claimUnused(label)) label.number = ++stems_[stem].lastSuffix;
  return label;
}

void PrintedNames::renumber(ValueRange group) {
  Label label;
  if (std::string name = suggestionFor(group[0]); !name.empty()) {
    label = labelFor(name);
    if (!endsLikeSuffix(name) && enterScope(label)) return assign(group, label);
    label = {stemFor(name + '_'), next_.suffix++};
  } else if (group[0]->isBlockArgument() && group[0]->parentBlock()->isEntry()) {
    label = {kArgumentStem, next_.argument++};
  } else {
    label.number = next_.number++;
  }
  scope_.emplace_back();
  assign(group, label);
}

std::string PrintedNames::suggestionFor(const Value* value) const {
  Operation* op = value->definingOp();
  if (!op && value->parentBlock()->isEntry()) op = value->parentBlock()->parentOp();
  if (!op || !op->isKnown() || options_.generic) return {};
  std::string name = op->kind().definition->suggestName(*op, *value);
  std::ranges::replace_if(name, [](char c) { return !Name::isNameCharacter(c); }, '_');
  return isNumericName(name) ? '_' + name : name;
}

uint32_t PrintedNames::stemFor(std::string_view text) {
  if (const uint32_t* known = stemsByText_.find(text)) return *known;
  stems_.push_back({'%' + std::string(text)});
  return stemsByText_[std::string_view(stems_.back().spelling).substr(1)] =
             static_cast<uint32_t>(stems_.size() - 1);
}

PrintedNames::Label PrintedNames::labelFor(std::string_view name) {
  size_t start = name.size();
  while (start > 0 && name.size() - start < kMostNameDigits &&
         isNumericName(name.substr(start - 1)))
    --start;
  while (start + 1 < name.size() && name[start] == '0') ++start;
  Label label{.stem = stemFor(name.substr(0, start))};
  std::from_chars(name.data() + start, name.data() + name.size(), label.number);
  return label;
}

/// False if that name has been given anywhere in this table.
bool PrintedNames::claimUnused(Label label) {
  uint64_t& ever = usageOf(label).ever;
  return (std::exchange(ever, ever | bitOf(label)) & bitOf(label)) == 0;
}

/// False if that name is in scope already.
bool PrintedNames::enterScope(Label label) {
  Usage& usage = usageOf(label);
  if ((usage.inScope & bitOf(label)) != 0) return false;
  usage.inScope |= bitOf(label);
  usage.ever |= bitOf(label);
  scope_.push_back(label);
  return true;
}

void PrintedNames::leaveScope(size_t remaining) {
  for (; scope_.size() > remaining; scope_.pop_back())
    usageOf(scope_.back()).inScope &= ~bitOf(scope_.back());
}

void PrintedNames::assign(ValueRange group, Label label) {
  for (uint32_t member = 0; member < group.size(); ++member)
    labels_[group[member]] = {label.stem, label.number, group.size() > 1 ? member : kNone};
}

void PrintedNames::appendLabel(std::string& out, Label label) const {
  out += stems_[label.stem].spelling;
  if (label.number != kNone) appendDecimal(out, label.number);
}

void PrintedNames::appendUse(std::string& out, const Value* value) const {
  const Label* label = value ? labels_.find(value) : nullptr;
  if (!label) {  // Defined outside what is being printed.
    out += value && value->name() ? value->label() : "%<unnamed>";
    return;
  }
  appendLabel(out, *label);
  if (label->member == kNone) return;
  out += '#';
  appendDecimal(out, label->member);
}

unsigned PrintedNames::appendDefinition(std::string& out, ValueRange results,
                                        unsigned first) const {
  appendLabel(out, *labels_.find(results[first]));
  unsigned count = 1;
  while (first + count < results.size() && labels_.find(results[first + count])->member == count)
    ++count;
  if (count > 1) {
    out += ':';
    appendDecimal(out, count);
  }
  return count;
}

}  // namespace minir
