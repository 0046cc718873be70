// ARGS: run
// A view is read after its buffer has been freed and another of the same size allocated.

func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %k7 = arith.constant 7 : i64
  %m = memref.alloc() : memref<4xi64>
  %view = memref.cast %m : memref<4xi64> to memref<?xi64>
  memref.store %k7, %m[%c1] : memref<4xi64>
  memref.dealloc %m : memref<4xi64>
  %other = memref.alloc() : memref<4xi64>
  memref.store %k7, %other[%c1] : memref<4xi64>
  %v = memref.load %view[%c1] : memref<?xi64>
  memref.dealloc %other : memref<4xi64>
  return %v : i64
}
// STDERR: fail_use_after_free.mlir:13:8: error: use of %m after it was freed
// STDERR:   %v = memref.load %view[%c1] : memref<?xi64>
// STDERR:        ^
// STDERR: fail_use_after_free.mlir:7:8: note: it was allocated here
// STDERR:   %m = memref.alloc() : memref<4xi64>
// STDERR:        ^
// STDERR: fail_use_after_free.mlir:10:3: note: it was freed here
// STDERR:   memref.dealloc %m : memref<4xi64>
// STDERR:   ^
// STATUS: 1
