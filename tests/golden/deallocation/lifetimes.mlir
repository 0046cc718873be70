// ARGS: show lifetimes --buffer-deallocation-pipeline
func.func @f(%m: memref<4xf32>, %n: index, %table: memref<memref<f32>>) -> memref<?xf32> {
  %a = memref.alloc() : memref<4xf32>
  memref.copy %m, %a : memref<4xf32> to memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  affine.for %i = 0 to %n {
    %scratch = memref.alloca() : memref<4xf32>
    memref.copy %a, %scratch : memref<4xf32> to memref<4xf32>
    memref.copy %scratch, %b : memref<4xf32> to memref<4xf32>
  }
  memref.copy %b, %m : memref<4xf32> to memref<4xf32>
  %kept = memref.alloc() : memref<f32>
  memref.store %kept, %table[] : memref<memref<f32>>
  %r = memref.alloc(%n) : memref<?xf32>
  return %r : memref<?xf32>
}
// STDOUT: @f
// STDOUT:   buffer    size      allocated  last use  freed
// STDOUT:   %a        16 bytes  line 3     line 8    after line 6
// STDOUT:   %b        16 bytes  line 5     line 11   after line 11
// STDOUT:   %scratch  16 bytes  line 7     line 9    with its stack frame
// STDOUT:   %kept     4 bytes   line 12    line 13   not here: it is stored in memory
// STDOUT:   %r        dynamic   line 14    line 15   by the caller
// STDOUT:   peak: 32 bytes on the heap, at line 5, not counting 1 buffer of dynamic size
// STDOUT:   peak: 16 bytes on the stack, at line 7; each iteration of a loop adds to it (1 buffer)
// STDERR: lifetimes.mlir:12:11: remark: cannot free %kept (unknown): it is stored in memory
// STDERR:   %kept = memref.alloc() : memref<f32>
// STDERR:           ^
// STDERR: lifetimes.mlir:13:3: note: it escapes here
// STDERR:   memref.store %kept, %table[] : memref<memref<f32>>
// STDERR:   ^
