// ARGS: opt --affine-loop-fusion --remarks=all --check
func.func @blur(%in: memref<8x10xf32>, %out: memref<8x8xf32>) {
  %squares = memref.alloc() : memref<8x10xf32>
  affine.for %p = 0 to 8 {
    affine.for %q = 0 to 10 {
      %a = affine.load %in[%p, %q] : memref<8x10xf32>
      %b = arith.mulf %a, %a : f32
      affine.store %b, %squares[%p, %q] : memref<8x10xf32>
    }
  }
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %left = affine.load %squares[%i, %j] : memref<8x10xf32>
      %right = affine.load %squares[%i, %j + 2] : memref<8x10xf32>
      %sum = arith.addf %left, %right : f32
      affine.store %sum, %out[%i, %j] : memref<8x8xf32>
    }
  }
  memref.dealloc %squares : memref<8x10xf32>
  return
}
// STDOUT: module {
// STDOUT:   func.func @blur(%in: memref<8x10xf32> {llvm.noalias}, %out: memref<8x8xf32> {llvm.noalias}) {
// STDOUT:     %squares = memref.alloc() : memref<1x10xf32>
// STDOUT:     affine.for %i = 0 to 8 {
// STDOUT:       affine.for %q = 0 to 10 {
// STDOUT:         %a = affine.load %in[%i, %q] : memref<8x10xf32>
// STDOUT:         %b = arith.mulf %a, %a : f32
// STDOUT:         affine.store %b, %squares[0, %q] : memref<1x10xf32>
// STDOUT:       }
// STDOUT:       affine.for %j = 0 to 8 {
// STDOUT:         %left = affine.load %squares[0, %j] : memref<1x10xf32>
// STDOUT:         %right = affine.load %squares[0, %j + 2] : memref<1x10xf32>
// STDOUT:         %sum = arith.addf %left, %right : f32
// STDOUT:         affine.store %sum, %out[%i, %j] : memref<8x8xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     memref.dealloc %squares : memref<1x10xf32>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: cost_model.mlir:4:3: remark: fused into its consumer at depth 1, and removed
// STDERR:   affine.for %p = 0 to 8 {
// STDERR:   ^
// STDERR: cost_model.mlir:11:3: note: its slices go here; each iteration runs once, so no work is added
// STDERR:   affine.for %i = 0 to 8 {
// STDERR:   ^
// STDERR: cost_model.mlir:4:3: note: not at depth 2: it would add 67.7% to the work; the tolerance is 30.0%
// STDERR:   affine.for %p = 0 to 8 {
// STDERR:   ^
// STDERR: cost_model.mlir:3:14: note: in the fused nest, %squares shrinks to `memref<1x10xf32>`
// STDERR:   %squares = memref.alloc() : memref<8x10xf32>
// STDERR:              ^
// STDERR: cost_model.mlir:5:5: remark: cannot fuse (unprofitable): it would add 67.7% to the work; the tolerance is 30.0%
// STDERR:     affine.for %q = 0 to 10 {
// STDERR:     ^
// STDERR: cost_model.mlir:12:5: note: the second nest is here
// STDERR:     affine.for %j = 0 to 8 {
// STDERR:     ^
// STDERR: check `--affine-loop-fusion`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
