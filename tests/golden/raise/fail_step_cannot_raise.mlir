// ARGS: opt -e 'tile %j 4'
func.func @f(%rows: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 8 {
    %end = affine.load %rows[%i] : memref<?xindex>
    scf.for %j = %c0 to %end step %c1 {
    }
  }
  return
}
// STDERR: fail_step_cannot_raise.mlir:7:5: error: cannot tile (unsupported): %end is not an affine function of loop variables and symbols
// STDERR:     scf.for %j = %c0 to %end step %c1 {
// STDERR:     ^
// STDERR: fail_step_cannot_raise.mlir:6:12: note: it is defined here
// STDERR:     %end = affine.load %rows[%i] : memref<?xindex>
// STDERR:            ^
// STDERR: fail_step_cannot_raise.mlir:7:5: note: so this `scf.for` cannot become an `affine.for`
// STDERR:     scf.for %j = %c0 to %end step %c1 {
// STDERR:     ^
// STATUS: 1
