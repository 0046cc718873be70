// ARGS: run
// The buffer lives on the stack, so it cannot be freed.

func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %k7 = arith.constant 7 : i64
  %m = memref.alloca() : memref<4xi64>
  memref.store %k7, %m[%c0] : memref<4xi64>
  %v = memref.load %m[%c0] : memref<4xi64>
  memref.dealloc %m : memref<4xi64>
  return %v : i64
}
// STDERR: fail_free_of_alloca.mlir:10:3: error: free of %m, which is on the stack
// STDERR:   memref.dealloc %m : memref<4xi64>
// STDERR:   ^
// STDERR: fail_free_of_alloca.mlir:7:8: note: it was allocated here
// STDERR:   %m = memref.alloca() : memref<4xi64>
// STDERR:        ^
// STATUS: 1
