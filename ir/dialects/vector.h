// The ops on vectors. A vector is a value like a tensor, but is meant to live in registers, and its
// shape is part of its type. Its elements are called lanes.
//
//   %v = vector.load %A[%i] : memref<64xf32>, vector<8xf32>
//   %w = arith.mulf %v, %v : vector<8xf32>
//   %s = vector.reduction <add>, %w : vector<8xf32> into f32
//
// To inspect any of the ops that load or store, see `VectorAccess`.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "ir/builder.h"
#include "ir/constants.h"
#include "ir/dialects/affine.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/interfaces/vector_access.h"

namespace minir {

class OpRegistry;
void registerVectorOps(OpRegistry& registry);

/// Whether it is a vector whose length is only known at run time, as `vector<[4]xf32>`.
bool isScalable(Type type);
/// The type of the mask that such an access takes.
VectorType maskTypeOf(VectorType vector, Span<unsigned> maskAxes);

// Making and rearranging vectors.

/// Repeats a scalar or a vector along new leading dimensions, and along those of size 1.
struct VectorBroadcastOp : OpHandle {
  static constexpr std::string_view kName = "vector.broadcast";
  static VectorBroadcastOp create(Builder& builder, VectorType type, Value* source);
  Value* source() const { return op->operand(0); }
};

/// A lane, or the vector that leading subscripts select. A position out of bounds gives poison.
struct VectorExtractOp : OpHandle {
  static constexpr std::string_view kName = "vector.extract";
  /// One lane of a vector of one dimension.
  static VectorExtractOp create(Builder& builder, Value* source, int64_t lane);
  Value* source() const { return op->operand(0); }
  MixedList position() const;
};

struct VectorInsertOp : OpHandle {
  static constexpr std::string_view kName = "vector.insert";
  Value* value() const { return op->operand(0); }
  Value* dest() const { return op->operand(1); }
  MixedList position() const;
};

/// Has an operand for each lane, in row-major order.
struct VectorFromElementsOp : OpHandle {
  static constexpr std::string_view kName = "vector.from_elements";
  static VectorFromElementsOp create(Builder& builder, VectorType type, ValueRange elements);
};

/// The indices 0, 1, 2, ...
struct VectorStepOp : OpHandle {
  static constexpr std::string_view kName = "vector.step";
};

struct VectorShapeCastOp : OpHandle {
  static constexpr std::string_view kName = "vector.shape_cast";
  Value* source() const { return op->operand(0); }
};

struct VectorTransposeOp : OpHandle {
  static constexpr std::string_view kName = "vector.transpose";
  Value* source() const { return op->operand(0); }
  /// For each dimension of the result, the one of the source that it is.
  Span<int64_t> permutation() const { return op->property(0).as<DenseArrayAttr>().values(); }
};

/// True in the lanes whose subscripts are all below its operands.
struct CreateMaskOp : OpHandle {
  static constexpr std::string_view kName = "vector.create_mask";
  static CreateMaskOp create(Builder& builder, VectorType type, ValueRange sizes);
};

struct ConstantMaskOp : OpHandle {
  static constexpr std::string_view kName = "vector.constant_mask";
  Span<int64_t> sizes() const { return op->property(0).as<DenseArrayAttr>().values(); }
};

/// If `mask` is known to be true for some leading lanes in each dimension and for no others: how
/// many. A vector of rank 0 has one such size.
std::optional<MixedList> leadingMaskSizes(Value* mask);

/// Prints a value or a string. Punctuation follows a value, or stands alone.
struct VectorPrintOp : OpHandle {
  static constexpr std::string_view kName = "vector.print";
  enum : unsigned { kPunctuation, kStringLiteral };
  /// Null if there is none.
  Value* source() const { return op->numOperands() > 0 ? op->operand(0) : nullptr; }
  /// What it prints after the source: its string, or its punctuation.
  std::string_view text() const;
};

// Arithmetic across lanes.

/// `a * b + c` in each lane, rounded once.
struct VectorFmaOp : OpHandle {
  static constexpr std::string_view kName = "vector.fma";
};

/// What the ops with a `kind`, such as `<add>`, share. The accumulator is their last operand.
struct CombiningHandle : OpHandle {
  enum : unsigned { kKind };
  /// The op that combines two elements; nothing if the kind does not suit their type.
  std::optional<Opcode> combiner() const;
};

/// Combines the accumulator, if any, with each lane in turn.
struct VectorReductionOp : CombiningHandle {
  static constexpr std::string_view kName = "vector.reduction";
  /// `combiner` is an op that can reduce. `acc` may be null.
  static VectorReductionOp create(Builder& builder, Opcode combiner, Value* source, Value* acc);
  Value* source() const { return op->operand(0); }
  Value* acc() const { return op->numOperands() > 1 ? op->operand(1) : nullptr; }
};

struct MultiReductionOp : CombiningHandle {
  static constexpr std::string_view kName = "vector.multi_reduction";
  enum : unsigned { kReductionDims = 1 };
  Value* source() const { return op->operand(0); }
  Value* acc() const { return op->operand(1); }
  Span<int64_t> dims() const { return op->property(kReductionDims).as<DenseArrayAttr>().values(); }
};

/// At each point of a loop nest, combines an element of the accumulator with the product of one of
/// `lhs` and one of `rhs`. Those are first extended to the accumulator's type, integers by sign.
struct VectorContractOp : CombiningHandle {
  static constexpr std::string_view kName = "vector.contract";
  enum : unsigned { kIndexingMaps = 1, kIteratorTypes };
  /// From the loops to the subscripts of an operand: `lhs`, `rhs` or the accumulator.
  AffineMap indexingMap(unsigned operand) const {
    return op->property(kIndexingMaps).as<ArrayAttr>().elements()[operand].as<AffineMap>();
  }
};

/// Each lane of `lhs` times each of `rhs`, which may be a scalar; combined with the accumulator, if
/// any. A sum of floats is fused with the product, as in `vector.fma`.
struct OuterProductOp : CombiningHandle {
  static constexpr std::string_view kName = "vector.outerproduct";
  Value* lhs() const { return op->operand(0); }
  Value* rhs() const { return op->operand(1); }
  Value* acc() const { return op->numOperands() > 2 ? op->operand(2) : nullptr; }
};

// Loads and stores.

struct VectorAccessHandle : OpHandle {
  Lanes lanes() const { return op->as<VectorAccess>()->lanes(*op); }
};

/// Whether `vector.load` and `vector.store` accept these types: the elements along the last
/// dimension are neighbours in memory, and the memref has dimensions enough.
bool canLoadDirectly(MemRefType memref, VectorType vector);

struct VectorLoadOp : VectorAccessHandle {
  static constexpr std::string_view kName = "vector.load";
  static VectorLoadOp create(Builder& builder, VectorType type, Value* buffer, ValueRange indices);
};

struct VectorStoreOp : VectorAccessHandle {
  static constexpr std::string_view kName = "vector.store";
  static VectorStoreOp create(Builder& builder, Value* value, Value* buffer, ValueRange indices);
};

struct AffineVectorLoadOp : VectorAccessHandle {
  static constexpr std::string_view kName = "affine.vector_load";
  static AffineVectorLoadOp create(Builder& builder, VectorType type, Value* buffer,
                                   const AppliedMap& subscripts);
};

struct AffineVectorStoreOp : VectorAccessHandle {
  static constexpr std::string_view kName = "affine.vector_store";
  static AffineVectorStoreOp create(Builder& builder, Value* value, Value* buffer,
                                    const AppliedMap& subscripts);
};

struct MaskedLoadOp : VectorAccessHandle {
  static constexpr std::string_view kName = "vector.maskedload";
};

struct MaskedStoreOp : VectorAccessHandle {
  static constexpr std::string_view kName = "vector.maskedstore";
};

/// A transfer may run along any dimensions, stop at their ends, and work on a tensor.
struct TransferHandle : VectorAccessHandle {
  enum : unsigned { kPermutationMap, kInBounds };
  /// From the dimensions of the memref or tensor to those of the vector; 0 stands for a broadcast.
  AffineMap permutationMap() const { return op->property(kPermutationMap).as<AffineMap>(); }
};

struct TransferReadOp : TransferHandle {
  static constexpr std::string_view kName = "vector.transfer_read";
  /// A transfer that is in bounds. `mask` may be null.
  static TransferReadOp create(Builder& builder, VectorType type, Value* source, ValueRange indices,
                               AffineMap permutation, Value* padding, Value* mask = nullptr);
};

/// On a tensor, it gives the new tensor.
struct TransferWriteOp : TransferHandle {
  static constexpr std::string_view kName = "vector.transfer_write";
  static TransferWriteOp create(Builder& builder, Value* value, Value* dest, ValueRange indices,
                                AffineMap permutation, Value* mask = nullptr);
};

/// A padding for a read whose lanes that are left out do not matter: 0, where there is a constant.
Value* createPadding(Builder& builder, Type element);
/// `(d0, d1, d2) -> (d1, d2)`: the permutation map that runs along the last dimensions.
AffineMap minorIdentityMap(Context& context, unsigned numDims, unsigned numResults);

}  // namespace minir
