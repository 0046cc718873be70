// ARGS: run
// The index is past the end of the view, although the element exists in its parent.

func.func @main() -> i64 {
  %c3 = arith.constant 3 : index
  %k7 = arith.constant 7 : i64
  %m = memref.alloca() : memref<8xi64>
  affine.for %i = 0 to 8 {
    affine.store %k7, %m[%i] : memref<8xi64>
  }
  %view = memref.subview %m[2] [3] [1] : memref<8xi64> to memref<3xi64, strided<[1], offset: 2>>
  %v = memref.load %view[%c3] : memref<3xi64, strided<[1], offset: 2>>
  return %v : i64
}
// STDERR: fail_load_outside_subview.mlir:12:8: error: %view[3] is out of bounds: the shape is 3
// STDERR:   %v = memref.load %view[%c3] : memref<3xi64, strided<[1], offset: 2>>
// STDERR:        ^
// STATUS: 1
