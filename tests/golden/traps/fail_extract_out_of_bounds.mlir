// ARGS: run
// The index counts down from 2 and reaches -1 in the fourth iteration.

func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %k0 = arith.constant 0 : i64
  %t = arith.constant dense<[2, 3, 5]> : tensor<3xi64>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%sum = %k0) -> (i64) {
    %at = arith.subi %c2, %i : index
    %v = tensor.extract %t[%at] : tensor<3xi64>
    %next = arith.addi %sum, %v : i64
    scf.yield %next : i64
  }
  return %r : i64
}
// STDERR: fail_extract_out_of_bounds.mlir:13:10: error: %t[-1] is out of bounds: the shape is 3
// STDERR:     %v = tensor.extract %t[%at] : tensor<3xi64>
// STDERR:          ^
// STDERR: fail_extract_out_of_bounds.mlir:11:8: note: in the iteration %i = 3
// STDERR:   %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%sum = %k0) -> (i64) {
// STDERR:        ^
// STATUS: 1
