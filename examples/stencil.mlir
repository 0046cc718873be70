// Each element becomes the sum of the one to its upper right and the one to its left.
func.func @stencil(%A: memref<9x14xi32>) {
  affine.for %i = 1 to 9 {
    affine.for %j = 1 to 13 {
      %above = affine.load %A[%i - 1, %j + 1] : memref<9x14xi32>
      %left = affine.load %A[%i, %j - 1] : memref<9x14xi32>
      %sum = arith.addi %above, %left : i32
      affine.store %sum, %A[%i, %j] : memref<9x14xi32>
    }
  }
  return
}
