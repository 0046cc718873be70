// ARGS: opt --split-input-file
func.func @f(%t: tensor<4xf32> {bufferization.writeable = false}, %v: f32, %i: index) -> tensor<4xf32> {
  %r = tensor.insert %v into %t[%i] : tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
func.func @f(%a: tensor<4xf32> {bufferization.access = "x"}) {
  return
}
// -----
func.func @f(%a: tensor<4xf32> {bufferization.buffer_layout = 1}) {
  return
}
// -----
func.func private @f(tensor<4xf32> {bufferization.writable = false})
// -----
func.func @f(%t: memref<4x1x1xf32>) {
  %s = memref.subview %t[0, 0, 0] [1, 1, 1] [1, 2, 1] : memref<4x1x1xf32> to memref<1x1xf32, strided<[1, 2]>>
  return
}
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDERR: fail_invalid.mlir:2:1: error: `func.func` has the unknown argument attribute `bufferization.writeable`; did you mean `bufferization.writable`?
// STDERR: func.func @f(%t: tensor<4xf32> {bufferization.writeable = false}, %v: f32, %i: index) -> tensor<4xf32> {
// STDERR: ^
// STDERR: fail_invalid.mlir:7:1: error: `func.func` needs "none", "read", "write" or "read-write" for `bufferization.access`, not "x"
// STDERR: func.func @f(%a: tensor<4xf32> {bufferization.access = "x"}) {
// STDERR: ^
// STDERR: fail_invalid.mlir:11:1: error: `func.func` needs an affine map or `strided<...>` for `bufferization.buffer_layout`, not 1 : i64
// STDERR: func.func @f(%a: tensor<4xf32> {bufferization.buffer_layout = 1}) {
// STDERR: ^
// STDERR: fail_invalid.mlir:15:1: error: `func.func` has no body, so `bufferization.writable` means nothing; use `bufferization.access`
// STDERR: func.func private @f(tensor<4xf32> {bufferization.writable = false})
// STDERR: ^
// STDERR: fail_invalid.mlir:18:8: error: `memref.subview` selects `memref<1x1x1xf32, strided<[1, 2, 1]>>`, but `memref<1x1xf32, strided<[1, 2]>>` keeps the wrong dimensions: of those with size 1 and equal strides, the first are dropped
// STDERR:   %s = memref.subview %t[0, 0, 0] [1, 1, 1] [1, 2, 1] : memref<4x1x1xf32> to memref<1x1xf32, strided<[1, 2]>>
// STDERR:        ^
// STATUS: 1
