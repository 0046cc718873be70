// ARGS: opt --affine-loop-fission
// An empty loop never looks at %m, so the condition cannot become a bound.
func.func @may_be_empty(%A: memref<8xi32>, %B: memref<8xi32>, %n: index, %x: i32) {
  %slot = memref.alloca() : memref<index>
  %m = affine.load %slot[] : memref<index>
  affine.for %i = 0 to %n {
    affine.store %x, %A[%i] : memref<8xi32>
    affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%i)[%m] {
      affine.store %x, %B[%i] : memref<8xi32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @may_be_empty(%A: memref<8xi32> {llvm.noalias}, %B: memref<8xi32> {llvm.noalias}, %n: index, %x: i32) {
// STDOUT:     %slot = memref.alloca() : memref<index>
// STDOUT:     %m = affine.load %slot[] : memref<index>
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       affine.store %x, %A[%i] : memref<8xi32>
// STDOUT:     }
// STDOUT:     affine.for %i_2 = 0 to %n {
// STDOUT:       affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%i_2)[%m] {
// STDOUT:         affine.store %x, %B[%i_2] : memref<8xi32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
