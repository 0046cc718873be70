#include "tools/options.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "ir/float_text.h"
#include "tools/names.h"

namespace minir {
namespace {

bool parseTruth(std::string_view text, std::string_view what) {
  if (text.empty() || text == "true" || text == "1" || text == "True" || text == "TRUE")
    return true;
  if (text == "false" || text == "0" || text == "False" || text == "FALSE") return false;
  throw UsageError(fmt::format("{} must be `true` or `false`, not `{}`", what, text));
}

double parseNumber(std::string_view text, std::string_view what) {
  double number = parseDouble(text).value_or(-1);
  if (!std::isfinite(number) || number < 0)
    throw UsageError(fmt::format("{} must be a number that is 0 or more, not `{}`", what, text));
  return number;
}

std::vector<int64_t> parseIntegerList(std::string_view text, std::string_view what,
                                      const Option& option) {
  return mapToVector(split(text, ",{}"), [&](std::string_view element) {
    return parseInteger(element, what, option.least, option.most);
  });
}

void checkChoice(std::string_view text, std::string_view what, const Option& option) {
  if (contains(option.choices, text)) return;
  std::vector<std::string> choices(option.choices.begin(), option.choices.end());
  throw UsageError(fmt::format("{} must be `{}`, not `{}`{}", what, joined(choices, "` or `"), text,
                               didYouMean(text, choices)));
}

}  // namespace

Option flagOption(std::string_view name, std::string_view help, bool byDefault) {
  return {name, OptionType::Flag, help, byDefault ? "true" : ""};
}

Option integerOption(std::string_view name, std::string_view help, std::string_view byDefault,
                     int64_t least, int64_t most) {
  return {name, OptionType::Integer, help, byDefault, "N", least, most};
}

Option integerListOption(std::string_view name, std::string_view help, int64_t least,
                         int64_t most) {
  return {name, OptionType::IntegerList, help, {}, "N,N", least, most};
}

Option numberOption(std::string_view name, std::string_view help, std::string_view byDefault) {
  return {name, OptionType::Number, help, byDefault, "X"};
}

Option choiceOption(std::string_view name, std::string_view help,
                    std::vector<std::string_view> choices) {
  Option option{name, OptionType::Choice, help, choices.front()};
  option.choices = std::move(choices);
  return option;
}

Option textOption(std::string_view name, std::string_view valueName, std::string_view help) {
  return {name, OptionType::Text, help, {}, valueName};
}

const Option& OptionValues::find(std::string_view name) const {
  if (const Option* option = findRow(table_, name)) return *option;
  throw UsageError(
      fmt::format("{} has no option `{}`{}", owner_, name, suggestion(name, namesOfRows(table_))));
}

Option outputFileOption(std::string_view name, std::string_view help) {
  Option option = textOption(name, "FILE", help);
  option.isOutputFile = true;
  return option;
}

void OptionValues::set(std::string_view name, std::string_view value) {
  const Option& option = find(name);
  std::string what = owner_.starts_with("minir ")
                         ? fmt::format("`{}{}`", name.size() == 1 ? "-" : "--", name)
                         : fmt::format("`{}` of {}", name, owner_);
  if (value.empty() && !option.standsAlone())
    throw UsageError(fmt::format("{} needs a value", what));
  switch (option.type) {
    case OptionType::Flag: parseTruth(value, what); break;
    case OptionType::Integer: parseInteger(value, what, option.least, option.most); break;
    case OptionType::IntegerList: parseIntegerList(value, what, option); break;
    case OptionType::Number: parseNumber(value, what); break;
    case OptionType::Choice: checkChoice(value, what, option); break;
    case OptionType::Text: break;
  }
  given_.emplace_back(option.name, value);
}

void OptionValues::parse(std::string_view text) {
  for (std::string_view setting : split(text, " \t\r\n")) {
    size_t equals = std::min(setting.find('='), setting.size());
    set(setting.substr(0, equals), setting.substr(std::min(equals + 1, setting.size())));
  }
}

bool OptionValues::has(std::string_view name) const { return !all(name).empty(); }

std::string_view OptionValues::text(std::string_view name) const {
  for (size_t i = given_.size(); i-- > 0;)
    if (given_[i].first == name) return given_[i].second;
  return find(name).defaultValue;
}

std::vector<std::string> OptionValues::all(std::string_view name) const {
  std::vector<std::string> values;
  for (const auto& [option, value] : given_)
    if (option == name) values.push_back(value);
  return values;
}

bool OptionValues::flag(std::string_view name) const {
  return has(name) ? parseTruth(text(name), name) : !text(name).empty();
}

int64_t OptionValues::integer(std::string_view name) const {
  return parseInteger(text(name), name, std::numeric_limits<int64_t>::min());
}

std::optional<int64_t> OptionValues::optionalInteger(std::string_view name) const {
  return has(name) ? std::optional(integer(name)) : std::nullopt;
}

std::vector<int64_t> OptionValues::integers(std::string_view name) const {
  return parseIntegerList(text(name), name, find(name));
}

double OptionValues::number(std::string_view name) const { return parseNumber(text(name), name); }

int64_t parseInteger(std::string_view text, std::string_view what, int64_t least, int64_t most) {
  int64_t number = 0;
  auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (status == std::errc::invalid_argument || end != text.data() + text.size())
    throw UsageError(fmt::format("{} must be an integer, not `{}`", what, text));
  bool overflows = status != std::errc();
  if (overflows ? text.starts_with('-') : number < least)
    throw UsageError(fmt::format("{} must be at least {}, not {}", what, least, text));
  if (overflows || number > most)
    throw UsageError(fmt::format("{} must be at most {}, not {}", what, most, text));
  return number;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  constexpr std::string_view kBlanks = " \t\r\n";
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    std::string_view piece = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
    piece.remove_prefix(std::min(piece.find_first_not_of(kBlanks), piece.size()));
    if (!piece.empty()) pieces.push_back(piece.substr(0, piece.find_last_not_of(kBlanks) + 1));
  }
  return pieces;
}

}  // namespace minir
