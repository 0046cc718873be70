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
