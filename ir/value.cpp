#include "ir/value.h"

#include <algorithm>
#include <array>

#include "ir/context.h"
#include "ir/diagnostic.h"
#include "ir/operation.h"

namespace minir {
namespace {

bool isDecimalDigit(char c) { return c >= '0' && c <= '9'; }

constexpr std::array<bool, 256> kIsNameCharacter = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 128; ++c) table[c] = Name::isNameCharacter(static_cast<char>(c));
  return table;
}();

}  // namespace

Name Name::copyOf(Context& context, std::string_view text) {
  return text.empty() ? Name() : Name(context.arena().copy(text).data());
}

std::string_view Name::text() const {
  if (!text_) return {};
  const char* end = text_;
  if (isDecimalDigit(*text_)) {
    while (isDecimalDigit(*end)) ++end;
  } else {
    while (kIsNameCharacter[static_cast<uint8_t>(*end)]) ++end;
  }
  return {text_, end};
}

bool Name::isSpelled(std::string_view whole) const {
  const char* next = text_;
  for (char c : whole)
    if (*next++ != c) return false;
  return isDecimalDigit(*text_) ? !isDecimalDigit(*next)
                                : !kIsNameCharacter[static_cast<uint8_t>(*next)];
}

void Use::set(Value* value) {
  if (value_) {
    (previous_ ? previous_->next_ : value_->firstUse_) = next_;
    if (next_) next_->previous_ = previous_;
  }
  value_ = value;
  if (!value) return;
  previous_ = nullptr;
  next_ = value->firstUse_;
  if (next_) next_->previous_ = this;
  value->firstUse_ = this;
}

Location Value::loc() const {
  if (!isArgument_) return definingOp()->loc();
  const auto* argument = static_cast<const BlockArgument*>(this);
  Operation* owner = argument->block_->parentOp();
  return argument->loc_.isKnown() || !owner ? argument->loc_ : owner->loc();
}

void Value::setName(std::string_view name) { name_ = Name::copyOf(context(), name); }

void Value::deriveName(const Value* origin, std::string_view suffix) {
  std::string_view stem = origin->name().text();
  if (stem.empty()) return setName(suffix);
  // A name that starts with a digit could have nothing else in it.
  std::string name = isDecimalDigit(stem.front()) ? "v" : "";
  setName(name.append(stem).append("_").append(suffix));
}

std::string Value::label() const {
  Operation* op = definingOp();
  if (!name_) {
    if (!op) return fmt::format("argument {}", index());
    if (op->numResults() == 1) return fmt::format("the result of `{}`", op->name());
    return fmt::format("result {} of `{}`", index(), op->name());
  }
  if (op) {
    unsigned first = index();
    while (first > 0 && op->result(first - 1)->name() == name_) --first;
    bool continues = index() + 1 < op->numResults() && op->result(index() + 1)->name() == name_;
    if (first < index() || continues) return fmt::format("%{}#{}", name_.text(), index() - first);
  }
  return std::string("%").append(name_.text());
}

void Value::replaceAllUsesWith(Value* replacement) {
  if (replacement == this) return;
  while (firstUse_) firstUse_->set(replacement);
}

void Value::replaceUsesIf(Value* replacement, FunctionRef<bool(Use&)> shouldReplace) {
  if (replacement == this) return;
  for (Use& use : uses())
    if (shouldReplace(use)) use.set(replacement);
}

std::vector<Type> ValueRange::types() const {
  return mapToVector(*this, [](const Value* value) { return value->type(); });
}

bool operator==(ValueRange a, ValueRange b) {
  return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin());
}

}  // namespace minir
