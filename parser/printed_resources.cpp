#include "parser/printed_resources.h"

#include <algorithm>
#include <string>

#include "ir/literals.h"

namespace minir {
namespace {

std::string resourceKey(std::string_view before, std::string_view name) {
  std::string text(before);
  appendIdentifierOrQuoted(text, name);
  return text + ": ";
}

/// In upper case, a piece at a time, so that large weights are not held twice.
void writeBlobDigits(std::string_view digits, FunctionRef<void(std::string_view)> write) {
  constexpr size_t kPieceBytes = size_t{1} << 16;
  std::string piece;
  for (size_t start = 0; start < digits.size(); start += kPieceBytes) {
    piece = digits.substr(start, kPieceBytes);
    // The bit 0x40 is set only in a letter, and 0x20 makes that lower case.
    for (char& digit : piece) digit = static_cast<char>(digit & ~(digit >> 1 & 0x20));
    write(piece);
  }
}

}  // namespace

bool PrintedResources::shows(ElementsAttr elements) {
  if (auto resource = elements.as<DenseResourceAttr>()) {
    if (!resource.blob().digits.empty() && names_.insert(resource.name()).second)
      blobs_.push_back(resource);
    return true;
  }
  auto isSmall = [&](DenseElementsAttr dense) {
    return dense.isSplat() || dense.type().numElements() <= options_.mostElements;
  };
  if (auto sparse = elements.as<SparseElementsAttr>())
    return isSmall(sparse.indices()) && isSmall(sparse.values());
  return isSmall(elements.as<DenseElementsAttr>());
}

void PrintedResources::writeSection(FunctionRef<void(std::string_view)> write) const {
  Span<ExternalResource> external = options_.externalResources;
  if (blobs_.empty() && external.empty()) return;
  write("\n{-#\n");
  for (size_t index = 0; index < blobs_.size(); ++index) {
    write(index == 0 ? "  dialect_resources: {\n    builtin: {\n" : ",\n");
    write(resourceKey("      ", blobs_[index].name()) + "\"0x");
    writeBlobDigits(blobs_[index].blob().digits, write);
    write("\"");
  }
  if (!blobs_.empty()) write(external.empty() ? "\n    }\n  }\n" : "\n    }\n  },\n");
  for (size_t index = 0; index < external.size(); ++index) {
    const ExternalResource& entry = external[index];
    if (index > 0 && entry.group == external[index - 1].group)
      write(",\n");
    else
      write(resourceKey(index == 0 ? "  external_resources: {\n    " : "\n    },\n    ",
                        entry.group.value()) +
            "{\n");
    write(resourceKey("      ", entry.key.value()));
    write(entry.value);
  }
  write(external.empty() ? "#-}\n" : "\n    }\n  }\n#-}\n");
}

}  // namespace minir
