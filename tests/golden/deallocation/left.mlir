// ARGS: opt --buffer-deallocation-pipeline
func.func @stored(%table: memref<memref<f32>>) {
  %a = memref.alloc() : memref<f32>
  memref.store %a, %table[] : memref<memref<f32>>
  return
}
func.func @unknown() {
  %a = memref.alloc() : memref<f32>
  "other.keep"(%a) : (memref<f32>) -> ()
  "other.later"() ({
    %b = memref.alloc() : memref<f32>
    "other.end"() : () -> ()
  }) : () -> ()
  return
}
func.func @manual() {
  %a = memref.alloc() {bufferization.manual_deallocation} : memref<f32>
  return
}
func.func @freed_in_loop(%n: index) {
  %a = memref.alloc() : memref<f32>
  affine.for %i = 0 to %n {
    memref.dealloc %a : memref<f32>
  }
  return
}
func.func @returns_argument(%m: memref<f32>) -> memref<f32> {
  return %m : memref<f32>
}
// STDOUT: module {
// STDOUT:   func.func @stored(%table: memref<memref<f32>>) {
// STDOUT:     %a = memref.alloc() : memref<f32>
// STDOUT:     memref.store %a, %table[] : memref<memref<f32>>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @unknown() {
// STDOUT:     %a = memref.alloc() : memref<f32>
// STDOUT:     "other.keep"(%a) : (memref<f32>) -> ()
// STDOUT:     "other.later"() ({
// STDOUT:       %b = memref.alloc() : memref<f32>
// STDOUT:       "other.end"() : () -> ()
// STDOUT:     }) : () -> ()
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @manual() {
// STDOUT:     %a = memref.alloc() {bufferization.manual_deallocation} : memref<f32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @freed_in_loop(%n: index) {
// STDOUT:     %a = memref.alloc() : memref<f32>
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       memref.dealloc %a : memref<f32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @returns_argument(%m: memref<f32>) -> memref<f32> {
// STDOUT:     return %m : memref<f32>
// STDOUT:   }
// STDOUT: }
// STDERR: left.mlir:11:10: remark: cannot free %b (unknown): it is allocated in an unknown op, or outside any function
// STDERR:     %b = memref.alloc() : memref<f32>
// STDERR:          ^
// STDERR: left.mlir:3:8: remark: cannot free %a (unknown): it is stored in memory
// STDERR:   %a = memref.alloc() : memref<f32>
// STDERR:        ^
// STDERR: left.mlir:4:3: note: it escapes here
// STDERR:   memref.store %a, %table[] : memref<memref<f32>>
// STDERR:   ^
// STDERR: left.mlir:8:8: remark: cannot free %a (unknown): it is used by `other.keep`, which may keep it
// STDERR:   %a = memref.alloc() : memref<f32>
// STDERR:        ^
// STDERR: left.mlir:9:3: note: it escapes here
// STDERR:   "other.keep"(%a) : (memref<f32>) -> ()
// STDERR:   ^
// STDERR: left.mlir:21:8: remark: cannot free %a (unknown): the program may free it while it still seems to be needed
// STDERR:   %a = memref.alloc() : memref<f32>
// STDERR:        ^
// STDERR: left.mlir:23:5: note: it is left to this
// STDERR:     memref.dealloc %a : memref<f32>
// STDERR:     ^
// STDERR: left.mlir:27:1: remark: cannot give result 0 to the caller (unsupported): it may be the argument %m
// STDERR: func.func @returns_argument(%m: memref<f32>) -> memref<f32> {
// STDERR: ^
// STDERR: help: callers in the module allow for that; one outside it must not free the result then
