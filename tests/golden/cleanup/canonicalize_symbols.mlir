// ARGS: opt --canonicalize
// `%same` folds to an induction variable, which may not be a symbol.
func.func @symbol_becomes_dimension(%A: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    %same = arith.addi %i, %c0 : index
    %square = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%same]
    affine.store %square, %A[%i] : memref<?xindex>
  }
  return
}

// `%r` passes for a symbol, and `%i` would not.
func.func @result_is_symbol(%A: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    %r = scf.execute_region -> index {
      scf.yield %i : index
    }
    affine.store %i, %A[symbol(%r)] : memref<?xindex>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @symbol_becomes_dimension(%A: memref<?xindex>) {
// STDOUT:     affine.for %i = 0 to 8 {
// STDOUT:       %square = arith.muli %i, %i : index
// STDOUT:       affine.store %square, %A[%i] : memref<?xindex>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @result_is_symbol(%A: memref<?xindex>) {
// STDOUT:     affine.for %i = 0 to 8 {
// STDOUT:       %r = scf.execute_region -> index {
// STDOUT:         scf.yield %i : index
// STDOUT:       }
// STDOUT:       affine.store %i, %A[symbol(%r)] : memref<?xindex>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
