// ARGS: run --arg A=iota
// A block of 2 x 2 is fetched. The source is read at the wait, so the late store is seen.
func.func @main(%A: memref<3x4xi32>) -> memref<4xi32, 1> {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %late = arith.constant -1 : i32
  %fast = memref.alloc() : memref<4xi32, 1>
  %tag = memref.alloca() : memref<1xi32>
  affine.dma_start %A[1, 1], %fast[0], %tag[0], %c4, %c4, %c2 : memref<3x4xi32>, memref<4xi32, 1>, memref<1xi32>
  affine.store %late, %A[2, 2] : memref<3x4xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  return %fast : memref<4xi32, 1>
}
// STDOUT: [5, 6, 9, -1]
// STDOUT: %A =
// STDOUT: [[ 0,  1,  2,  3],
// STDOUT:  [ 4,  5,  6,  7],
// STDOUT:  [ 8,  9, -1, 11]]
