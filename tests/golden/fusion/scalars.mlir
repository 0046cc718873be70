// ARGS: opt --affine-scalrep --affine-loop-invariant-code-motion --remarks=all
func.func @scale(%A: memref<8xf32>, %factor: memref<f32>, %n: index) {
  %cell = memref.alloca() : memref<f32>
  affine.for %i = 0 to %n {
    %f = affine.load %factor[] : memref<f32>
    %a = affine.load %A[%i] : memref<8xf32>
    affine.store %a, %cell[] : memref<f32>
    %same = affine.load %cell[] : memref<f32>
    %scaled = arith.mulf %same, %f : f32
    affine.store %scaled, %A[%i] : memref<8xf32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @scale(%A: memref<8xf32>, %factor: memref<f32>, %n: index) {
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       %f = affine.load %factor[] : memref<f32>
// STDOUT:       %a = affine.load %A[%i] : memref<8xf32>
// STDOUT:       %scaled = arith.mulf %a, %f : f32
// STDOUT:       affine.store %scaled, %A[%i] : memref<8xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: scalars.mlir:8:13: remark: replaced by the value that an earlier store of %cell has
// STDERR:     %same = affine.load %cell[] : memref<f32>
// STDERR:             ^
// STDERR: scalars.mlir:3:11: remark: removed %cell, which is never read
// STDERR:   %cell = memref.alloca() : memref<f32>
// STDERR:           ^
// STDERR: scalars.mlir:5:10: remark: cannot hoist (unknown): this `affine.load` may trap, and the loop may not run
// STDERR:     %f = affine.load %factor[] : memref<f32>
// STDERR:          ^
// STDERR: scalars.mlir:4:3: note: the loop is here
// STDERR:   affine.for %i = 0 to %n {
// STDERR:   ^
