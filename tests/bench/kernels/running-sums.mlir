// Running sums down the columns of a matrix, and then along its rows.
func.func @running_sums(%A: memref<3000x3000xf32>) {
  affine.for %j = 0 to 3000 {
    affine.for %i = 1 to 3000 {
      %above = affine.load %A[%i - 1, %j] : memref<3000x3000xf32>
      %here = affine.load %A[%i, %j] : memref<3000x3000xf32>
      %sum = arith.addf %above, %here : f32
      affine.store %sum, %A[%i, %j] : memref<3000x3000xf32>
    }
  }
  affine.for %i = 0 to 3000 {
    affine.for %j = 1 to 3000 {
      %left = affine.load %A[%i, %j - 1] : memref<3000x3000xf32>
      %here = affine.load %A[%i, %j] : memref<3000x3000xf32>
      %sum = arith.addf %left, %here : f32
      affine.store %sum, %A[%i, %j] : memref<3000x3000xf32>
    }
  }
  return
}
