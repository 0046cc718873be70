// ARGS: opt --mlir-print-local-scope -e 'permute %k,%j'
func.func @f(%A: memref<8x8x8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %t = %c0 to %c8 step %c1 {
    scf.for %i = %c0 to %c8 step %c1 {
      scf.for %j = %c0 to %i step %c1 {
        scf.for %k = %c0 to %c8 step %c1 {
          memref.store %x, %A[%i, %k, %j] : memref<8x8x8xf32>
        }
      }
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<8x8x8xf32>, %x: f32) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     scf.for %t = %c0 to %c8 step %c1 {
// STDOUT:       affine.for %i = 0 to 8 {
// STDOUT:         affine.for %k = 0 to 8 {
// STDOUT:           affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
// STDOUT:             affine.store %x, %A[%i, %k, %j] : memref<8x8x8xf32>
// STDOUT:           }
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
