#include "parser/value_names.h"

#include <algorithm>
#include <string>
#include <utility>

namespace minir {
namespace {

/// Not scrambled, so that `%v1000` to `%v1009` share a cache line of buckets.
uint32_t hashOfValueName(std::string_view name) {
  uint32_t hash = 0;
  for (char c : name) hash = hash * 131 + static_cast<uint8_t>(c);
  return hash;
}

std::string spellingOfUse(const OperandName& use) {
  return use.resultIndex == 0 ? fmt::format("%{}", use.name)
                              : fmt::format("%{}#{}", use.name, use.resultIndex);
}

/// The value `%name#index`, given `%name#0`; null if there are not so many.
Value* sameNamedResult(Value* first, unsigned index) {
  if (index == 0) return first;
  Operation* op = first->definingOp();
  if (!op || index >= op->numResults() - first->index()) return nullptr;
  Value* result = op->result(first->index() + index);
  return result->name() == first->name() ? result : nullptr;
}

[[noreturn]] void failUsedAsOtherType(const OperandName& use, Type type, const Value* value) {
  throw Error(error(use.loc, "`{}` is used as `{}`, but has type `{}`", spellingOfUse(use), type,
                    value->type())
                  .note(value->loc(), "defined here"));
}

[[noreturn]] void failNoSuchResult(const OperandName& use, Value* first) {
  unsigned count = 1;
  while (sameNamedResult(first, count)) ++count;
  throw Error(error(use.loc, "there is no `{}`: `%{}` names {}, counted from 0", spellingOfUse(use),
                    use.name, counted(count, "value"))
                  .note(first->loc(), "defined here"));
}

[[noreturn]] void failOutOfScope(const OperandName& use, const Value* value) {
  throw Error(error(use.loc, "`{}` is used outside the region that defines it", spellingOfUse(use))
                  .note(value->loc(), "defined here"));
}

void collectNamedValues(const Region& region, std::vector<Value*>& values) {
  for (Block& block : region.blocks()) {
    append(values, block.arguments());
    for (Operation& op : block.ops()) {
      if (op.numResults() > 0 && op.result()->name()) append(values, op.results());
      if (op.has(Trait::IsolatedFromAbove)) continue;
      for (const Region& nested : op.regions()) collectNamedValues(nested, values);
    }
  }
}

}  // namespace

size_t ValueNames::EarlyUseHash::operator()(const EarlyUseKey& key) const {
  return hashCombine(hashOfValueName(key.name), uint64_t{key.resultIndex} << 32);
}

ValueNames::Scope ValueNames::enter(bool isIsolated) {
  Scope scope{static_cast<uint32_t>(definitions_.size()), firstVisible_, firstEarlyUse_,
              isIsolated};
  firstEarlyUse_ = static_cast<uint32_t>(earlyUses_.size());
  if (isIsolated) {
    firstVisible_ = scope.numDefinitions;
    ++isolationDepth_;
  }
  return scope;
}

void ValueNames::leave(const Scope& scope, const Region& region) {
  for (; definitions_.size() > scope.numDefinitions; definitions_.pop_back())
    bucket(definitions_.back().hash) = definitions_.back().previous;
  uint32_t firstEarlyUse = std::exchange(firstEarlyUse_, scope.firstEarlyUse);
  if (!scope.isIsolated) return;
  // Not any earlier: an op that is still being read may hold a placeholder without being its user.
  for (const EarlyUse& early : Span<EarlyUse>(earlyUses_).dropFront(firstEarlyUse)) {
    if (!early.definition) failUndefined(early.use, region);
    early.placeholder->replaceAllUsesWith(early.definition);
  }
  earlyUses_.resize(firstEarlyUse);
  firstVisible_ = scope.firstVisible;
  --isolationDepth_;
}

void ValueNames::abandon(const Scope& scope) {
  for (; definitions_.size() > scope.numDefinitions; definitions_.pop_back())
    bucket(definitions_.back().hash) = definitions_.back().previous;
  firstVisible_ = scope.firstVisible;
}

Value* ValueNames::find(std::string_view name, uint32_t hash, uint32_t firstVisible) {
  for (uint32_t at = bucket(hash); at >= firstVisible; at = definitions_[at].previous) {
    const Definition& definition = definitions_[at];
    if (definition.hash == hash && definition.first->name().isSpelled(name))
      return definition.first;
  }
  return nullptr;
}

void ValueNames::growBuckets() {
  buckets_.assign(buckets_.size() * 4, kNone);
  for (uint32_t at = 1; at < definitions_.size(); ++at)
    definitions_[at].previous = std::exchange(bucket(definitions_[at].hash), at);
}

void ValueNames::define(std::string_view name, Location loc, ValueRange values) {
  uint32_t hash = hashOfValueName(name);
  if (Value* earlier = find(name, hash, firstVisible_))
    throw Error(
        error(loc, "`%{}` is defined twice", name).note(earlier->loc(), "first defined here"));
  if (definitions_.size() > buckets_.size()) growBuckets();
  uint32_t previous = std::exchange(bucket(hash), static_cast<uint32_t>(definitions_.size()));
  definitions_.push_back({values.front(), hash, previous});
  for (unsigned index = 0; index < values.size(); ++index) {
    values[index]->setName(Name::inPlace(name.data()));
    if (!unanswered_.empty()) answerEarlyUse(name, index, values[index]);
  }
}

void ValueNames::answerEarlyUse(std::string_view name, unsigned resultIndex, Value* value) {
  EarlyUseKey key{name, resultIndex, isolationDepth_};
  const size_t* position = unanswered_.find(key);
  if (!position) return;
  EarlyUse& early = earlyUses_[*position];
  if (*position < firstEarlyUse_) failOutOfScope(early.use, value);
  if (early.placeholder->type() != value->type())
    failUsedAsOtherType(early.use, early.placeholder->type(), value);
  early.definition = value;
  unanswered_.erase(key);
}

bool ValueNames::isVisible(std::string_view name) {
  return find(name, hashOfValueName(name), firstVisible_) != nullptr;
}

Value* ValueNames::resolve(const OperandName& use, Type type) {
  Value* first = find(use.name, hashOfValueName(use.name), firstVisible_);
  if (!first) return placeholderFor(use, type);
  Value* value = sameNamedResult(first, use.resultIndex);
  if (!value) failNoSuchResult(use, first);
  if (value->type() != type) failUsedAsOtherType(use, type, value);
  return value;
}

Value* ValueNames::placeholderFor(const OperandName& use, Type type) {
  auto [position, isNew] =
      unanswered_.insert({use.name, use.resultIndex, isolationDepth_}, earlyUses_.size());
  if (isNew) {
    if (!placeholders_) placeholders_ = Block::create(context_);
    earlyUses_.push_back({use, placeholders_->addArgument(type, use.loc)});
  }
  const EarlyUse& early = earlyUses_[*position];
  if (early.placeholder->type() != type)
    throw Error(error(use.loc, "`{}` is used as `{}`, but was used as `{}` before",
                      spellingOfUse(use), type, early.placeholder->type())
                    .note(early.use.loc, "first used here"));
  return early.placeholder;
}

void ValueNames::failUndefined(const OperandName& use, const Region& region) {
  std::string spelling = spellingOfUse(use);
  if (Value* outer = find(use.name, hashOfValueName(use.name), 1))
    throw Error(
        error(use.loc, "`{}` cannot be used here, in an op that is isolated from above", spelling)
            .note(outer->loc(), "defined here, outside that op"));
  std::vector<Value*> values;
  collectNamedValues(region, values);
  std::vector<std::string> names;
  for (Value* value : values) {
    if (value->name().text() == use.name) {
      if (!sameNamedResult(value, use.resultIndex)) failNoSuchResult(use, value);
      failOutOfScope(use, value);
    }
    names.push_back("%" + std::string(value->name().text()));
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  Diagnostic undefined =
      error(use.loc, "undefined value `{}`{}", spelling, didYouMean(spelling, names));
  if (use.name.find('-') != std::string_view::npos)
    undefined.help = "a name may contain `-`; to subtract, put a space before it";
  throw Error(std::move(undefined));
}

}  // namespace minir
