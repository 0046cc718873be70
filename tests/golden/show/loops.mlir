// ARGS: show loops
// ARGS: show loops -e 'unroll %k full'
func.func @nests(%n: index, %A: memref<?xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%i)[%n] {
      affine.store %x, %A[%j] : memref<?xf32>
      affine.for %k = 0 to 3 step 2 {
      }
    }
  }
  %c1 = arith.constant 1 : index
  scf.for %p = %c1 to %n step %c1 {
  }
  affine.parallel (%u, %v) = (0, 0) to (2, 3) {
  }
  return
}
func.func @none() {
  return
}
