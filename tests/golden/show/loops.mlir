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
// STDOUT: @nests
// STDOUT:   line 4   depth 0  affine.for %i           8 trips                         starts the perfect band %i, %j
// STDOUT:   line 5   depth 1    affine.for %j         max(0, min(8, -%i + %n)) trips
// STDOUT:   line 7   depth 2      affine.for %k       2 trips
// STDOUT:   line 12  depth 0  scf.for %p              trip count unknown
// STDOUT:   line 14  depth 0  affine.parallel %u, %v  6 trips
// STDOUT:
// STDOUT: @none
// STDOUT:   no loops
// STDOUT: @nests
// STDOUT:   line 4   depth 0  affine.for %i           8 trips                         starts the perfect band %i, %j
// STDOUT:   line 5   depth 1    affine.for %j         max(0, min(8, -%i + %n)) trips
// STDOUT:   line 12  depth 0  scf.for %p              trip count unknown
// STDOUT:   line 14  depth 0  affine.parallel %u, %v  6 trips
// STDOUT:
// STDOUT: @none
// STDOUT:   no loops
