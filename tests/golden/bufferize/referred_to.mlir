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
// STDOUT: module {
// STDOUT:   func.func @f(%t: tensor<f32>, %x: f32) -> tensor<f32> {
// STDOUT:     %t_buffer = bufferization.to_buffer %t read_only : tensor<f32> to memref<f32, strided<[], offset: ?>>
// STDOUT:     %u = memref.alloc() {alignment = 64 : i64} : memref<f32>
// STDOUT:     memref.copy %t_buffer, %u : memref<f32, strided<[], offset: ?>> to memref<f32>
// STDOUT:     memref.store %x, %u[] : memref<f32>
// STDOUT:     %0 = bufferization.to_tensor %u : memref<f32> to tensor<f32>
// STDOUT:     return %0 : tensor<f32>
// STDOUT:   }
// STDOUT:   func.func @g(%t: memref<f32, strided<[], offset: ?>> {llvm.noalias}, %x: f32) -> memref<f32, strided<[], offset: ?>> {
// STDOUT:     %p = "func.constant"() <{value = @f}> : () -> ((tensor<f32>, f32) -> tensor<f32>)
// STDOUT:     %0 = bufferization.to_tensor %t : memref<f32, strided<[], offset: ?>> to tensor<f32>
// STDOUT:     %u = call @f(%0, %x) : (tensor<f32>, f32) -> tensor<f32>
// STDOUT:     %u_buffer = bufferization.to_buffer %u read_only : tensor<f32> to memref<f32, strided<[], offset: ?>>
// STDOUT:     return %u_buffer : memref<f32, strided<[], offset: ?>>
// STDOUT:   }
// STDOUT: }
// STDERR: referred_to.mlir:2:1: remark: cannot bufferize the signature (unsupported): something other than a call refers to this function
// STDERR: func.func @f(%t: tensor<f32>, %x: f32) -> tensor<f32> {
// STDERR: ^
