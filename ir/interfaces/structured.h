// A whole loop nest as one op. At each point of the nest, the body gets one element of each
// operand, chosen by that operand's indexing map, and yields a new element for each output.
//
//   linalg.matmul ins(%a, %b) outs(%c)      loops (i, j, k): parallel, parallel, reduction
//                                           maps  (i, k), (k, j), (i, j)
//                                           body  yield c + a * b
//
// An input that is not a tensor or memref is passed as it is. Memref outputs are updated in place;
// tensor outputs are the starting values of the results. Named ops hold a body too.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/affine_map.h"
#include "ir/operation.h"

namespace minir {

enum class IteratorType : uint8_t { Parallel, Reduction };

/// One dimension of one operand.
struct OperandDim {
  unsigned operand = 0;
  unsigned dim = 0;
};

class Structured {
 public:
  static constexpr unsigned kSlot = 14;
  virtual ~Structured() = default;

  /// The operands are the inputs and then the outputs.
  virtual UseRange inputs(Operation& op) const { return op.segment(0); }
  virtual UseRange outputs(Operation& op) const { return op.segment(1); }
  /// One for each operand, from the loops to its subscripts.
  virtual std::vector<AffineMap> indexingMaps(Operation& op) const = 0;
  /// One for each loop, outermost first.
  virtual std::vector<IteratorType> iteratorTypes(Operation& op) const = 0;

  /// Has an argument for each operand, and ends by yielding a value for each output.
  Block& body(Operation& op) const { return op.region(0).front(); }
  /// Whether the body looks at the elements of that operand.
  bool readsElements(Operation& op, unsigned operand) const {
    return body(op).argument(operand)->hasUses();
  }
  /// For each loop, the first dimension whose subscript is just that loop, and whose size is
  /// therefore its trip count. Nothing if a loop has none, which the verifier rejects.
  std::optional<std::vector<OperandDim>> loopExtents(Operation& op) const;
};

}  // namespace minir
