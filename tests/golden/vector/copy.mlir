// ARGS: opt -e 'copy %j' --check
// The fast buffers hold every lane. The stores leave gaps, so %B is copied in as well.
func.func @rows(%A: memref<4x16xf32>, %B: memref<4x16xf32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 12 step 6 {
      %a = affine.vector_load %A[%i, %j + 1] : memref<4x16xf32>, vector<4xf32>
      affine.vector_store %a, %B[%i, %j] : memref<4x16xf32>, vector<4xf32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @rows(%A: memref<4x16xf32> {llvm.noalias}, %B: memref<4x16xf32> {llvm.noalias}) {
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       %A_fast = memref.alloc() : memref<1x10xf32>
// STDOUT:       affine.for %A_1 = 1 to 11 {
// STDOUT:         %0 = affine.load %A[%i, %A_1] : memref<4x16xf32>
// STDOUT:         affine.store %0, %A_fast[0, %A_1 - 1] : memref<1x10xf32>
// STDOUT:       } {copy_nest}
// STDOUT:       %B_fast = memref.alloc() : memref<1x10xf32>
// STDOUT:       affine.for %B_1 = 0 to 10 {
// STDOUT:         %1 = affine.load %B[%i, %B_1] : memref<4x16xf32>
// STDOUT:         affine.store %1, %B_fast[0, %B_1] : memref<1x10xf32>
// STDOUT:       } {copy_nest}
// STDOUT:       affine.for %j = 0 to 12 step 6 {
// STDOUT:         %a = affine.vector_load %A_fast[0, %j] : memref<1x10xf32>, vector<4xf32>
// STDOUT:         affine.vector_store %a, %B_fast[0, %j] : memref<1x10xf32>, vector<4xf32>
// STDOUT:       }
// STDOUT:       affine.for %B_1_2 = 0 to 10 {
// STDOUT:         %2 = affine.load %B_fast[0, %B_1_2] : memref<1x10xf32>
// STDOUT:         affine.store %2, %B[%i, %B_1_2] : memref<4x16xf32>
// STDOUT:       } {copy_nest}
// STDOUT:       memref.dealloc %B_fast : memref<1x10xf32>
// STDOUT:       memref.dealloc %A_fast : memref<1x10xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `copy %j`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
