// ARGS: opt --affine-loop-fission --check --remarks=all
// The second statement feeds the first, a trip later, so its loop comes first.
func.func @reordered(%A: memref<9xi32>, %B: memref<9xi32>, %x: i32) {
  affine.for %i = 1 to 9 {
    %b = affine.load %B[%i - 1] : memref<9xi32>
    affine.store %b, %A[%i] : memref<9xi32>
    affine.store %x, %B[%i] : memref<9xi32>
  }
  return
}
// %a is overwritten, so it is expanded; %c is not, so it is loaded again.
func.func @crossing(%A: memref<?xi32>, %B: memref<?xi32>, %C: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %a = affine.load %A[%i] : memref<?xi32>
    %c = affine.load %C[%i] : memref<?xi32>
    %sum = arith.addi %a, %c : i32
    affine.store %sum, %A[%i] : memref<?xi32>
    %product = arith.muli %a, %c : i32
    affine.store %product, %B[%i] : memref<?xi32>
  }
  return
}
func.func @two_sums(%A: memref<8xi32>, %zero: i32) -> (i32, i32) {
  %r:2 = affine.for %i = 0 to 8 iter_args(%s = %zero, %p = %zero) -> (i32, i32) {
    %a = affine.load %A[%i] : memref<8xi32>
    %sum = arith.addi %s, %a : i32
    %bits = arith.xori %p, %a : i32
    affine.yield %sum, %bits : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// STDOUT: module {
// STDOUT:   func.func @reordered(%A: memref<9xi32> {llvm.noalias}, %B: memref<9xi32> {llvm.noalias}, %x: i32) {
// STDOUT:     affine.for %i = 1 to 9 {
// STDOUT:       affine.store %x, %B[%i] : memref<9xi32>
// STDOUT:     }
// STDOUT:     affine.for %i_2 = 1 to 9 {
// STDOUT:       %b = affine.load %B[%i_2 - 1] : memref<9xi32>
// STDOUT:       affine.store %b, %A[%i_2] : memref<9xi32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @crossing(%A: memref<?xi32> {llvm.noalias}, %B: memref<?xi32> {llvm.noalias}, %C: memref<?xi32> {llvm.noalias}, %n: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %0 = arith.maxsi %n, %c0 : index
// STDOUT:     %a_all = memref.alloc(%0) : memref<?xi32>
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       %a = affine.load %A[%i] : memref<?xi32>
// STDOUT:       affine.store %a, %a_all[%i] : memref<?xi32>
// STDOUT:       %c = affine.load %C[%i] : memref<?xi32>
// STDOUT:       %sum = arith.addi %a, %c : i32
// STDOUT:       affine.store %sum, %A[%i] : memref<?xi32>
// STDOUT:     }
// STDOUT:     affine.for %i_2 = 0 to %n {
// STDOUT:       %a = affine.load %a_all[%i_2] : memref<?xi32>
// STDOUT:       %c = affine.load %C[%i_2] : memref<?xi32>
// STDOUT:       %product = arith.muli %a, %c : i32
// STDOUT:       affine.store %product, %B[%i_2] : memref<?xi32>
// STDOUT:     }
// STDOUT:     memref.dealloc %a_all : memref<?xi32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @two_sums(%A: memref<8xi32>, %zero: i32) -> (i32, i32) {
// STDOUT:     %r = affine.for %i = 0 to 8 iter_args(%s = %zero) -> (i32) {
// STDOUT:       %a = affine.load %A[%i] : memref<8xi32>
// STDOUT:       %sum = arith.addi %s, %a : i32
// STDOUT:       affine.yield %sum : i32
// STDOUT:     }
// STDOUT:     %r_1 = affine.for %i_2 = 0 to 8 iter_args(%p = %zero) -> (i32) {
// STDOUT:       %a = affine.load %A[%i_2] : memref<8xi32>
// STDOUT:       %bits = arith.xori %p, %a : i32
// STDOUT:       affine.yield %bits : i32
// STDOUT:     }
// STDOUT:     return %r, %r_1 : i32, i32
// STDOUT:   }
// STDOUT: }
// STDERR: fission.mlir:24:10: remark: split %i into 2 loops
// STDERR:   %r:2 = affine.for %i = 0 to 8 iter_args(%s = %zero, %p = %zero) -> (i32, i32) {
// STDERR:          ^
// STDERR: fission.mlir:13:3: remark: split %i into 2 loops
// STDERR:   affine.for %i = 0 to %n {
// STDERR:   ^
// STDERR: fission.mlir:4:3: remark: split %i into 2 loops
// STDERR:   affine.for %i = 1 to 9 {
// STDERR:   ^
// STDERR: check `--affine-loop-fission`: 3 of 3 functions the same, on 61 inputs (tested, not proved)
// STDERR: check: 3 functions checked, 0 unchecked
