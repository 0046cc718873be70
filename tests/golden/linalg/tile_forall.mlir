// ARGS: opt -e 'tile %r 2 fuse forall' --check
// Windows that overlap, in a tensor of any size.
func.func @smooth(%in: tensor<?xf32>, %filter: tensor<3xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %zero = arith.constant 0.0 : f32
  %p = linalg.abs ins(%in : tensor<?xf32>) outs(%in : tensor<?xf32>) -> tensor<?xf32>
  %z = linalg.fill ins(%zero : f32) outs(%out : tensor<?xf32>) -> tensor<?xf32>
  %r = linalg.conv_1d ins(%p, %filter : tensor<?xf32>, tensor<3xf32>) outs(%z : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// STDOUT: module {
// STDOUT:   func.func @smooth(%in: tensor<?xf32>, %filter: tensor<3xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
// STDOUT:     %zero = arith.constant 0.000000e+00 : f32
// STDOUT:     %p = linalg.abs ins(%in : tensor<?xf32>) outs(%in : tensor<?xf32>) -> tensor<?xf32>
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %dim = tensor.dim %out, %c0 : tensor<?xf32>
// STDOUT:     %r = scf.forall (%i_tile) = (0) to (%dim) step (2) shared_outs(%r_so_far = %out) -> (tensor<?xf32>) {
// STDOUT:       %i_size = affine.min affine_map<(d0, d1) -> (d0 - d1, 2)>(%dim, %i_tile)
// STDOUT:       %extracted_slice = tensor.extract_slice %r_so_far[%i_tile] [%i_size] [1] : tensor<?xf32> to tensor<?xf32>
// STDOUT:       %z_tile = linalg.fill ins(%zero : f32) outs(%extracted_slice : tensor<?xf32>) -> tensor<?xf32>
// STDOUT:       %10 = affine.apply affine_map<(d0) -> (d0 + 2)>(%i_size)
// STDOUT:       %extracted_slice_1 = tensor.extract_slice %p[%i_tile] [%10] [1] : tensor<?xf32> to tensor<?xf32>
// STDOUT:       %r_tile = linalg.conv_1d ins(%extracted_slice_1, %filter : tensor<?xf32>, tensor<3xf32>) outs(%z_tile : tensor<?xf32>) -> tensor<?xf32>
// STDOUT:       scf.forall.in_parallel {
// STDOUT:         tensor.parallel_insert_slice %r_tile into %r_so_far[%i_tile] [%i_size] [1] : tensor<?xf32> into tensor<?xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return %r : tensor<?xf32>
// STDOUT:   }
// STDOUT: }
// STDERR: tile_forall.mlir:5:8: remark: cannot fuse into the tiles (unprofitable): several tiles need the same elements, and would each compute them
// STDERR:   %p = linalg.abs ins(%in : tensor<?xf32>) outs(%in : tensor<?xf32>) -> tensor<?xf32>
// STDERR:        ^
// STDERR: tile_forall.mlir:7:8: note: tiles along dimension 0 of this op overlap in %p
// STDERR:   %r = linalg.conv_1d ins(%p, %filter : tensor<?xf32>, tensor<3xf32>) outs(%z : tensor<?xf32>) -> tensor<?xf32>
// STDERR:        ^
// STDERR: check `tile %r 2 fuse forall`: 1 of 1 function the same, on 2 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
