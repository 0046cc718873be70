// The sum of a matrix and the transpose of another.
func.func @transpose(%A: memref<3000x3000xf64>, %B: memref<3000x3000xf64>) {
  affine.for %i = 0 to 3000 {
    affine.for %j = 0 to 3000 {
      %a = affine.load %A[%i, %j] : memref<3000x3000xf64>
      %b = affine.load %B[%j, %i] : memref<3000x3000xf64>
      %sum = arith.addf %a, %b : f64
      affine.store %sum, %A[%i, %j] : memref<3000x3000xf64>
    }
  }
  return
}
