// Copies what lies below the diagonal of an n x n matrix to the mirrored place above it.
func.func @triangle(%A: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
      %a = affine.load %A[%i, %j] : memref<?x?xi32>
      affine.store %a, %A[%j, %i] : memref<?x?xi32>
    }
  }
  return
}
