// ARGS: opt -e 'split %i %m'
// ARGS: opt -e 'split %j %m'
// %m is known to have been set only inside the loop that it bounds.
func.func @f(%A: memref<8x8xi32>, %slot: memref<index>, %n: index, %x: i32) {
  %m = affine.load %slot[] : memref<index>
  affine.for %i = 0 to %n {
    affine.for %k = 0 to %m {
      affine.for %j = 0 to 8 {
        affine.store %x, %A[%i, %j] : memref<8x8xi32>
      }
    }
  }
  return
}
// STDERR: fail_unset_index.mlir:6:3: error: cannot split (unknown): %m would be used where the program does not look at it
// STDERR:   affine.for %i = 0 to %n {
// STDERR:   ^
// STDERR: fail_unset_index.mlir:5:8: note: it may not have been set
// STDERR:   %m = affine.load %slot[] : memref<index>
// STDERR:        ^
// STATUS: 1
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<8x8xi32>, %slot: memref<index>, %n: index, %x: i32) {
// STDOUT:     %m = affine.load %slot[] : memref<index>
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       affine.for %k = 0 to %m {
// STDOUT:         affine.for %j = 0 to min affine_map<()[s0] -> (8, s0)>()[%m] {
// STDOUT:           affine.store %x, %A[%i, %j] : memref<8x8xi32>
// STDOUT:         }
// STDOUT:         affine.for %j_2 = %m to 8 {
// STDOUT:           affine.store %x, %A[%i, %j_2] : memref<8x8xi32>
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
