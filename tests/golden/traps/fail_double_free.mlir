// ARGS: run
// The buffer is freed once under each of its two names.

func.func @main() -> i64 {
  %k0 = arith.constant 0 : i64
  %m = memref.alloc() : memref<4xi64>
  %view = memref.cast %m : memref<4xi64> to memref<?xi64>
  memref.dealloc %view : memref<?xi64>
  memref.dealloc %m : memref<4xi64>
  return %k0 : i64
}
// STDERR: fail_double_free.mlir:9:3: error: double free of %m
// STDERR:   memref.dealloc %m : memref<4xi64>
// STDERR:   ^
// STDERR: fail_double_free.mlir:6:8: note: it was allocated here
// STDERR:   %m = memref.alloc() : memref<4xi64>
// STDERR:        ^
// STDERR: fail_double_free.mlir:8:3: note: it was freed here
// STDERR:   memref.dealloc %view : memref<?xi64>
// STDERR:   ^
// STATUS: 1
