// Keeping a user's text as text in a picture: `a<b` is written `a&#60;b`.
#pragma once

#include <string>
#include <string_view>

#include "ir/diagnostic.h"

namespace minir {

/// As the text of an element or an attribute.
inline std::string escapeMarkup(std::string_view text) {
  std::string escaped;
  for (char c : text) {
    if (std::string_view("<>&\"'").find(c) != std::string_view::npos)
      escaped += fmt::format("&#{};", static_cast<int>(c));
    else  // XML has no way to write most control characters.
      escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return escaped;
}

}  // namespace minir
