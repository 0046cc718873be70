// ARGS: opt -e 'tile %second 2 fuse' --check
// The first product needs the whole fill, so the tiles get one of their own.
!m = tensor<4x4xi32>
func.func @f(%a: !m, %b: !m) -> !m {
  %zero = arith.constant 0 : i32
  %e = tensor.empty() : !m
  %zeros = linalg.fill ins(%zero : i32) outs(%e : !m) -> !m
  %first = linalg.matmul ins(%a, %b : !m, !m) outs(%zeros : !m) -> !m
  %second = linalg.matmul ins(%a, %first : !m, !m) outs(%zeros : !m) -> !m
  return %second : !m
}
// STDOUT: !m = tensor<4x4xi32>
// STDOUT: module {
// STDOUT:   func.func @f(%a: !m, %b: !m) -> !m {
// STDOUT:     %zero = arith.constant 0 : i32
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %e = tensor.empty() : !m
// STDOUT:     %zeros = linalg.fill ins(%zero : i32) outs(%e : !m) -> !m
// STDOUT:     %first = linalg.matmul ins(%a, %b : !m, !m) outs(%zeros : !m) -> !m
// STDOUT:     %second = scf.for %i_tile = %c0 to %c4 step %c2 iter_args(%second_so_far = %e) -> (!m) {
// STDOUT:       %extracted_slice = tensor.extract_slice %second_so_far[%i_tile, 0] [2, 4] [1, 1] : !m to tensor<2x4xi32>
// STDOUT:       %zeros_tile = linalg.fill ins(%zero : i32) outs(%extracted_slice : tensor<2x4xi32>) -> tensor<2x4xi32>
// STDOUT:       %extracted_slice_1 = tensor.extract_slice %a[%i_tile, 0] [2, 4] [1, 1] : !m to tensor<2x4xi32>
// STDOUT:       %second_tile = linalg.matmul ins(%extracted_slice_1, %first : tensor<2x4xi32>, !m) outs(%zeros_tile : tensor<2x4xi32>) -> tensor<2x4xi32>
// STDOUT:       %inserted_slice = tensor.insert_slice %second_tile into %second_so_far[%i_tile, 0] [2, 4] [1, 1] : tensor<2x4xi32> into !m
// STDOUT:       scf.yield %inserted_slice : !m
// STDOUT:     }
// STDOUT:     return %second : !m
// STDOUT:   }
// STDOUT: }
// STDERR: tile_shared_fill.mlir:8:12: remark: cannot fuse into the tiles (unprofitable): several tiles need the same elements, and would each compute them
// STDERR:   %first = linalg.matmul ins(%a, %b : !m, !m) outs(%zeros : !m) -> !m
// STDERR:            ^
// STDERR: tile_shared_fill.mlir:9:13: note: tiles along dimension 0 of this op overlap in %first
// STDERR:   %second = linalg.matmul ins(%a, %first : !m, !m) outs(%zeros : !m) -> !m
// STDERR:             ^
// STDERR: check `tile %second 2 fuse`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
