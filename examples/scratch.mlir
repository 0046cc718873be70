// Reverses the first i + 1 elements of row i, through a scratch buffer of just that size.
func.func @scratch(%A: memref<8x8xi32>) {
  affine.for %i = 0 to 8 {
    %size = affine.apply affine_map<(i) -> (i + 1)>(%i)
    %buf = memref.alloca(%size) : memref<?xi32>
    affine.for %j = 0 to affine_map<(i) -> (i + 1)>(%i) {
      %a = affine.load %A[%i, %j] : memref<8x8xi32>
      affine.store %a, %buf[%i - %j] : memref<?xi32>
    }
    affine.for %k = 0 to affine_map<(i) -> (i + 1)>(%i) {
      %b = affine.load %buf[%k] : memref<?xi32>
      affine.store %b, %A[%i, %k] : memref<8x8xi32>
    }
  }
  return
}
