// The names of types, and numbers and vectors. Memrefs are in memrefs.cpp.
#include "tools/native/c/types.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "ir/dialects/vector.h"
#include "ir/float_format.h"

namespace minir::native {
namespace {

/// Compilers take a longer vector apart, and slowly.
constexpr int64_t kMostBitsInMachineVector = 4096;
constexpr int64_t kMostLanes = 1 << 20;

constexpr std::string_view kIgnoreVectorPassing =
    "// How vectors are passed depends on the processor, which matters only between files.\n"
    "#pragma GCC diagnostic ignored \"-Wpsabi\"";
constexpr std::string_view kAllowPunning =
    "// Some buffers are seen with elements of several types.\n"
    "#ifndef __clang__\n#pragma GCC optimize(\"no-strict-aliasing\")\n#endif";

bool isHeldNumber(Type type) {
  if (auto real = type.as<FloatType>()) return real.format() != FloatFormat::Other;
  return type.isIntegerOrIndex() && type.bitWidth() >= 1 && type.bitWidth() <= 64;
}

std::string numberTypeName(File& file, Type type) {
  if (isBool(type)) return "bool";
  if (!type.isFloat()) return fmt::format("int{}_t", heldWidth(type));
  if (!isShortFloat(type)) return type.bitWidth() == 32 ? "float" : "double";
  return file.define(type.str(), [&] { return fmt::format("typedef uint16_t {};", type); });
}

std::string vectorTypeName(File& file, VectorType type) {
  if (isScalable(type)) file.refuse(fmt::format("the type `{}`", type));
  if (type.numElements().value_or(INT64_MAX) > kMostLanes)
    file.refuse(fmt::format("`{}`, which has more than {} lanes,", type, kMostLanes));
  std::string name = typeWord(file, type),
              lane = isMachineVector(type) ? declaration(file, type.elementType())
                                           : elementDeclaration(file, type.elementType());
  return file.define(name, [&] {
    if (file.punsTypes) file.addPragma(kAllowPunning);
    if (!isMachineVector(type))
      return fmt::format("typedef struct {{ {} lane[{}]; }} {};", lane, *type.numElements(), name);
    file.addPragma(kIgnoreVectorPassing);
    int64_t bytes = type.elementType().bitWidth() / 8;
    return fmt::format(
        "typedef {} {} __attribute__((vector_size({}), {}));", lane, name, bytes * type.shape()[0],
        file.punsTypes ? "may_alias, aligned(1)" : fmt::format("aligned({})", bytes));
  });
}

std::string descriptorTypeName(File& file, MemRefType type) {
  std::string name = typeWord(file, type);
  return file.define(name, [&] {
    unsigned room = type.hasRank() ? type.rank() : file.mostDims;
    return fmt::format(
        "typedef struct {{ {}; int64_t offset{}{}; }} {};",
        type.hasRank() ? elementDeclaration(file, type.elementType(), "*data") : "void *data",
        type.hasRank() ? "" : ", rank",
        room > 0 ? fmt::format(", size[{0}], stride[{0}]", room) : "", name);
  });
}

/// C has no empty arrays.
std::string bracketsOf(Span<int64_t> shape) {
  std::string text;
  for (int64_t size : shape) text += fmt::format("[{}]", std::max<int64_t>(size, 1));
  return text;
}

std::string withDeclarator(const std::string& type, const std::string& declarator) {
  return declarator.empty() ? type : type + ' ' + declarator;
}

Expr floatLiteral(File& file, Type type, uint64_t bits) {
  bool isSingle = type.bitWidth() == 32;
  double value = floatFromBits(type.as<FloatType>().format(), bits);
  std::string size;
  if (std::isnan(value)) {
    uint64_t quietBit = uint64_t{1} << (isSingle ? 22 : 51);
    size = fmt::format("__builtin_nan{}{}(\"{:#x}\")", (bits & quietBit) != 0 ? "" : "s",
                       isSingle ? "f" : "", bits & (quietBit - 1));
  } else if (std::isinf(value)) {
    file.include("math.h");
    size = isSingle ? "INFINITY" : "HUGE_VAL";
  } else {
    size = isSingle ? fmt::format("{}", static_cast<float>(std::abs(value)))
                    : fmt::format("{}", std::abs(value));
    if (size.find_first_of(".e") == std::string::npos) size += ".0";
    if (isSingle) size += 'f';
  }
  return bits >> (type.bitWidth() - 1) != 0 ? prefix("-", Expr(size)) : Expr(size);
}

}  // namespace

std::string declaration(File& file, Type type, const std::string& declarator) {
  if (isHeldNumber(type)) return withDeclarator(numberTypeName(file, type), declarator);
  if (auto vector = type.as<VectorType>())
    return withDeclarator(vectorTypeName(file, vector), declarator);
  auto memref = type.as<MemRefType>();
  if (!memref) file.refuse(fmt::format("the type `{}`", type));
  if (memref.hasRank() && !memref.stridedLayout()) mappedBufferSize(file, memref);
  MemRefForm form = formOf(memref);
  if (form >= MemRefForm::Descriptor)
    return withDeclarator(descriptorTypeName(file, memref), declarator);
  if (form == MemRefForm::Pointer || memref.rank() < 2)
    return elementDeclaration(file, memref.elementType(), '*' + declarator);
  return elementDeclaration(
      file, memref.elementType(),
      fmt::format("(*{}){}", declarator, bracketsOf(memref.shape().dropFront())));
}

std::string elementDeclaration(File& file, Type element, const std::string& declarator) {
  if (!file.punsTypes || !isHeldNumber(element) || heldWidth(element) == 8)
    return declaration(file, element, declarator);
  file.addPragma(kAllowPunning);
  std::string name = "any_" + typeWord(file, element);
  file.define(name, [&] {
    return fmt::format("typedef {} __attribute__((may_alias, aligned(1)));",
                       declaration(file, element, name));
  });
  return withDeclarator(name, declarator);
}

std::string arrayDeclaration(File& file, MemRefType type, const std::string& name,
                             std::string_view qualifier) {
  std::string brackets = type.rank() == 0 ? "[1]" : bracketsOf(type.shape());
  return elementDeclaration(file, type.elementType(), name + brackets.insert(1, qualifier));
}

// C does not allow less than the type's own alignment, which is at most 8.
std::string alignmentSpecifier(int64_t alignment) {
  return alignment > 0 ? fmt::format("_Alignas({}) ", std::max<int64_t>(alignment, 8)) : "";
}

std::string typeWord(File& file, Type type) {
  auto shaped = type.as<ShapedType>();
  if (!shaped && !isHeldNumber(type)) file.refuse(fmt::format("the type `{}`", type));
  if (!shaped) return type.isFloat() ? type.str() : fmt::format("i{}", type.bitWidth());
  Type element = shaped.elementType();
  auto memref = type.as<MemRefType>();
  if (!memref)
    return fmt::format("{}x{}", typeWord(file, element),
                       shaped.rank() == 0 ? "1d0" : joined(shaped.shape(), "x"));
  // Types that share a descriptor share a word.
  std::string word = typeWord(file, isHeldNumber(element) && !element.isFloat() && !isBool(element)
                                        ? IntegerType::get(type.context(), heldWidth(element))
                                        : element);
  switch (formOf(memref)) {
    case MemRefForm::Array: return fmt::format("array_{}_{}", joined(memref.shape(), "x"), word);
    case MemRefForm::Pointer: return "pointer_" + word;
    case MemRefForm::Descriptor: return fmt::format("memref_{}d_{}", memref.rank(), word);
    default: return "memref_any";
  }
}

Expr sizeOfElement(File& file, Type element) {
  return Expr(fmt::format("sizeof({})", declaration(file, element)));
}

bool isBool(Type type) { return type.is<IntegerType>() && type.bitWidth() == 1; }
bool isShortFloat(Type type) { return type.isFloat() && type.bitWidth() == 16; }
unsigned heldWidth(Type type) { return std::bit_ceil(std::max(type.bitWidth(), 8U)); }

Expr numberLiteral(File& file, Type type, uint64_t bits) {
  if (!isHeldNumber(type)) file.refuse(fmt::format("a constant of type `{}`", type));
  unsigned unused = 64 - type.bitWidth();
  bits = bits << unused >> unused;
  if (isBool(type)) return Expr(bits != 0 ? "true" : "false");
  if (isShortFloat(type)) return Expr(fmt::format("{:#06x}", bits));
  if (type.isFloat()) return floatLiteral(file, type, bits);
  return static_cast<int64_t>(bits << unused) >> unused;
}

Expr zeroOf(File& file, Type type) {
  if (!type.is<ShapedType>()) return numberLiteral(file, type, 0);
  return Expr(fmt::format("({}){{0}}", declaration(file, type)));
}

bool isMachineVector(Type type) {
  auto vector = type.as<VectorType>();
  if (!vector || vector.rank() != 1 || !isHeldNumber(vector.elementType())) return false;
  Type lane = vector.elementType();
  int64_t count = vector.shape()[0];
  return lane.bitWidth() == heldWidth(lane) && !isShortFloat(lane) && count > 1 &&
         std::has_single_bit(static_cast<uint64_t>(count)) &&
         count <= kMostBitsInMachineVector / lane.bitWidth();
}

Expr vectorLiteral(File& file, Type type, const std::string& lanes) {
  return Expr(fmt::format("({}){}", declaration(file, type),
                          isMachineVector(type) ? lanes : '{' + lanes + '}'));
}

Typed laneOf(const Typed& vector, const Expr& ordinal) {
  if (!vector.type.is<VectorType>()) return vector;
  return {
      subscript(isMachineVector(vector.type) ? vector.expr : member(vector.expr, "lane"), ordinal),
      vector.type.elementTypeOrSelf()};
}

Expr ordinalOf(Span<Expr> sizes, Span<Expr> subscripts) {
  return MemRefParts{.strides = rowMajorStridesOf(sizes)}.positionOf(subscripts);
}

std::vector<Expr> literalsOf(Span<int64_t> numbers) { return mapToVector(numbers, Expr::literal); }

}  // namespace minir::native
