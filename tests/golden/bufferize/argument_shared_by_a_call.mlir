// ARGS: opt '--one-shot-bufferize=bufferize-function-boundaries' --check
// @g passes two parts of one buffer, so @f cannot say that its arguments are distinct. It copies.

func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>, %x: f32) -> (tensor<4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %r = tensor.insert %x into %a[%c0] : tensor<4xf32>
  %y = tensor.extract %b[%c0] : tensor<4xf32>
  return %r, %y : tensor<4xf32>, f32
}
func.func @g(%t: tensor<8xf32>, %x: f32) -> (tensor<4xf32>, f32) {
  %a = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %t[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %r, %y = call @f(%a, %b, %x) : (tensor<4xf32>, tensor<4xf32>, f32) -> (tensor<4xf32>, f32)
  return %r, %y : tensor<4xf32>, f32
}
// STDOUT: module {
// STDOUT:   func.func @f(%a: memref<4xf32, strided<[?], offset: ?>>, %b: memref<4xf32, strided<[?], offset: ?>>, %x: f32) -> (memref<4xf32>, f32) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %r = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
// STDOUT:     memref.copy %a, %r : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32>
// STDOUT:     memref.store %x, %r[%c0] : memref<4xf32>
// STDOUT:     %y = memref.load %b[%c0] : memref<4xf32, strided<[?], offset: ?>>
// STDOUT:     return %r, %y : memref<4xf32>, f32
// STDOUT:   }
// STDOUT:   func.func @g(%t: memref<8xf32, strided<[?], offset: ?>>, %x: f32) -> (memref<4xf32>, f32) {
// STDOUT:     %a = memref.subview %t[0] [4] [1] : memref<8xf32, strided<[?], offset: ?>> to memref<4xf32, strided<[?], offset: ?>>
// STDOUT:     %b = memref.subview %t[4] [4] [1] : memref<8xf32, strided<[?], offset: ?>> to memref<4xf32, strided<[?], offset: ?>>
// STDOUT:     %r, %y = call @f(%a, %b, %x) : (memref<4xf32, strided<[?], offset: ?>>, memref<4xf32, strided<[?], offset: ?>>, f32) -> (memref<4xf32>, f32)
// STDOUT:     return %r, %y : memref<4xf32>, f32
// STDOUT:   }
// STDOUT: }
// STDERR: check `--one-shot-bufferize=bufferize-function-boundaries`: 2 of 2 functions the same, on 40 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
