// ARGS: opt --mlir-print-local-scope --affine-loop-tile=tile-size=4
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
// STDOUT:       affine.for %t = affine_map<(d0) -> (d0)>(%t_tile) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%t_tile)[%steps] {
// STDOUT:         affine.for %i = 1 to 19 {
// STDOUT:           affine.for %j = 1 to 19 {
// STDOUT:             %up = affine.load %A[%i - 1, %j + 1] : memref<20x20xf32>
// STDOUT:             %down = affine.load %A[%i + 1, %j + 1] : memref<20x20xf32>
// STDOUT:             %sum = arith.addf %up, %down : f32
// STDOUT:             affine.store %sum, %A[%i, %j] : memref<20x20xf32>
// STDOUT:           }
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: tile_outer_part.mlir:3:3: remark: cannot tile (illegal): it would reverse a flow dependence on %A, distance (1, 1, -1)
// STDERR:   affine.for %t = 0 to %steps {
// STDERR:   ^
// STDERR: tile_outer_part.mlir:9:9: note: with steps=2, %A[1, 5] is written here at t=0, i=1, j=5, in tile (0, 0, 1)
// STDERR:         affine.store %sum, %A[%i, %j] : memref<20x20xf32>
// STDERR:         ^
// STDERR: tile_outer_part.mlir:6:15: note: and read here at t=1, i=2, j=4, in tile (0, 0, 0), which would run first
// STDERR:         %up = affine.load %A[%i - 1, %j + 1] : memref<20x20xf32>
// STDERR:               ^
// STDERR: tile_outer_part.mlir:3:3: note: so only %t got tiles
// STDERR:   affine.for %t = 0 to %steps {
// STDERR:   ^
// STDERR: help: -e 'skew %i %t 1; skew %j %t 1; skew %j %i 1; tile %t,%i,%j 4,4,4' is legal
