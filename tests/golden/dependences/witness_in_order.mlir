// ARGS: opt --affine-loop-invariant-code-motion
func.func @count(%S: memref<f32>) {
  affine.for %k = 0 to 8 {
    %old = affine.load %S[] : memref<f32>
    %new = arith.addf %old, %old : f32
    affine.store %new, %S[] : memref<f32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @count(%S: memref<f32>) {
// STDOUT:     affine.for %k = 0 to 8 {
// STDOUT:       %old = affine.load %S[] : memref<f32>
// STDOUT:       %new = arith.addf %old, %old : f32
// STDOUT:       affine.store %new, %S[] : memref<f32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: witness_in_order.mlir:4:12: remark: cannot hoist (illegal): there is a flow dependence on %S, distance (1)
// STDERR:     %old = affine.load %S[] : memref<f32>
// STDERR:            ^
// STDERR: witness_in_order.mlir:6:5: note: %S[] is written here at k=0
// STDERR:     affine.store %new, %S[] : memref<f32>
// STDERR:     ^
// STDERR: witness_in_order.mlir:4:12: note: and read here at k=1
// STDERR:     %old = affine.load %S[] : memref<f32>
// STDERR:            ^
