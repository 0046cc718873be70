// An op that is shorthand for simpler ones says so once, by building them:
//
//   %c = tensor.concat dim(0) %a, %b          %0 = tensor.empty() : tensor<5xf32>
//       : (tensor<2xf32>, tensor<3xf32>)  =>  %1 = tensor.insert_slice %a into %0[0] [2] [1]
//       -> tensor<5xf32>                      %c = tensor.insert_slice %b into %1[2] [3] [1]
//
// Whoever has no model of such an op falls back on that. A pass calls `decomposeOps` first; code
// that must leave the program as it is, such as the interpreter, reads `decomposition`.
#pragma once

#include <cstdint>
#include <vector>

#include "ir/builder.h"
#include "ir/containers/function_ref.h"

namespace minir {

class Decomposable {
 public:
  static constexpr unsigned kSlot = 18;
  virtual ~Decomposable() = default;

  /// False for the odd op that no simpler ones can express, such as one on tensors without a rank.
  virtual bool canDecompose(Operation&) const { return true; }
  /// Builds ops that do what `op` does, and returns a value for each of its results. It leaves `op`
  /// as it is. The new ops may be `Decomposable` in turn, as long as that comes to an end.
  virtual std::vector<Value*> decompose(Operation& op, Builder& builder) const = 0;
};

inline bool isDecomposable(Operation& op) {
  return op.is<Decomposable>() && op.as<Decomposable>()->canDecompose(op);
}

/// Replaces each decomposable op nested in `root` for which `isWanted` holds, and then those
/// among the new ops. Returns how many ops were replaced.
int64_t decomposeOps(Operation& root, FunctionRef<bool(Operation&)> isWanted);

/// The ops that `op` stands for, apart from the program: a region of one block, which has an
/// argument for each operand of `op` and ends by yielding its results. It uses no value of the
/// program, and lives as long as the context. `op` must use no outside values in its regions.
Region& decomposition(Operation& op);

}  // namespace minir
