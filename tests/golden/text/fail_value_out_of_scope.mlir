// ARGS: opt
func.func @f() -> index {
  affine.for %i = 0 to 4 {
  }
  return %i : index
}
// STDERR: fail_value_out_of_scope.mlir:5:10: error: `%i` is used outside the region that defines it
// STDERR:   return %i : index
// STDERR:          ^
// STDERR: fail_value_out_of_scope.mlir:3:14: note: defined here
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:              ^
// STATUS: 1
