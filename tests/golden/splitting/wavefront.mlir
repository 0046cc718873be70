// ARGS: opt -e 'wavefront %t,%i; parallelize %t' --check
// ARGS: opt -e 'skew %i %t 1; tile %t,%i 4,8; wavefront %t_tile,%i_tile; parallelize %t_tile' --check
func.func @seidel(%A: memref<32xi32>) {
  affine.for %t = 0 to 12 {
    affine.for %i = 1 to 31 {
      %left = affine.load %A[%i - 1] : memref<32xi32>
      %right = affine.load %A[%i + 1] : memref<32xi32>
      %sum = arith.addi %left, %right : i32
      affine.store %sum, %A[%i] : memref<32xi32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @seidel(%A: memref<32xi32>) {
// STDOUT:     affine.for %i = 1 to 53 {
// STDOUT:       affine.parallel (%t) = (max(0, %i ceildiv 2 - 15)) to (min(12, (%i - 1) floordiv 2 + 1)) {
// STDOUT:         %i_old = affine.apply affine_map<(d0, d1) -> (d0 * -2 + d1)>(%t, %i)
// STDOUT:         %left = affine.load %A[%i_old - 1] : memref<32xi32>
// STDOUT:         %right = affine.load %A[%i_old + 1] : memref<32xi32>
// STDOUT:         %sum = arith.addi %left, %right : i32
// STDOUT:         affine.store %sum, %A[%i_old] : memref<32xi32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `wavefront %t,%i`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check `parallelize %t`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
// STDOUT: module {
// STDOUT:   func.func @seidel(%A: memref<32xi32>) {
// STDOUT:     affine.for %i_tile = 0 to 9 {
// STDOUT:       affine.parallel (%t_tile) = (max(0, %i_tile ceildiv 2 - 2)) to (min(3, %i_tile floordiv 2 + 1)) {
// STDOUT:         affine.for %t = affine_map<(d0) -> (d0 * 4)>(%t_tile) to affine_map<(d0) -> (d0 * 4 + 4)>(%t_tile) {
// STDOUT:           affine.for %i = max affine_map<(d0, d1, d2) -> (d0 * -12 + d1 * 8 + 1, d2 + 1)>(%t_tile, %i_tile, %t) to min affine_map<(d0, d1, d2) -> (d0 * -12 + d1 * 8 + 9, d2 + 31)>(%t_tile, %i_tile, %t) {
// STDOUT:             %i_old = affine.apply affine_map<(d0, d1) -> (-d0 + d1)>(%t, %i)
// STDOUT:             %left = affine.load %A[%i_old - 1] : memref<32xi32>
// STDOUT:             %right = affine.load %A[%i_old + 1] : memref<32xi32>
// STDOUT:             %sum = arith.addi %left, %right : i32
// STDOUT:             affine.store %sum, %A[%i_old] : memref<32xi32>
// STDOUT:           }
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `skew %i %t 1`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check `tile %t,%i 4,8`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check `wavefront %t_tile,%i_tile`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check `parallelize %t_tile`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
