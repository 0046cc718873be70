// ARGS: opt --mlir-print-local-scope -e 'permute %j,%i'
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
// STDOUT:     affine.for %j = 0 to %n {
// STDOUT:       affine.for %i = affine_map<(d0) -> ((d0 ceildiv 2) * 2)>(%j) to %n step 2 {
// STDOUT:         affine.store %x, %A[%i, %j] : memref<?x?xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
