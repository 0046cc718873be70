// ARGS: opt --affine-loop-fusion --check
// Fusing the inner loops shrinks %T, which erases the dealloc right after the nest they are in.
func.func @f(%A: memref<6x5xf32>, %x: f32) {
  %T = memref.alloc() : memref<6x5xf32>
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 5 {
      affine.store %x, %T[%i, %j] : memref<6x5xf32>
    }
    affine.for %k = 0 to 5 {
      %t = affine.load %T[%i, %k] : memref<6x5xf32>
      affine.store %t, %A[%i, %k] : memref<6x5xf32>
    }
  }
  memref.dealloc %T : memref<6x5xf32>
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<6x5xf32>, %x: f32) {
// STDOUT:     affine.for %i = 0 to 6 {
// STDOUT:       %T = memref.alloc() : memref<1x1xf32>
// STDOUT:       affine.for %k = 0 to 5 {
// STDOUT:         affine.store %x, %T[0, 0] : memref<1x1xf32>
// STDOUT:         %t = affine.load %T[0, 0] : memref<1x1xf32>
// STDOUT:         affine.store %t, %A[%i, %k] : memref<6x5xf32>
// STDOUT:       }
// STDOUT:       memref.dealloc %T : memref<1x1xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `--affine-loop-fusion`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
