// ARGS: opt --mlir-print-local-scope -e 'jam %i 2'
func.func @lower_triangle(%n: index, %A: memref<?x?xf32>, %x: f32) {
  affine.for %i = 0 to %n step 2 {
    affine.for %j = 0 to affine_map<(d0) -> (d0 + 1)>(%i) step 3 {
      affine.store %x, %A[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
// STDERR: fail_jam_triangle_with_step.mlir:3:3: error: cannot jam (unsupported): the copies have no inner loop to share
// STDERR:   affine.for %i = 0 to %n step 2 {
// STDERR:   ^
// STDERR: fail_jam_triangle_with_step.mlir:4:5: note: the bounds of this one differ from copy to copy
// STDERR:     affine.for %j = 0 to affine_map<(d0) -> (d0 + 1)>(%i) step 3 {
// STDERR:     ^
// STATUS: 1
