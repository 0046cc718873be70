// ARGS: opt --buffer-deallocation-pipeline --check
// Where the owner does not depend on the path, every free is a plain dealloc.
func.func @temporaries(%m: memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  memref.copy %m, %a : memref<4xf32> to memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %view = memref.cast %b : memref<4xf32> to memref<?xf32>
  memref.copy %a, %b : memref<4xf32> to memref<4xf32>
  memref.copy %view, %m : memref<?xf32> to memref<4xf32>
  return
}
func.func @carried(%m: memref<4xf32>, %n: index) -> memref<4xf32> {
  %first = memref.alloc() : memref<4xf32>
  memref.copy %m, %first : memref<4xf32> to memref<4xf32>
  %last = affine.for %i = 0 to %n iter_args(%old = %first) -> (memref<4xf32>) {
    %new = memref.alloc() : memref<4xf32>
    memref.copy %old, %new : memref<4xf32> to memref<4xf32>
    affine.yield %new : memref<4xf32>
  }
  return %last : memref<4xf32>
}
func.func @replaced_or_kept(%c: i1) -> memref<f32> {
  %a = memref.alloc() : memref<f32>
  %r = scf.if %c -> (memref<f32>) {
    scf.yield %a : memref<f32>
  } else {
    %b = memref.alloc() : memref<f32>
    scf.yield %b : memref<f32>
  }
  return %r : memref<f32>
}
func.func @swapped_with_argument(%m: memref<f32>, %x: f32, %n: index) {
  %spare = memref.alloc() : memref<f32>
  %r:2 = affine.for %i = 0 to %n iter_args(%a = %m, %b = %spare) -> (memref<f32>, memref<f32>) {
    affine.yield %b, %a : memref<f32>, memref<f32>
  }
  memref.store %x, %r#0[] : memref<f32>
  return
}
func.func @branches(%c: i1, %x: f32) {
  %a = memref.alloc() : memref<f32>
  cf.cond_br %c, ^use, ^exit
^use:
  memref.store %x, %a[] : memref<f32>
  cf.br ^exit
^exit:
  return
}
func.func @freed_on_one_path(%c: i1) {
  %a = memref.alloc() : memref<f32>
  scf.if %c {
    memref.dealloc %a : memref<f32>
  }
  return
}
func.func @transfer(%m: memref<4xf32>, %tag: memref<1xi32>) {
  %c4 = arith.constant 4 : index
  %a = memref.alloc() : memref<4xf32, 1>
  affine.dma_start %m[0], %a[0], %tag[0], %c4 : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  return
}
// STDOUT: module {
// STDOUT:   func.func @temporaries(%m: memref<4xf32>) {
// STDOUT:     %a = memref.alloc() : memref<4xf32>
// STDOUT:     memref.copy %m, %a : memref<4xf32> to memref<4xf32>
// STDOUT:     %b = memref.alloc() : memref<4xf32>
// STDOUT:     %view = memref.cast %b : memref<4xf32> to memref<?xf32>
// STDOUT:     memref.copy %a, %b : memref<4xf32> to memref<4xf32>
// STDOUT:     memref.dealloc %a : memref<4xf32>
// STDOUT:     memref.copy %view, %m : memref<?xf32> to memref<4xf32>
// STDOUT:     memref.dealloc %b : memref<4xf32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @carried(%m: memref<4xf32>, %n: index) -> memref<4xf32> {
// STDOUT:     %first = memref.alloc() : memref<4xf32>
// STDOUT:     memref.copy %m, %first : memref<4xf32> to memref<4xf32>
// STDOUT:     %last = affine.for %i = 0 to %n iter_args(%old = %first) -> (memref<4xf32>) {
// STDOUT:       %new = memref.alloc() : memref<4xf32>
// STDOUT:       memref.copy %old, %new : memref<4xf32> to memref<4xf32>
// STDOUT:       memref.dealloc %old : memref<4xf32>
// STDOUT:       affine.yield %new : memref<4xf32>
// STDOUT:     }
// STDOUT:     return %last : memref<4xf32>
// STDOUT:   }
// STDOUT:   func.func @replaced_or_kept(%c: i1) -> memref<f32> {
// STDOUT:     %a = memref.alloc() : memref<f32>
// STDOUT:     %r = scf.if %c -> (memref<f32>) {
// STDOUT:       scf.yield %a : memref<f32>
// STDOUT:     } else {
// STDOUT:       memref.dealloc %a : memref<f32>
// STDOUT:       %b = memref.alloc() : memref<f32>
// STDOUT:       scf.yield %b : memref<f32>
// STDOUT:     }
// STDOUT:     return %r : memref<f32>
// STDOUT:   }
// STDOUT:   func.func @swapped_with_argument(%m: memref<f32>, %x: f32, %n: index) {
// STDOUT:     %spare = memref.alloc() : memref<f32>
// STDOUT:     %r:2 = affine.for %i = 0 to %n iter_args(%a = %m, %b = %spare) -> (memref<f32>, memref<f32>) {
// STDOUT:       affine.yield %b, %a : memref<f32>, memref<f32>
// STDOUT:     }
// STDOUT:     memref.store %x, %r#0[] : memref<f32>
// STDOUT:     memref.dealloc %spare : memref<f32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @branches(%c: i1, %x: f32) {
// STDOUT:     %a = memref.alloc() : memref<f32>
// STDOUT:     cf.cond_br %c, ^use, ^bb1
// STDOUT:   ^bb1:  // pred: ^bb0
// STDOUT:     memref.dealloc %a : memref<f32>
// STDOUT:     cf.br ^exit
// STDOUT:   ^use:  // pred: ^bb0
// STDOUT:     memref.store %x, %a[] : memref<f32>
// STDOUT:     memref.dealloc %a : memref<f32>
// STDOUT:     cf.br ^exit
// STDOUT:   ^exit:  // 2 preds: ^bb1, ^use
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @freed_on_one_path(%c: i1) {
// STDOUT:     %a = memref.alloc() : memref<f32>
// STDOUT:     scf.if %c {
// STDOUT:       memref.dealloc %a : memref<f32>
// STDOUT:     } else {
// STDOUT:       memref.dealloc %a : memref<f32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @transfer(%m: memref<4xf32>, %tag: memref<1xi32>) {
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %a = memref.alloc() : memref<4xf32, 1>
// STDOUT:     affine.dma_start %m[0], %a[0], %tag[0], %c4 : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
// STDOUT:     affine.dma_wait %tag[0], %c4 : memref<1xi32>
// STDOUT:     memref.dealloc %a : memref<4xf32, 1>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `--buffer-deallocation-pipeline`: 7 of 7 functions the same, on 140 inputs (tested, not proved)
// STDERR: check: 7 functions checked, 0 unchecked
