// ARGS: opt '--one-shot-bufferize=bufferize-function-boundaries test-analysis-only print-conflicts'
// ARGS: opt '--one-shot-bufferize=bufferize-function-boundaries test-analysis-only dump-alias-sets analysis-heuristic=top-down'
func.func @f(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<2xf32>, tensor<4xf32>, tensor<f32>) {
  %part = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %u = tensor.insert %x into %part[%i] : tensor<2xf32>
  %one = arith.constant dense<1.0> : tensor<f32>
  %v = tensor.insert %x into %one[] : tensor<f32>
  return %u, %t, %v : tensor<2xf32>, tensor<4xf32>, tensor<f32>
}
