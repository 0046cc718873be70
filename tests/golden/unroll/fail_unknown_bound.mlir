// ARGS: opt -e 'unroll %i full'
func.func @unknown_bound(%lower: index, %upper: index, %step: index) {
  scf.for %i = %lower to %upper step %step {
  }
  return
}
