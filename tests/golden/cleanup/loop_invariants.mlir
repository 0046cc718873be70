// ARGS: opt --loop-invariant-code-motion --remarks=all
func.func @f(%A: memref<?xi32>, %n: index, %x: i32, %y: i32) {
  affine.for %i = 0 to %n {
    %c4 = arith.constant 4 : i32
    %safe = arith.divsi %x, %c4 : i32
    %unsafe = arith.divsi %safe, %y : i32
    %first = affine.load %A[0] : memref<?xi32>
    %sum = arith.addi %unsafe, %first : i32
    affine.store %sum, %A[%i] : memref<?xi32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<?xi32>, %n: index, %x: i32, %y: i32) {
// STDOUT:     %c4 = arith.constant 4 : i32
// STDOUT:     %safe = arith.divsi %x, %c4 : i32
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       %unsafe = arith.divsi %safe, %y : i32
// STDOUT:       %first = affine.load %A[0] : memref<?xi32>
// STDOUT:       %sum = arith.addi %unsafe, %first : i32
// STDOUT:       affine.store %sum, %A[%i] : memref<?xi32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: loop_invariants.mlir:6:15: remark: cannot hoist (unknown): `arith.divsi` is the same in every iteration, but may trap or not end where it would not have run
// STDERR:     %unsafe = arith.divsi %safe, %y : i32
// STDERR:               ^
// STDERR: loop_invariants.mlir:3:3: remark: moved 2 ops out of this loop
// STDERR:   affine.for %i = 0 to %n {
// STDERR:   ^
