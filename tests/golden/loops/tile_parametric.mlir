// ARGS: opt --mlir-print-local-scope --affine-loop-tile-parametric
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
// STDOUT:     %0 = affine.max affine_map<()[s0] -> (s0, 1)>()[%n]
// STDOUT:     %i_size = affine.min affine_map<()[s0] -> (s0, 549755813888)>()[%0]
// STDOUT:     affine.for %i_tile = 0 to affine_map<()[s0, s1] -> (s0 ceildiv (s1 * 2))>()[%n, %i_size] {
// STDOUT:       affine.for %i = affine_map<(d0)[s0] -> ((d0 * s0) * 2)>(%i_tile)[%i_size] to min affine_map<(d0)[s0, s1] -> ((d0 * s1) * 2 + s1 * 2, s0)>(%i_tile)[%n, %i_size] step 2 {
// STDOUT:         affine.for %j = 0 to affine_map<(d0) -> (d0 + 1)>(%i) {
// STDOUT:           affine.store %x, %A[%i, %j] : memref<?x?xf32>
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: tile_parametric.mlir:4:5: remark: cannot tile (unsupported): the size for %j would be argument 2 of the function, which has no such `index`
// STDERR:     affine.for %j = 0 to affine_map<(d0) -> (d0 + 1)>(%i) {
// STDERR:     ^
