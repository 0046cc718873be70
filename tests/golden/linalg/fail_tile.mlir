// ARGS: opt -e 'tile %sum 0,2'
// ARGS: opt -e 'tile %sum 2 forall'
// ARGS: opt -e 'tile %soft 0,2'
// ARGS: opt -e 'tile %back 2'
// ARGS: opt -e 'tile %twice 2'
// ARGS: opt -e 'tile %sum 1,1,1'
// ARGS: opt -e 'tile 25 2,2'
func.func @f(%a: tensor<4x4xf32>, %v: tensor<4xf32>, %start: tensor<f32>) -> (tensor<f32>, tensor<4xf32>) {
  %twice = arith.addf %a, %a : tensor<4x4xf32>
  %soft = linalg.softmax dimension(1) ins(%twice : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%soft : tensor<4x4xf32>) outs(%start : tensor<f32>) dimensions = [0, 1]
  %back = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %sum, %back : tensor<f32>, tensor<4xf32>
}

// It reads elements that it has already overwritten, so the order of all iterations matters.
// Only the outermost loop may be tiled.
func.func @in_place(
    %m: memref<4x4xf32>
) {
  linalg.transpose ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) permutation = [1, 0]
  return
}
// STDERR: fail_tile.mlir:11:10: error: cannot tile (illegal): splitting dimension 1 inside dimension 0 changes the order in which an element is updated
// STDERR:   %sum = linalg.reduce { arith.addf } ins(%soft : tensor<4x4xf32>) outs(%start : tensor<f32>) dimensions = [0, 1]
// STDERR:          ^
// STDERR: fail_tile.mlir:11:10: note: this rounds at each step, and lacks `fastmath<reassoc>`
// STDERR:   %sum = linalg.reduce { arith.addf } ins(%soft : tensor<4x4xf32>) outs(%start : tensor<f32>) dimensions = [0, 1]
// STDERR:          ^
// STDERR: help: give dimension 0 the size 1, or dimension 1 the size 0
// STATUS: 1
// STDERR: fail_tile.mlir:11:10: error: cannot tile (illegal): dimension 0 is a reduction: its tiles would all write the same elements at once
// STDERR:   %sum = linalg.reduce { arith.addf } ins(%soft : tensor<4x4xf32>) outs(%start : tensor<f32>) dimensions = [0, 1]
// STDERR:          ^
// STDERR: help: give that dimension the size 0; it can then be tiled inside, without `forall`
// STATUS: 1
// STDERR: fail_tile.mlir:10:11: error: cannot tile (illegal): each element depends on all others along dimension 1
// STDERR:   %soft = linalg.softmax dimension(1) ins(%twice : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
// STDERR:           ^
// STATUS: 1
// STDERR: fail_tile.mlir:12:11: error: cannot tile (unsupported): %v has the subscript `-d0 + 3`, so a tile of it is not a slice
// STDERR:   %back = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
// STDERR:           ^
// STATUS: 1
// STDERR: fail_tile.mlir:9:12: error: cannot tile (unsupported): `arith.addf` is not a linalg op
// STDERR:   %twice = arith.addf %a, %a : tensor<4x4xf32>
// STDERR:            ^
// STDERR: help: run --convert-elementwise-to-linalg first
// STATUS: 1
// STDERR: fail_tile.mlir:11:10: error: cannot tile (unsupported): there are 3 tile sizes, but `linalg.reduce` has 2 loops
// STDERR:   %sum = linalg.reduce { arith.addf } ins(%soft : tensor<4x4xf32>) outs(%start : tensor<f32>) dimensions = [0, 1]
// STDERR:          ^
// STATUS: 1
// STDERR: fail_tile.mlir:25:3: error: cannot tile (unknown): an iteration may write an element of %m that another uses as %m
// STDERR:   linalg.transpose ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) permutation = [1, 0]
// STDERR:   ^
// STATUS: 1
