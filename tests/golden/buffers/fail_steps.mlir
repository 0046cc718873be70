// ARGS: opt -e 'hoist %new'
// ARGS: opt -e 'to-stack %new'
// ARGS: opt -e 'hoist %first'
// ARGS: opt -e 'hoist %last'
func.func @f() {
  %first = memref.alloca() : memref<2xf32>
  %last = affine.for %i = 0 to 4 iter_args(%old = %first) -> memref<2xf32> {
    %new = memref.alloc() : memref<2xf32>
    affine.yield %new : memref<2xf32>
  }
  return
}
// STDERR: fail_steps.mlir:8:12: error: cannot hoist (illegal): %new outlives its iteration
// STDERR:     %new = memref.alloc() : memref<2xf32>
// STDERR:            ^
// STDERR: fail_steps.mlir:7:44: note: it lives on as %old
// STDERR:   %last = affine.for %i = 0 to 4 iter_args(%old = %first) -> memref<2xf32> {
// STDERR:                                            ^
// STATUS: 1
// STDERR: fail_steps.mlir:8:12: error: cannot move to the stack (unknown): %new would pile up on the stack in a loop that it cannot leave: %new outlives its iteration
// STDERR:     %new = memref.alloc() : memref<2xf32>
// STDERR:            ^
// STDERR: fail_steps.mlir:7:44: note: it lives on as %old
// STDERR:   %last = affine.for %i = 0 to 4 iter_args(%old = %first) -> memref<2xf32> {
// STDERR:                                            ^
// STATUS: 1
// STDERR: fail_steps.mlir:6:12: error: cannot hoist (unprofitable): the block of %first dominates all its aliases already
// STDERR:   %first = memref.alloca() : memref<2xf32>
// STDERR:            ^
// STATUS: 1
// STDERR: fail_steps.mlir:7:11: error: cannot hoist (unsupported): %last is not the result of an allocation
// STDERR:   %last = affine.for %i = 0 to 4 iter_args(%old = %first) -> memref<2xf32> {
// STDERR:           ^
// STATUS: 1
