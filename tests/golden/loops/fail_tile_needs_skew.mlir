// ARGS: opt --mlir-print-local-scope -e 'tile %i,%j 4,4'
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
// STDERR: fail_tile_needs_skew.mlir:4:5: error: cannot tile (illegal): it would reverse a flow dependence on %A, distance (1, -1)
// STDERR:     affine.for %i = 1 to 19 {
// STDERR:     ^
// STDERR: fail_tile_needs_skew.mlir:9:9: note: with steps=1, t=0, %A[1, 5] is written here at i=1, j=5, in tile (0, 1)
// STDERR:         affine.store %sum, %A[%i, %j] : memref<20x20xf32>
// STDERR:         ^
// STDERR: fail_tile_needs_skew.mlir:6:15: note: and read here at i=2, j=4, in tile (0, 0), which would run first
// STDERR:         %up = affine.load %A[%i - 1, %j + 1] : memref<20x20xf32>
// STDERR:               ^
// STDERR: help: -e 'skew %j %i 1; tile %i,%j 4,4' is legal
// STATUS: 1
