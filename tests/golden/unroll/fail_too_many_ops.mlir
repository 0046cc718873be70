// ARGS: opt -e 'unroll %i full'
func.func @long(%A: memref<?xindex>) {
  affine.for %i = 0 to 1000000000 {
    affine.store %i, %A[%i] : memref<?xindex>
  }
  return
}
// STDERR: fail_too_many_ops.mlir:3:3: error: cannot unroll (unsupported): this passes the limit on the ops that one pass may create, 10000000
// STDERR:   affine.for %i = 0 to 1000000000 {
// STDERR:   ^
// STDERR: help: --max-new-ops changes the limit
// STATUS: 1
