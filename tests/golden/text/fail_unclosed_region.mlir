// ARGS: opt
func.func @f() {
  affine.for %i = 0 to 4 {
  return
}
// STDERR: fail_unclosed_region.mlir:5:2: error: expected `}`, found the end of the input
// STDERR: }
// STDERR:  ^
// STDERR: fail_unclosed_region.mlir:2:16: note: this `{` is still open
// STDERR: func.func @f() {
// STDERR:                ^
// STATUS: 1
