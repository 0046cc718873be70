// ARGS: run
// Both buffers hold six elements, but one is 2 x 3 and the other 3 x 2.

func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %k7 = arith.constant 7 : i64
  %from = memref.alloca(%c2, %c3) : memref<?x?xi64>
  %to = memref.alloca(%c3, %c2) : memref<?x?xi64>
  linalg.fill ins(%k7 : i64) outs(%from : memref<?x?xi64>)
  memref.copy %from, %to : memref<?x?xi64> to memref<?x?xi64>
  return %k7 : i64
}
// STDERR: fail_copy_shape_mismatch.mlir:11:3: error: copy between different shapes: from 2x3 to 3x2
// STDERR:   memref.copy %from, %to : memref<?x?xi64> to memref<?x?xi64>
// STDERR:   ^
// STATUS: 1
