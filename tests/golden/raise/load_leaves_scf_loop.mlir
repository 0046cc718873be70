// ARGS: opt --affine-loop-invariant-code-motion
func.func @f(%scale: memref<f32>, %A: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %runs = %c0 to %c8 step %c1 {
    %k = memref.load %scale[] : memref<f32>
    memref.store %k, %A[%runs] : memref<?xf32>
  }
  scf.for %may_not = %c0 to %n step %c1 {
    %k = memref.load %scale[] : memref<f32>
    memref.store %k, %A[%may_not] : memref<?xf32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%scale: memref<f32> {llvm.noalias}, %A: memref<?xf32> {llvm.noalias}, %n: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     %k = memref.load %scale[] : memref<f32>
// STDOUT:     scf.for %runs = %c0 to %c8 step %c1 {
// STDOUT:       memref.store %k, %A[%runs] : memref<?xf32>
// STDOUT:     }
// STDOUT:     scf.for %may_not = %c0 to %n step %c1 {
// STDOUT:       %k_1 = memref.load %scale[] : memref<f32>
// STDOUT:       memref.store %k_1, %A[%may_not] : memref<?xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: load_leaves_scf_loop.mlir:11:10: remark: cannot hoist (unknown): this `memref.load` may trap, and the loop may not run
// STDERR:     %k = memref.load %scale[] : memref<f32>
// STDERR:          ^
// STDERR: load_leaves_scf_loop.mlir:10:3: note: the loop is here
// STDERR:   scf.for %may_not = %c0 to %n step %c1 {
// STDERR:   ^
