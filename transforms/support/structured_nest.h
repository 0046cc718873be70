// The loop nest of a `linalg` op, and what decides whether its iterations may be reordered.
//
//   loops i, j, k     %a[i, k], %b[k, j] -> %c[i, j]
//
// Iterations that differ in `i` or in `j` update different elements of %c: those loops *separate*
// the output. The declared iterator types are not trusted with this, since nothing checks them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ir/affine_map.h"
#include "ir/interfaces/structured.h"
#include "ir/refusal.h"

namespace minir {

class MemoryModel;
struct BufferEffect;

struct StructuredNest {
  /// For a `Structured` op, and for `linalg.softmax`; otherwise nothing.
  static std::optional<StructuredNest> of(Operation& op);

  unsigned numLoops() const { return static_cast<unsigned>(iterators.size()); }
  bool isOutput(unsigned operand) const { return operand >= numInputs; }
  bool isOnBuffers() const { return op->numResults() == 0; }
  bool readsElements(unsigned operand) const;
  /// Whether it is an output whose old elements are all replaced without being looked at.
  bool overwrites(unsigned operand) const;
  /// Whether its body leaves memory alone.
  bool hasPlainBody() const;
  /// Whether it computes nothing, as a fill, a copy, a transpose or a broadcast.
  bool onlyMovesElements() const;
  /// The dimension of the operand whose subscript is just `loop`, if no other mentions that loop.
  std::optional<unsigned> plainDim(unsigned operand, unsigned loop) const;
  /// Whether iterations that differ in `loop` never touch the same element of an output.
  bool separatesOutputs(unsigned loop) const;
  /// A dimension whose size is the trip count of `loop`; a static one if there is any.
  OperandDim extent(unsigned loop) const;
  /// That size, or `kDynamic`.
  int64_t staticExtent(unsigned loop) const;

  /// Refuses if iterations may affect each other in another way than through the elements of the
  /// outputs: by an effect in the body, or because buffers overlap.
  std::optional<Refusal> checkOnlyOutputsCarry(MemoryModel& memory) const;
  /// Refuses if the op cannot run after an op that has this effect, and now follows it.
  std::optional<Refusal> checkMayMovePast(const BufferEffect& effect, MemoryModel& memory) const;
  /// Refuses if the body has affine ops that may rely on `linalg.index` being an affine symbol,
  /// which an index that is computed from it would not be.
  std::optional<Refusal> checkIndicesMayChange() const;

  Operation* op = nullptr;
  unsigned numInputs = 0;
  std::vector<AffineMap> maps;
  std::vector<IteratorType> iterators;
};

bool mentionsLoop(AffineExpr subscript, unsigned loop);
/// Whether the user takes only the shape from this tensor: it asks for a size, or overwrites it.
bool isShapeOnlyUse(Use& use);
/// Refuses if an operand has no elements, or if static sizes do not fit the maps. The verifier
/// compares sizes only if all loops are static, which they may become when an op is rewritten.
std::optional<Refusal> checkStaticSizesFit(Location loc, ValueRange operands, Span<AffineMap> maps);
/// Erases `op`, and each `tensor.empty` that nothing else used.
void eraseWithEmptyTensors(Operation& op);
/// The name that the loop at this depth gets when it is written out: "i", "j", "k" and so on.
std::string loopIndexName(size_t depth);

}  // namespace minir
