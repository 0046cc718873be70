// ARGS: opt '--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' --check
// On the layout that %t has, MLIR would take the subview to drop another dimension.
func.func @f(%t: tensor<4x1x1xf32>, %i: index) -> f32 {
  %s = tensor.extract_slice %t[0, 0, 0] [1, 1, 1] [1, 2, 1] : tensor<4x1x1xf32> to tensor<1x1xf32>
  %x = tensor.extract %s[%i, %i] : tensor<1x1xf32>
  return %x : f32
}
