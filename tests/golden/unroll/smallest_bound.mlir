// ARGS: opt -e 'unroll %i 3'
// Rounded down to a multiple of 3, the smallest index would overflow.
func.func @count(%A: memref<index>, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %i, %A[] : memref<index>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @count(%A: memref<index>, %n: index) {
// STDOUT:     %i_end = affine.max affine_map<()[s0] -> (s0, 0)>()[%n]
// STDOUT:     affine.for %i = 0 to affine_map<()[s0] -> ((s0 floordiv 3) * 3)>()[%i_end] step 3 {
// STDOUT:       affine.store %i, %A[] : memref<index>
// STDOUT:       %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
// STDOUT:       affine.store %i_1, %A[] : memref<index>
// STDOUT:       %i_3 = affine.apply affine_map<(d0) -> (d0 + 2)>(%i)
// STDOUT:       affine.store %i_3, %A[] : memref<index>
// STDOUT:     }
// STDOUT:     affine.for %i_2 = affine_map<()[s0] -> ((s0 floordiv 3) * 3)>()[%i_end] to %i_end {
// STDOUT:       affine.store %i_2, %A[] : memref<index>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
