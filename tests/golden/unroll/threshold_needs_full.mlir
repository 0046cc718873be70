// ARGS: opt --mlir-print-local-scope '--affine-loop-unroll=unroll-factor=2 unroll-full-threshold=8'
func.func @f(%A: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.store %x, %A[%i] : memref<4xf32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<4xf32>, %x: f32) {
// STDOUT:     affine.for %i = 0 to 4 step 2 {
// STDOUT:       affine.store %x, %A[%i] : memref<4xf32>
// STDOUT:       %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
// STDOUT:       affine.store %x, %A[%i_1] : memref<4xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: minir: warning: `unroll-full-threshold` counts only with `unroll-factor=-1`
