// ARGS: opt --canonicalize
func.func @constant_sizes(%x: f32, %n: index) -> (f32, index) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc(%c4, %n) : memref<?x?xf32>
  %unused = memref.alloc(%n) : memref<?xf32>
  %row = memref.subview %a[%c1, 0] [1, %c4] [1, %c1] : memref<?x?xf32> to memref<?xf32, strided<[?], offset: ?>>
  memref.store %x, %row[%c1] : memref<?xf32, strided<[?], offset: ?>>
  %v = memref.load %a[%c1, %c1] : memref<?x?xf32>
  %columns = memref.dim %a, %c1 : memref<?x?xf32>
  memref.dealloc %unused : memref<?xf32>
  memref.dealloc %a : memref<?x?xf32>
  return %v, %columns : f32, index
}

// With its numbers written in, this slice would be invalid.
func.func @out_of_bounds(%t: tensor<4xf32>) -> tensor<?xf32> {
  %c9 = arith.constant 9 : index
  %part = tensor.extract_slice %t[0] [%c9] [1] : tensor<4xf32> to tensor<?xf32>
  return %part : tensor<?xf32>
}
// STDOUT: module {
// STDOUT:   func.func @constant_sizes(%x: f32, %n: index) -> (f32, index) {
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %a = memref.alloc(%n) : memref<4x?xf32>
// STDOUT:     %row = memref.subview %a[1, 0] [1, 4] [1, 1] : memref<4x?xf32> to memref<4xf32, strided<[1], offset: ?>>
// STDOUT:     memref.store %x, %row[%c1] : memref<4xf32, strided<[1], offset: ?>>
// STDOUT:     %v = memref.load %a[%c1, %c1] : memref<4x?xf32>
// STDOUT:     memref.dealloc %a : memref<4x?xf32>
// STDOUT:     return %v, %n : f32, index
// STDOUT:   }
// STDOUT:   func.func @out_of_bounds(%t: tensor<4xf32>) -> tensor<?xf32> {
// STDOUT:     %c9 = arith.constant 9 : index
// STDOUT:     %part = tensor.extract_slice %t[0] [%c9] [1] : tensor<4xf32> to tensor<?xf32>
// STDOUT:     return %part : tensor<?xf32>
// STDOUT:   }
// STDOUT: }
