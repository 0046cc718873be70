#include "ir/elements.h"

#include <array>
#include <optional>

#include "ir/checked.h"
#include "ir/context.h"

namespace minir {
namespace {

constexpr uint8_t kNoHexDigit = 0xff;
constexpr std::array<uint8_t, 256> kHexDigitValues = [] {
  std::array<uint8_t, 256> values{};
  values.fill(kNoHexDigit);
  for (uint8_t value = 0; value < 16; ++value)
    values["0123456789abcdef"[value]] = values["0123456789ABCDEF"[value]] = value;
  return values;
}();

using DenseOrReason = Expected<DenseElementsAttr, std::string>;

DenseOrReason readResource(DenseResourceAttr resource, ShapedType type, int64_t numBytes) {
  constexpr size_t kAlignmentDigits = 8;
  std::string_view digits = resource.blob().digits;
  if (digits.empty())
    return fmt::format("the data of `dense_resource<{}>` is elided: the file does not have it",
                       resource.name());
  digits.remove_prefix(kAlignmentDigits);
  if (std::ssize(digits) / 2 != numBytes)
    return fmt::format("the resource `{}` has {}, but `{}` needs {}", resource.name(),
                       counted(std::ssize(digits) / 2, "byte"), type, numBytes);
  return DenseElementsAttr::fromBytes(type, bytesOfHexDigits(digits));
}

DenseOrReason fillSparse(SparseElementsAttr sparse, ShapedType type, int64_t numBytes) {
  constexpr int64_t kMostBytes = int64_t{1} << 30;
  if (numBytes > kMostBytes)
    return fmt::format("written out, this `{}` would pass the limit of 1 GiB", type);
  auto size = static_cast<size_t>(*sizeInBytes(type.elementType()));
  std::string bytes(static_cast<size_t>(numBytes), '\0');
  DenseElementsAttr values = sparse.values();
  // Backward, since the first value for a position counts.
  for (int64_t row = values.type().shape()[0]; row-- > 0;) {
    uint64_t position = 0;
    for (unsigned dim = 0; dim < type.rank(); ++dim)
      position = position * type.shape()[dim] + sparse.indices().bitsAt(row * type.rank() + dim);
    bytes.replace(position * size, size,
                  values.textPart().substr(values.isSplat() ? 0 : row * size, size));
  }
  return DenseElementsAttr::fromBytes(type, bytes);
}

}  // namespace

ElementsAttr ElementsAttr::withType(ShapedType type) const {
  return ElementsAttr(context().intern({.kind = kind(),
                                        .numbers = numberParts(),
                                        .types = {type},
                                        .attrs = attrParts(),
                                        .text = textPart()}));
}

Expected<DenseElementsAttr, std::string> ElementsAttr::dense() const {
  if (auto elements = as<DenseElementsAttr>()) return elements;
  Type element = type().elementType();
  std::optional<int64_t> count = type().hasStaticShape() ? type().numElements() : std::nullopt;
  if (!count || (!element.isIntegerOrIndex() && !element.isFloat()) || element.bitWidth() > 64)
    return fmt::format("minir cannot read the elements of a constant of type `{}`", type());
  int64_t numBytes = (CheckedInt(*count) * sizeInBytes(element).value_or(0)).orMax();
  if (auto resource = as<DenseResourceAttr>()) return readResource(resource, type(), numBytes);
  return fillSparse(as<SparseElementsAttr>(), type(), numBytes);
}

SparseElementsAttr SparseElementsAttr::get(ShapedType type, DenseElementsAttr indices,
                                           DenseElementsAttr values) {
  return SparseElementsAttr(type.context().intern(
      {.kind = NodeKind::SparseElementsAttr, .types = {type}, .attrs = {indices, values}}));
}

DenseResourceAttr DenseResourceAttr::get(ShapedType type, std::string_view name, size_t blob) {
  return DenseResourceAttr(type.context().intern({.kind = NodeKind::DenseResourceAttr,
                                                  .numbers = {static_cast<int64_t>(blob)},
                                                  .types = {type},
                                                  .text = name}));
}

const ResourceBlob& DenseResourceAttr::blob() const {
  return context().sources().blob(static_cast<size_t>(numberParts()[0]));
}

size_t countHexDigits(std::string_view text) {
  size_t count = 0;
  while (count < text.size() && kHexDigitValues[static_cast<uint8_t>(text[count])] != kNoHexDigit)
    ++count;
  return count;
}

std::string bytesOfHexDigits(std::string_view digits) {
  std::string bytes(digits.size() / 2, '\0');
  const char* next = digits.data();
  for (char& byte : bytes) {
    byte = static_cast<char>(kHexDigitValues[static_cast<uint8_t>(next[0])] << 4 |
                             kHexDigitValues[static_cast<uint8_t>(next[1])]);
    next += 2;
  }
  return bytes;
}

}  // namespace minir
