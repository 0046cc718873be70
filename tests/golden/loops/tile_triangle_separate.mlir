// ARGS: opt --mlir-print-local-scope -e 'tile %i,%j 4,4 separate'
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
// STDOUT:     affine.for %i_tile = 0 to %n step 8 {
// STDOUT:       affine.for %j_tile = 0 to min affine_map<(d0)[s0] -> (s0, d0 + 8)>(%i_tile)[%n] step 4 {
// STDOUT:         affine.if affine_set<(d0, d1)[s0] : (-d0 + s0 - 7 >= 0, d0 - d1 - 3 >= 0)>(%i_tile, %j_tile)[%n] {
// STDOUT:           affine.for %i = affine_map<(d0) -> (d0)>(%i_tile) to affine_map<(d0) -> (d0 + 8)>(%i_tile) step 2 {
// STDOUT:             affine.for %j = affine_map<(d0) -> (d0)>(%j_tile) to affine_map<(d0) -> (d0 + 4)>(%j_tile) {
// STDOUT:               affine.store %x, %A[%i, %j] : memref<?x?xf32>
// STDOUT:             }
// STDOUT:           }
// STDOUT:         } else {
// STDOUT:           affine.for %i_partial = affine_map<(d0) -> (d0)>(%i_tile) to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%i_tile)[%n] step 2 {
// STDOUT:             affine.for %j_partial = affine_map<(d0) -> (d0)>(%j_tile) to min affine_map<(d0, d1) -> (d0 + 4, d1 + 1)>(%j_tile, %i_partial) {
// STDOUT:               affine.store %x, %A[%i_partial, %j_partial] : memref<?x?xf32>
// STDOUT:             }
// STDOUT:           }
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
