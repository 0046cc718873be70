// The builtin types. `get` does not check its arguments: that is the parser's job.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "ir/containers/small_vector.h"
#include "ir/interned.h"

namespace minir {

/// A size, stride or offset that is only known at run time, written `?`.
constexpr int64_t kDynamic = std::numeric_limits<int64_t>::min();

enum class Signedness : uint8_t { Signless, Signed, Unsigned };

struct IntegerType : HandleOf<Type, NodeKind::IntegerType> {
  using HandleOf::HandleOf;
  static IntegerType get(Context& context, unsigned width,
                         Signedness signedness = Signedness::Signless);
  unsigned width() const { return static_cast<unsigned>(numberParts()[0]); }
  Signedness signedness() const { return static_cast<Signedness>(numberParts()[1]); }
};

struct IndexType : HandleOf<Type, NodeKind::IndexType> {
  using HandleOf::HandleOf;
  static IndexType get(Context& context);
};

/// The formats that have constants and can be computed with; `Other` is f80, f8E5M2 and the like.
enum class FloatFormat : uint8_t { F16, BF16, F32, F64, Other };

struct FloatType : HandleOf<Type, NodeKind::FloatType> {
  using HandleOf::HandleOf;
  /// Null if `name` is not that of a float type.
  static FloatType get(Context& context, std::string_view name);
  unsigned width() const { return static_cast<unsigned>(numberParts()[0]); }
  FloatFormat format() const { return static_cast<FloatFormat>(numberParts()[1]); }
};

struct NoneType : HandleOf<Type, NodeKind::NoneType> {
  using HandleOf::HandleOf;
  static NoneType get(Context& context);
};

struct FunctionType : HandleOf<Type, NodeKind::FunctionType> {
  using HandleOf::HandleOf;
  static FunctionType get(Context& context, Span<Type> inputs, Span<Type> results);
  Span<Type> inputs() const { return typeParts().takeFront(numberParts()[0]); }
  Span<Type> results() const { return typeParts().dropFront(numberParts()[0]); }
};

struct TupleType : HandleOf<Type, NodeKind::TupleType> {
  using HandleOf::HandleOf;
  static TupleType get(Context& context, Span<Type> elements);
  Span<Type> elements() const { return typeParts(); }
};

struct ComplexType : HandleOf<Type, NodeKind::ComplexType> {
  using HandleOf::HandleOf;
  static ComplexType get(Type element);
  Type elementType() const { return typeParts()[0]; }
};

/// A vector, tensor or memref. An unranked one, `tensor<*xf32>`, has an empty shape.
struct ShapedType : Type {
  using Type::Type;
  static bool matches(Interned node) {
    return node.kind() >= NodeKind::VectorType && node.kind() <= NodeKind::MemRefType;
  }

  Type elementType() const { return typeParts()[0]; }
  bool hasRank() const { return numberParts()[0] != 0; }
  Span<int64_t> shape() const { return numberParts().dropFront(); }
  unsigned rank() const { return static_cast<unsigned>(shape().size()); }
  bool isDynamicDim(unsigned dim) const { return shape()[dim] == kDynamic; }
  unsigned numDynamicDims() const;
  /// How many of the dimensions before `dim` are dynamic: its place among an op's size operands.
  unsigned dynamicDimIndex(unsigned dim) const;
  bool hasStaticShape() const { return hasRank() && numDynamicDims() == 0; }
  /// Nothing if the shape is not static, or the count overflows.
  std::optional<int64_t> numElements() const;
  /// The same type with one part replaced.
  ShapedType withElementType(Type element) const;
  ShapedType withShape(Span<int64_t> shape) const;
};

struct VectorType : HandleOf<ShapedType, NodeKind::VectorType> {
  using HandleOf::HandleOf;
  /// `scalable` has a character for each dimension, '1' where it is written `[4]`; or is empty.
  static VectorType get(Span<int64_t> shape, Type element, std::string_view scalable = {});
  bool isScalableDim(unsigned dim) const { return !textPart().empty() && textPart()[dim] == '1'; }
};

struct TensorType : HandleOf<ShapedType, NodeKind::TensorType> {
  using HandleOf::HandleOf;
  static TensorType get(Span<int64_t> shape, Type element, Attr encoding = {});
  static TensorType getUnranked(Type element);
  Attr encoding() const { return attrParts()[0]; }
};

/// Element `[i, j, ...]` is at `offset + i * strides[0] + j * strides[1] + ...`.
struct StridedLayout {
  int64_t offset = 0;
  SmallVector<int64_t> strides;
  bool operator==(const StridedLayout&) const = default;
};

struct MemRefType : HandleOf<ShapedType, NodeKind::MemRefType> {
  using HandleOf::HandleOf;
  /// An identity map as the layout, and 0 as the memory space, are stored as null.
  static MemRefType get(Span<int64_t> shape, Type element, Attr layout = {}, Attr memorySpace = {});
  static MemRefType getUnranked(Type element, Attr memorySpace = {});

  /// A `StridedLayoutAttr`, an `AffineMap`, or null for plain row-major order.
  Attr layout() const { return attrParts()[0]; }
  Attr memorySpace() const { return attrParts()[1]; }
  /// The layout as strides, of which some may be `kDynamic`; nothing if it has no such form.
  std::optional<StridedLayout> stridedLayout() const;
  /// How many symbol operands an allocation of this type takes.
  unsigned numLayoutSymbols() const;
};

/// Another dialect's type, kept as its text: `!llvm.ptr<1>` has the spelling `llvm.ptr<1>`.
struct DialectType : HandleOf<Type, NodeKind::DialectType> {
  using HandleOf::HandleOf;
  static DialectType get(Context& context, std::string_view spelling);
  std::string_view spelling() const { return textPart(); }
};

/// Whether the shapes could be equal at run time: unranked and dynamic match anything.
bool areCompatibleShapes(ShapedType a, ShapedType b);
/// The bytes that one element of this type takes in a buffer; nothing for an opaque type.
std::optional<int64_t> sizeInBytes(Type element);
/// The bytes of all elements; nothing unless the shape is static and the number fits.
std::optional<int64_t> totalSizeInBytes(ShapedType type);

}  // namespace minir
