// ARGS: opt --buffer-loop-hoisting --remarks=all
func.func @regions(%n: index, %slot: memref<memref<2xf32>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    scf.for %j = %c0 to %next step %c1 {
      %fixed = memref.alloc() : memref<2xf32>
      %sized = memref.alloca(%n) : memref<?xf32>
      %kept = memref.alloc() : memref<2xf32>
      memref.store %kept, %slot[] : memref<memref<2xf32>>
    }
  }
  scf.parallel (%p) = (%c0) to (%n) step (%c1) {
    %private = memref.alloca() : memref<f32>
  }
  return
}
func.func @blocks(%again: i1) {
  cf.br ^body
^body:
  %m = memref.alloc() : memref<2xf32>
  memref.dealloc %m : memref<2xf32>
  cf.cond_br %again, ^body, ^exit
^exit:
  return
}
// STDOUT: module {
// STDOUT:   func.func @regions(%n: index, %slot: memref<memref<2xf32>>) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %fixed = memref.alloc() : memref<2xf32>
// STDOUT:     scf.for %i = %c0 to %n step %c1 {
// STDOUT:       %next = arith.addi %i, %c1 : index
// STDOUT:       %sized = memref.alloca(%n) : memref<?xf32>
// STDOUT:       scf.for %j = %c0 to %next step %c1 {
// STDOUT:         %kept = memref.alloc() : memref<2xf32>
// STDOUT:         memref.store %kept, %slot[] : memref<memref<2xf32>>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     memref.dealloc %fixed : memref<2xf32>
// STDOUT:     scf.parallel (%p) = (%c0) to (%n) step (%c1) {
// STDOUT:       %private = memref.alloca() : memref<f32>
// STDOUT:       scf.reduce 
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @blocks(%again: i1) {
// STDOUT:     %m = memref.alloc() : memref<2xf32>
// STDOUT:     cf.br ^body
// STDOUT:   ^body:  // 2 preds: ^bb0, ^body
// STDOUT:     cf.cond_br %again, ^body, ^exit
// STDOUT:   ^exit:  // pred: ^body
// STDOUT:     memref.dealloc %m : memref<2xf32>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: hoist_loops.mlir:8:16: remark: hoisted to before `scf.for`
// STDERR:       %fixed = memref.alloc() : memref<2xf32>
// STDERR:                ^
// STDERR: hoist_loops.mlir:9:16: remark: hoisted to before `scf.for`
// STDERR:       %sized = memref.alloca(%n) : memref<?xf32>
// STDERR:                ^
// STDERR: hoist_loops.mlir:9:16: remark: cannot hoist further (unknown): %sized would be allocated where it may not be needed, and its size is not bounded there
// STDERR:       %sized = memref.alloca(%n) : memref<?xf32>
// STDERR:                ^
// STDERR: hoist_loops.mlir:5:3: note: this decides whether it is needed
// STDERR:   scf.for %i = %c0 to %n step %c1 {
// STDERR:   ^
// STDERR: hoist_loops.mlir:10:15: remark: cannot hoist (unknown): %kept is stored in memory
// STDERR:       %kept = memref.alloc() : memref<2xf32>
// STDERR:               ^
// STDERR: hoist_loops.mlir:11:7: note: it gets out of sight here
// STDERR:       memref.store %kept, %slot[] : memref<memref<2xf32>>
// STDERR:       ^
// STDERR: hoist_loops.mlir:15:16: remark: cannot hoist (illegal): iterations that run at the same time would share %private
// STDERR:     %private = memref.alloca() : memref<f32>
// STDERR:                ^
// STDERR: hoist_loops.mlir:14:3: note: this loop is parallel
// STDERR:   scf.parallel (%p) = (%c0) to (%n) step (%c1) {
// STDERR:   ^
// STDERR: hoist_loops.mlir:22:8: remark: hoisted to before `cf.br`
// STDERR:   %m = memref.alloc() : memref<2xf32>
// STDERR:        ^
