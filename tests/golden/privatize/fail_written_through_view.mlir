// ARGS: opt -e 'privatize %A %i'
// The subscript is the same in each iteration, but the view is not.
func.func @f(%A: memref<4xindex>) {
  affine.for %i = 0 to 4 {
    %one = memref.subview %A[%i] [1] [1] : memref<4xindex> to memref<1xindex, strided<[1], offset: ?>>
    affine.store %i, %one[0] : memref<1xindex, strided<[1], offset: ?>>
  }
  return
}
// STDERR: fail_written_through_view.mlir:4:3: error: cannot privatize (unknown): what the loop leaves in %A may be needed
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:   ^
// STDERR: fail_written_through_view.mlir:3:14: note: it is not allocated here
// STDERR: func.func @f(%A: memref<4xindex>) {
// STDERR:              ^
// STDERR: fail_written_through_view.mlir:6:5: note: and the last iteration may not overwrite what this writes
// STDERR:     affine.store %i, %one[0] : memref<1xindex, strided<[1], offset: ?>>
// STDERR:     ^
// STATUS: 1
