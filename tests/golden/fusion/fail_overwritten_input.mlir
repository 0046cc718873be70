// ARGS: opt -e 'fuse %p %c'
func.func @shift(%A: memref<9xi32>, %B: memref<9xi32>) {
  affine.for %p = 1 to 9 {
    %a = affine.load %A[%p - 1] : memref<9xi32>
    affine.store %a, %B[%p] : memref<9xi32>
  }
  affine.for %c = 1 to 9 {
    %b = affine.load %B[%c] : memref<9xi32>
    affine.store %b, %A[%c] : memref<9xi32>
  }
  return
}
// STDERR: fail_overwritten_input.mlir:3:3: error: cannot fuse (illegal): it would reverse an anti dependence on %A
// STDERR:   affine.for %p = 1 to 9 {
// STDERR:   ^
// STDERR: fail_overwritten_input.mlir:4:10: note: %A[1] is read here at p=2, in fused iteration (2)
// STDERR:     %a = affine.load %A[%p - 1] : memref<9xi32>
// STDERR:          ^
// STDERR: fail_overwritten_input.mlir:9:5: note: and written here at c=1, in fused iteration (1), which would run first
// STDERR:     affine.store %b, %A[%c] : memref<9xi32>
// STDERR:     ^
// STDERR: help: -e 'fuse %p %c shift' delays the second nest, which makes it legal
// STATUS: 1
