// ARGS: opt --buffer-deallocation-pipeline --check
func.func private @external(memref<f32>) -> memref<f32>
func.func @calls_external() {
  %a = memref.alloc() : memref<f32>
  %r = call @external(%a) : (memref<f32>) -> memref<f32>
  return
}
func.func @switch_and_unreachable(%k: i32, %m: memref<f32>, %x: f32) {
  %a = memref.alloc() : memref<f32>
  cf.switch %k : i32, [default: ^join(%a : memref<f32>), 1: ^join(%m : memref<f32>)]
^never:
  cf.br ^join(%m : memref<f32>)
^join(%b: memref<f32>):
  memref.store %x, %b[] : memref<f32>
  return
}
func.func @unknown_branch(%x: f32) {
  %a = memref.alloc() : memref<f32>
  "other.branch"(%x)[^use, ^exit] : (f32) -> ()
^use:
  memref.store %x, %a[] : memref<f32>
  cf.br ^exit(%x : f32)
^exit(%y: f32):
  return
}
func.func @scope_and_parallel(%n: index, %x: f32, %c: i1) {
  %r = memref.alloca_scope -> (memref<f32>) {
    %a = memref.alloc() : memref<f32>
    memref.alloca_scope.return %a : memref<f32>
  }
  memref.store %x, %r[] : memref<f32>
  affine.parallel (%i) = (0) to (4) {
    %own = memref.alloc() : memref<f32>
    memref.copy %r, %own : memref<f32> to memref<f32>
  }
  return
}
func.func @pipelined_transfer(%m: memref<4xf32>) {
  %c4 = arith.constant 4 : index
  %tag = memref.alloc() : memref<1xi32>
  %a = memref.alloc() : memref<4xf32, 1>
  affine.for %i = 0 to 1 {
    affine.dma_start %m[0], %a[0], %tag[0], %c4 : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  }
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  return
}
// STDOUT: module {
// STDOUT:   func.func private @external(memref<f32>) -> memref<f32>
// STDOUT:   func.func @calls_external() {
// STDOUT:     %a = memref.alloc() : memref<f32>
// STDOUT:     %r = call @external(%a) : (memref<f32>) -> memref<f32>
// STDOUT:     %intptr = memref.extract_aligned_pointer_as_index %r : memref<f32> -> index
// STDOUT:     %intptr_1 = memref.extract_aligned_pointer_as_index %a : memref<f32> -> index
// STDOUT:     %r_owned = arith.cmpi ne, %intptr, %intptr_1 : index
// STDOUT:     scf.if %r_owned {
// STDOUT:       memref.dealloc %r : memref<f32>
// STDOUT:     }
// STDOUT:     memref.dealloc %a : memref<f32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @switch_and_unreachable(%k: i32, %m: memref<f32>, %x: f32) {
// STDOUT:     %false = arith.constant false
// STDOUT:     %true = arith.constant true
// STDOUT:     %a = memref.alloc() : memref<f32>
// STDOUT:     cf.switch %k : i32, [
// STDOUT:       default: ^join(%a, %true : memref<f32>, i1),
// STDOUT:       1: ^bb1
// STDOUT:     ]
// STDOUT:   ^bb1:  // pred: ^bb0
// STDOUT:     memref.dealloc %a : memref<f32>
// STDOUT:     cf.br ^join(%m, %false : memref<f32>, i1)
// STDOUT:   ^never:  // no predecessors
// STDOUT:     cf.br ^join(%m, %false : memref<f32>, i1)
// STDOUT:   ^join(%b: memref<f32>, %b_owned: i1):  // 3 preds: ^bb0, ^bb1, ^never
// STDOUT:     memref.store %x, %b[] : memref<f32>
// STDOUT:     scf.if %b_owned {
// STDOUT:       memref.dealloc %b : memref<f32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @unknown_branch(%x: f32) {
// STDOUT:     %a = memref.alloc() : memref<f32>
// STDOUT:     "other.branch"(%x)[^use, ^bb1] : (f32) -> ()
// STDOUT:   ^bb1(%0: f32):  // pred: ^bb0
// STDOUT:     memref.dealloc %a : memref<f32>
// STDOUT:     cf.br ^exit(%0 : f32)
// STDOUT:   ^use:  // pred: ^bb0
// STDOUT:     memref.store %x, %a[] : memref<f32>
// STDOUT:     memref.dealloc %a : memref<f32>
// STDOUT:     cf.br ^exit(%x : f32)
// STDOUT:   ^exit(%y: f32):  // 2 preds: ^bb1, ^use
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @scope_and_parallel(%n: index, %x: f32, %c: i1) {
// STDOUT:     %r = memref.alloca_scope  -> (memref<f32>) {
// STDOUT:       %a = memref.alloc() : memref<f32>
// STDOUT:       memref.alloca_scope.return %a : memref<f32>
// STDOUT:     }
// STDOUT:     memref.store %x, %r[] : memref<f32>
// STDOUT:     affine.parallel (%i) = (0) to (4) {
// STDOUT:       %own = memref.alloc() : memref<f32>
// STDOUT:       memref.copy %r, %own : memref<f32> to memref<f32>
// STDOUT:       memref.dealloc %own : memref<f32>
// STDOUT:     }
// STDOUT:     memref.dealloc %r : memref<f32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pipelined_transfer(%m: memref<4xf32>) {
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %tag = memref.alloc() : memref<1xi32>
// STDOUT:     %a = memref.alloc() : memref<4xf32, 1>
// STDOUT:     affine.for %i = 0 to 1 {
// STDOUT:       affine.dma_start %m[0], %a[0], %tag[0], %c4 : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
// STDOUT:     }
// STDOUT:     affine.dma_wait %tag[0], %c4 : memref<1xi32>
// STDOUT:     memref.dealloc %tag : memref<1xi32>
// STDOUT:     memref.dealloc %a : memref<4xf32, 1>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: odd_edges.mlir:17:1: warning: after `--buffer-deallocation-pipeline`, @unknown_branch is not checked: "other.branch" cannot be executed
// STDERR: func.func @unknown_branch(%x: f32) {
// STDERR: ^
// STDERR: odd_edges.mlir:19:3: note: that is here
// STDERR:   "other.branch"(%x)[^use, ^exit] : (f32) -> ()
// STDERR:   ^
// STDERR: check `--buffer-deallocation-pipeline`: 4 of 5 functions the same, on 84 inputs (tested, not proved)
// STDERR: check: 4 functions checked, 1 unchecked
