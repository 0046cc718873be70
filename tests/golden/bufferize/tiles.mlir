// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries
func.func @tiles(%t: tensor<4x16xf32>, %x: f32) -> tensor<4x16xf32> {
  %r = affine.for %i = 0 to 4 iter_args(%a = %t) -> tensor<4x16xf32> {
    %old = tensor.extract_slice %a[%i, 0] [1, 16] [1, 1] : tensor<4x16xf32> to tensor<16xf32>
    %new = linalg.fill ins(%x : f32) outs(%old : tensor<16xf32>) -> tensor<16xf32>
    %next = tensor.insert_slice %new into %a[%i, 0] [1, 16] [1, 1] : tensor<16xf32> into tensor<4x16xf32>
    affine.yield %next : tensor<4x16xf32>
  }
  return %r : tensor<4x16xf32>
}
// STDOUT: module {
// STDOUT:   func.func @tiles(%t: memref<4x16xf32, strided<[?, ?], offset: ?>> {llvm.noalias}, %x: f32) -> memref<4x16xf32, strided<[?, ?], offset: ?>> {
// STDOUT:     %r = affine.for %i = 0 to 4 iter_args(%a = %t) -> (memref<4x16xf32, strided<[?, ?], offset: ?>>) {
// STDOUT:       %old = memref.subview %a[%i, 0] [1, 16] [1, 1] : memref<4x16xf32, strided<[?, ?], offset: ?>> to memref<16xf32, strided<[?], offset: ?>>
// STDOUT:       linalg.fill ins(%x : f32) outs(%old : memref<16xf32, strided<[?], offset: ?>>)
// STDOUT:       affine.yield %a : memref<4x16xf32, strided<[?, ?], offset: ?>>
// STDOUT:     }
// STDOUT:     return %r : memref<4x16xf32, strided<[?, ?], offset: ?>>
// STDOUT:   }
// STDOUT: }
