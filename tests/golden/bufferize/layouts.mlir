// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries
// ARGS: opt '--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map'
func.func @either(%c: i1, %t: tensor<8xf32> {bufferization.buffer_layout = affine_map<(i) -> (i)>}) -> tensor<4xf32> {
  %r = affine.if affine_set<() : (0 == 0)>() -> tensor<4xf32> {
    %high = tensor.extract_slice %t[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
    affine.yield %high : tensor<4xf32>
  } else {
    %e = tensor.empty() : tensor<4xf32>
    affine.yield %e : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
func.func @space(%x: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %e = bufferization.alloc_tensor() {memory_space = 3 : i64} : tensor<4xf32>
  %a = linalg.fill ins(%x : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %b = tensor.insert %x into %a[%i] : tensor<4xf32>
  return %a, %b : tensor<4xf32>, tensor<4xf32>
}
// STDOUT: module {
// STDOUT:   func.func @either(%c: i1, %t: memref<8xf32>) -> memref<4xf32, strided<[1], offset: ?>> {
// STDOUT:     %r = affine.if affine_set<() : (0 == 0)>() -> memref<4xf32, strided<[1], offset: ?>> {
// STDOUT:       %high = memref.subview %t[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
// STDOUT:       %cast = memref.cast %high : memref<4xf32, strided<[1], offset: 4>> to memref<4xf32, strided<[1], offset: ?>>
// STDOUT:       affine.yield %cast : memref<4xf32, strided<[1], offset: ?>>
// STDOUT:     } else {
// STDOUT:       %e = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
// STDOUT:       %cast_1 = memref.cast %e : memref<4xf32> to memref<4xf32, strided<[1], offset: ?>>
// STDOUT:       affine.yield %cast_1 : memref<4xf32, strided<[1], offset: ?>>
// STDOUT:     }
// STDOUT:     return %r : memref<4xf32, strided<[1], offset: ?>>
// STDOUT:   }
// STDOUT:   func.func @space(%x: f32, %i: index) -> (memref<4xf32, 3>, memref<4xf32, 3>) {
// STDOUT:     %e = memref.alloc() {alignment = 64 : i64} : memref<4xf32, 3>
// STDOUT:     linalg.fill ins(%x : f32) outs(%e : memref<4xf32, 3>)
// STDOUT:     %b = memref.alloc() {alignment = 64 : i64} : memref<4xf32, 3>
// STDOUT:     memref.copy %e, %b : memref<4xf32, 3> to memref<4xf32, 3>
// STDOUT:     memref.store %x, %b[%i] : memref<4xf32, 3>
// STDOUT:     return %e, %b : memref<4xf32, 3>, memref<4xf32, 3>
// STDOUT:   }
// STDOUT: }
// STDOUT: module {
// STDOUT:   func.func @either(%c: i1, %t: memref<8xf32>) -> memref<4xf32> {
// STDOUT:     %r = affine.if affine_set<() : (0 == 0)>() -> memref<4xf32, strided<[1], offset: ?>> {
// STDOUT:       %high = memref.subview %t[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
// STDOUT:       %cast = memref.cast %high : memref<4xf32, strided<[1], offset: 4>> to memref<4xf32, strided<[1], offset: ?>>
// STDOUT:       affine.yield %cast : memref<4xf32, strided<[1], offset: ?>>
// STDOUT:     } else {
// STDOUT:       %e = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
// STDOUT:       %cast_1 = memref.cast %e : memref<4xf32> to memref<4xf32, strided<[1], offset: ?>>
// STDOUT:       affine.yield %cast_1 : memref<4xf32, strided<[1], offset: ?>>
// STDOUT:     }
// STDOUT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
// STDOUT:     memref.copy %r, %alloc : memref<4xf32, strided<[1], offset: ?>> to memref<4xf32>
// STDOUT:     return %alloc : memref<4xf32>
// STDOUT:   }
// STDOUT:   func.func @space(%x: f32, %i: index) -> (memref<4xf32, 3>, memref<4xf32, 3>) {
// STDOUT:     %e = memref.alloc() {alignment = 64 : i64} : memref<4xf32, 3>
// STDOUT:     linalg.fill ins(%x : f32) outs(%e : memref<4xf32, 3>)
// STDOUT:     %b = memref.alloc() {alignment = 64 : i64} : memref<4xf32, 3>
// STDOUT:     memref.copy %e, %b : memref<4xf32, 3> to memref<4xf32, 3>
// STDOUT:     memref.store %x, %b[%i] : memref<4xf32, 3>
// STDOUT:     return %e, %b : memref<4xf32, 3>, memref<4xf32, 3>
// STDOUT:   }
// STDOUT: }
// STDERR: layouts.mlir:8:10: remark: this buffer is never freed; --buffer-deallocation-pipeline adds the deallocs
// STDERR:     %e = tensor.empty() : tensor<4xf32>
// STDERR:          ^
