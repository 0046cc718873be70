// ARGS: run
// The divisor counts down and reaches zero in the third iteration, inside the called function.

func.func @share(%n: i64) -> i64 {
  %k60 = arith.constant 60 : i64
  %r = arith.divsi %k60, %n : i64
  return %r : i64
}

func.func @main() -> i64 {
  %k0 = arith.constant 0 : i64
  %k1 = arith.constant 1 : i64
  %k2 = arith.constant 2 : i64
  %k3 = arith.constant 3 : i64
  %r = scf.for %i = %k0 to %k3 step %k1 iter_args(%sum = %k0) -> (i64) : i64 {
    %left = arith.subi %k2, %i : i64
    %part = func.call @share(%left) : (i64) -> i64
    %next = arith.addi %sum, %part : i64
    scf.yield %next : i64
  }
  return %r : i64
}
// STDERR: fail_division_by_zero.mlir:6:8: error: division by zero
// STDERR:   %r = arith.divsi %k60, %n : i64
// STDERR:        ^
// STDERR: fail_division_by_zero.mlir:17:13: note: in @share, called here with %i = 2
// STDERR:     %part = func.call @share(%left) : (i64) -> i64
// STDERR:             ^
// STATUS: 1
