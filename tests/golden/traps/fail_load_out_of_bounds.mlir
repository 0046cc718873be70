// ARGS: run
// The column is one past the end of the row, although the address is still inside the buffer.

func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %k0 = arith.constant 0 : i64
  %k7 = arith.constant 7 : i64
  %m = memref.alloca() : memref<2x3xi64>
  linalg.fill ins(%k7 : i64) outs(%m : memref<2x3xi64>)
  %r = scf.for %j = %c0 to %c4 step %c1 iter_args(%sum = %k0) -> (i64) {
    %v = memref.load %m[%c0, %j] : memref<2x3xi64>
    %next = arith.addi %sum, %v : i64
    scf.yield %next : i64
  }
  return %r : i64
}
// STDERR: fail_load_out_of_bounds.mlir:13:10: error: %m[0, 3] is out of bounds: the shape is 2x3
// STDERR:     %v = memref.load %m[%c0, %j] : memref<2x3xi64>
// STDERR:          ^
// STDERR: fail_load_out_of_bounds.mlir:12:8: note: in the iteration %j = 3
// STDERR:   %r = scf.for %j = %c0 to %c4 step %c1 iter_args(%sum = %k0) -> (i64) {
// STDERR:        ^
// STATUS: 1
