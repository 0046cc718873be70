// ARGS: run
// The size of the buffer comes to -2.

func.func @main() -> i64 {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %k0 = arith.constant 0 : i64
  %size = arith.subi %c3, %c5 : index
  %m = memref.alloc(%size) : memref<?xi64>
  memref.dealloc %m : memref<?xi64>
  return %k0 : i64
}
// STDERR: fail_negative_size.mlir:9:8: error: negative size: a dimension comes to -2
// STDERR:   %m = memref.alloc(%size) : memref<?xi64>
// STDERR:        ^
// STATUS: 1
