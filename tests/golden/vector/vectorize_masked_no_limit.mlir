// ARGS: opt --mlir-print-local-scope -e 'vectorize %j 4 masked' --check --arg limit=9223372036854775807
// From %j = -1, the distance to the largest index does not fit, so the mask takes the least bound.
func.func @f(%A: memref<8xi64>, %x: i64, %limit: index) {
  affine.for %i = 0 to 2 {
    affine.for %j = affine_map<(d0) -> (d0 - 1)>(%i) to min affine_map<(d0)[s0] -> (s0, d0 + 5)>(%i)[%limit] {
      affine.store %x, %A[%j + 1] : memref<8xi64>
    }
  }
  return
}
