// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries
func.func @f(%t: tensor<f32>, %x: f32) -> tensor<f32> {
  %u = tensor.insert %x into %t[] : tensor<f32>
  return %u : tensor<f32>
}
func.func @g(%t: tensor<f32>, %x: f32) -> tensor<f32> {
  %p = "func.constant"() <{value = @f}> : () -> ((tensor<f32>, f32) -> tensor<f32>)
  %u = call @f(%t, %x) : (tensor<f32>, f32) -> tensor<f32>
  return %u : tensor<f32>
}
