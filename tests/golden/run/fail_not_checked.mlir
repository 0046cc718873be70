// ARGS: opt -e 'tile %i 64 separate' --check --arg n=3
// ARGS: run --arg n=4 --arg B=%A
// ARGS: opt -e 'tile %i 64 separate' --check --cache 64,1,16 --cache 1K,4,16 -o /dev/null
func.func @scale(%A: memref<?xi32> {llvm.noalias}, %B: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %a = affine.load %A[%i] : memref<?xi32>
    affine.store %a, %B[%i] : memref<?xi32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @scale(%A: memref<?xi32> {llvm.noalias}, %B: memref<?xi32>, %n: index) {
// STDOUT:     affine.for %i_tile = 0 to %n step 64 {
// STDOUT:       affine.if affine_set<(d0)[s0] : (-d0 + s0 - 64 >= 0)>(%i_tile)[%n] {
// STDOUT:         affine.for %i = affine_map<(d0) -> (d0)>(%i_tile) to affine_map<(d0) -> (d0 + 64)>(%i_tile) {
// STDOUT:           %a = affine.load %A[%i] : memref<?xi32>
// STDOUT:           affine.store %a, %B[%i] : memref<?xi32>
// STDOUT:         }
// STDOUT:       } else {
// STDOUT:         affine.for %i_partial = affine_map<(d0) -> (d0)>(%i_tile) to min affine_map<(d0)[s0] -> (d0 + 64, s0)>(%i_tile)[%n] {
// STDOUT:           %a = affine.load %A[%i_partial] : memref<?xi32>
// STDOUT:           affine.store %a, %B[%i_partial] : memref<?xi32>
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: fail_not_checked.mlir:4:1: warning: after `tile %i 64 separate`, @scale is not checked: in the second program, a branch at line 5 never ran
// STDERR: func.func @scale(%A: memref<?xi32> {llvm.noalias}, %B: memref<?xi32>, %n: index) {
// STDERR: ^
// STDERR: fail_not_checked.mlir:5:3: note: the `then` of this `affine.if` never ran
// STDERR:   affine.for %i = 0 to %n {
// STDERR:   ^
// STDERR: help: the given arguments do not lead there; try --arg n=64
// STDERR: check `tile %i 64 separate`: not checked
// STDERR: check: 0 functions checked, 1 unchecked
// STDERR: generated from --seed 0: %A = random:4
// STDERR: fail_not_checked.mlir:4:1: error: %A overlaps %B in this call of @scale, but %A is `llvm.noalias`
// STDERR: func.func @scale(%A: memref<?xi32> {llvm.noalias}, %B: memref<?xi32>, %n: index) {
// STDERR: ^
// STDERR: fail_not_checked.mlir:4:18: note: it is marked here
// STDERR: func.func @scale(%A: memref<?xi32> {llvm.noalias}, %B: memref<?xi32>, %n: index) {
// STDERR:                  ^
// STDERR: fail_not_checked.mlir:7:5: note: element 0 of %A, which is shared, is written here
// STDERR:     affine.store %a, %B[%i] : memref<?xi32>
// STDERR:     ^
// STATUS: 1
// STDERR: cache: with %A = random:8, %B = random:8, %n = 8; --arg chooses others
// STDERR: cache at the start: 4 misses in 16 accesses; 4 in level 2
// STDERR: cache after `tile %i 64 separate`: 4 misses in 16 accesses; 4 in level 2
// STDERR: check `tile %i 64 separate`: 1 of 1 function the same, on 29 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
