// ARGS: opt --mlir-print-local-scope -e 'jam %i 2'
func.func @lower_triangle(%n: index, %A: memref<?x?xf32>, %x: f32) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to affine_map<(d0) -> (d0 + 1)>(%i) {
      affine.store %x, %A[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @lower_triangle(%n: index, %A: memref<?x?xf32>, %x: f32) {
// STDOUT:     affine.for %i = 0 to affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%n] step 2 {
// STDOUT:       %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
// STDOUT:       affine.for %j = 0 to affine_map<(d0) -> (d0 + 1)>(%i) {
// STDOUT:         affine.store %x, %A[%i, %j] : memref<?x?xf32>
// STDOUT:         affine.store %x, %A[%i_1, %j] : memref<?x?xf32>
// STDOUT:       }
// STDOUT:       %j_corner = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
// STDOUT:       affine.store %x, %A[%i_1, %j_corner] : memref<?x?xf32>
// STDOUT:     }
// STDOUT:     affine.for %i_2 = max affine_map<()[s0] -> (0, (s0 floordiv 2) * 2)>()[%n] to %n {
// STDOUT:       affine.for %j_2 = 0 to affine_map<(d0) -> (d0 + 1)>(%i_2) {
// STDOUT:         affine.store %x, %A[%i_2, %j_2] : memref<?x?xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
