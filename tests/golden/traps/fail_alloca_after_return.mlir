// ARGS: run
// The buffer ended with the function that made it; passing it on is harmless, reading it is not.

func.func @make() -> memref<4xi64> {
  %c0 = arith.constant 0 : index
  %k7 = arith.constant 7 : i64
  %m = memref.alloca() : memref<4xi64>
  memref.store %k7, %m[%c0] : memref<4xi64>
  return %m : memref<4xi64>
}

func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %m = func.call @make() : () -> memref<4xi64>
  %v = memref.load %m[%c0] : memref<4xi64>
  return %v : i64
}
// STDERR: fail_alloca_after_return.mlir:15:8: error: use of the alloca %m after its release
// STDERR:   %v = memref.load %m[%c0] : memref<4xi64>
// STDERR:        ^
// STDERR: fail_alloca_after_return.mlir:7:8: note: it was allocated here
// STDERR:   %m = memref.alloca() : memref<4xi64>
// STDERR:        ^
// STDERR: fail_alloca_after_return.mlir:9:3: note: it was released here
// STDERR:   return %m : memref<4xi64>
// STDERR:   ^
// STATUS: 1
