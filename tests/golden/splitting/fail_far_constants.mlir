// ARGS: opt -e 'reverse %low'
// ARGS: opt -e 'split %low 3'
// ARGS: opt -e 'vectorize %low 4'
// ARGS: opt -e 'peel %high first 2'
// ARGS: opt -e 'reverse %long'
// Arithmetic on these bounds and steps would overflow.
func.func @f(%n: index) {
  affine.for %low = -9223372036854775808 to %n step 3 {
  }
  affine.for %high = 9223372036854775806 to %n {
  }
  affine.for %long = %n to 0 step 2305843009213693953 {
  }
  return
}
// STDERR: fail_far_constants.mlir:8:3: error: cannot reverse (unsupported): the bound -9223372036854775808 is so large that new bounds may wrap around
// STDERR:   affine.for %low = -9223372036854775808 to %n step 3 {
// STDERR:   ^
// STATUS: 1
// STDERR: fail_far_constants.mlir:8:3: error: cannot split (unsupported): the bound -9223372036854775808 is so large that new bounds may wrap around
// STDERR:   affine.for %low = -9223372036854775808 to %n step 3 {
// STDERR:   ^
// STATUS: 1
// STDERR: fail_far_constants.mlir:8:3: error: cannot vectorize (unsupported): the bound -9223372036854775808 is so large that new bounds may wrap around
// STDERR:   affine.for %low = -9223372036854775808 to %n step 3 {
// STDERR:   ^
// STATUS: 1
// STDERR: fail_far_constants.mlir:10:3: error: cannot peel (unsupported): the bound 9223372036854775806 is so large that new bounds may wrap around
// STDERR:   affine.for %high = 9223372036854775806 to %n {
// STDERR:   ^
// STATUS: 1
// STDERR: fail_far_constants.mlir:12:3: error: cannot reverse (unsupported): the step 2305843009213693953 is so large that new bounds may wrap around
// STDERR:   affine.for %long = %n to 0 step 2305843009213693953 {
// STDERR:   ^
// STATUS: 1
