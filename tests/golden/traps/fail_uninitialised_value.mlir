// ARGS: run
// The last element is never written. It may be copied, loaded, stored and yielded, but not added to.

func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %k7 = arith.constant 7 : i64
  %true = arith.constant true
  %a = memref.alloca() : memref<4xi64>
  %b = memref.alloca() : memref<4xi64>
  affine.for %i = 0 to 3 {
    affine.store %k7, %a[%i] : memref<4xi64>
  }
  memref.copy %a, %b : memref<4xi64> to memref<4xi64>
  %x = memref.load %b[%c3] : memref<4xi64>
  memref.store %x, %b[%c0] : memref<4xi64>
  %y = scf.if %true -> (i64) {
    %again = memref.load %b[%c0] : memref<4xi64>
    scf.yield %again : i64
  } else {
    scf.yield %k7 : i64
  }
  %sum = arith.addi %y, %k7 : i64
  return %sum : i64
}
// STDERR: fail_uninitialised_value.mlir:23:10: error: `arith.addi` needs %y, which is uninitialised or poison
// STDERR:   %sum = arith.addi %y, %k7 : i64
// STDERR:          ^
// STDERR: fail_uninitialised_value.mlir:17:8: note: it comes from here
// STDERR:   %y = scf.if %true -> (i64) {
// STDERR:        ^
// STDERR: fail_uninitialised_value.mlir:24:3: note: what is computed from it is returned here
// STDERR:   return %sum : i64
// STDERR:   ^
// STATUS: 1
