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
