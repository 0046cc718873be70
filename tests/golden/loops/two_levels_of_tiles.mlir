// ARGS: opt --mlir-print-local-scope -e 'tile %i,%j 32,32; tile %i,%j 4,4 separate; jam %i 2'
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
// STDOUT:     affine.for %i_tile = 0 to %n step 32 {
// STDOUT:       affine.for %j_tile = 0 to min affine_map<(d0)[s0] -> (s0, d0 + 32)>(%i_tile)[%n] step 32 {
// STDOUT:         affine.for %i_tile_2 = affine_map<(d0) -> (d0)>(%i_tile) to min affine_map<(d0)[s0] -> (d0 + 32, s0)>(%i_tile)[%n] step 4 {
// STDOUT:           affine.for %j_tile_2 = affine_map<(d0) -> (d0)>(%j_tile) to min affine_map<(d0, d1)[s0] -> (s0, d0 + 4, d1 + 32)>(%i_tile_2, %j_tile)[%n] step 4 {
// STDOUT:             affine.if affine_set<(d0, d1)[s0] : (-d0 + s0 - 4 >= 0, d0 - d1 - 3 >= 0)>(%i_tile_2, %j_tile_2)[%n] {
// STDOUT:               affine.for %i = affine_map<(d0) -> (d0)>(%i_tile_2) to affine_map<(d0) -> (d0 + 4)>(%i_tile_2) step 2 {
// STDOUT:                 %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
// STDOUT:                 affine.for %j = affine_map<(d0) -> (d0)>(%j_tile_2) to affine_map<(d0) -> (d0 + 4)>(%j_tile_2) {
// STDOUT:                   affine.store %x, %A[%i, %j] : memref<?x?xf32>
// STDOUT:                   affine.store %x, %A[%i_1, %j] : memref<?x?xf32>
// STDOUT:                 }
// STDOUT:               }
// STDOUT:             } else {
// STDOUT:               affine.for %i_partial = affine_map<(d0) -> (d0)>(%i_tile_2) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%i_tile_2)[%n] {
// STDOUT:                 affine.for %j_partial = affine_map<(d0) -> (d0)>(%j_tile_2) to min affine_map<(d0, d1) -> (d0 + 4, d1 + 1)>(%j_tile_2, %i_partial) {
// STDOUT:                   affine.store %x, %A[%i_partial, %j_partial] : memref<?x?xf32>
// STDOUT:                 }
// STDOUT:               }
// STDOUT:             }
// STDOUT:           }
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
