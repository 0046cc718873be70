// JSON that can stand inside a <script> element. Each function takes and returns JSON text.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "ir/diagnostic.h"

namespace minir {

/// With `<` escaped too, so that no text can end the element.
inline std::string jsonString(std::string_view text) {
  std::string json = "\"";
  for (char c : text) {
    if (c == '"' || c == '\\')
      json += {'\\', c};
    else if (c == '<' || static_cast<unsigned char>(c) < ' ')
      json += fmt::format("\\u{:04x}", static_cast<int>(c));
    else
      json += c;
  }
  return json + '"';
}

template <class Range>
std::string jsonArray(const Range& elements) {
  return fmt::format("[{}]", joined(elements, ","));
}

inline std::string jsonObject(Span<std::pair<std::string_view, std::string>> fields) {
  auto field = [](const auto& each) { return fmt::format("\"{}\":{}", each.first, each.second); };
  return fmt::format("{{{}}}", joined(mapToVector(fields, field), ","));
}

}  // namespace minir
