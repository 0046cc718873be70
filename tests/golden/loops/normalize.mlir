// ARGS: opt --mlir-print-local-scope --affine-loop-normalize
func.func @lower_triangle(%n: index, %A: memref<?x?xf32>, %x: f32) {
  affine.for %i = 0 to %n step 2 {
    affine.for %j = 0 to affine_map<(d0) -> (d0 + 1)>(%i) {
      affine.store %x, %A[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @lower_triangle(%n: index, %A: memref<?x?xf32>, %x: f32) {
// STDOUT:     affine.for %i = 0 to affine_map<()[s0] -> (s0 ceildiv 2)>()[%n] {
// STDOUT:       affine.for %j = 0 to affine_map<(d0) -> (d0 * 2 + 1)>(%i) {
// STDOUT:         %i_old = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
// STDOUT:         affine.store %x, %A[%i_old, %j] : memref<?x?xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
