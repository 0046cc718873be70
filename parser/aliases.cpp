#include "parser/aliases.h"

namespace minir {
namespace {

constexpr int64_t kMaxAliasGrowthMiB = 64;

}  // namespace

AliasTable::AliasTable(Lexer& lexer, size_t textSize)
    : lexer_(lexer), expansionLimit_((kMaxAliasGrowthMiB << 20) + static_cast<int64_t>(textSize)) {}

void AliasTable::checkExpansion(int64_t size, Location loc) const {
  if (size > expansionLimit_)
    fail(loc, "writing out the aliases here would grow the text past the limit of {} MiB",
         kMaxAliasGrowthMiB);
}

void AliasTable::parseDefinition(FunctionRef<Interned()> parseValue) {
  Location loc = lexer_.location();
  Token name = lexer_.take();
  if (name.text.find('.') != std::string_view::npos)
    fail(loc, "`{}` cannot be an alias: a name with a `.` belongs to a dialect", name.text);
  if (const Entry* earlier = entries_.find(name.text))
    throw Error(error(loc, "alias `{}` is defined twice", name.text)
                    .note(earlier->loc, "first defined here"));
  lexer_.expect("=");
  usedInDefinition_ = 0;
  Interned value = parseValue();
  int64_t expandedSize = lexer_.consumedEnd() - name.end() + usedInDefinition_;
  checkExpansion(expandedSize, loc);
  entries_.insert(name.text, {value, expandedSize, loc});
  definitions_.push_back({name.text, value});
}

bool AliasTable::atAlias() const {
  const Token& name = lexer_.peek();
  bool hasBody = name.end() < lexer_.textEnd() && *name.end() == '<';
  return !hasBody && name.text.find('.') == std::string_view::npos;
}

Interned AliasTable::use(const Token& alias) {
  if (const Entry* entry = entries_.find(alias.text)) {
    usedInDefinition_ += entry->expandedSize;
    return entry->value;
  }
  std::vector<std::string> names =
      mapToVector(definitions_, [](const SourceAlias& known) { return std::string(known.name); });
  fail(lexer_.locationOf(alias.begin()), "undefined alias `{}`{}", alias.text,
       didYouMean(alias.text, names));
}

std::string AliasTable::takeDialectSpelling() {
  Token name = lexer_.peek();
  std::string_view dialect = name.text.substr(1, name.text.find('.') - 1);
  if (dialect.empty() || dialect.find_first_of("0123456789$") == 0 ||
      dialect.find('-') != std::string_view::npos)
    fail(lexer_.location(), "`{}` does not begin with the name of a dialect", name.text);
  std::string spelling(name.text.substr(1));
  const char* end = name.end();
  if (end < lexer_.textEnd() && *end == '<') end = copyBody(end, spelling);
  lexer_.restartAt(end);
  return spelling;
}

// A body can be anything whose brackets match.
const char* AliasTable::copyBody(const char* open, std::string& spelling) {
  constexpr std::string_view kOpeners = "<([{";
  constexpr std::string_view kClosers = ">)]}";
  std::string awaited;
  const char* at = open;
  do {
    std::string_view rest(at, lexer_.textEnd());
    if (rest.empty()) fail(lexer_.locationOf(open), "this `<` is never closed");
    if (*at == '#' || *at == '!') {
      at = copyName(at, spelling);
      continue;
    }
    const char* next = at + 1;
    if (*at == '"') {
      next = lexer_.endOfString(at);
    } else if (rest.starts_with("->") || (rest.starts_with(">=") && awaited.back() != '>')) {
      ++next;
    } else if (size_t bracket = kOpeners.find(*at); bracket != std::string_view::npos) {
      awaited += kClosers[bracket];
    } else if (kClosers.find(*at) != std::string_view::npos) {
      if (*at != awaited.back())
        fail(lexer_.locationOf(at), "expected `{}`, found `{}`", awaited.back(), *at);
      awaited.pop_back();
    }
    if (*at != '\r') spelling.append(at, next);
    at = next;
  } while (!awaited.empty());
  return at;
}

const char* AliasTable::copyName(const char* sigil, std::string& spelling) {
  const char* end = lexer_.endOfName(sigil + 1);
  if (end[-1] == '-' && *end == '>') --end;  // The start of an arrow.
  const Entry* entry = *end == '<' ? nullptr : entries_.find(std::string_view(sigil, end));
  if (!entry) {
    spelling.append(sigil, end);
    return end;
  }
  usedInDefinition_ += entry->expandedSize;
  copiedIntoBodies_ += entry->expandedSize;
  checkExpansion(copiedIntoBodies_, lexer_.locationOf(sigil));
  entry->value.appendTo(spelling);
  return end;
}

}  // namespace minir
