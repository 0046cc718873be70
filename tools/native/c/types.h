// How each type is held in C.
//
//   i1                                  bool
//   i13, i64, index                     int16_t, int64_t, int64_t: the number, with its sign
//   f16, bf16                           uint16_t: the bits
//   vector<8xf32>                       a vector of GCC and Clang, v[k]
//   vector<2x3xf32>, vector<8xi1>       a struct with one array, v.lane[k]
//   memref<4x8xf32>                     a pointer to rows, A[i][j]
//   memref<4xf32, strided<[3]>>         a pointer to the buffer, A[i * 3]
//   memref<?x8xf32>, memref<*xf32>      a descriptor, A.data[i * 8 + j]
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ir/attributes.h"
#include "ir/types.h"
#include "tools/native/c/file.h"

namespace minir::native {

/// An expression with the type that it has in the program.
struct Typed {
  Expr expr;
  Type type;
};

/// `float (*A)[8]`, for the declarator `A`; the name of the type, for none. Throws for a type that
/// C cannot hold.
std::string declaration(File& file, Type type, const std::string& declarator = "");
/// The same for an element of a buffer.
std::string elementDeclaration(File& file, Type element, const std::string& declarator = "");
/// `float A[4][8]`, where the outermost brackets begin with `qualifier`.
std::string arrayDeclaration(File& file, MemRefType type, const std::string& name,
                             std::string_view qualifier = "");
/// `_Alignas(64) `, with its space; nothing for an alignment of 0.
std::string alignmentSpecifier(int64_t alignment);
/// A word for the type, for the names of functions: `i64` for `index`, `f32x8`.
std::string typeWord(File& file, Type type);
Expr sizeOfElement(File& file, Type element);

// Numbers.

bool isBool(Type type);
/// f16 or bf16.
bool isShortFloat(Type type);
/// 8, 16, 32 or 64: the bits of the C type that holds a number.
unsigned heldWidth(Type type);
/// The number that has these bits. It may stand in the initialiser of a global.
Expr numberLiteral(File& file, Type type, uint64_t bits);
/// For a value that is not initialised.
Expr zeroOf(File& file, Type type);

// Vectors.

/// Whether C's operators work on the whole of such a vector.
bool isMachineVector(Type type);
/// A vector of `type`, from the list of its lanes in braces.
Expr vectorLiteral(File& file, Type type, const std::string& lanes);
/// The lane that comes at `ordinal` in row-major order; a scalar itself.
Typed laneOf(const Typed& vector, const Expr& ordinal);
/// The place in row-major order that subscripts name.
Expr ordinalOf(Span<Expr> sizes, Span<Expr> subscripts);
std::vector<Expr> literalsOf(Span<int64_t> numbers);

// Memrefs.

enum class MemRefForm : uint8_t { Array, Pointer, Descriptor, Unranked };
MemRefForm formOf(MemRefType type);

/// Element `[i, j]` is `data[offset + i * strides[0] + j * strides[1]]`.
struct MemRefParts {
  Expr data, offset = 0;
  std::vector<Expr> sizes, strides;

  /// That position in `data`.
  Expr positionOf(Span<Expr> subscripts) const;
};

/// Of a ranked memref whose layout has strides, or of an unranked one that has the rank of
/// `seenAs`.
MemRefParts partsOf(File& file, const Typed& memref, MemRefType seenAs = {});
/// These two work for any layout, and the first for an unranked memref too.
Expr dataOf(File& file, const Typed& memref);
std::vector<Expr> sizesOf(const Typed& memref);
/// A memref of `type`, which may be unranked.
Expr packMemRef(File& file, MemRefType type, const MemRefParts& parts);
Expr toUnranked(File& file, const Typed& memref);
Expr elementOf(File& file, const Typed& memref, Span<Expr> subscripts);
Expr productOf(Span<Expr> sizes);
std::vector<Expr> rowMajorStridesOf(Span<Expr> sizes);
/// How many elements the buffer of a memref needs whose layout has no strides.
int64_t mappedBufferSize(File& file, MemRefType type);

/// `operands` has one for each dimension, and then for each symbol. `mayOverflow` is false if each
/// step of `expr` is known to fit.
Expr affineExpression(File& file, AffineExpr expr, unsigned numDims, Span<Expr> operands,
                      bool mayOverflow);

}  // namespace minir::native
