// ARGS: opt --affine-scalrep --check
func.func @sum(%A: memref<8xi32>, %S: memref<?xi32>, %n: index) {
  affine.for %k = 0 to %n {
    %s = affine.load %S[0] : memref<?xi32>
    %a = affine.load %A[%k] : memref<8xi32>
    %t = arith.addi %s, %a : i32
    affine.store %t, %S[0] : memref<?xi32>
  }
  return
}
// At %k = 3 the other load needs the sum so far.
func.func @shared(%A: memref<8xi32>) {
  affine.for %k = 0 to 8 {
    %s = affine.load %A[3] : memref<8xi32>
    %a = affine.load %A[%k] : memref<8xi32>
    %t = arith.addi %s, %a : i32
    affine.store %t, %A[3] : memref<8xi32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @sum(%A: memref<8xi32> {llvm.noalias}, %S: memref<?xi32> {llvm.noalias}, %n: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %k_runs = arith.cmpi slt, %c0, %n : index
// STDOUT:     scf.if %k_runs {
// STDOUT:       %s_first = affine.load %S[0] : memref<?xi32>
// STDOUT:       %s_last = affine.for %k = 0 to %n iter_args(%s = %s_first) -> (i32) {
// STDOUT:         %a = affine.load %A[%k] : memref<8xi32>
// STDOUT:         %t = arith.addi %s, %a : i32
// STDOUT:         affine.yield %t : i32
// STDOUT:       }
// STDOUT:       affine.store %s_last, %S[0] : memref<?xi32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @shared(%A: memref<8xi32>) {
// STDOUT:     affine.for %k = 0 to 8 {
// STDOUT:       %s = affine.load %A[3] : memref<8xi32>
// STDOUT:       %a = affine.load %A[%k] : memref<8xi32>
// STDOUT:       %t = arith.addi %s, %a : i32
// STDOUT:       affine.store %t, %A[3] : memref<8xi32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: carry.mlir:13:3: remark: cannot carry (illegal): another access shares the element: there is a flow dependence on %A, distance (3)
// STDERR:   affine.for %k = 0 to 8 {
// STDERR:   ^
// STDERR: carry.mlir:17:5: note: %A[3] is written here at k=0
// STDERR:     affine.store %t, %A[3] : memref<8xi32>
// STDERR:     ^
// STDERR: carry.mlir:15:10: note: and read here at k=3
// STDERR:     %a = affine.load %A[%k] : memref<8xi32>
// STDERR:          ^
// STDERR: check `--affine-scalrep`: 2 of 2 functions the same, on 41 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
