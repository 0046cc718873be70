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
