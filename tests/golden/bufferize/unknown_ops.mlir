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
// STDOUT: module {
// STDOUT:   func.func @partial(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
// STDOUT:     %t_buffer = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
// STDOUT:     %u = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
// STDOUT:     memref.copy %t_buffer, %u : memref<4xf32> to memref<4xf32>
// STDOUT:     memref.store %x, %u[%i] : memref<4xf32>
// STDOUT:     %0 = bufferization.to_tensor %u : memref<4xf32> to tensor<4xf32>
// STDOUT:     %v = "other.op"(%0) ({
// STDOUT:     ^bb0(%inner: tensor<4xf32>):
// STDOUT:       %inner_buffer = bufferization.to_buffer %inner read_only : tensor<4xf32> to memref<4xf32>
// STDOUT:       %y = memref.load %inner_buffer[%i] : memref<4xf32>
// STDOUT:       "other.end"(%inner, %y) : (tensor<4xf32>, f32) -> ()
// STDOUT:     }) : (tensor<4xf32>) -> tensor<4xf32>
// STDOUT:     %v_buffer = bufferization.to_buffer %v read_only : tensor<4xf32> to memref<4xf32>
// STDOUT:     %w = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
// STDOUT:     memref.copy %v_buffer, %w : memref<4xf32> to memref<4xf32>
// STDOUT:     memref.store %x, %w[%i] : memref<4xf32>
// STDOUT:     %1 = bufferization.to_tensor %w : memref<4xf32> to tensor<4xf32>
// STDOUT:     return %1 : tensor<4xf32>
// STDOUT:   }
// STDOUT: }
