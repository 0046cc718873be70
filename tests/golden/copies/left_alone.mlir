// ARGS: opt --affine-data-copy-generate --remarks=all --check
// Only %B is staged: %A is also reached by an op that has no affine map, and %T is made in the loop.
func.func @mixed(%A: memref<8xindex>, %B: memref<?xindex>, %n: index) {
  affine.for %i = 1 to %n {
    %T = memref.alloca() : memref<index>
    affine.store %i, %T[] : memref<index>
    affine.store %i, %A[0] : memref<8xindex>
    %v = memref.load %A[%i] : memref<8xindex>
    affine.store %v, %B[%i] : memref<?xindex>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @mixed(%A: memref<8xindex> {llvm.noalias}, %B: memref<?xindex> {llvm.noalias}, %n: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %n_near = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%n]
// STDOUT:     %0 = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%n_near]
// STDOUT:     %1 = arith.maxsi %0, %c0 : index
// STDOUT:     %B_fast = memref.alloc(%1) : memref<?xindex, 1>
// STDOUT:     affine.for %i = 1 to %n {
// STDOUT:       %T = memref.alloca() : memref<index>
// STDOUT:       affine.store %i, %T[] : memref<index>
// STDOUT:       affine.store %i, %A[0] : memref<8xindex>
// STDOUT:       %v = memref.load %A[%i] : memref<8xindex>
// STDOUT:       affine.store %v, %B_fast[%i - 1] : memref<?xindex, 1>
// STDOUT:     }
// STDOUT:     affine.for %B_0 = 1 to %n_near {
// STDOUT:       %2 = affine.load %B_fast[%B_0 - 1] : memref<?xindex, 1>
// STDOUT:       affine.store %2, %B[%B_0] : memref<?xindex>
// STDOUT:     } {copy_nest}
// STDOUT:     memref.dealloc %B_fast : memref<?xindex, 1>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: left_alone.mlir:4:3: remark: cannot copy (unsupported): %T does not exist yet where its copy would go
// STDERR:   affine.for %i = 1 to %n {
// STDERR:   ^
// STDERR: left_alone.mlir:5:10: note: it is defined here
// STDERR:     %T = memref.alloca() : memref<index>
// STDERR:          ^
// STDERR: left_alone.mlir:4:3: remark: cannot copy (unsupported): %A is also reached by an op that cannot be redirected
// STDERR:   affine.for %i = 1 to %n {
// STDERR:   ^
// STDERR: left_alone.mlir:8:10: note: this `memref.load` may read it
// STDERR:     %v = memref.load %A[%i] : memref<8xindex>
// STDERR:          ^
// STDERR: left_alone.mlir:4:3: remark: staged %B in `memref<?xindex, 1>` (size unknown), copied out
// STDERR:   affine.for %i = 1 to %n {
// STDERR:   ^
// STDERR: check `--affine-data-copy-generate`: 1 of 1 function the same, on 22 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
