// ARGS: opt --mlir-print-local-scope -e 'wavefront %j,%k'
// The skew adds %j to %n - 1. The new bound on %limit has that form too, and needs its own clamp.
func.func @f(%X: memref<40xi64>, %x: i64, %n: index, %limit: index) {
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to min affine_map<()[s0] -> (s0, 8)>()[%limit] {
      affine.for %k = affine_map<()[s0] -> (s0 - 1)>()[%n] to affine_map<(d0) -> (d0)>(%i) {
        affine.store %x, %X[%k + 5] : memref<40xi64>
      }
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%X: memref<40xi64>, %x: i64, %n: index, %limit: index) {
// STDOUT:     %0 = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%limit]
// STDOUT:     %limit_near = affine.min affine_map<()[s0] -> (s0, 72057594037927936)>()[%0]
// STDOUT:     %n_near = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%n]
// STDOUT:     affine.for %i = 1 to 8 {
// STDOUT:       affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%limit_near] {
// STDOUT:         affine.for %k = affine_map<()[s0] -> (s0 - 1)>()[%n_near] to min affine_map<(d0)[s0] -> (d0 + 7, d0 + s0 - 1)>(%i)[%limit_near] {
// STDOUT:           affine.for %j = max affine_map<(d0, d1) -> (0, d0 - d1 + 1)>(%k, %i) to min affine_map<(d0)[s0, s1] -> (8, s0, d0 - s1 + 2)>(%k)[%limit_near, %n_near] {
// STDOUT:             %k_old = affine.apply affine_map<(d0, d1) -> (-d0 + d1)>(%j, %k)
// STDOUT:             affine.store %x, %X[%k_old + 5] : memref<40xi64>
// STDOUT:           }
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
