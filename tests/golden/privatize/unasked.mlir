// ARGS: opt -e 'parallelize %i; permute %l,%k' --remarks=all --check
// The first nest fills %row by a recurrence. The second reuses it, and writes before it reads.
func.func @f(%A: memref<4x6xi32>) {
  %row = memref.alloca() : memref<7xi32>
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 4 {
    affine.store %one, %row[0] : memref<7xi32>
    affine.for %j = 0 to 6 {
      %before = affine.load %row[%j] : memref<7xi32>
      %a = affine.load %A[%i, %j] : memref<4x6xi32>
      %sum = arith.addi %before, %a : i32
      affine.store %sum, %row[%j + 1] : memref<7xi32>
      affine.store %sum, %A[%i, %j] : memref<4x6xi32>
    }
  }
  affine.for %k = 0 to 4 {
    affine.for %l = 0 to 6 {
      affine.store %one, %row[0] : memref<7xi32>
      %v = affine.load %row[0] : memref<7xi32>
      affine.store %v, %A[%k, %l] : memref<4x6xi32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<4x6xi32>) {
// STDOUT:     %one = arith.constant 1 : i32
// STDOUT:     affine.parallel (%i) = (0) to (4) {
// STDOUT:       %row_private = memref.alloc() : memref<7xi32>
// STDOUT:       affine.store %one, %row_private[0] : memref<7xi32>
// STDOUT:       affine.for %j = 0 to 6 {
// STDOUT:         %before = affine.load %row_private[%j] : memref<7xi32>
// STDOUT:         %a = affine.load %A[%i, %j] : memref<4x6xi32>
// STDOUT:         %sum = arith.addi %before, %a : i32
// STDOUT:         affine.store %sum, %row_private[%j + 1] : memref<7xi32>
// STDOUT:         affine.store %sum, %A[%i, %j] : memref<4x6xi32>
// STDOUT:       }
// STDOUT:       memref.dealloc %row_private : memref<7xi32>
// STDOUT:     }
// STDOUT:     affine.for %l = 0 to 6 {
// STDOUT:       affine.for %k = 0 to 4 {
// STDOUT:         %row_private = memref.alloc() : memref<7xi32>
// STDOUT:         affine.store %one, %row_private[0] : memref<7xi32>
// STDOUT:         %v = affine.load %row_private[0] : memref<7xi32>
// STDOUT:         affine.store %v, %A[%k, %l] : memref<4x6xi32>
// STDOUT:         memref.dealloc %row_private : memref<7xi32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: unasked.mlir:6:3: remark: gave each iteration its own %row
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:   ^
// STDERR: unasked.mlir:6:3: remark: made %i parallel
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:   ^
// STDERR: check `parallelize %i`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: unasked.mlir:17:5: remark: gave each iteration its own %row
// STDERR:     affine.for %l = 0 to 6 {
// STDERR:     ^
// STDERR: unasked.mlir:16:3: remark: permuted the loops to %l,%k
// STDERR:   affine.for %k = 0 to 4 {
// STDERR:   ^
// STDERR: check `permute %l,%k`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
