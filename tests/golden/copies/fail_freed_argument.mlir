// ARGS: opt -e 'copy %i' --check
// The caller in this module passes a freed buffer with a length of 0.

func.func private @kernel(%A: memref<4xi64>, %n: index) -> i64 {
  %k0 = arith.constant 0 : i64
  %r = affine.for %i = 0 to %n iter_args(%a = %k0) -> i64 {
    %v = affine.load %A[1] : memref<4xi64>
    %s = arith.addi %a, %v : i64
    affine.yield %s : i64
  }
  return %r : i64
}

func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %old = memref.alloc() : memref<4xi64>
  memref.dealloc %old : memref<4xi64>
  %r = func.call @kernel(%old, %c0) : (memref<4xi64>, index) -> i64
  return %r : i64
}
// STDERR: fail_freed_argument.mlir:6:8: error: cannot copy (unknown): the copy of %A would hold elements that may not be touched here
// STDERR:   %r = affine.for %i = 0 to %n iter_args(%a = %k0) -> i64 {
// STDERR:        ^
// STDERR: fail_freed_argument.mlir:17:3: note: they may have been freed here
// STDERR:   memref.dealloc %old : memref<4xi64>
// STDERR:   ^
// STATUS: 1
