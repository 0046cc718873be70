// ARGS: opt -e 'pack %column %k' --remarks=all --check
// Only the load that walks down a column is packed, and so transposed.
func.func @gram(%A: memref<6x4xi32>, %C: memref<6x6xi32>) {
  affine.for %k = 0 to 4 {
    affine.for %i = 0 to 6 {
      affine.for %j = 0 to 6 {
        %same = affine.load %A[%i, %k] : memref<6x4xi32>
        %column = affine.load %A[%j, %k] : memref<6x4xi32>
        %p = arith.muli %same, %column : i32
        affine.store %p, %C[%i, %j] : memref<6x6xi32>
      }
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @gram(%A: memref<6x4xi32> {llvm.noalias}, %C: memref<6x6xi32> {llvm.noalias}) {
// STDOUT:     %A_packed = memref.alloc() {alignment = 64 : i64} : memref<4x6xi32>
// STDOUT:     affine.for %A_0 = 0 to 6 {
// STDOUT:       affine.for %A_1 = 0 to 4 {
// STDOUT:         %0 = affine.load %A[%A_0, %A_1] : memref<6x4xi32>
// STDOUT:         affine.store %0, %A_packed[%A_1, %A_0] : memref<4x6xi32>
// STDOUT:       }
// STDOUT:     } {copy_nest}
// STDOUT:     affine.for %k = 0 to 4 {
// STDOUT:       affine.for %i = 0 to 6 {
// STDOUT:         affine.for %j = 0 to 6 {
// STDOUT:           %same = affine.load %A[%i, %k] : memref<6x4xi32>
// STDOUT:           %column = affine.load %A_packed[%k, %j] : memref<4x6xi32>
// STDOUT:           %p = arith.muli %same, %column : i32
// STDOUT:           affine.store %p, %C[%i, %j] : memref<6x6xi32>
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     memref.dealloc %A_packed : memref<4x6xi32>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: pack.mlir:4:3: remark: staged %A in `memref<4x6xi32>` (96 bytes), copied in
// STDERR:   affine.for %k = 0 to 4 {
// STDERR:   ^
// STDERR: check `pack %column %k`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
