// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries --split-input-file
func.func @unknown(%t: tensor<4xf32>) {
  "other.op"(%t) : (tensor<4xf32>) -> ()
  return
}
// -----
func.func @shared(%m: memref<4xf32>) -> tensor<4xf32> {
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  return %t : tensor<4xf32>
}
// -----
func.func @promise(%new: tensor<4xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  %u = bufferization.materialize_in_destination %new in %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %t : tensor<4xf32>
}
// -----
func.func @spaces(%c: i1, %t: tensor<4xf32>) -> tensor<4xf32> {
  %fast = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xf32>
  %r = arith.select %c, %t, %fast : tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
func.func private @layout(tensor<4xf32> {bufferization.buffer_layout = strided<[1, 1]>})
// -----
func.func @unreachable(%x: f32) {
  return
^never:
  %t = tensor.insert %x into %t[] : tensor<f32>
  return
}
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDERR: fail_cannot_bufferize.mlir:3:3: error: cannot bufferize `other.op`: how it would use buffers is not known
// STDERR:   "other.op"(%t) : (tensor<4xf32>) -> ()
// STDERR:   ^
// STDERR: help: the option `allow-unknown-ops` lets such ops keep their tensors
// STDERR: fail_cannot_bufferize.mlir:8:8: error: cannot bufferize `bufferization.to_tensor` without `restrict`: other tensors may share its buffer
// STDERR:   %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
// STDERR:        ^
// STDERR: help: add `restrict` if this is the only tensor that is made from the buffer
// STDERR: fail_cannot_bufferize.mlir:13:8: error: cannot bufferize `bufferization.materialize_in_destination`: it promises to write to the buffer of %t
// STDERR:   %u = bufferization.materialize_in_destination %new in %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// STDERR:        ^
// STDERR: fail_cannot_bufferize.mlir:12:41: note: %t is defined here
// STDERR: func.func @promise(%new: tensor<4xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
// STDERR:                                         ^
// STDERR: fail_cannot_bufferize.mlir:13:8: note: its buffer would be overwritten here
// STDERR:   %u = bufferization.materialize_in_destination %new in %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// STDERR:        ^
// STDERR: fail_cannot_bufferize.mlir:14:3: note: and %t is read again here
// STDERR:   return %t : tensor<4xf32>
// STDERR:   ^
// STDERR: fail_cannot_bufferize.mlir:19:8: error: cannot bufferize: `memref<4xf32, strided<[?], offset: ?>>` and `memref<4xf32, 1>` meet here, and their memory spaces differ
// STDERR:   %r = arith.select %c, %t, %fast : tensor<4xf32>
// STDERR:        ^
// STDERR: fail_cannot_bufferize.mlir:23:1: error: the `bufferization.buffer_layout` of argument 0 is no layout for a `tensor<4xf32>`
// STDERR: func.func private @layout(tensor<4xf32> {bufferization.buffer_layout = strided<[1, 1]>})
// STDERR: ^
// STDERR: fail_cannot_bufferize.mlir:28:8: error: cannot bufferize `tensor.insert`: it uses %t before that is defined
// STDERR:   %t = tensor.insert %x into %t[] : tensor<f32>
// STDERR:        ^
// STATUS: 1
