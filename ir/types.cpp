#include "ir/types.h"

#include <algorithm>
#include <array>

#include "ir/affine_map.h"
#include "ir/attributes.h"
#include "ir/checked.h"
#include "ir/containers/small_vector.h"
#include "ir/context.h"

namespace minir {
namespace {

struct FloatTypeRow {
  std::string_view name;
  int64_t width = 0;
  FloatFormat format = FloatFormat::Other;
};

// clang-format off
constexpr std::array<FloatTypeRow, 18> kFloatTypes = {{
    {"f32", 32, FloatFormat::F32}, {"f64", 64, FloatFormat::F64},
    {"f16", 16, FloatFormat::F16}, {"bf16", 16, FloatFormat::BF16},
    {"tf32", 19}, {"f80", 80}, {"f128", 128}, {"f4E2M1FN", 4}, {"f6E2M3FN", 6}, {"f6E3M2FN", 6},
    {"f8E5M2", 8}, {"f8E4M3", 8}, {"f8E4M3FN", 8}, {"f8E5M2FNUZ", 8}, {"f8E4M3FNUZ", 8},
    {"f8E4M3B11FNUZ", 8}, {"f8E3M4", 8}, {"f8E8M0FNU", 8},
}};
// clang-format on

const Node* internShaped(NodeKind kind, bool hasRank, Span<int64_t> shape, Type element,
                         Span<Attr> attrs, std::string_view text = {}) {
  SmallVector<int64_t> numbers(shape.size() + 1, hasRank ? 1 : 0);
  std::ranges::copy(shape, numbers.begin() + 1);
  return element.context().intern(
      {.kind = kind, .numbers = numbers, .types = {element}, .attrs = attrs, .text = text});
}

Attr nullIfDefaultSpace(Attr memorySpace) {
  auto number = memorySpace.as<IntegerAttr>();
  return number && number.value() == 0 ? Attr() : memorySpace;
}

int64_t dynamicProduct(int64_t a, int64_t b) {
  if (a == kDynamic || b == kDynamic) return kDynamic;
  return (CheckedInt(a) * b).get().value_or(kDynamic);
}

int64_t dynamicSum(int64_t a, int64_t b) {
  if (a == kDynamic || b == kDynamic) return kDynamic;
  return (CheckedInt(a) + b).get().value_or(kDynamic);
}

int64_t constantOrDynamic(AffineExpr expr) { return expr.isConstant() ? expr.value() : kDynamic; }

/// Adds `expr * factor` to `layout`; false if that is not a sum of dimensions times strides.
bool addToStrides(StridedLayout& layout, AffineExpr expr, int64_t factor) {
  if (isSymbolic(expr)) {
    layout.offset = dynamicSum(layout.offset, dynamicProduct(constantOrDynamic(expr), factor));
    return true;
  }
  switch (expr.kind()) {
    case NodeKind::Dim:
      layout.strides[expr.position()] = dynamicSum(layout.strides[expr.position()], factor);
      return true;
    case NodeKind::Add:
      return addToStrides(layout, expr.lhs(), factor) && addToStrides(layout, expr.rhs(), factor);
    case NodeKind::Mul:
      return isSymbolic(expr.rhs()) &&
             addToStrides(layout, expr.lhs(),
                          dynamicProduct(factor, constantOrDynamic(expr.rhs())));
    default: return false;
  }
}

}  // namespace

bool Type::isSignlessInteger() const {
  auto integer = as<IntegerType>();
  return integer && integer.signedness() == Signedness::Signless;
}

bool Type::isSignlessInteger(unsigned width) const {
  return isSignlessInteger() && bitWidth() == width;
}

unsigned Type::bitWidth() const {
  assert(isIntegerOrIndex() || isFloat());
  return isIndex() ? 64 : static_cast<unsigned>(numberParts()[0]);
}

Type Type::elementTypeOrSelf() const {
  auto shaped = as<ShapedType>();
  return shaped ? shaped.elementType() : *this;
}

IntegerType IntegerType::get(Context& context, unsigned width, Signedness signedness) {
  return IntegerType(
      context.intern({.kind = NodeKind::IntegerType,
                      .numbers = {int64_t{width}, static_cast<int64_t>(signedness)}}));
}

IndexType IndexType::get(Context& context) { return IndexType(context.indexType().node()); }

FloatType FloatType::get(Context& context, std::string_view name) {
  auto row = std::ranges::find(kFloatTypes, name, &FloatTypeRow::name);
  if (row == kFloatTypes.end()) return {};
  return FloatType(context.intern({.kind = NodeKind::FloatType,
                                   .numbers = {row->width, static_cast<int64_t>(row->format)},
                                   .text = name}));
}

NoneType NoneType::get(Context& context) {
  return NoneType(context.intern({.kind = NodeKind::NoneType}));
}

FunctionType FunctionType::get(Context& context, Span<Type> inputs, Span<Type> results) {
  SmallVector<Type> types(inputs.begin(), inputs.end());
  append(types, results);
  return FunctionType(context.intern({.kind = NodeKind::FunctionType,
                                      .numbers = {static_cast<int64_t>(inputs.size())},
                                      .types = types}));
}

TupleType TupleType::get(Context& context, Span<Type> elements) {
  return TupleType(context.intern({.kind = NodeKind::TupleType, .types = elements}));
}

ComplexType ComplexType::get(Type element) {
  return ComplexType(element.context().intern({.kind = NodeKind::ComplexType, .types = {element}}));
}

unsigned ShapedType::numDynamicDims() const { return dynamicDimIndex(rank()); }

unsigned ShapedType::dynamicDimIndex(unsigned dim) const {
  return static_cast<unsigned>(std::ranges::count(shape().takeFront(dim), kDynamic));
}

std::optional<int64_t> ShapedType::numElements() const {
  if (!hasStaticShape()) return std::nullopt;
  if (contains(shape(), 0)) return 0;
  CheckedInt count = 1;
  for (int64_t size : shape()) count *= size;
  return count.get();
}

ShapedType ShapedType::withElementType(Type element) const {
  return ShapedType(internShaped(kind(), hasRank(), shape(), element, attrParts(), textPart()));
}

ShapedType ShapedType::withShape(Span<int64_t> shape) const {
  std::string_view scalable = shape.size() == rank() ? textPart() : std::string_view();
  return ShapedType(internShaped(kind(), true, shape, elementType(), attrParts(), scalable));
}

VectorType VectorType::get(Span<int64_t> shape, Type element, std::string_view scalable) {
  if (!contains(scalable, '1')) scalable = {};
  return VectorType(internShaped(NodeKind::VectorType, true, shape, element, {}, scalable));
}

TensorType TensorType::get(Span<int64_t> shape, Type element, Attr encoding) {
  return TensorType(internShaped(NodeKind::TensorType, true, shape, element, {encoding}));
}

TensorType TensorType::getUnranked(Type element) {
  return TensorType(internShaped(NodeKind::TensorType, false, {}, element, {Attr()}));
}

MemRefType MemRefType::get(Span<int64_t> shape, Type element, Attr layout, Attr memorySpace) {
  if (auto map = layout.as<AffineMap>(); map && map.isIdentity()) layout = {};
  return MemRefType(internShaped(NodeKind::MemRefType, true, shape, element,
                                 {layout, nullIfDefaultSpace(memorySpace)}));
}

MemRefType MemRefType::getUnranked(Type element, Attr memorySpace) {
  return MemRefType(internShaped(NodeKind::MemRefType, false, {}, element,
                                 {Attr(), nullIfDefaultSpace(memorySpace)}));
}

std::optional<StridedLayout> MemRefType::stridedLayout() const {
  if (!hasRank()) return std::nullopt;
  if (auto strided = layout().as<StridedLayoutAttr>())
    return StridedLayout{strided.offset(), SmallVector<int64_t>(strided.strides())};

  StridedLayout result{0, SmallVector<int64_t>(rank())};
  if (!layout()) {
    int64_t stride = 1;
    for (unsigned dim = rank(); dim-- > 0;) {
      result.strides[dim] = stride;
      stride = dynamicProduct(stride, shape()[dim]);
    }
    return result;
  }
  auto map = layout().as<AffineMap>();
  if (!map || map.numResults() != 1 || map.numDims() != rank()) return std::nullopt;
  if (!addToStrides(result, simplifyAffineExpr(map.result(0)), 1)) return std::nullopt;
  return result;
}

unsigned MemRefType::numLayoutSymbols() const {
  if (auto map = layout().as<AffineMap>()) return map.numSymbols();
  if (!layout().is<StridedLayoutAttr>()) return 0;
  return static_cast<unsigned>(std::ranges::count(layout().numberParts(), kDynamic));
}

DialectType DialectType::get(Context& context, std::string_view spelling) {
  return DialectType(context.intern({.kind = NodeKind::DialectType, .text = spelling}));
}

bool areCompatibleShapes(ShapedType a, ShapedType b) {
  if (!a.hasRank() || !b.hasRank()) return true;
  return std::ranges::equal(a.shape(), b.shape(), [](int64_t x, int64_t y) {
    return x == y || x == kDynamic || y == kDynamic;
  });
}

std::optional<int64_t> sizeInBytes(Type element) {
  if (element.isIntegerOrIndex() || element.isFloat()) return (element.bitWidth() + 7) / 8;
  if (auto vector = element.as<VectorType>()) return totalSizeInBytes(vector);
  if (auto complex = element.as<ComplexType>())
    if (std::optional<int64_t> part = sizeInBytes(complex.elementType())) return 2 * *part;
  return std::nullopt;
}

std::optional<int64_t> totalSizeInBytes(ShapedType type) {
  std::optional<int64_t> count = type.numElements();
  std::optional<int64_t> size = sizeInBytes(type.elementType());
  if (!count || !size) return std::nullopt;
  return (CheckedInt(*count) * *size).get();
}

}  // namespace minir
