#include "ir/sources.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "ir/diagnostic.h"
#include "ir/limits.h"

namespace minir {

struct Sources::Entry {
  /// Lines are counted only as far as they are asked for, by any thread.
  SourcePosition positionAt(uint32_t offset) {
    std::lock_guard lock(mutex);
    while (lineStarts.back() <= offset) lineStarts.push_back(startOfLineAfter(lineStarts.back()));
    auto nextLine = std::ranges::upper_bound(lineStarts, offset);
    uint32_t start = *(nextLine - 1);
    std::string_view text = std::string_view(file.text).substr(start, *nextLine - 1 - start);
    if (text.ends_with('\r')) text.remove_suffix(1);
    auto line = static_cast<unsigned>(nextLine - lineStarts.begin());
    return {file.name, line, offset - start + 1, text};
  }

  /// A line ends with LF, CRLF or a bare CR. The end of the text counts as one more LF.
  uint32_t startOfLineAfter(uint32_t start) const {
    auto end = std::find_if(file.text.begin() + start, file.text.end(),
                            [](char c) { return c == '\n' || c == '\r'; });
    auto at = static_cast<uint32_t>(end - file.text.begin());
    return at + (file.text.compare(at, 2, "\r\n") == 0 ? 2 : 1);
  }

  SourceFile file;
  std::mutex mutex;
  std::vector<uint32_t> lineStarts = {0};
};

Sources::Sources() = default;
Sources::~Sources() = default;

const SourceFile& Sources::add(std::string name, std::string text) {
  // A file's end has an offset too, so the next file starts one further on.
  int64_t firstOffset = 0;
  if (!entries_.empty()) {
    const SourceFile& last = entries_.back()->file;
    firstOffset = last.firstOffset + static_cast<int64_t>(last.text.size()) + 1;
  }
  if (firstOffset + static_cast<int64_t>(text.size()) >= kMaxSourceBytes)
    fail({}, "{} passes the limit on source size, 2 GiB", name);
  return entries_.emplace_back(std::make_unique<Entry>())->file = {
             std::move(name), std::move(text), static_cast<uint32_t>(firstOffset)};
}

Location Sources::addWritten(Location place, LocationAttr written) {
  written_.push_back({place, written});
  return Location::atIndex(static_cast<uint32_t>(written_.size() - 1));
}

void Sources::setWritten(Location location, LocationAttr written) {
  written_[location.number()].attr = written;
}

LocationAttr Sources::written(Location location) const {
  if (!location.isKnown() || location.isOffset()) return {};
  return written_[location.number()].attr;
}

size_t Sources::addBlob(Location firstUse) {
  blobs_.push_back({.loc = firstUse});
  return blobs_.size() - 1;
}

std::optional<SourcePosition> Sources::position(Location location) const {
  while (location.isKnown() && !location.isOffset()) location = written_[location.number()].place;
  if (!location.isKnown()) return std::nullopt;
  auto following = std::ranges::upper_bound(
      entries_, location.number(), {}, [](const auto& entry) { return entry->file.firstOffset; });
  if (following == entries_.begin()) return std::nullopt;
  Entry& entry = **(following - 1);
  uint32_t offset = location.number() - entry.file.firstOffset;
  return offset <= entry.file.text.size() ? std::optional(entry.positionAt(offset)) : std::nullopt;
}

unsigned Sources::line(Location location) const {
  std::optional<SourcePosition> found = position(location);
  return found ? found->line : 0;
}

}  // namespace minir
