// ARGS: opt --mlir-print-local-scope -e 'skew %i %t 1; skew %j %t 1; skew %j %i 1; tile %t,%i,%j 4,4,4'
func.func @seidel(%steps: index, %A: memref<20x20xf32>) {
  affine.for %t = 0 to %steps {
    affine.for %i = 1 to 19 {
      affine.for %j = 1 to 19 {
        %up = affine.load %A[%i - 1, %j + 1] : memref<20x20xf32>
        %down = affine.load %A[%i + 1, %j + 1] : memref<20x20xf32>
        %sum = arith.addf %up, %down : f32
        affine.store %sum, %A[%i, %j] : memref<20x20xf32>
      }
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @seidel(%steps: index, %A: memref<20x20xf32>) {
// STDOUT:     affine.for %t_tile = 0 to %steps step 4 {
// STDOUT:       affine.for %i_tile = affine_map<(d0) -> (d0 + 1)>(%t_tile) to min affine_map<(d0)[s0] -> (s0 + 18, d0 + 22)>(%t_tile)[%steps] step 4 {
// STDOUT:         affine.for %j_tile = max affine_map<(d0, d1) -> (d1 * 2 - 17, d0 + d1 + 1)>(%t_tile, %i_tile) to min affine_map<(d0, d1)[s0] -> (s0 * 2 + 35, d0 * 2 + 43, d1 + s0 + 21, d0 + d1 + 25)>(%t_tile, %i_tile)[%steps] step 4 {
// STDOUT:           affine.for %t = affine_map<(d0) -> (d0)>(%t_tile) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%t_tile)[%steps] {
// STDOUT:             affine.for %i = max affine_map<(d0, d1) -> (d0, d1 + 1)>(%i_tile, %t) to min affine_map<(d0, d1) -> (d0 + 4, d1 + 19)>(%i_tile, %t) {
// STDOUT:               affine.for %j = max affine_map<(d0, d1, d2) -> (d1, d0 + d2 + 1)>(%t, %j_tile, %i) to min affine_map<(d0, d1, d2) -> (d1 + 4, d0 + d2 + 19)>(%t, %j_tile, %i) {
// STDOUT:                 %j_old = affine.apply affine_map<(d0, d1) -> (-d0 + d1)>(%i, %j)
// STDOUT:                 %j_old_1 = affine.apply affine_map<(d0, d1) -> (-d0 + d1)>(%t, %j_old)
// STDOUT:                 %i_old = affine.apply affine_map<(d0, d1) -> (-d0 + d1)>(%t, %i)
// STDOUT:                 %up = affine.load %A[%i_old - 1, %j_old_1 + 1] : memref<20x20xf32>
// STDOUT:                 %down = affine.load %A[%i_old + 1, %j_old_1 + 1] : memref<20x20xf32>
// STDOUT:                 %sum = arith.addf %up, %down : f32
// STDOUT:                 affine.store %sum, %A[%i_old, %j_old_1] : memref<20x20xf32>
// STDOUT:               }
// STDOUT:             }
// STDOUT:           }
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
