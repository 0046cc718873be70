// ARGS: opt
func.func @f(%A: memref<4xf32>) {
  affine.for %i = 1 to 4 {
    %v = affine.load %A[%i-1] : memref<4xf32>
  }
  return
}
// STDERR: fail_minus_in_name.mlir:4:25: error: undefined value `%i-1`
// STDERR:     %v = affine.load %A[%i-1] : memref<4xf32>
// STDERR:                         ^
// STDERR: help: a name may contain `-`; to subtract, put a space before it
// STATUS: 1
