// ARGS: opt --linalg-fuse-elementwise-ops
// An op with no outputs writes %b from its body. It is no producer.
#id = affine_map<(d0)->(d0)>
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  linalg.generic {indexing_maps=[#id], iterator_types=["parallel"]} ins(%a: memref<4xf32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index
    memref.store %x, %b[%i] : memref<4xf32>
    linalg.yield
  }
  linalg.copy ins(%b: memref<4xf32>) outs(%c: memref<4xf32>)
  return
}
// STDOUT: #id = affine_map<(d0) -> (d0)>
// STDOUT: module {
// STDOUT:   func.func @f(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
// STDOUT:     linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) {
// STDOUT:     ^bb0(%x: f32):
// STDOUT:       %i = linalg.index 0 : index
// STDOUT:       memref.store %x, %b[%i] : memref<4xf32>
// STDOUT:       linalg.yield
// STDOUT:     }
// STDOUT:     linalg.copy ins(%b : memref<4xf32>) outs(%c : memref<4xf32>)
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
