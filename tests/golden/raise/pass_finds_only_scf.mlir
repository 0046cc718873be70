// ARGS: opt --affine-loop-tile
func.func @f(%n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%n: index) {
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     scf.for %i = %c1 to %n step %c1 {
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: pass_finds_only_scf.mlir:4:3: remark: cannot use --affine-loop-tile (unsupported): it works on `affine.for`, and there is only `scf.for` here
// STDERR:   scf.for %i = %c1 to %n step %c1 {
// STDERR:   ^
// STDERR: help: put --raise-scf-to-affine before it
