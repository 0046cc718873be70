// ARGS: opt --promote-buffers-to-stack --remarks=all
func.func private @keep(memref<2xf32>)
func.func @f(%n: index, %flag: i1) -> memref<2xf32> {
  %viewed = memref.alloc() : memref<2xf32>
  %view = memref.cast %viewed : memref<2xf32> to memref<?xf32>
  scf.if %flag {
    memref.dealloc %view : memref<?xf32>
  }
  %large = memref.alloc() : memref<257xf32>
  %unbounded = memref.alloc(%n) : memref<?xf32>
  %passed = memref.alloc() : memref<2xf32>
  func.call @keep(%passed) : (memref<2xf32>) -> ()
  %returned = memref.alloc() : memref<2xf32>
  %out = memref.alloca_scope -> memref<2xf32> {
    %yielded = memref.alloc() : memref<2xf32>
    memref.alloca_scope.return %yielded : memref<2xf32>
  }
  affine.for %i = 0 to 4 {
    %varying = memref.alloc(%i) : memref<?xf32>
  }
  return %returned : memref<2xf32>
}
func.func @size_as_symbol(%n: index, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %few = arith.minsi %n, %c8 : index
  scf.if %flag {
    %m = memref.alloc(%few) : memref<?xf32>
    %size = memref.dim %m, %c0 : memref<?xf32>
    affine.for %k = 0 to %size {
    }
  }
  return
}
func.func @recursive() {
  %frame = memref.alloc() : memref<2xf32>
  memref.dealloc %frame : memref<2xf32>
  func.call @recursive() : () -> ()
  return
}
// STDOUT: module {
// STDOUT:   func.func private @keep(memref<2xf32>)
// STDOUT:   func.func @f(%n: index, %flag: i1) -> memref<2xf32> {
// STDOUT:     %viewed = memref.alloca() : memref<2xf32>
// STDOUT:     %view = memref.cast %viewed : memref<2xf32> to memref<?xf32>
// STDOUT:     scf.if %flag {
// STDOUT:     }
// STDOUT:     %large = memref.alloc() : memref<257xf32>
// STDOUT:     %unbounded = memref.alloc(%n) : memref<?xf32>
// STDOUT:     %passed = memref.alloc() : memref<2xf32>
// STDOUT:     call @keep(%passed) : (memref<2xf32>) -> ()
// STDOUT:     %returned = memref.alloc() : memref<2xf32>
// STDOUT:     %out = memref.alloca_scope  -> (memref<2xf32>) {
// STDOUT:       %yielded = memref.alloc() : memref<2xf32>
// STDOUT:       memref.alloca_scope.return %yielded : memref<2xf32>
// STDOUT:     }
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       %varying = memref.alloc(%i) : memref<?xf32>
// STDOUT:     }
// STDOUT:     return %returned : memref<2xf32>
// STDOUT:   }
// STDOUT:   func.func @size_as_symbol(%n: index, %flag: i1) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     %few = arith.minsi %n, %c8 : index
// STDOUT:     scf.if %flag {
// STDOUT:       %m = memref.alloca(%few) : memref<?xf32>
// STDOUT:       affine.for %k = 0 to %few {
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @recursive() {
// STDOUT:     %frame = memref.alloc() : memref<2xf32>
// STDOUT:     memref.dealloc %frame : memref<2xf32>
// STDOUT:     call @recursive() : () -> ()
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: to_stack.mlir:4:13: remark: moved to the stack
// STDERR:   %viewed = memref.alloc() : memref<2xf32>
// STDERR:             ^
// STDERR: to_stack.mlir:9:12: remark: cannot move to the stack (unprofitable): %large may take 1028 bytes; the limit is 1024
// STDERR:   %large = memref.alloc() : memref<257xf32>
// STDERR:            ^
// STDERR: to_stack.mlir:10:16: remark: cannot move to the stack (unknown): the size of %unbounded has no known bound
// STDERR:   %unbounded = memref.alloc(%n) : memref<?xf32>
// STDERR:                ^
// STDERR: to_stack.mlir:11:13: remark: cannot move to the stack (unknown): %passed is passed to @keep, which may keep or free it
// STDERR:   %passed = memref.alloc() : memref<2xf32>
// STDERR:             ^
// STDERR: to_stack.mlir:12:3: note: it gets out of sight here
// STDERR:   func.call @keep(%passed) : (memref<2xf32>) -> ()
// STDERR:   ^
// STDERR: to_stack.mlir:13:15: remark: cannot move to the stack (illegal): %returned is returned
// STDERR:   %returned = memref.alloc() : memref<2xf32>
// STDERR:               ^
// STDERR: to_stack.mlir:21:3: note: it gets out of sight here
// STDERR:   return %returned : memref<2xf32>
// STDERR:   ^
// STDERR: to_stack.mlir:15:16: remark: cannot move to the stack (illegal): %yielded outlives the `memref.alloca_scope` around it
// STDERR:     %yielded = memref.alloc() : memref<2xf32>
// STDERR:                ^
// STDERR: to_stack.mlir:14:10: note: it lives on as %out
// STDERR:   %out = memref.alloca_scope -> memref<2xf32> {
// STDERR:          ^
// STDERR: to_stack.mlir:19:16: remark: cannot move to the stack (unsupported): %varying would pile up on the stack in a loop that it cannot leave: %varying needs %i, which is not known further out
// STDERR:     %varying = memref.alloc(%i) : memref<?xf32>
// STDERR:                ^
// STDERR: to_stack.mlir:18:14: note: it is defined here
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:              ^
// STDERR: to_stack.mlir:28:10: remark: moved to the stack
// STDERR:     %m = memref.alloc(%few) : memref<?xf32>
// STDERR:          ^
// STDERR: to_stack.mlir:36:12: remark: cannot move to the stack (unknown): %frame would pile up on the stack, since its function is recursive
// STDERR:   %frame = memref.alloc() : memref<2xf32>
// STDERR:            ^
