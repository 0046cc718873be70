// ARGS: opt -e "tile %r 2 forall"
func.func @shifted(%a: tensor<6xf32>, %out: tensor<7xf32>) -> tensor<7xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i + 1)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%out : tensor<7xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<7xf32>
  return %r : tensor<7xf32>
}
// STDERR: fail_tile_overlap.mlir:3:8: error: cannot tile (unknown): the slices that tiles along dimension 0 write may overlap
// STDERR:   %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i + 1)>], iterator_types = ["parallel"]}
// STDERR:        ^
// STATUS: 1
