// ARGS: run
// The source and the target of the copy share elements 2 and 3.

func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %k7 = arith.constant 7 : i64
  %m = memref.alloca() : memref<8xi64>
  affine.for %i = 0 to 8 {
    affine.store %k7, %m[%i] : memref<8xi64>
  }
  %from = memref.subview %m[0] [4] [1] : memref<8xi64> to memref<4xi64, strided<[1]>>
  %to = memref.subview %m[%c2] [4] [1] : memref<8xi64> to memref<4xi64, strided<[1], offset: ?>>
  memref.copy %from, %to : memref<4xi64, strided<[1]>> to memref<4xi64, strided<[1], offset: ?>>
  return %k7 : i64
}
// STDERR: fail_copy_overlapping.mlir:13:3: error: the source and the target of the copy overlap, at element 2 of %m
// STDERR:   memref.copy %from, %to : memref<4xi64, strided<[1]>> to memref<4xi64, strided<[1], offset: ?>>
// STDERR:   ^
// STATUS: 1
