// ARGS: run
// The cast promises four elements, and the buffer has three.

func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %k7 = arith.constant 7 : i64
  %m = memref.alloca(%c3) : memref<?xi64>
  memref.store %k7, %m[%c0] : memref<?xi64>
  %four = memref.cast %m : memref<?xi64> to memref<4xi64>
  %v = memref.load %four[%c0] : memref<4xi64>
  return %v : i64
}
// STDERR: fail_failed_cast.mlir:10:11: error: failed cast: the shape is 3, which does not fit `memref<4xi64>`
// STDERR:   %four = memref.cast %m : memref<?xi64> to memref<4xi64>
// STDERR:           ^
// STATUS: 1
