#include "parser/printed_names.h"

#include <algorithm>

#include "ir/dialects/affine.h"
#include "ir/op_definition.h"
#include "ir/walk.h"

namespace minir {
namespace {

bool isNumericName(std::string_view name) {
  return !name.empty() && name[0] >= '0' && name[0] <= '9';
}

bool endsLikeSuffix(std::string_view name) {
  size_t last = name.find_last_not_of("0123456789");
  return last < name.size() - 1 && name[last] == '_';
}

/// Whether its syntax puts operands in the place of a map's variables, as in `%A[%i + 1]`.
bool spellsOutMaps(const Operation& op) {
  auto isMemRef = [](const Value* value) { return value && value->type().is<MemRefType>(); };
  return op.is<AffineParallelOp>() || (op.name().starts_with("affine.") && op.numRegions() == 0 &&
                                       std::ranges::any_of(op.operands(), isMemRef));
}

/// Whether such an op may mention results of `op` twice in one map. mlir-opt cannot read
/// `%A[%r#0, %r#1]`, although it prints that.
bool mayRecurInSubscripts(const Operation& op) {
  auto mentionsTwice = [&](const Use& use) {
    const Operation& user = *use.owner();
    if (!spellsOutMaps(user)) return false;
    auto isResult = [&](const Value* value) { return value && value->definingOp() == &op; };
    return std::ranges::any_of(user.properties(), [&](Attr property) {
      auto map = property.as<AffineMap>();
      if (!map) return false;
      unsigned numMentions = 0;
      for (AffineExpr result : map.results()) forEachVariable(result, [&](auto) { ++numMentions; });
      return numMentions > map.numInputs() || std::ranges::count_if(user.operands(), isResult) > 1;
    });
  };
  return std::ranges::any_of(op.results(), [&](const Value* result) {
    return std::ranges::any_of(result->uses(), mentionsTwice);
  });
}

}  // namespace

PrintedNames::PrintedNames(Operation& root, const PrintOptions& options, NamePool& pool)
    : options_(options), root_(root), pool_(pool) {
  pool.startOver();
  if (options.renumber) nameResults(root);
  nameRegionsOf(root);
  if (!options.renumber) nameResults(root);
  renameClashes();
}

void PrintedNames::nameRegionsOf(Operation& op) {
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
    for (NumberedName name : Span<NumberedName>(scope_).dropFront(outerNames))
      pool_.leaveScope(name);
    scope_.resize(outerNames);
  }
}

/// A name is taken from its definition on, as in a parser. But where a use may come before its
/// definition, a nested value of that name would capture it, so there it is taken throughout.
void PrintedNames::nameInTextOrder(const Region& region) {
  bool usesFollowDefinitions = region.hasOneBlock() && !region.isGraph();
  if (usesFollowDefinitions)
    for (Value* argument : region.arguments()) nameGroup({argument});
  else
    nameOwnValues(region);
  for (Block& block : region.blocks()) {
    for (Operation& op : block.ops()) {
      if (op.numRegions() > 0) nameRegionsOf(op);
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
    for (Value* argument : block.arguments()) nameGroup({argument});
    for (Operation& op : block.ops()) nameResults(op);
  }
}

void PrintedNames::nameResults(Operation& op) {
  bool standApart =
      op.numResults() > 1 && !options_.renumber && !options_.generic && mayRecurInSubscripts(op);
  auto startsGroup = [&](const Value* result, const Value* previous) {
    if (standApart) return true;
    if (!options_.renumber && (result->name() || previous->name()))
      return result->name() != previous->name();
    return !suggestionFor(result).empty();
  };
  unsigned first = 0;
  for (unsigned end = 1; end <= op.numResults(); ++end) {
    if (end < op.numResults() && !startsGroup(op.result(end), op.result(end - 1))) continue;
    nameGroup({op.result(first), end - first});
    first = end;
  }
}

void PrintedNames::nameGroup(Group group) {
  if (options_.renumber)
    renumber(group);
  else
    keepName(group);
}

void PrintedNames::keepName(Group group) {
  std::string_view text = group.first->name().text();
  NumberedName name = text.empty() ? NumberedName() : pool_.split(text);
  bool isNumber = isNumericName(text) && name.stem == NumberedName::kEmptyStem;
  if (isNumber) next_.number = std::max(next_.number, name.number + 1);
  // `%007`, and a number that is too long, would mean the same as a fresh one or be in its way.
  if (isNumericName(text) && !isNumber) name = {};
  bool mayKeep = isNumber || name.stem != NumberedName::kEmptyStem;
  if (mayKeep && enterScope(name)) return assign(group, name);
  scope_.push_back({});
  clashes_.push_back({group, name});
}

/// Comes last, so that a new name never takes one that the source uses further on.
void PrintedNames::renameClashes() {
  for (auto [group, name] : clashes_) {
    bool isSuggested = !group.first->name();
    if (isSuggested) name = pool_.split(suggestionFor(group.first));
    if (name.stem == NumberedName::kEmptyStem)
      name.number = next_.number++;
    else if (!isSuggested || !pool_.claimUnused(name))
      name = pool_.claimNextSuffix(pool_.suffixedStem(name));
    assign(group, name);
  }
}

void PrintedNames::renumber(Group group) {
  NumberedName name;
  if (std::string text = suggestionFor(group.first); !text.empty()) {
    name = pool_.split(text);
    if (!endsLikeSuffix(text) && enterScope(name)) return assign(group, name);
    name = {pool_.suffixedStem(name), next_.suffix++};
  } else if (group.first->isBlockArgument() && group.first->parentBlock()->isEntry()) {
    name = {NumberedName::kArgumentStem, next_.argument++};
  } else {
    name.number = next_.number++;
  }
  scope_.push_back({});
  assign(group, name);
}

std::string PrintedNames::suggestionFor(const Value* value) const {
  Operation* op = value->definingOp();
  if (!op && value->parentBlock()->isEntry()) op = value->parentBlock()->parentOp();
  if (!op || !op->isKnown() || options_.generic) return {};
  std::string name = op->kind().definition->suggestName(*op, *value);
  std::ranges::replace_if(name, [](char c) { return !Name::isNameCharacter(c); }, '_');
  return isNumericName(name) ? '_' + name : name;
}

bool PrintedNames::enterScope(NumberedName name) {
  if (!pool_.enterScope(name)) return false;
  scope_.push_back(name);
  return true;
}

void PrintedNames::assign(Group group, NumberedName name) {
  for (uint32_t member = 0; member < group.size; ++member)
    labels_[group.first + member] = {name, group.size > 1 ? member : kNoMember};
}

void PrintedNames::appendUse(TextBuffer& out, const Value* value) const {
  const Label* label = value ? labels_.findShared(value) : nullptr;
  if (!label) [[unlikely]] {  // Defined outside what is being printed.
    out += value && value->name() ? value->label() : "%<unnamed>";
    return;
  }
  pool_.write(out, label->name);
  if (label->member == kNoMember) return;
  out += '#';
  out.appendDecimal(label->member);
}

unsigned PrintedNames::appendDefinition(TextBuffer& out, const Operation& op,
                                        unsigned first) const {
  auto labelOf = [&](unsigned result) { return labels_.findShared(op.result(result)); };
  pool_.write(out, labelOf(first)->name);
  unsigned count = 1;
  while (first + count < op.numResults() && labelOf(first + count)->member == count) ++count;
  if (count > 1) {
    out += ':';
    out.appendDecimal(count);
  }
  return count;
}

void PrintedNames::adopt() const {
  TextBuffer spelling;
  auto adoptAll = [&](ValueRange values) {
    for (size_t index = 0; index < values.size(); ++index) {
      const Label& label = *labels_.find(values[index]);
      if (label.member != kNoMember && label.member > 0) {
        values[index]->setName(values[index - 1]->name());
        continue;
      }
      spelling.truncate(0);
      pool_.write(spelling, label.name);
      std::string_view name = spelling.text().substr(1);
      if (values[index]->name().text() != name) values[index]->setName(name);
    }
  };
  std::vector<Operation*> isolated;
  walk(root_, [&](Operation& op) {
    if (&op != &root_) adoptAll(op.results());
    if (leavesOut(op)) {
      isolated.push_back(&op);
      return WalkAction::Skip;
    }
    for (Region& region : op.regions())
      for (Block& block : region.blocks()) adoptAll(block.arguments());
    return WalkAction::Continue;
  });
  for (Operation* op : isolated) PrintedNames(*op, options_, pool_).adopt();
}

void adoptPrintedNames(Operation& root) {
  PrintOptions options;
  NamePool pool;
  PrintedNames(root, options, pool).adopt();
}

}  // namespace minir
