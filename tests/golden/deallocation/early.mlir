// ARGS: opt --optimize-allocation-liveness --check
func.func @f(%m: memref<4xf32>, %c: i1) {
  %a = memref.alloc() : memref<4xf32>
  %view = memref.cast %a : memref<4xf32> to memref<?xf32>
  memref.copy %m, %a : memref<4xf32> to memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  memref.copy %view, %b : memref<?xf32> to memref<4xf32>
  %kept = memref.alloc() : memref<4xf32>
  "other.keep"(%kept) : (memref<4xf32>) -> ()
  memref.copy %b, %m : memref<4xf32> to memref<4xf32>
  %d = memref.alloc() : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  scf.if %c {
    memref.dealloc %b : memref<4xf32>
  }
  memref.dealloc %kept : memref<4xf32>
  memref.dealloc %d : memref<4xf32>
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%m: memref<4xf32>, %c: i1) {
// STDOUT:     %a = memref.alloc() : memref<4xf32>
// STDOUT:     %view = memref.cast %a : memref<4xf32> to memref<?xf32>
// STDOUT:     memref.copy %m, %a : memref<4xf32> to memref<4xf32>
// STDOUT:     %b = memref.alloc() : memref<4xf32>
// STDOUT:     memref.copy %view, %b : memref<?xf32> to memref<4xf32>
// STDOUT:     memref.dealloc %a : memref<4xf32>
// STDOUT:     %kept = memref.alloc() : memref<4xf32>
// STDOUT:     "other.keep"(%kept) : (memref<4xf32>) -> ()
// STDOUT:     memref.copy %b, %m : memref<4xf32> to memref<4xf32>
// STDOUT:     scf.if %c {
// STDOUT:       memref.dealloc %b : memref<4xf32>
// STDOUT:     }
// STDOUT:     %d = memref.alloc() : memref<4xf32>
// STDOUT:     memref.dealloc %d : memref<4xf32>
// STDOUT:     memref.dealloc %kept : memref<4xf32>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: early.mlir:16:3: remark: cannot free %kept earlier (unknown): %kept is used by `other.keep`, which may keep it
// STDERR:   memref.dealloc %kept : memref<4xf32>
// STDERR:   ^
// STDERR: early.mlir:9:3: note: it escapes here
// STDERR:   "other.keep"(%kept) : (memref<4xf32>) -> ()
// STDERR:   ^
// STDERR: check `--optimize-allocation-liveness`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
