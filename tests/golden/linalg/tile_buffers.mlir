// ARGS: opt -e 'tile 7 2 fuse' --check
func.func @product(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  %zero = arith.constant 0.0 : f32
  // Each tile reads all of %b, so this must be done first.
  linalg.negf ins(%b : memref<4x4xf32>) outs(%b : memref<4x4xf32>)
  linalg.fill ins(%zero : f32) outs(%c : memref<4x4xf32>)
  linalg.matmul ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}
// STDOUT: module {
// STDOUT:   func.func @product(%a: memref<4x4xf32> {llvm.noalias}, %b: memref<4x4xf32> {llvm.noalias}, %c: memref<4x4xf32> {llvm.noalias}) {
// STDOUT:     %zero = arith.constant 0.000000e+00 : f32
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     linalg.negf ins(%b : memref<4x4xf32>) outs(%b : memref<4x4xf32>)
// STDOUT:     scf.for %i_tile = %c0 to %c4 step %c2 {
// STDOUT:       %subview = memref.subview %c[%i_tile, 0] [2, 4] [1, 1] : memref<4x4xf32> to memref<2x4xf32, strided<[4, 1], offset: ?>>
// STDOUT:       linalg.fill ins(%zero : f32) outs(%subview : memref<2x4xf32, strided<[4, 1], offset: ?>>)
// STDOUT:       %subview_1 = memref.subview %a[%i_tile, 0] [2, 4] [1, 1] : memref<4x4xf32> to memref<2x4xf32, strided<[4, 1], offset: ?>>
// STDOUT:       linalg.matmul ins(%subview_1, %b : memref<2x4xf32, strided<[4, 1], offset: ?>>, memref<4x4xf32>) outs(%subview : memref<2x4xf32, strided<[4, 1], offset: ?>>)
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: tile_buffers.mlir:5:3: remark: cannot fuse into the tiles (unprofitable): several tiles need the same elements, and would each compute them
// STDERR:   linalg.negf ins(%b : memref<4x4xf32>) outs(%b : memref<4x4xf32>)
// STDERR:   ^
// STDERR: tile_buffers.mlir:7:3: note: tiles along dimension 0 of this op overlap in %b
// STDERR:   linalg.matmul ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
// STDERR:   ^
// STDERR: check `tile 7 2 fuse`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
