// Typed options. One table describes a pass's options or a command's flags, and both the parsing
// and the help come from it.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/containers/span.h"
#include "ir/location.h"

namespace minir {

/// Wrong usage of the command line, which ends the program with status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  Location loc;  ///< Known only for a step in a script.
};

enum class OptionType { Flag, Integer, IntegerList, Number, Choice, Text };

struct Option {
  std::string_view name;  ///< Without dashes.
  OptionType type = OptionType::Flag;
  std::string_view help;
  /// As the user would write it. Without one, a flag is off and anything else must be tested with
  /// `has`.
  std::string_view defaultValue;
  std::string_view valueName;  ///< For the help, as in `-o FILE`.
  int64_t least = std::numeric_limits<int64_t>::min();
  int64_t most = std::numeric_limits<int64_t>::max();
  std::vector<std::string_view> choices;
  bool isOutputFile = false;  ///< Such a file may be no other file of the command.

  /// Whether it needs no value: it is a flag, or has "" as a choice.
  bool standsAlone() const { return type == OptionType::Flag || contains(choices, ""); }
};

Option flagOption(std::string_view name, std::string_view help, bool byDefault = false);
Option integerOption(std::string_view name, std::string_view help, std::string_view byDefault = {},
                     int64_t least = 0, int64_t most = std::numeric_limits<int64_t>::max());
Option integerListOption(std::string_view name, std::string_view help, int64_t least = 0,
                         int64_t most = std::numeric_limits<int64_t>::max());
/// A real number that is not negative.
Option numberOption(std::string_view name, std::string_view help, std::string_view byDefault = {});
/// The first choice is the default.
Option choiceOption(std::string_view name, std::string_view help,
                    std::vector<std::string_view> choices);
Option textOption(std::string_view name, std::string_view valueName, std::string_view help);
/// The name of a file that the command writes.
Option outputFileOption(std::string_view name, std::string_view help);

/// What was given for a table of options. Values are checked when they are set.
class OptionValues {
 public:
  /// `table` must outlive this. `owner` names the pass or command in messages.
  OptionValues(Span<Option> table, std::string owner) : table_(table), owner_(std::move(owner)) {}

  /// Throws `UsageError` for an unknown name or a value of the wrong type.
  void set(std::string_view name, std::string_view value);
  /// Sets all of "tile-size=8 separate".
  void parse(std::string_view text);

  /// Whether the user gave it.
  bool has(std::string_view name) const;
  // The value given last, or else the default.
  bool flag(std::string_view name) const;
  int64_t integer(std::string_view name) const;
  std::vector<int64_t> integers(std::string_view name) const;
  double number(std::string_view name) const;
  std::string_view text(std::string_view name) const;
  /// For an option with no default: nothing unless the user gave it.
  std::optional<int64_t> optionalInteger(std::string_view name) const;
  /// Every value given, in order.
  std::vector<std::string> all(std::string_view name) const;

 private:
  const Option& find(std::string_view name) const;

  Span<Option> table_;
  std::string owner_;
  std::vector<std::pair<std::string_view, std::string>> given_;
};

/// Throws `UsageError`, naming `what`, unless all of `text` is an integer in the range.
int64_t parseInteger(std::string_view text, std::string_view what, int64_t least,
                     int64_t most = std::numeric_limits<int64_t>::max());
/// The pieces between separators, trimmed of white space; empty ones are dropped.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

}  // namespace minir
