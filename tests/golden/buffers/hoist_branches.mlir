// ARGS: opt --buffer-hoisting --remarks=all --check
func.func @critical_edge(%flag: i1, %given: memref<2xi32>) -> memref<2xi32> {
  cf.cond_br %flag, ^make, ^done(%given : memref<2xi32>)
^make:
  %made = memref.alloc() : memref<2xi32>
  memref.copy %given, %made : memref<2xi32> to memref<2xi32>
  cf.br ^done(%made : memref<2xi32>)
^done(%result: memref<2xi32>):
  return %result : memref<2xi32>
}
func.func @guarded_size(%flag: i1, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %few = arith.remui %n, %c8 : index
  %r = scf.if %flag -> memref<?xi32> {
    %bounded = memref.alloc(%few) : memref<?xi32>
    scf.yield %bounded : memref<?xi32>
  } else {
    %unbounded = memref.alloc(%n) : memref<?xi32>
    scf.yield %unbounded : memref<?xi32>
  }
  %size = memref.dim %r, %c0 : memref<?xi32>
  memref.dealloc %r : memref<?xi32>
  return %size : index
}
// STDOUT: module {
// STDOUT:   func.func @critical_edge(%flag: i1, %given: memref<2xi32>) -> memref<2xi32> {
// STDOUT:     %made = memref.alloc() : memref<2xi32>
// STDOUT:     cf.cond_br %flag, ^make, ^bb1(%given : memref<2xi32>)
// STDOUT:   ^bb1(%0: memref<2xi32>):  // pred: ^bb0
// STDOUT:     memref.dealloc %made : memref<2xi32>
// STDOUT:     cf.br ^done(%0 : memref<2xi32>)
// STDOUT:   ^make:  // pred: ^bb0
// STDOUT:     memref.copy %given, %made : memref<2xi32> to memref<2xi32>
// STDOUT:     cf.br ^done(%made : memref<2xi32>)
// STDOUT:   ^done(%result: memref<2xi32>):  // 2 preds: ^bb1, ^make
// STDOUT:     return %result : memref<2xi32>
// STDOUT:   }
// STDOUT:   func.func @guarded_size(%flag: i1, %n: index) -> index {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     %few = arith.remui %n, %c8 : index
// STDOUT:     %bounded = memref.alloc(%few) : memref<?xi32>
// STDOUT:     %r = scf.if %flag -> (memref<?xi32>) {
// STDOUT:       scf.yield %bounded : memref<?xi32>
// STDOUT:     } else {
// STDOUT:       memref.dealloc %bounded : memref<?xi32>
// STDOUT:       %unbounded = memref.alloc(%n) : memref<?xi32>
// STDOUT:       scf.yield %unbounded : memref<?xi32>
// STDOUT:     }
// STDOUT:     %size = memref.dim %r, %c0 : memref<?xi32>
// STDOUT:     memref.dealloc %r : memref<?xi32>
// STDOUT:     return %size : index
// STDOUT:   }
// STDOUT: }
// STDERR: hoist_branches.mlir:5:11: remark: hoisted to before `cf.cond_br`
// STDERR:   %made = memref.alloc() : memref<2xi32>
// STDERR:           ^
// STDERR: hoist_branches.mlir:16:16: remark: hoisted to before `scf.if`
// STDERR:     %bounded = memref.alloc(%few) : memref<?xi32>
// STDERR:                ^
// STDERR: hoist_branches.mlir:19:18: remark: cannot hoist (unknown): %unbounded would be allocated where it may not be needed, and its size is not bounded there
// STDERR:     %unbounded = memref.alloc(%n) : memref<?xi32>
// STDERR:                  ^
// STDERR: hoist_branches.mlir:15:8: note: this decides whether it is needed
// STDERR:   %r = scf.if %flag -> memref<?xi32> {
// STDERR:        ^
// STDERR: check `--buffer-hoisting`: 2 of 2 functions the same, on 40 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
