// ARGS: opt --affine-data-copy-generate="generate-dma skip-non-unit-stride-loops" --affine-pipeline-data-transfer --remarks=all --check
// The last tile is short, so the transfers have a run-time count. %w is the same for each tile.
func.func @scale(%A: memref<10x4xf32>, %w: memref<4xf32>) {
  affine.for %t = 0 to 10 step 4 {
    affine.for %i = affine_map<(d0) -> (d0)>(%t) to min affine_map<(d0) -> (d0 + 4, 10)>(%t) {
      affine.for %j = 0 to 4 {
        %a = affine.load %A[%i, %j] : memref<10x4xf32>
        %b = affine.load %w[%j] : memref<4xf32>
        %p = arith.mulf %a, %b : f32
        affine.store %p, %A[%i, %j] : memref<10x4xf32>
      }
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @scale(%A: memref<10x4xf32> {llvm.noalias}, %w: memref<4xf32> {llvm.noalias}) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %c12 = arith.constant 12 : index
// STDOUT:     %w_fast = memref.alloc() : memref<4xf32, 1>
// STDOUT:     %w_tag = memref.alloc() : memref<1xi32>
// STDOUT:     affine.dma_start %w[0], %w_fast[0], %w_tag[0], %c4 : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
// STDOUT:     affine.dma_wait %w_tag[0], %c4 : memref<1xi32>
// STDOUT:     %A_fast = memref.alloc() : memref<2x4x4xf32, 1>
// STDOUT:     %A_tag = memref.alloc() : memref<2x1xi32>
// STDOUT:     %0 = affine.min affine_map<(d0) -> (d0 * -4 + 40, 16)>(%c0)
// STDOUT:     %1 = arith.maxsi %0, %c0 : index
// STDOUT:     affine.dma_start %A[%c0, 0], %A_fast[(%c0 floordiv 4) mod 2, 0, 0], %A_tag[(%c0 floordiv 4) mod 2, 0], %1 : memref<10x4xf32>, memref<2x4x4xf32, 1>, memref<2x1xi32>
// STDOUT:     affine.for %t = 4 to 12 step 4 {
// STDOUT:       %t_late = affine.apply affine_map<(d0) -> (d0 - 4)>(%t)
// STDOUT:       %2 = affine.min affine_map<(d0) -> (d0 * -4 + 40, 16)>(%t_late)
// STDOUT:       %3 = arith.maxsi %2, %c0 : index
// STDOUT:       %4 = affine.min affine_map<(d0) -> (d0 * -4 + 40, 16)>(%t)
// STDOUT:       %5 = arith.maxsi %4, %c0 : index
// STDOUT:       affine.dma_start %A[%t, 0], %A_fast[(%t floordiv 4) mod 2, 0, 0], %A_tag[(%t floordiv 4) mod 2, 0], %5 : memref<10x4xf32>, memref<2x4x4xf32, 1>, memref<2x1xi32>
// STDOUT:       affine.dma_wait %A_tag[(%t_late floordiv 4) mod 2, 0], %3 : memref<2x1xi32>
// STDOUT:       affine.for %i = affine_map<(d0) -> (d0)>(%t_late) to min affine_map<(d0) -> (d0 + 4, 10)>(%t_late) {
// STDOUT:         affine.for %j = 0 to 4 {
// STDOUT:           %a = affine.load %A_fast[(%t_late floordiv 4) mod 2, %i - %t_late, %j] : memref<2x4x4xf32, 1>
// STDOUT:           %b = affine.load %w_fast[%j] : memref<4xf32, 1>
// STDOUT:           %p = arith.mulf %a, %b : f32
// STDOUT:           affine.store %p, %A_fast[(%t_late floordiv 4) mod 2, %i - %t_late, %j] : memref<2x4x4xf32, 1>
// STDOUT:         }
// STDOUT:       }
// STDOUT:       %6 = affine.min affine_map<(d0) -> (d0 * -4 + 40, 16)>(%t_late)
// STDOUT:       %7 = arith.maxsi %6, %c0 : index
// STDOUT:       affine.dma_start %A_fast[(%t_late floordiv 4) mod 2, 0, 0], %A[%t_late, 0], %A_tag[(%t_late floordiv 4) mod 2, 0], %7 : memref<2x4x4xf32, 1>, memref<10x4xf32>, memref<2x1xi32>
// STDOUT:       affine.dma_wait %A_tag[(%t_late floordiv 4) mod 2, 0], %7 : memref<2x1xi32>
// STDOUT:     }
// STDOUT:     %t_late = affine.apply affine_map<(d0) -> (d0 - 4)>(%c12)
// STDOUT:     %8 = affine.min affine_map<(d0) -> (d0 * -4 + 40, 16)>(%t_late)
// STDOUT:     %9 = arith.maxsi %8, %c0 : index
// STDOUT:     affine.dma_wait %A_tag[(%t_late floordiv 4) mod 2, 0], %9 : memref<2x1xi32>
// STDOUT:     affine.for %i_2 = affine_map<(d0) -> (d0)>(%t_late) to min affine_map<(d0) -> (d0 + 4, 10)>(%t_late) {
// STDOUT:       affine.for %j_2 = 0 to 4 {
// STDOUT:         %a = affine.load %A_fast[(%t_late floordiv 4) mod 2, %i_2 - %t_late, %j_2] : memref<2x4x4xf32, 1>
// STDOUT:         %b = affine.load %w_fast[%j_2] : memref<4xf32, 1>
// STDOUT:         %p = arith.mulf %a, %b : f32
// STDOUT:         affine.store %p, %A_fast[(%t_late floordiv 4) mod 2, %i_2 - %t_late, %j_2] : memref<2x4x4xf32, 1>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     %10 = affine.min affine_map<(d0) -> (d0 * -4 + 40, 16)>(%t_late)
// STDOUT:     %11 = arith.maxsi %10, %c0 : index
// STDOUT:     affine.dma_start %A_fast[(%t_late floordiv 4) mod 2, 0, 0], %A[%t_late, 0], %A_tag[(%t_late floordiv 4) mod 2, 0], %11 : memref<2x4x4xf32, 1>, memref<10x4xf32>, memref<2x1xi32>
// STDOUT:     affine.dma_wait %A_tag[(%t_late floordiv 4) mod 2, 0], %11 : memref<2x1xi32>
// STDOUT:     memref.dealloc %A_tag : memref<2x1xi32>
// STDOUT:     memref.dealloc %A_fast : memref<2x4x4xf32, 1>
// STDOUT:     memref.dealloc %w_tag : memref<1xi32>
// STDOUT:     memref.dealloc %w_fast : memref<4xf32, 1>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: tiles_by_dma.mlir:5:5: remark: staged %A in `memref<4x4xf32, 1>` (64 bytes), copied in and out
// STDERR:     affine.for %i = affine_map<(d0) -> (d0)>(%t) to min affine_map<(d0) -> (d0 + 4, 10)>(%t) {
// STDERR:     ^
// STDERR: tiles_by_dma.mlir:4:3: remark: staged %w in `memref<4xf32, 1>` (16 bytes), copied in
// STDERR:   affine.for %t = 0 to 10 step 4 {
// STDERR:   ^
// STDERR: check `--affine-data-copy-generate="generate-dma skip-non-unit-stride-loops"`: 1 of 1 function the same, on 21 inputs (tested, not proved)
// STDERR: tiles_by_dma.mlir:5:5: remark: started this transfer one iteration early, into `memref<2x4x4xf32, 1>`
// STDERR:     affine.for %i = affine_map<(d0) -> (d0)>(%t) to min affine_map<(d0) -> (d0 + 4, 10)>(%t) {
// STDERR:     ^
// STDERR: check `--affine-pipeline-data-transfer`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
