// ARGS: opt --split-input-file
func.func @f(%n: index) {
  affine.for %i = 0 to 8 step %n {
  }
  return
}
// -----
func.func @f(%i: index, %n: index) {
  affine.if %i <= %n {
  }
  return
}
// -----
func.func @f(%i: index, %n: index) {
  affine.if (%i <= %n) {
  }
  return
}
// STDOUT: // -----
// STDOUT: // -----
// STDERR: fail_step_and_condition_as_in_c.mlir:3:31: error: the step of `affine.for` is a number; `scf.for` takes a value
// STDERR:   affine.for %i = 0 to 8 step %n {
// STDERR:                               ^
// STDERR: fail_step_and_condition_as_in_c.mlir:9:13: error: expected a set, as in `affine_set<(d0)[s0] : (s0 - d0 >= 0)>(%i)[%n]`, found `%i`
// STDERR:   affine.if %i <= %n {
// STDERR:             ^
// STDERR: fail_step_and_condition_as_in_c.mlir:15:13: error: expected a set, as in `affine_set<(d0)[s0] : (s0 - d0 >= 0)>(%i)[%n]`, found `(`
// STDERR:   affine.if (%i <= %n) {
// STDERR:             ^
// STATUS: 1
