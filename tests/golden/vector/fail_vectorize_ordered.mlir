// ARGS: opt -e 'vectorize %i 2 ordered'
// A prefix sum stores its running value, so the addition cannot wait for the end of the body.
func.func @prefix(%A: memref<8xf32>, %start: f32) {
  %total = affine.for %i = 0 to 8 iter_args(%acc = %start) -> f32 {
    %a = affine.load %A[%i] : memref<8xf32>
    %next = arith.addf %acc, %a : f32
    affine.store %next, %A[%i] : memref<8xf32>
    affine.yield %next : f32
  }
  return
}
// STDERR: fail_vectorize_ordered.mlir:4:12: error: cannot vectorize (unsupported): %acc is no reduction
// STDERR:   %total = affine.for %i = 0 to 8 iter_args(%acc = %start) -> f32 {
// STDERR:            ^
// STDERR: fail_vectorize_ordered.mlir:6:13: note: %next is used more than once
// STDERR:     %next = arith.addf %acc, %a : f32
// STDERR:             ^
// STATUS: 1
