// ARGS: opt --affine-loop-schedule -o /dev/null
// The %j loops are kernels of their own, which know nothing of the loops around the `scf.if`.
func.func @f(%A: memref<64xf32>, %x: f32, %c: i1) {
  affine.for %t = 0 to 8 {
    affine.for %u = 0 to 8 {
      affine.for %i = 0 to 8 {
        scf.if %c {
          affine.for %j = 0 to 64 {
            affine.store %x, %A[%j] : memref<64xf32>
          }
        }
      }
      affine.for %i2 = 0 to 8 {
        scf.if %c {
          affine.for %j2 = 0 to 64 {
            affine.store %x, %A[%j2] : memref<64xf32>
          }
        }
      }
    }
  }
  return
}
// STDERR: loops_under_scf_if.mlir:8:11: remark: cannot schedule (unprofitable): the body runs only about 64 times
// STDERR:           affine.for %j = 0 to 64 {
// STDERR:           ^
