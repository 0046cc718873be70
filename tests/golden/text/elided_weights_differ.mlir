// ARGS: opt --canonicalize --cse --one-shot-bufferize
func.func @main(%c: i1) -> tensor<2xf32> {
  %v = arith.constant dense_resource<__elided__> : tensor<2xf32>
  %w = arith.constant dense_resource<__elided__> : tensor<2xf32>
  %r = arith.select %c, %v, %w : tensor<2xf32>
  return %r : tensor<2xf32>
}
// STDOUT: module {
// STDOUT:   memref.global "private" constant @__constant_2xf32 : memref<2xf32> = dense_resource<__elided__> {alignment = 64 : i64}
// STDOUT:   memref.global "private" constant @__constant_2xf32_0 : memref<2xf32> = dense_resource<__elided__> {alignment = 64 : i64}
// STDOUT:   func.func @main(%c: i1) -> tensor<2xf32> {
// STDOUT:     %v = memref.get_global @__constant_2xf32 : memref<2xf32>
// STDOUT:     %w = memref.get_global @__constant_2xf32_0 : memref<2xf32>
// STDOUT:     %r = arith.select %c, %v, %w : memref<2xf32>
// STDOUT:     %0 = bufferization.to_tensor %r : memref<2xf32> to tensor<2xf32>
// STDOUT:     return %0 : tensor<2xf32>
// STDOUT:   }
// STDOUT: }
