// ARGS: opt --convert-linalg-to-affine-loops --remarks=all
// The index is a symbol inside its op, but would not be one as the index of a loop.
func.func @f(%in: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%out : memref<4xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %x = affine.load %in[3 - symbol(%i)] : memref<4xf32>
    linalg.yield %x : f32
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%in: memref<4xf32>, %out: memref<4xf32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%out : memref<4xf32>) {
// STDOUT:     ^bb0(%old: f32):
// STDOUT:       %i = linalg.index 0 : index
// STDOUT:       %x = affine.load %in[-symbol(%i) + 3] : memref<4xf32>
// STDOUT:       linalg.yield %x : f32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: linalg_index_as_symbol.mlir:8:10: remark: cannot convert to loops (unsupported): %i would not be an affine symbol inside loops; run --lower-affine first
// STDERR:     %x = affine.load %in[3 - symbol(%i)] : memref<4xf32>
// STDERR:          ^
