// JSON that can stand inside a <script> element. Each function takes and returns JSON text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "ir/diagnostic.h"

namespace minir {

/// With `<` escaped too, so that no text can end the element.
inline std::string jsonString(std::string_view text) {
  std::string json = "\"";
  size_t copied = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    auto c = static_cast<unsigned char>(text[at]);
    if (c != '"' && c != '\\' && c != '<' && c >= ' ') continue;
    json.append(text.substr(copied, at - copied));
    // Pictures are full of the first two.
    if (c == '"')
      json.append("\\\"");
    else if (c == '<')
      json.append("\\u003c");
    else
      json.append(fmt::format("\\u{:04x}", c));
    copied = at + 1;
  }
  json.append(text.substr(copied)).push_back('"');
  return json;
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
