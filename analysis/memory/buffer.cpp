#include "analysis/memory/buffer.h"

#include <algorithm>

#include "ir/symbol_table.h"

namespace minir {

std::string Buffer::label() const {
  if (value()) return value()->label();
  if (symbol()) return SymbolRefAttr::get(symbol()->context(), symbolName(*symbol()).value()).str();
  return is(BufferKind::Unknown) ? "unknown memory" : "any memory";
}

bool BufferSet::covers(Buffer buffer) const {
  return !empty() && (front().is(BufferKind::Anything) ||
                      std::binary_search(members_.begin(), members_.end(), buffer));
}

bool BufferSet::insert(Buffer buffer) {
  if (covers(buffer)) return false;
  if (buffer.is(BufferKind::Anything) || size() == kLimit)
    members_.assign(1, Buffer::anything());
  else
    members_.insert(std::lower_bound(members_.begin(), members_.end(), buffer), buffer);
  return true;
}

bool BufferSet::insert(const BufferSet& other) {
  bool grew = false;
  for (Buffer buffer : other) grew |= insert(buffer);
  return grew;
}

}  // namespace minir
