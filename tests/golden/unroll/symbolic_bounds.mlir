// ARGS: opt --affine-loop-unroll=unroll-factor=2 --mlir-print-local-scope
func.func @triangle(%A: memref<?x?xindex>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to %n step 3 {
      affine.store %j, %A[%i, %j] : memref<?x?xindex>
    }
  }
  return
}
func.func @partial_tile(%A: memref<?xindex>, %n: index) {
  affine.for %t = 0 to %n step 4 {
    affine.for %i = affine_map<(d0) -> (d0)>(%t) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%t)[%n] {
      affine.store %i, %A[%i] : memref<?xindex>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @triangle(%A: memref<?x?xindex>, %n: index) {
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       affine.for %j = affine_map<(d0) -> (d0)>(%i) to affine_map<(d0)[s0] -> (d0 + (((-d0 + s0) ceildiv 3) floordiv 2) * 6)>(%i)[%n] step 6 {
// STDOUT:         affine.store %j, %A[%i, %j] : memref<?x?xindex>
// STDOUT:         %j_1 = affine.apply affine_map<(d0) -> (d0 + 3)>(%j)
// STDOUT:         affine.store %j_1, %A[%i, %j_1] : memref<?x?xindex>
// STDOUT:       }
// STDOUT:       affine.for %j_2 = affine_map<(d0)[s0] -> (d0 + (((-d0 + s0) ceildiv 3) floordiv 2) * 6)>(%i)[%n] to %n step 3 {
// STDOUT:         affine.store %j_2, %A[%i, %j_2] : memref<?x?xindex>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @partial_tile(%A: memref<?xindex>, %n: index) {
// STDOUT:     affine.for %t = 0 to %n step 4 {
// STDOUT:       affine.for %i = affine_map<(d0) -> (d0)>(%t) to min affine_map<(d0)[s0] -> (d0 + 4, d0 + ((-d0 + s0) floordiv 2) * 2)>(%t)[%n] step 2 {
// STDOUT:         affine.store %i, %A[%i] : memref<?xindex>
// STDOUT:         %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
// STDOUT:         affine.store %i_1, %A[%i_1] : memref<?xindex>
// STDOUT:       }
// STDOUT:       affine.for %i_2 = affine_map<(d0)[s0] -> (d0 + ((-d0 + s0) floordiv 2) * 2)>(%t)[%n] to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%t)[%n] {
// STDOUT:         affine.store %i_2, %A[%i_2] : memref<?xindex>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
