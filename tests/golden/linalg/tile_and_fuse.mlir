// ARGS: opt -e 'tile %r 4,2 fuse' --check --remarks=all
// The exponential sinks into the loop over rows, the fill and the product into both loops. The
// square stays outside, since each tile of rows needs all of it. 4 does not divide 6.
func.func @layer(%x: tensor<6x3xf32>, %w: tensor<3x4xf32>) -> (tensor<6x4xf32>, tensor<6x3xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<6x4xf32>
  %p = linalg.exp ins(%x : tensor<6x3xf32>) outs(%x : tensor<6x3xf32>) -> tensor<6x3xf32>
  %q = linalg.square ins(%w : tensor<3x4xf32>) outs(%w : tensor<3x4xf32>) -> tensor<3x4xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<6x4xf32>) -> tensor<6x4xf32>
  %m = linalg.matmul ins(%p, %q : tensor<6x3xf32>, tensor<3x4xf32>) outs(%z : tensor<6x4xf32>) -> tensor<6x4xf32>
  %r = linalg.tanh ins(%m : tensor<6x4xf32>) outs(%e : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %r, %p : tensor<6x4xf32>, tensor<6x3xf32>
}
// STDOUT: module {
// STDOUT:   func.func @layer(%x: tensor<6x3xf32>, %w: tensor<3x4xf32>) -> (tensor<6x4xf32>, tensor<6x3xf32>) {
// STDOUT:     %zero = arith.constant 0.000000e+00 : f32
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c6 = arith.constant 6 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %e = tensor.empty() : tensor<6x4xf32>
// STDOUT:     %q = linalg.square ins(%w : tensor<3x4xf32>) outs(%w : tensor<3x4xf32>) -> tensor<3x4xf32>
// STDOUT:     %p, %r = scf.for %i_tile = %c0 to %c6 step %c4 iter_args(%p_so_far = %x, %r_so_far = %e) -> (tensor<6x3xf32>, tensor<6x4xf32>) {
// STDOUT:       %i_size = affine.min affine_map<(d0) -> (-d0 + 6, 4)>(%i_tile)
// STDOUT:       %extracted_slice = tensor.extract_slice %x[%i_tile, 0] [%i_size, 3] [1, 1] : tensor<6x3xf32> to tensor<?x3xf32>
// STDOUT:       %extracted_slice_1 = tensor.extract_slice %p_so_far[%i_tile, 0] [%i_size, 3] [1, 1] : tensor<6x3xf32> to tensor<?x3xf32>
// STDOUT:       %p_tile = linalg.exp ins(%extracted_slice : tensor<?x3xf32>) outs(%extracted_slice_1 : tensor<?x3xf32>) -> tensor<?x3xf32>
// STDOUT:       %extracted_slice_2 = tensor.extract_slice %r_so_far[%i_tile, 0] [%i_size, 4] [1, 1] : tensor<6x4xf32> to tensor<?x4xf32>
// STDOUT:       %17 = scf.for %j_tile = %c0 to %c4 step %c2 iter_args(%so_far = %extracted_slice_2) -> (tensor<?x4xf32>) {
// STDOUT:         %16 = tensor.empty(%i_size) : tensor<?x2xf32>
// STDOUT:         %z_tile = linalg.fill ins(%zero : f32) outs(%16 : tensor<?x2xf32>) -> tensor<?x2xf32>
// STDOUT:         %extracted_slice_3 = tensor.extract_slice %q[0, %j_tile] [3, 2] [1, 1] : tensor<3x4xf32> to tensor<3x2xf32>
// STDOUT:         %m_tile = linalg.matmul ins(%p_tile, %extracted_slice_3 : tensor<?x3xf32>, tensor<3x2xf32>) outs(%z_tile : tensor<?x2xf32>) -> tensor<?x2xf32>
// STDOUT:         %extracted_slice_4 = tensor.extract_slice %so_far[0, %j_tile] [%i_size, 2] [1, 1] : tensor<?x4xf32> to tensor<?x2xf32>
// STDOUT:         %r_tile = linalg.tanh ins(%m_tile : tensor<?x2xf32>) outs(%extracted_slice_4 : tensor<?x2xf32>) -> tensor<?x2xf32>
// STDOUT:         %inserted_slice = tensor.insert_slice %r_tile into %so_far[0, %j_tile] [%i_size, 2] [1, 1] : tensor<?x2xf32> into tensor<?x4xf32>
// STDOUT:         scf.yield %inserted_slice : tensor<?x4xf32>
// STDOUT:       }
// STDOUT:       %inserted_slice_1 = tensor.insert_slice %p_tile into %p_so_far[%i_tile, 0] [%i_size, 3] [1, 1] : tensor<?x3xf32> into tensor<6x3xf32>
// STDOUT:       %inserted_slice_2 = tensor.insert_slice %17 into %r_so_far[%i_tile, 0] [%i_size, 4] [1, 1] : tensor<?x4xf32> into tensor<6x4xf32>
// STDOUT:       scf.yield %inserted_slice_1, %inserted_slice_2 : tensor<6x3xf32>, tensor<6x4xf32>
// STDOUT:     }
// STDOUT:     return %r, %p : tensor<6x4xf32>, tensor<6x3xf32>
// STDOUT:   }
// STDOUT: }
// STDERR: tile_and_fuse.mlir:8:8: remark: cannot fuse into the tiles (unprofitable): several tiles need the same elements, and would each compute them
// STDERR:   %q = linalg.square ins(%w : tensor<3x4xf32>) outs(%w : tensor<3x4xf32>) -> tensor<3x4xf32>
// STDERR:        ^
// STDERR: tile_and_fuse.mlir:10:8: note: tiles along dimension 0 of this op overlap in %q
// STDERR:   %m = linalg.matmul ins(%p, %q : tensor<6x3xf32>, tensor<3x4xf32>) outs(%z : tensor<6x4xf32>) -> tensor<6x4xf32>
// STDERR:        ^
// STDERR: tile_and_fuse.mlir:7:8: remark: computed tile by tile
// STDERR:   %p = linalg.exp ins(%x : tensor<6x3xf32>) outs(%x : tensor<6x3xf32>) -> tensor<6x3xf32>
// STDERR:        ^
// STDERR: tile_and_fuse.mlir:9:8: remark: computed tile by tile
// STDERR:   %z = linalg.fill ins(%zero : f32) outs(%e : tensor<6x4xf32>) -> tensor<6x4xf32>
// STDERR:        ^
// STDERR: tile_and_fuse.mlir:10:8: remark: computed tile by tile
// STDERR:   %m = linalg.matmul ins(%p, %q : tensor<6x3xf32>, tensor<3x4xf32>) outs(%z : tensor<6x4xf32>) -> tensor<6x4xf32>
// STDERR:        ^
// STDERR: tile_and_fuse.mlir:11:8: remark: tiled by 4, 2
// STDERR:   %r = linalg.tanh ins(%m : tensor<6x4xf32>) outs(%e : tensor<6x4xf32>) -> tensor<6x4xf32>
// STDERR:        ^
// STDERR: check `tile %r 4,2 fuse`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
