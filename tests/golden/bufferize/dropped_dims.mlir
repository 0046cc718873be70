// ARGS: opt '--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' --check
// On the layout that %t has, MLIR would take the subview to drop another dimension.
func.func @f(%t: tensor<4x1x1xf32>, %i: index) -> f32 {
  %s = tensor.extract_slice %t[0, 0, 0] [1, 1, 1] [1, 2, 1] : tensor<4x1x1xf32> to tensor<1x1xf32>
  %x = tensor.extract %s[%i, %i] : tensor<1x1xf32>
  return %x : f32
}
// STDOUT: module {
// STDOUT:   func.func @f(%t: memref<4x1x1xf32>, %i: index) -> f32 {
// STDOUT:     %cast = memref.cast %t : memref<4x1x1xf32> to memref<4x1x1xf32, strided<[?, ?, ?], offset: ?>>
// STDOUT:     %s = memref.subview %cast[0, 0, 0] [1, 1, 1] [1, 2, 1] : memref<4x1x1xf32, strided<[?, ?, ?], offset: ?>> to memref<1x1xf32, strided<[?, ?], offset: ?>>
// STDOUT:     %x = memref.load %s[%i, %i] : memref<1x1xf32, strided<[?, ?], offset: ?>>
// STDOUT:     return %x : f32
// STDOUT:   }
// STDOUT: }
// STDERR: check `--one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
