// ARGS: run
// Iterations 0 and 3 of the parallel loop write different values to element 0.

func.func @main() -> i64 {
  %m = memref.alloca() : memref<4xi64>
  affine.parallel (%i) = (0) to (4) {
    %v = arith.index_cast %i : index to i64
    affine.store %v, %m[%i mod 3] : memref<4xi64>
  }
  %r = affine.load %m[1] : memref<4xi64>
  return %r : i64
}
// STDERR: fail_race_between_writes.mlir:8:5: error: race: element 0 of %m is written here, and written by another iteration
// STDERR:     affine.store %v, %m[%i mod 3] : memref<4xi64>
// STDERR:     ^
// STDERR: fail_race_between_writes.mlir:8:5: note: it is written here, in an earlier iteration
// STDERR:     affine.store %v, %m[%i mod 3] : memref<4xi64>
// STDERR:     ^
// STDERR: fail_race_between_writes.mlir:6:3: note: in the iteration %i = 3
// STDERR:   affine.parallel (%i) = (0) to (4) {
// STDERR:   ^
// STATUS: 1
