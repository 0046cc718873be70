// ARGS: opt '--one-shot-bufferize=allow-unknown-ops unknown-type-conversion=identity-layout-map'
func.func @partial(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %u = tensor.insert %x into %t[%i] : tensor<4xf32>
  %v = "other.op"(%u) ({
  ^bb0(%inner: tensor<4xf32>):
    %y = tensor.extract %inner[%i] : tensor<4xf32>
    "other.end"(%inner, %y) : (tensor<4xf32>, f32) -> ()
  }) : (tensor<4xf32>) -> tensor<4xf32>
  %w = tensor.insert %x into %v[%i] : tensor<4xf32>
  return %w : tensor<4xf32>
}
