// ARGS: opt --canonicalize --lower-affine --check
func.func @switch(%x: i32, %y: i32) -> i32 {
  %key = arith.constant -2 : i8
  cf.switch %key : i8, [default: ^end(%x : i32), 254: ^next]
^next:
  cf.switch %x : i32, [default: ^end(%y : i32), 3: ^end(%y : i32)]
^end(%result: i32):
  return %result : i32
}
func.func @extended(%x: i32) -> (i32, i8, i8, i1) {
  %a = arith.constant -100 : i8
  %low, %unused = arith.mului_extended %x, %x : i32
  %signed:2 = arith.mulsi_extended %a, %a : i8
  %sum:2 = arith.addui_extended %a, %a : i8, i1
  return %low, %signed#0, %signed#1, %sum#1 : i32, i8, i8, i1
}
func.func @parts(%A: memref<?x4xf32>) -> (index, index, index, index, index, index) {
  %c23 = arith.constant 23 : index
  %parts:6 = memref.extract_strided_metadata %A : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
  %rank = memref.rank %A : memref<?x4xf32>
  %split:2 = affine.delinearize_index %c23 into (5) : index, index
  return %parts#1, %parts#2, %parts#4, %rank, %split#0, %split#1 : index, index, index, index, index, index
}
// A size that changes in the loop cannot be a symbol. The prefetch stays.
func.func @indices(%A: memref<16xindex>) {
  affine.for %i = 1 to 4 {
    %split:2 = affine.delinearize_index %i into (%i) : index, index
    %joined = affine.linearize_index [%split#0, %i] by (4) : index
    affine.prefetch %A[%i + 20], write, locality<3>, data : memref<16xindex>
    affine.store %split#1, %A[%joined] : memref<16xindex>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @switch(%x: i32, %y: i32) -> i32 {
// STDOUT:     return %y : i32
// STDOUT:   }
// STDOUT:   func.func @extended(%x: i32) -> (i32, i8, i8, i1) {
// STDOUT:     %c39_i8 = arith.constant 39 : i8
// STDOUT:     %c16_i8 = arith.constant 16 : i8
// STDOUT:     %true = arith.constant true
// STDOUT:     %0 = arith.muli %x, %x : i32
// STDOUT:     return %0, %c16_i8, %c39_i8, %true : i32, i8, i8, i1
// STDOUT:   }
// STDOUT:   func.func @parts(%A: memref<?x4xf32>) -> (index, index, index, index, index, index) {
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %c3 = arith.constant 3 : index
// STDOUT:     %parts:6 = memref.extract_strided_metadata %A : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
// STDOUT:     return %c0, %parts#2, %c4, %c2, %c4, %c3 : index, index, index, index, index, index
// STDOUT:   }
// STDOUT:   func.func @indices(%A: memref<16xindex>) {
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %c20 = arith.constant 20 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     scf.for %i = %c1 to %c4 step %c1 {
// STDOUT:       %split = arith.floordivsi %i, %i : index
// STDOUT:       %0 = arith.floordivsi %i, %i : index
// STDOUT:       %1 = arith.muli %0, %i : index
// STDOUT:       %split_1 = arith.subi %i, %1 : index
// STDOUT:       %2 = arith.muli %split, %c4 : index
// STDOUT:       %joined = arith.addi %2, %i : index
// STDOUT:       %3 = arith.addi %i, %c20 : index
// STDOUT:       memref.prefetch %A[%3], write, locality<3>, data : memref<16xindex>
// STDOUT:       memref.store %split_1, %A[%joined] : memref<16xindex>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `--canonicalize`: 4 of 4 functions the same, on 91 inputs (tested, not proved)
// STDERR: check `--lower-affine`: 4 of 4 functions the same, on 80 inputs (tested, not proved)
// STDERR: check: 4 functions checked, 0 unchecked
