// ARGS: opt -e 'fuse %i %j shift'
// The first iteration of the second loop needs the last of the first, however many there are.
func.func @reversed(%A: memref<?xindex>, %B: memref<?xindex>, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %i, %A[%i] : memref<?xindex>
  }
  affine.for %j = 0 to %n {
    %v = affine.load %A[symbol(%n) - 1 - %j] : memref<?xindex>
    affine.store %v, %B[%j] : memref<?xindex>
  }
  return
}
// STDERR: fail_shifted.mlir:4:3: error: cannot fuse (illegal): no constant delay is known to be enough: it would reverse a flow dependence on %A
// STDERR:   affine.for %i = 0 to %n {
// STDERR:   ^
// STDERR: fail_shifted.mlir:5:5: note: with n=2, %A[1] is written here at i=1, in fused iteration (1)
// STDERR:     affine.store %i, %A[%i] : memref<?xindex>
// STDERR:     ^
// STDERR: fail_shifted.mlir:8:10: note: and read here at j=0, in fused iteration (0), which would run first
// STDERR:     %v = affine.load %A[symbol(%n) - 1 - %j] : memref<?xindex>
// STDERR:          ^
// STATUS: 1
