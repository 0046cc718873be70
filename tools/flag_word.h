// A word of the command line that names a flag or a pass: `--name=value`, with one dash or two.
#pragma once

#include <optional>
#include <string_view>

namespace minir {

/// A lone `-` is standard input.
inline bool isFlagWord(std::string_view word) { return word.size() > 1 && word.starts_with('-'); }

struct FlagWord {
  explicit FlagWord(std::string_view word) {
    word.remove_prefix(word.starts_with("--") ? 2 : 1);
    size_t equals = word.find('=');
    name = word.substr(0, equals);
    if (equals != std::string_view::npos) value = word.substr(equals + 1);
  }

  std::string_view name;
  std::optional<std::string_view> value;
};

}  // namespace minir
