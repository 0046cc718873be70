// ARGS: opt -e 'fission %i'
// ARGS: opt -e 'fission %i 9'
// ARGS: opt -e 'reverse %i'
// ARGS: opt -e 'fission %i 9' --force --check -o /dev/null
func.func @cycle(%A: memref<9xi32>, %B: memref<9xi32>) {
  affine.for %i = 1 to 9 {
    %b = affine.load %B[%i - 1] : memref<9xi32>
    affine.store %b, %A[%i] : memref<9xi32>
    %a = affine.load %A[%i] : memref<9xi32>
    affine.store %a, %B[%i] : memref<9xi32>
  }
  return
}
// STDERR: fail_fission.mlir:6:3: error: cannot fission (illegal): it would reverse a flow dependence on %B, distance (1)
// STDERR:   affine.for %i = 1 to 9 {
// STDERR:   ^
// STDERR: fail_fission.mlir:10:5: note: %B[1] is written here at i=1
// STDERR:     affine.store %a, %B[%i] : memref<9xi32>
// STDERR:     ^
// STDERR: fail_fission.mlir:7:10: note: and read here at i=2, which would run first
// STDERR:     %b = affine.load %B[%i - 1] : memref<9xi32>
// STDERR:          ^
// STATUS: 1
// STDERR: fail_fission.mlir:6:3: error: cannot fission (illegal): it would reverse a flow dependence on %B, distance (1)
// STDERR:   affine.for %i = 1 to 9 {
// STDERR:   ^
// STDERR: fail_fission.mlir:10:5: note: %B[1] is written here at i=1
// STDERR:     affine.store %a, %B[%i] : memref<9xi32>
// STDERR:     ^
// STDERR: fail_fission.mlir:7:10: note: and read here at i=2, which would run first
// STDERR:     %b = affine.load %B[%i - 1] : memref<9xi32>
// STDERR:          ^
// STATUS: 1
// STDERR: fail_fission.mlir:6:3: error: cannot reverse (illegal): it would reverse a flow dependence on %B, distance (1)
// STDERR:   affine.for %i = 1 to 9 {
// STDERR:   ^
// STDERR: fail_fission.mlir:10:5: note: %B[1] is written here at i=1
// STDERR:     affine.store %a, %B[%i] : memref<9xi32>
// STDERR:     ^
// STDERR: fail_fission.mlir:7:10: note: and read here at i=2, which would run first
// STDERR:     %b = affine.load %B[%i - 1] : memref<9xi32>
// STDERR:          ^
// STATUS: 1
// STDERR: fail_fission.mlir:5:1: error: after `fission %i 9`, @cycle is DIFFERENT in 14 elements; first %A[2]: 9 vs 50; with %A = random:9, %B = random:9
// STDERR: func.func @cycle(%A: memref<9xi32>, %B: memref<9xi32>) {
// STDERR: ^
// STATUS: 1
