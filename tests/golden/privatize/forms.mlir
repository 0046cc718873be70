// ARGS: opt -e 'privatize %t %j expand' --check
// ARGS: opt -e 'privatize %last %j; parallelize %j' --check
// Nothing reads %t afterwards, but the caller may read %last.
func.func @f(%A: memref<4x6xi32>, %last: memref<i32>) {
  %t = memref.alloca() : memref<i32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %a = affine.load %A[%i, %j] : memref<4x6xi32>
      affine.store %a, %t[] : memref<i32>
      affine.store %a, %last[] : memref<i32>
      %x = affine.load %t[] : memref<i32>
      %y = affine.load %last[] : memref<i32>
      %p = arith.muli %x, %y : i32
      affine.store %p, %A[%i, %j] : memref<4x6xi32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<4x6xi32>, %last: memref<i32>) {
// STDOUT:     %t_private = memref.alloc() : memref<6xi32>
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       affine.for %j = 0 to 6 {
// STDOUT:         %a = affine.load %A[%i, %j] : memref<4x6xi32>
// STDOUT:         affine.store %a, %t_private[%j] : memref<6xi32>
// STDOUT:         affine.store %a, %last[] : memref<i32>
// STDOUT:         %x = affine.load %t_private[%j] : memref<6xi32>
// STDOUT:         %y = affine.load %last[] : memref<i32>
// STDOUT:         %p = arith.muli %x, %y : i32
// STDOUT:         affine.store %p, %A[%i, %j] : memref<4x6xi32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     memref.dealloc %t_private : memref<6xi32>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `privatize %t %j expand`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<4x6xi32> {llvm.noalias}, %last: memref<i32> {llvm.noalias}) {
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       affine.parallel (%j) = (0) to (6) {
// STDOUT:         %t_private = memref.alloc() : memref<i32>
// STDOUT:         %last_private = memref.alloc() : memref<i32>
// STDOUT:         %a = affine.load %A[%i, %j] : memref<4x6xi32>
// STDOUT:         affine.store %a, %t_private[] : memref<i32>
// STDOUT:         affine.store %a, %last_private[] : memref<i32>
// STDOUT:         %x = affine.load %t_private[] : memref<i32>
// STDOUT:         %y = affine.load %last_private[] : memref<i32>
// STDOUT:         %p = arith.muli %x, %y : i32
// STDOUT:         affine.store %p, %A[%i, %j] : memref<4x6xi32>
// STDOUT:         affine.if affine_set<(d0) : (d0 - 5 >= 0)>(%j) {
// STDOUT:           memref.copy %last_private, %last : memref<i32> to memref<i32>
// STDOUT:         }
// STDOUT:         memref.dealloc %last_private : memref<i32>
// STDOUT:         memref.dealloc %t_private : memref<i32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `privatize %last %j`: 1 of 1 function the same, on 22 inputs (tested, not proved)
// STDERR: check `parallelize %j`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
