// B becomes the transpose of A. A is read along its rows, and B written down its columns.
func.func @transpose(%A: memref<32x32xf64>, %B: memref<32x32xf64>) {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      %a = affine.load %A[%i, %j] : memref<32x32xf64>
      affine.store %a, %B[%j, %i] : memref<32x32xf64>
    }
  }
  return
}
