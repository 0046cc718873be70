// ARGS: opt -e 'privatize %sum %i'
// ARGS: opt -e 'privatize %found %i'
// ARGS: opt -e 'privatize %found %i expand'
func.func @f(%A: memref<4xi32>, %sum: memref<i32>, %c: i1) -> i32 {
  %found = memref.alloca() : memref<i32>
  affine.for %i = 0 to 4 {
    %a = affine.load %A[%i] : memref<4xi32>
    %s = affine.load %sum[] : memref<i32>
    %t = arith.addi %s, %a : i32
    affine.store %t, %sum[] : memref<i32>
    scf.if %c {
      affine.store %a, %found[] : memref<i32>
    }
  }
  %r = affine.load %found[] : memref<i32>
  return %r : i32
}
// STDERR: fail_not_a_temporary.mlir:6:3: error: cannot privatize (illegal): the loop carries a flow dependence on %sum, distance (1)
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:   ^
// STDERR: fail_not_a_temporary.mlir:10:5: note: %sum[] is written here at i=0
// STDERR:     affine.store %t, %sum[] : memref<i32>
// STDERR:     ^
// STDERR: fail_not_a_temporary.mlir:8:10: note: and read here at i=1
// STDERR:     %s = affine.load %sum[] : memref<i32>
// STDERR:          ^
// STATUS: 1
// STDERR: fail_not_a_temporary.mlir:6:3: error: cannot privatize (unknown): what the loop leaves in %found may be needed
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:   ^
// STDERR: fail_not_a_temporary.mlir:15:8: note: this may read it
// STDERR:   %r = affine.load %found[] : memref<i32>
// STDERR:        ^
// STDERR: fail_not_a_temporary.mlir:12:7: note: and the last iteration may not overwrite what this writes
// STDERR:       affine.store %a, %found[] : memref<i32>
// STDERR:       ^
// STATUS: 1
// STDERR: fail_not_a_temporary.mlir:6:3: error: cannot privatize (unknown): what the loop leaves in %found may be needed
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:   ^
// STDERR: fail_not_a_temporary.mlir:15:8: note: this may read it
// STDERR:   %r = affine.load %found[] : memref<i32>
// STDERR:        ^
// STATUS: 1
