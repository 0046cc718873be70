// C has no tensors and no `linalg`, so it is written from a copy of the program that has neither.
// The copy is what these passes would give:
//
//   --one-shot-bufferize="bufferize-function-boundaries
//                         function-boundary-type-conversion=identity-layout-map"
//   --buffer-deallocation-pipeline --convert-linalg-to-affine-loops
#pragma once

#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir::native {

class LoweredModule {
 public:
  /// Throws `Error` at an op that cannot be lowered.
  explicit LoweredModule(Operation& original);
  LoweredModule(const LoweredModule&) = delete;
  LoweredModule& operator=(const LoweredModule&) = delete;
  ~LoweredModule() { module_->erase(); }

  Operation& module() const { return *module_; }
  /// Of a function or global of the original.
  Operation& copyOf(const Operation& symbol) const { return **copies_.find(&symbol); }

 private:
  Operation* module_;
  OpMap<Operation*> copies_;
};

}  // namespace minir::native
