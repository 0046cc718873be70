// ARGS: opt -e 'unroll %i full'
func.func @unknown_bound(%lower: index, %upper: index, %step: index) {
  scf.for %i = %lower to %upper step %step {
  }
  return
}
// STDERR: fail_unknown_bound.mlir:3:3: error: cannot unroll (unsupported): the trip count is not constant
// STDERR:   scf.for %i = %lower to %upper step %step {
// STDERR:   ^
// STATUS: 1
