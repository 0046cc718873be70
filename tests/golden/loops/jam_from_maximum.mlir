// ARGS: opt --mlir-print-local-scope --check -e 'jam %j 2'
func.func @points(%A: memref<16x16xi64>, %x: i64) {
  affine.for %t = 0 to 16 step 8 {
    affine.for %i = 0 to 16 {
      affine.for %j = max affine_map<(d0, d1) -> (d0, d1)>(%t, %i) to affine_map<(d0) -> (d0 + 8)>(%t) {
        affine.for %k = 0 to 16 {
          affine.store %x, %A[%j, %k] : memref<16x16xi64>
        }
      }
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @points(%A: memref<16x16xi64>, %x: i64) {
// STDOUT:     affine.for %t = 0 to 16 step 8 {
// STDOUT:       affine.for %i = 0 to 16 {
// STDOUT:         affine.for %j_prologue = max affine_map<(d0, d1) -> (d0, d1)>(%t, %i) to min affine_map<(d0, d1) -> (d0 + 8, d0 + ((-d0 + d1) ceildiv 2) * 2)>(%t, %i) {
// STDOUT:           affine.for %k = 0 to 16 {
// STDOUT:             affine.store %x, %A[%j_prologue, %k] : memref<16x16xi64>
// STDOUT:           }
// STDOUT:         }
// STDOUT:         affine.for %j = max affine_map<(d0, d1) -> (d0, d0 + ((-d0 + d1) ceildiv 2) * 2)>(%t, %i) to affine_map<(d0) -> (d0 + 8)>(%t) step 2 {
// STDOUT:           %j_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%j)
// STDOUT:           affine.for %k_2 = 0 to 16 {
// STDOUT:             affine.store %x, %A[%j, %k_2] : memref<16x16xi64>
// STDOUT:             affine.store %x, %A[%j_1, %k_2] : memref<16x16xi64>
// STDOUT:           }
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `jam %j 2`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
