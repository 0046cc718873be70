// ARGS: opt --mlir-print-local-scope -e 'unroll %j 3'
// "No limit" less a small index is no limit either. It gets no remainder loop of its own, whose
// bounds a later step could not compute with.
func.func @f(%A: memref<8xindex>) {
  %none = arith.constant 9223372036854775807 : index
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to min affine_map<(d0)[s0] -> (s0 - d0, d0)>(%i)[%none] {
      affine.store %j, %A[%i] : memref<8xindex>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<8xindex>) {
// STDOUT:     %none = arith.constant 9223372036854775807 : index
// STDOUT:     affine.for %i = 0 to 8 {
// STDOUT:       affine.for %j = 0 to affine_map<(d0) -> ((d0 floordiv 3) * 3)>(%i) step 3 {
// STDOUT:         affine.store %j, %A[%i] : memref<8xindex>
// STDOUT:         %j_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%j)
// STDOUT:         affine.store %j_1, %A[%i] : memref<8xindex>
// STDOUT:         %j_3 = affine.apply affine_map<(d0) -> (d0 + 2)>(%j)
// STDOUT:         affine.store %j_3, %A[%i] : memref<8xindex>
// STDOUT:       }
// STDOUT:       affine.for %j_2 = affine_map<(d0) -> ((d0 floordiv 3) * 3)>(%i) to affine_map<(d0) -> (d0)>(%i) {
// STDOUT:         affine.store %j_2, %A[%i] : memref<8xindex>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
