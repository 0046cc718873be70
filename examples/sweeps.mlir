// Eight steps in time. Each sums neighbours from A into B, and then from B back into A.
func.func @sweeps(%A: memref<256xi64>, %B: memref<256xi64>) {
  affine.for %t = 0 to 8 {
    affine.for %i = 1 to 255 {
      %a_left = affine.load %A[%i - 1] : memref<256xi64>
      %a_right = affine.load %A[%i + 1] : memref<256xi64>
      %b = arith.addi %a_left, %a_right : i64
      affine.store %b, %B[%i] : memref<256xi64>
    }
    affine.for %j = 1 to 255 {
      %b_left = affine.load %B[%j - 1] : memref<256xi64>
      %b_right = affine.load %B[%j + 1] : memref<256xi64>
      %a = arith.addi %b_left, %b_right : i64
      affine.store %a, %A[%j] : memref<256xi64>
    }
  }
  return
}
