// The builtin attributes: constant data attached to ops. Affine maps and sets are in affine_map.h.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/interned.h"
#include "ir/types.h"

namespace minir {

struct UnitAttr : HandleOf<Attr, NodeKind::UnitAttr> {
  using HandleOf::HandleOf;
  static UnitAttr get(Context& context);
};

/// Of an integer or index type. `true` and `false` are those of `i1`.
struct IntegerAttr : HandleOf<Attr, NodeKind::IntegerAttr> {
  using HandleOf::HandleOf;
  /// Keeps as many low bits of `value` as the type has.
  static IntegerAttr get(Type type, int64_t value);
  static IntegerAttr getBool(Context& context, bool value);
  /// Sign-extended, unless the type is `uiN`. So `true` is -1.
  int64_t value() const { return numberParts()[0]; }
  uint64_t zeroExtended() const;
};

struct FloatAttr : HandleOf<Attr, NodeKind::FloatAttr> {
  using HandleOf::HandleOf;
  /// Rounds to the nearest value of the type.
  static FloatAttr get(Type type, double value);
  static FloatAttr fromBits(Type type, uint64_t bits);
  /// In the type's own format, so a NaN keeps its payload.
  uint64_t bits() const { return static_cast<uint64_t>(numberParts()[0]); }
  double value() const;
};

struct StringAttr : HandleOf<Attr, NodeKind::StringAttr> {
  using HandleOf::HandleOf;
  static StringAttr get(Context& context, std::string_view value, Type type = {});
  std::string_view value() const { return textPart(); }
};

struct TypeAttr : HandleOf<Attr, NodeKind::TypeAttr> {
  using HandleOf::HandleOf;
  static TypeAttr get(Type value);
  Type value() const { return typeParts()[0]; }
};

struct ArrayAttr : HandleOf<Attr, NodeKind::ArrayAttr> {
  using HandleOf::HandleOf;
  static ArrayAttr get(Context& context, Span<Attr> elements);
  Span<Attr> elements() const { return attrParts(); }
};

struct NamedAttr {
  StringAttr name;
  Attr value;
};

/// Sorted by name. A null dictionary reads as an empty one.
struct DictionaryAttr : HandleOf<Attr, NodeKind::DictionaryAttr> {
  using HandleOf::HandleOf;
  /// The names are distinct, and in any order.
  static DictionaryAttr get(Context& context, Span<NamedAttr> entries);
  size_t size() const { return node() ? attrParts().size() / 2 : 0; }
  NamedAttr entry(size_t index) const {
    return {StringAttr(attrParts()[2 * index].node()), attrParts()[2 * index + 1]};
  }
  std::vector<NamedAttr> entries() const;
  /// Null if there is no such entry.
  Attr lookup(std::string_view name) const;
  /// A copy with this entry set or, if `value` is null, removed.
  DictionaryAttr with(Context& context, std::string_view name, Attr value) const;
};

/// `@root` or `@root::@nested::@leaf`.
struct SymbolRefAttr : HandleOf<Attr, NodeKind::SymbolRefAttr> {
  using HandleOf::HandleOf;
  static SymbolRefAttr get(Context& context, std::string_view root, Span<Attr> nested = {});
  std::string_view root() const { return textPart(); }
  /// `StringAttr`s.
  Span<Attr> nested() const { return attrParts(); }
};

/// `array<i64: 1, 2>`. Integers are held as in `IntegerAttr`, floats as their bits.
struct DenseArrayAttr : HandleOf<Attr, NodeKind::DenseArrayAttr> {
  using HandleOf::HandleOf;
  static DenseArrayAttr get(Type element, Span<int64_t> values);
  static DenseArrayAttr getI32(Context& context, Span<int64_t> values);
  static DenseArrayAttr getI64(Context& context, Span<int64_t> values);
  Type elementType() const { return typeParts()[0]; }
  Span<int64_t> values() const { return numberParts(); }
};

/// `dense<[1, 2]> : tensor<2xi32>`, in row-major order. Equal elements are stored once, as a splat.
struct DenseElementsAttr : HandleOf<Attr, NodeKind::DenseElementsAttr> {
  using HandleOf::HandleOf;
  /// From little-endian elements of `sizeInBytes(elementType)` each: all of them, or just one.
  static DenseElementsAttr fromBytes(ShapedType type, std::string_view bytes);
  /// From an `IntegerAttr`, `FloatAttr` or (for other element types) `StringAttr` for each, or one.
  static DenseElementsAttr get(ShapedType type, Span<Attr> elements);

  ShapedType type() const { return ShapedType(typeParts()[0].node()); }
  bool isSplat() const;
  /// The bits of an integer or float element, zero-extended.
  uint64_t bitsAt(int64_t index) const;
  /// An `IntegerAttr`, `FloatAttr` or `StringAttr`; null for a complex number.
  Attr elementAt(int64_t index) const;
};

struct StridedLayoutAttr : HandleOf<Attr, NodeKind::StridedLayoutAttr> {
  using HandleOf::HandleOf;
  static StridedLayoutAttr get(Context& context, const StridedLayout& layout);
  int64_t offset() const { return numberParts()[0]; }
  Span<int64_t> strides() const { return numberParts().dropFront(); }
};

/// A written `loc(...)`. minir only carries these from input to output.
struct LocationAttr : HandleOf<Attr, NodeKind::LocationAttr> {
  enum class Form : uint8_t { Unknown, File, Name, CallSite, Fused };
  using HandleOf::HandleOf;
  static LocationAttr getUnknown(Context& context);
  /// `position` is a line; a line and column; or those and the line and column where a range ends.
  static LocationAttr getFile(Context& context, std::string_view file, Span<int64_t> position);
  static LocationAttr getName(std::string_view name, LocationAttr child);
  static LocationAttr getCallSite(LocationAttr callee, LocationAttr caller);
  static LocationAttr getFused(Context& context, Span<Attr> locations, Attr metadata);
  Form form() const { return static_cast<Form>(numberParts()[0]); }
};

/// Another dialect's attribute, kept as its text: `#arith.fastmath<fast>` has the spelling
/// `arith.fastmath<fast>`.
struct DialectAttr : HandleOf<Attr, NodeKind::DialectAttr> {
  using HandleOf::HandleOf;
  static DialectAttr get(Context& context, std::string_view spelling, Type type = {});
  std::string_view spelling() const { return textPart(); }
};

}  // namespace minir
