// ARGS: opt
func.func @f() {
  affine.for %i = 0 to 4 {
    affine.for %i = 0 to 4 {
    }
  }
  return
}
// STDERR: fail_redefinition.mlir:4:16: error: `%i` is defined twice
// STDERR:     affine.for %i = 0 to 4 {
// STDERR:                ^
// STDERR: fail_redefinition.mlir:3:14: note: first defined here
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:              ^
// STATUS: 1
