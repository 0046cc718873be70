#include "ir/attributes.h"

#include <algorithm>
#include <array>
#include <string>

#include "ir/containers/hash_map.h"
#include "ir/containers/small_vector.h"
#include "ir/context.h"
#include "ir/float_format.h"

namespace minir {
namespace {

uint64_t lowBitsOf(uint64_t bits, unsigned width) {
  return width >= 64 ? bits : bits & ((uint64_t{1} << width) - 1);
}

/// The low bits of `value`, extended as `IntegerAttr::value` describes.
int64_t wrappedToType(Type type, int64_t value) {
  unsigned width = type.bitWidth();
  if (width >= 64) return value;
  auto integer = type.as<IntegerType>();
  if (width == 0 || !integer || integer.signedness() == Signedness::Unsigned)
    return static_cast<int64_t>(lowBitsOf(value, width));
  return static_cast<int64_t>(static_cast<uint64_t>(value) << (64 - width)) >> (64 - width);
}

/// `"text" : none` is the same attribute as `"text"`.
Type nullIfNone(Type type) { return type.is<NoneType>() ? Type() : type; }

LocationAttr internLocation(Context& context, LocationAttr::Form form, Span<Attr> children,
                            std::string_view text = {}) {
  return LocationAttr(context.intern({.kind = NodeKind::LocationAttr,
                                      .numbers = {static_cast<int64_t>(form)},
                                      .attrs = children,
                                      .text = text}));
}

}  // namespace

Type Attr::type() const {
  bool isTyped = !typeParts().empty() && !is<TypeAttr>() && !is<DenseArrayAttr>();
  return isTyped ? typeParts()[0] : Type();
}

UnitAttr UnitAttr::get(Context& context) {
  return UnitAttr(context.intern({.kind = NodeKind::UnitAttr}));
}

IntegerAttr IntegerAttr::get(Type type, int64_t value) {
  return IntegerAttr(type.context().intern(
      {.kind = NodeKind::IntegerAttr, .numbers = {wrappedToType(type, value)}, .types = {type}}));
}

IntegerAttr IntegerAttr::getBool(Context& context, bool value) {
  return get(context.boolType(), value ? 1 : 0);
}

uint64_t IntegerAttr::zeroExtended() const { return lowBitsOf(value(), type().bitWidth()); }

FloatAttr FloatAttr::get(Type type, double value) {
  return fromBits(type, floatToBits(type.as<FloatType>().format(), value));
}

FloatAttr FloatAttr::fromBits(Type type, uint64_t bits) {
  return FloatAttr(type.context().intern(
      {.kind = NodeKind::FloatAttr, .numbers = {static_cast<int64_t>(bits)}, .types = {type}}));
}

double FloatAttr::value() const { return floatFromBits(type().as<FloatType>().format(), bits()); }

StringAttr StringAttr::get(Context& context, std::string_view value, Type type) {
  return StringAttr(
      context.intern({.kind = NodeKind::StringAttr, .types = {nullIfNone(type)}, .text = value}));
}

TypeAttr TypeAttr::get(Type value) {
  return TypeAttr(value.context().intern({.kind = NodeKind::TypeAttr, .types = {value}}));
}

ArrayAttr ArrayAttr::get(Context& context, Span<Attr> elements) {
  return ArrayAttr(context.intern({.kind = NodeKind::ArrayAttr, .attrs = elements}));
}

DictionaryAttr DictionaryAttr::get(Context& context, Span<NamedAttr> entries) {
  std::vector<NamedAttr> sorted = toVector(entries);
  std::ranges::sort(sorted, {}, [](const NamedAttr& entry) { return entry.name.value(); });
  std::vector<Attr> parts;
  parts.reserve(2 * sorted.size());
  for (const NamedAttr& entry : sorted) parts.insert(parts.end(), {entry.name, entry.value});
  return DictionaryAttr(context.intern({.kind = NodeKind::DictionaryAttr, .attrs = parts}));
}

std::vector<NamedAttr> DictionaryAttr::entries() const {
  std::vector<NamedAttr> all(size());
  for (size_t index = 0; index < all.size(); ++index) all[index] = entry(index);
  return all;
}

Attr DictionaryAttr::lookup(std::string_view name) const {
  for (size_t index = 0; index < size(); ++index)
    if (entry(index).name.value() == name) return entry(index).value;
  return {};
}

DictionaryAttr DictionaryAttr::with(Context& context, std::string_view name, Attr value) const {
  std::vector<NamedAttr> all = entries();
  std::erase_if(all, [&](const NamedAttr& entry) { return entry.name.value() == name; });
  if (value) all.push_back({StringAttr::get(context, name), value});
  return get(context, all);
}

SymbolRefAttr SymbolRefAttr::get(Context& context, std::string_view root, Span<Attr> nested) {
  return SymbolRefAttr(
      context.intern({.kind = NodeKind::SymbolRefAttr, .attrs = nested, .text = root}));
}

DenseArrayAttr DenseArrayAttr::get(Type element, Span<int64_t> values) {
  SmallVector<int64_t> wrapped;
  for (int64_t value : values) wrapped.push_back(wrappedToType(element, value));
  return DenseArrayAttr(element.context().intern(
      {.kind = NodeKind::DenseArrayAttr, .numbers = wrapped, .types = {element}}));
}

DenseArrayAttr DenseArrayAttr::getI32(Context& context, Span<int64_t> values) {
  return get(context.i32Type(), values);
}

DenseArrayAttr DenseArrayAttr::getI64(Context& context, Span<int64_t> values) {
  return DenseArrayAttr(context.intern(
      {.kind = NodeKind::DenseArrayAttr, .numbers = values, .types = {context.i64Type()}}));
}

// Numbers are held as bytes in the node's text, and strings as its attributes.
DenseElementsAttr DenseElementsAttr::fromBytes(ShapedType type, std::string_view bytes) {
  auto size = static_cast<size_t>(sizeInBytes(type.elementType()).value_or(0));
  // All elements are equal exactly if the bytes equal themselves shifted by one element.
  if (bytes.size() > size && bytes.starts_with(bytes.substr(size))) bytes = bytes.substr(0, size);
  return DenseElementsAttr(
      type.context().intern({.kind = NodeKind::DenseElementsAttr, .types = {type}, .text = bytes}));
}

DenseElementsAttr DenseElementsAttr::get(ShapedType type, Span<Attr> elements) {
  if (!elements.empty() && elements[0].is<StringAttr>()) {
    if (elements.dropFront() == elements.dropBack()) elements = elements.takeFront(1);
    return DenseElementsAttr(type.context().intern(
        {.kind = NodeKind::DenseElementsAttr, .types = {type}, .attrs = elements}));
  }
  int64_t size = sizeInBytes(type.elementType()).value_or(0);
  std::string bytes;
  for (Attr element : elements) {
    uint64_t bits = lowBitsOf(element.numberParts()[0], element.type().bitWidth());
    for (int64_t byte = 0; byte < size; ++byte, bits >>= 8) bytes += static_cast<char>(bits);
  }
  return fromBytes(type, bytes);
}

bool DenseElementsAttr::isSplat() const {
  if (!attrParts().empty()) return attrParts().size() == 1;
  return sizeInBytes(type().elementType()) == static_cast<int64_t>(textPart().size());
}

uint64_t DenseElementsAttr::bitsAt(int64_t index) const {
  // The two parts of a complex number count as an element each.
  Type scalar = type().elementType();
  if (auto complex = scalar.as<ComplexType>()) scalar = complex.elementType();
  size_t size = (scalar.bitWidth() + 7) / 8;
  std::string_view bytes = textPart();
  if (bytes.size() > size) bytes = bytes.substr(index * size, size);
  uint64_t bits = 0;
  for (size_t byte = bytes.size(); byte-- > 0;)
    bits = bits << 8 | static_cast<unsigned char>(bytes[byte]);
  return lowBitsOf(bits, scalar.bitWidth());
}

Attr DenseElementsAttr::elementAt(int64_t index) const {
  if (!attrParts().empty()) return attrParts()[isSplat() ? 0 : index];
  Type element = type().elementType();
  if (element.isFloat()) return FloatAttr::fromBits(element, bitsAt(index));
  if (!element.isIntegerOrIndex()) return {};
  return IntegerAttr::get(element, static_cast<int64_t>(bitsAt(index)));
}

StridedLayoutAttr StridedLayoutAttr::get(Context& context, const StridedLayout& layout) {
  SmallVector<int64_t> numbers(layout.strides.size() + 1, layout.offset);
  std::ranges::copy(layout.strides, numbers.begin() + 1);
  return StridedLayoutAttr(
      context.intern({.kind = NodeKind::StridedLayoutAttr, .numbers = numbers}));
}

LocationAttr LocationAttr::getUnknown(Context& context) {
  return internLocation(context, Form::Unknown, {});
}

// Always held as a range: the form, then the line and column of its start and of its end.
LocationAttr LocationAttr::getFile(Context& context, std::string_view file,
                                   Span<int64_t> position) {
  int64_t line = position[0];
  int64_t column = position.size() > 1 ? position[1] : 0;
  std::array<int64_t, 5> numbers = {static_cast<int64_t>(Form::File), line, column,
                                    position.size() > 3 ? position[2] : line,
                                    position.size() > 2 ? position.back() : column};
  return LocationAttr(
      context.intern({.kind = NodeKind::LocationAttr, .numbers = numbers, .text = file}));
}

LocationAttr LocationAttr::getName(std::string_view name, LocationAttr child) {
  return internLocation(child.context(), Form::Name, {child}, name);
}

LocationAttr LocationAttr::getCallSite(LocationAttr callee, LocationAttr caller) {
  return internLocation(callee.context(), Form::CallSite, {callee, caller});
}

// Held as the metadata, then each known location once.
LocationAttr LocationAttr::getFused(Context& context, Span<Attr> locations, Attr metadata) {
  std::vector<Attr> parts = {metadata};
  HashMap<Attr, bool> seen;
  auto add = [&](Attr location) {
    if (seen.insert(location).second) parts.push_back(location);
  };
  for (Attr location : locations) {
    Form form = location.as<LocationAttr>().form();
    if (form == Form::Fused && location.attrParts()[0] == metadata)
      std::ranges::for_each(location.attrParts().dropFront(), add);
    else if (form != Form::Unknown)
      add(location);
  }
  if (parts.size() == 1) add(getUnknown(context));
  if (parts.size() == 2 && !metadata) return parts[1].as<LocationAttr>();
  return internLocation(context, Form::Fused, parts);
}

DialectAttr DialectAttr::get(Context& context, std::string_view spelling, Type type) {
  return DialectAttr(context.intern(
      {.kind = NodeKind::DialectAttr, .types = {nullIfNone(type)}, .text = spelling}));
}

}  // namespace minir
